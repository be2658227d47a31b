//! The files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::{interrupt, limits, names};

/// Every file at any depth, in the order that a person would list them. Hidden files, editors' leftovers and links to
/// folders are left out.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    gather(folder, 0, &mut files)?;
    Ok(files)
}

fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<()> {
    interrupt::check()?;
    let here = |error: Error| error.in_file(folder.display());
    limits::FOLDER_DEPTH.check(depth).map_err(here)?;
    let mut entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| here(error.into()))?;
    entries.sort_by(|a, b| {
        names::natural_order(
            &a.file_name().to_string_lossy(),
            &b.file_name().to_string_lossy(),
        )
    });
    for entry in entries {
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().to_lowercase(),
        );
        let is_litter = name.starts_with('.')
            || name.starts_with("~$")
            || name.ends_with('~')
            || matches!(
                &*name,
                "thumbs.db" | "desktop.ini" | "__macosx" | "__pycache__"
            );
        match entry.file_type() {
            _ if is_litter => {}
            Ok(kind) if kind.is_dir() => gather(&path, depth + 1, files)?,
            _ if path.is_file() => files.push(path),
            _ => {}
        }
    }
    Ok(())
}

/// Suggests the neighbours of a file that isn't there.
pub(super) fn with_near_names(error: Error, path: &Path) -> Error {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let (Some(name), Ok(entries), false) = (path.file_name(), fs::read_dir(folder), path.exists())
    else {
        return error;
    };
    let neighbours = entries
        .flatten()
        .take(2000)
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    names::suggest(error, &name.to_string_lossy(), neighbours)
}
