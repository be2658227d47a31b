//! Reading shapes in any notation, and checking them before they are stored.

use std::collections::HashSet;
use std::rc::Rc;

use super::logo_titles::without_titles;
use super::notation::Notation;
use super::text::ShapeText;
use super::{fractint, layout, logo_file, plain_python, recording_file};
use crate::base::error::{Error, Notices, Result};
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::limits::SOURCE_SIZE;
use crate::subjects::shapes::rules::logo::{self, Origin};

/// The shapes in a text. They may call those in `library`.
pub fn read(input: &ShapeText, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    SOURCE_SIZE.check(input.text.len())?;
    let shapes = match Notation::of(input.text, input.extension) {
        Notation::Logo => read_logo(input, library, notices)?,
        Notation::Fractint => fractint::read(input.text)?,
        Notation::Python => plain_python::read(input, notices)?,
        Notation::Layout => layout::read(input, library, notices)?,
    };
    if shapes.is_empty() {
        return Err(Error::new("there are no shapes in it")
            .hint("write one a line, as in square: repeat 4 [fd 100 rt 90]"));
    }
    Ok(shapes)
}

/// A procedure may be imported before those that it calls, so an unknown name is only a warning.
fn read_logo(input: &ShapeText, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    let text = without_titles(input, library, notices);
    let shapes = logo_file::read(&input.origin, &text, input.name, notices)?;

    // A gallery shape of the same name may take other inputs than the one that is still to come.
    let known = library
        .clone()
        .without_gallery()
        .with(shapes.iter().cloned());
    let mut warned_about = HashSet::new();
    for mistake in logo::mistakes(&text, Rc::new(known)) {
        let Some(name) = mistake.unknown_name else {
            return Err(input.locate(mistake.error, mistake.line));
        };
        if library.get(&name).is_some() || !warned_about.insert(name.clone()) {
            continue;
        }
        let warning = match mistake.error.hints().first() {
            Some(hint) => format!("{name} is not defined yet; {hint}"),
            None => format!("{name} is not defined yet"),
        };
        notices.warn(input.locate(Error::new(warning), mistake.line));
    }
    Ok(shapes)
}

/// The text as one Logo program, or nothing if it is a list of named shapes.
pub fn as_one_program(
    input: &ShapeText,
    library: &Library,
    notices: &mut Notices,
) -> Option<String> {
    match Notation::of(input.text, input.extension) {
        Notation::Logo => Some(input.text.into()),
        Notation::Fractint | Notation::Python => None,
        Notation::Layout => layout_as_one_program(input, library, notices),
    }
}

fn layout_as_one_program(
    input: &ShapeText,
    library: &Library,
    notices: &mut Notices,
) -> Option<String> {
    let shapes = layout::read(input, library, notices).unwrap_or_default();
    if shapes.len() > 1 {
        return None;
    }
    if let Some(only) = shapes.first() {
        if only.kind == ShapeKind::Drawing && layout::is_loose(input.text) {
            return Some(only.source.clone());
        }
        // If the library has the name, the first line calls that shape and names no new one.
        if only.name != input.name && library.get(&only.name).is_none() {
            return None;
        }
    }
    // It is Logo after all, and running it will best explain any fault.
    *notices = Notices::default();
    Some(input.text.into())
}

/// Fails if the source is not one shape of this name and kind, as after another tool's edit.
pub fn check_source(shape: &Shape) -> Result<()> {
    if shape.kind == ShapeKind::Recording {
        return recording_file::check(&shape.source);
    }
    let found = if shape.kind == ShapeKind::LSystem {
        fractint::read(&shape.source)?
    } else {
        logo_file::read(
            &Origin::Typed,
            &shape.source,
            &shape.name,
            &mut Notices::default(),
        )?
    };
    if let [only] = found.as_slice()
        && only.key() == shape.key()
        && only.kind == shape.kind
    {
        return Ok(());
    }
    let kind = shape.kind.word();
    Err(Error::new(format!(
        "its source is not one {kind} of that name"
    )))
}
