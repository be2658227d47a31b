//! Telling whether a text holds shapes, and in which notation.

use std::rc::Rc;

use super::{fractint, layout, logo_file, python_imports};
use crate::files::Likeness;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo;

// Shares of a text's lines that are commands.
const CERTAIN_SHARE: f64 = 0.5;
const CERTAIN_SHARE_WITH_A_PROCEDURE: f64 = 0.01;
const LIKELY_SHARE: f64 = 0.25;

const PYTHON_EXTENSIONS: [&str; 2] = ["py", "pyw"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Logo,
    Fractint,
    Python,
    Layout,
}

impl Notation {
    /// What the text holds counts for more than its extension.
    pub fn of(text: &str, extension: &str) -> Self {
        if logo_file::is_an_export(text) {
            Self::Logo
        } else if imports_turtle(text) && !layout::is_a_dictionary(text) {
            Self::Python
        } else if fractint::has_an_axiom(text) {
            Self::Fractint
        } else if text.lines().any(logo_file::starts_with_to) {
            Self::Logo
        } else if extension == fractint::EXTENSION {
            Self::Fractint
        } else if logo_file::EXTENSIONS.contains(&extension) || is_plain_logo(text) {
            Self::Logo
        } else {
            Self::Layout
        }
    }
}

pub fn is_a_programs_extension(extension: &str) -> bool {
    PYTHON_EXTENSIONS.contains(&extension) || logo_file::EXTENSIONS.contains(&extension)
}

/// Whether it is a program for Python to run.
pub fn is_python(text: &str, extension: &str) -> bool {
    PYTHON_EXTENSIONS.contains(&extension) || imports_turtle(text)
}

/// At the start of a line, where it can't be a comment in Logo.
fn imports_turtle(text: &str) -> bool {
    text.lines()
        .filter(|line| line.starts_with("import ") || line.starts_with("from "))
        .any(python_imports::imports_turtle)
}

fn is_plain_logo(text: &str) -> bool {
    !layout::has_semicolons_between_commands(text)
        && logo::mistakes(text, Rc::new(Library::default())).is_empty()
}

/// How much the top of a file looks like shapes.
pub fn likeness(head: &str, extension: &str) -> Likeness {
    if logo_file::EXTENSIONS.contains(&extension)
        || logo_file::is_an_export(head)
        || fractint::has_an_axiom(head)
    {
        return Likeness::Certain;
    }
    let share = layout::share_of_commands(head);
    if share >= CERTAIN_SHARE {
        return Likeness::Certain;
    }
    if share >= CERTAIN_SHARE_WITH_A_PROCEDURE && has_a_whole_procedure(head) {
        return Likeness::Certain;
    }
    if share >= LIKELY_SHARE || extension == fractint::EXTENSION {
        return Likeness::Likely;
    }
    Likeness::Unlike
}

fn has_a_whole_procedure(text: &str) -> bool {
    text.lines().any(logo_file::starts_with_to)
        && text
            .lines()
            .any(|line| line.trim().eq_ignore_ascii_case("end"))
}
