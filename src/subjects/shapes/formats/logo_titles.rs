//! The lines of prose that people put above a Logo file's first procedure.

use std::collections::HashSet;
use std::rc::Rc;

use super::layout;
use super::logo_file::starts_with_to;
use super::text::ShapeText;
use crate::base::error::Notices;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::{self, Origin};

/// Titles are blanked, not dropped, so that a fault has its true line.
pub fn without_titles(input: &ShapeText, library: &Library, notices: &mut Notices) -> String {
    let defined = procedure_names(input.text);
    if defined.is_empty() || input.origin == Origin::Typed {
        return input.text.into();
    }

    let mut lines: Vec<&str> = input.text.split_inclusive('\n').collect();
    for (number, line) in (1..).zip(&mut lines) {
        let text = line.trim();
        if text.is_empty() || text.starts_with(';') || text.starts_with("#!") {
            continue;
        }
        if !is_a_title(text, &defined, library) {
            break;
        }
        input.note_title(text, number, notices);
        *line = "\n";
    }
    lines.concat()
}

/// In lower case.
fn procedure_names(text: &str) -> HashSet<String> {
    text.lines()
        .filter(|line| starts_with_to(line))
        .filter_map(|line| line.split_whitespace().nth(1))
        .map(str::to_lowercase)
        .collect()
}

fn is_a_title(line: &str, defined: &HashSet<String>, library: &Library) -> bool {
    // Another language's comment.
    if line.starts_with(['#', '/']) {
        return true;
    }
    if starts_with_to(line) || !line.starts_with(char::is_uppercase) {
        return false;
    }
    if line.contains(['[', ']', '"']) || layout::has_orders(line) {
        return false;
    }
    // `CS 1030` starts with a command, but doesn't go on as one.
    let mistakes = logo::mistakes(line, Rc::new(Library::default()));
    mistakes.iter().any(|mistake| match &mistake.unknown_name {
        Some(name) => !defined.contains(name) && library.get(name).is_none(),
        None => true,
    })
}
