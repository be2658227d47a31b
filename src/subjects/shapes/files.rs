//! Telling which way a text spells its shapes, and checking them before they are stored.

use std::collections::HashSet;
use std::rc::Rc;

use super::logo::{Origin, survey};
use super::{Kind, Library, PROGRAM, Shape, layout, logo_file, lsystem};
use crate::base::error::{Error, Notices, Result};
use crate::files::Likeness;

const LOGO_EXTENSIONS: [&str; 3] = ["logo", "lgo", "lg"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Logo,
    Fractint,
    Layout,
}

fn spelling(text: &str, extension: &str) -> Spelling {
    if logo_file::is_an_export(text) {
        Spelling::Logo
    } else if lsystem::looks_like(text) {
        Spelling::Fractint
    } else if has_a_procedure(text) {
        Spelling::Logo
    } else if extension == "l" {
        Spelling::Fractint
    } else if LOGO_EXTENSIONS.contains(&extension) || is_plain_logo(text) {
        Spelling::Logo
    } else {
        Spelling::Layout
    }
}

fn first_word(line: &str) -> String {
    line.split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

fn has_a_procedure(text: &str) -> bool {
    text.lines().any(|line| first_word(line) == "to")
}

fn is_plain_logo(text: &str) -> bool {
    !layout::has_semicolons_between_commands(text)
        && survey::slips(text, Rc::new(Library::default())).is_empty()
}

/// How much the top of a file looks like shapes.
pub fn likeness(head: &str, extension: &str) -> Likeness {
    if LOGO_EXTENSIONS.contains(&extension)
        || logo_file::is_an_export(head)
        || lsystem::looks_like(head)
    {
        return Likeness::Certain;
    }
    match layout::share_of_commands(head) {
        0.5.. => Likeness::Certain,
        0.01..
            if has_a_procedure(head)
                && head
                    .lines()
                    .any(|line| line.trim().eq_ignore_ascii_case("end")) =>
        {
            Likeness::Certain
        }
        0.25.. => Likeness::Likely,
        _ if extension == "l" => Likeness::Likely,
        _ => Likeness::Unlike,
    }
}

/// A text that holds shapes.
pub struct Entry<'a> {
    pub origin: Origin,
    pub text: &'a str,
    /// In lower case.
    pub extension: &'a str,
    /// For commands that have no name of their own.
    pub name: &'a str,
}

impl Entry<'_> {
    pub(super) fn at(&self, line: usize, error: Error) -> Error {
        match &self.origin {
            Origin::Named(file) => error.in_file(file).at_line(line),
            Origin::Typed => error,
        }
    }

    pub(super) fn note(&self, line: usize, text: &str, notices: &mut Notices) {
        notices.note(self.at(line, Error::new(text)));
    }

    pub(super) fn note_title(&self, line: usize, title: &str, notices: &mut Notices) {
        let shown = &title[..title.floor_char_boundary(40)];
        let cut = if shown.len() < title.len() { "…" } else { "" };
        self.note(
            line,
            &format!(
                "passed over \"{}{cut}\" as a title",
                crate::base::names::tidy(shown)
            ),
            notices,
        );
    }
}

/// The shapes in a text. They may call those in `library`.
pub fn read(entry: &Entry, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    PROGRAM.check(entry.text.len())?;
    let shapes = match spelling(entry.text, entry.extension) {
        Spelling::Logo => read_logo(entry, library, notices),
        Spelling::Fractint => lsystem::read(entry.text),
        Spelling::Layout => layout::read(entry, library, notices),
    }?;
    if shapes.is_empty() {
        return Err(Error::new("there are no shapes in it")
            .hint("write one a line, as in square: repeat 4 [fd 100 rt 90]"));
    }
    Ok(shapes)
}

/// The text as one Logo program, or nothing if it is a list of named shapes.
pub fn program(entry: &Entry, library: &Library, notices: &mut Notices) -> Result<Option<String>> {
    Ok(match spelling(entry.text, entry.extension) {
        Spelling::Logo => Some(entry.text.into()),
        Spelling::Fractint => None,
        // What is neither sound Logo nor any other layout is best explained by running it.
        Spelling::Layout => match layout::read(entry, library, notices).as_deref() {
            Ok([only]) if only.kind == Kind::Drawing && layout::is_loose(entry.text) => {
                Some(only.source.clone())
            }
            Ok([_, _, ..]) => None,
            Ok([only]) if only.name != entry.name && library.get(&only.name).is_none() => None,
            _ => {
                *notices = Notices::default();
                Some(entry.text.into())
            }
        },
    })
}

pub fn only_defines(text: &str) -> bool {
    survey::pieces(&Origin::Typed, text)
        .is_ok_and(|pieces| pieces.last().is_some_and(|last| last.procedure.is_some()))
}

/// A procedure may be imported before those that it calls, so an unknown name is only a warning.
fn read_logo(entry: &Entry, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    let text = without_titles(entry, library, notices);
    let shapes = logo_file::read(&entry.origin, &text, entry.name, notices)?;
    // A gallery shape of the same name may take other inputs than the one that is still to come.
    let known = Rc::new(
        library
            .clone()
            .without_gallery()
            .with(shapes.iter().cloned()),
    );
    let mut warned = HashSet::new();
    for slip in survey::slips(&text, known) {
        let Some(name) = slip.unknown else {
            return Err(entry.at(slip.line, slip.error));
        };
        if library.get(&name).is_none() && warned.insert(name.clone()) {
            let hint = slip
                .error
                .hints()
                .first()
                .map(|hint| format!("; {hint}"))
                .unwrap_or_default();
            notices.warn(entry.at(
                slip.line,
                Error::new(format!("{name} is not defined yet{hint}")),
            ));
        }
    }
    Ok(shapes)
}

/// Blanks the lines of prose above the first procedure.
fn without_titles(entry: &Entry, library: &Library, notices: &mut Notices) -> String {
    let defined: HashSet<_> = entry
        .text
        .lines()
        .filter(|line| first_word(line) == "to")
        .filter_map(|line| line.split_whitespace().nth(1))
        .map(str::to_lowercase)
        .collect();
    let is_known = |word: &str| defined.contains(word) || library.get(word).is_some();
    // `CS 1030` starts with a command, but doesn't go on as one.
    let is_logo = |line: &str| {
        let is_excused = |slip: &survey::Slip| slip.unknown.as_deref().is_some_and(is_known);
        line.contains(['[', ']', '"'])
            || layout::has_orders(line)
            || survey::slips(line, Rc::new(Library::default()))
                .iter()
                .all(is_excused)
    };
    let mut is_above = !defined.is_empty() && entry.origin != Origin::Typed;
    let mut text = String::new();
    for (line, number) in entry.text.split_inclusive('\n').zip(1..) {
        let (trimmed, word) = (line.trim(), first_word(line));
        if is_above
            && !trimmed.is_empty()
            && !trimmed.starts_with(';')
            && !trimmed.starts_with("#!")
        {
            is_above = word.starts_with(['#', '/'])
                || (word != "to" && trimmed.starts_with(char::is_uppercase) && !is_logo(trimmed));
            if is_above {
                entry.note_title(number, trimmed, notices);
                text.push('\n');
                continue;
            }
        }
        text += line;
    }
    text
}

/// Logo, unless there are only L-systems, which Fractint can then read too.
pub fn write(shapes: &[&Shape], extension: &str) -> Result<String> {
    let only_systems = shapes.iter().all(|shape| shape.kind == Kind::LSystem);
    if only_systems && !LOGO_EXTENSIONS.contains(&extension) {
        Ok(lsystem::write(shapes))
    } else {
        logo_file::write(shapes)
    }
}
