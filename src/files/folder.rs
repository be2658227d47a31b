//! The files in a folder.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::error::{Error, Result};
use crate::base::{interrupt, limits, names};

/// What Windows, macOS and Python leave in a folder, in lower case.
const LITTER: [&str; 4] = ["thumbs.db", "desktop.ini", "__macosx", "__pycache__"];

/// So that a slip in the name of a file in a huge folder is still answered at once.
const MOST_NEIGHBOURS: usize = 2000;

/// Every file at any depth, in the order that a person would list them. Hidden files, editors'
/// leftovers and links to folders are left out.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).sort_by(by_name).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry)) {
        interrupt::check()?;
        let entry = entry.map_err(|error| unreadable(error, folder))?;
        if entry.file_type().is_dir() {
            limits::FOLDER_DEPTH
                .check(entry.depth())
                .map_err(|error| error.in_file(entry.path().display()))?;
        } else if entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn by_name(one: &DirEntry, other: &DirEntry) -> Ordering {
    let one = one.file_name().to_string_lossy();
    let other = other.file_name().to_string_lossy();
    names::natural_order(&one, &other)
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_hidden = name.starts_with('.');
    let is_an_editors = name.starts_with("~$") || name.ends_with('~');
    is_hidden || is_an_editors || LITTER.contains(&name.as_str())
}

fn unreadable(error: walkdir::Error, folder: &Path) -> Error {
    let place = error.path().unwrap_or(folder).to_owned();
    let description = error.to_string();
    let error = match error.into_io_error() {
        Some(cause) => Error::from(cause),
        None => Error::new(description),
    };
    error.in_file(place.display())
}

/// For a file that isn't there, suggests those beside it that have nearly its name.
pub(super) fn with_near_names(error: Error, path: &Path) -> Error {
    if path.exists() {
        return error;
    }
    let Some(name) = path.file_name() else {
        return error;
    };
    let folder = match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    };
    let Ok(entries) = fs::read_dir(folder) else {
        return error;
    };
    let neighbours = entries
        .flatten()
        .take(MOST_NEIGHBOURS)
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    names::suggest(error, &name.to_string_lossy(), neighbours)
}
