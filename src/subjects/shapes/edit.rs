//! Defining and removing shapes by hand.

use rusqlite::Connection;

use super::model::Shape;
use super::rules::library::Library;
use super::sql;
use crate::base::error::{Error, Result};
use crate::base::names;

/// What saving a shape did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShapeChange {
    Added,
    Replaced,
    Unchanged,
}

/// Returns a change for each shape. `edited` is the user's shape as it was when an editor opened.
pub fn save(db: &Connection, shapes: &[Shape], edited: Option<&Shape>) -> Result<Vec<ShapeChange>> {
    let library = sql::library(db)?;
    if let Some(edited) = edited
        && library.get_own(&edited.name) != Some(edited)
    {
        let name = &edited.name;
        return Err(Error::new(format!(
            "{name} was changed in another window meanwhile"
        )));
    }

    let mut changes = Vec::new();
    for shape in shapes {
        let change = match library.get_own(&shape.name) {
            None => ShapeChange::Added,
            Some(old) if old == shape => ShapeChange::Unchanged,
            Some(_) => ShapeChange::Replaced,
        };
        if change != ShapeChange::Unchanged {
            sql::save(db, shape, None)?;
        }
        changes.push(change);
    }
    Ok(changes)
}

/// The user's shapes that some words name, together or one by one.
pub fn removable<'a>(library: &'a Library, words: &[String]) -> Result<Vec<&'a Shape>> {
    if let Some(shape) = library.get_own(&words.join(" ")) {
        return Ok(vec![shape]);
    }
    let mut shapes = Vec::new();
    for name in words {
        let Some(shape) = library.get_own(name) else {
            return Err(not_removable(library, name));
        };
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    Ok(shapes)
}

fn not_removable(library: &Library, name: &str) -> Error {
    if let Some(Shape { name, .. }) = library.get(name) {
        return Error::new(format!("{name} is in the gallery, and can't be removed"));
    }
    names::unknown("shape", name, library.own().iter().map(|shape| &shape.name))
}

/// A shape that is to be removed, and the shapes that would be left calling it.
pub struct NeededShape<'a> {
    pub shape: &'a Shape,
    pub users: Vec<&'a Shape>,
}

pub fn still_needed<'a>(library: &'a Library, to_remove: &[&'a Shape]) -> Vec<NeededShape<'a>> {
    let mut needed = Vec::new();
    for &shape in to_remove {
        let mut users = library.users_of(shape);
        users.retain(|user| !to_remove.contains(user));
        if !users.is_empty() {
            needed.push(NeededShape { shape, users });
        }
    }
    needed
}

pub fn remove(db: &Connection, shapes: &[&Shape]) -> Result<()> {
    for shape in shapes {
        sql::remove(db, shape)?;
    }
    Ok(())
}
