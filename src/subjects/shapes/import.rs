//! Adding a file's shapes to the library.

use std::path::Path;

use rusqlite::Connection;

use super::model::Shape;
use super::rules::library::Library;
use super::sql;
use crate::base::error::Result;
use crate::base::{interrupt, paths};

/// Which stored shapes may give way to a different one of the same name.
#[derive(Debug, Clone, Copy)]
pub enum MayReplace {
    Nothing,
    /// Those that came from the very file, which has been edited since.
    FromThisFile,
    Anything,
}

#[derive(Default)]
pub struct ShapesStored {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// The names of the stored shapes that were in the way. The file's were not stored.
    pub clashes: Vec<String>,
}

/// `library` is what the database holds now.
pub fn store(
    db: &Connection,
    library: &Library,
    shapes: &[Shape],
    path: &Path,
    may_replace: MayReplace,
) -> Result<ShapesStored> {
    let file = paths::full_path(path);
    let may_replace = match may_replace {
        // What comes through a pipe is never the same file as last time.
        MayReplace::FromThisFile if paths::is_standard_input(path) => MayReplace::Nothing,
        other => other,
    };

    let mut stored = ShapesStored::default();
    for shape in shapes {
        interrupt::check()?;
        let Some(old) = library.get_own(&shape.name) else {
            sql::save(db, shape, Some(&file))?;
            stored.added += 1;
            continue;
        };
        if old.source == shape.source {
            stored.unchanged += 1;
        } else if gives_way(db, old, &file, may_replace)? {
            sql::save(db, shape, Some(&file))?;
            stored.changed += 1;
        } else {
            stored.clashes.push(old.name.clone());
        }
    }
    Ok(stored)
}

fn gives_way(db: &Connection, old: &Shape, file: &str, may_replace: MayReplace) -> Result<bool> {
    match may_replace {
        MayReplace::Nothing => Ok(false),
        MayReplace::FromThisFile => sql::is_from(db, old, file),
        MayReplace::Anything => Ok(true),
    }
}

/// Whether any shape came from a file of this name, with or without its extension.
pub fn was_imported(db: &Connection, name: &str) -> Result<bool> {
    for file in sql::all(db)?.into_iter().filter_map(|stored| stored.file) {
        let path = Path::new(&file);
        if path.file_name() == Some(name.as_ref()) || path.file_stem() == Some(name.as_ref()) {
            return Ok(true);
        }
    }
    Ok(false)
}
