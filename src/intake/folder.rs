//! The files in a folder.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::{interrupt, limits, names};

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
        natural_order(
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

/// Without regard to case, and with `hw2` before `hw10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (usize, String)> {
        let mut rest = text;
        std::iter::from_fn(move || {
            let is_number = rest.chars().next()?.is_ascii_digit();
            let (run, after) = rest.split_at(
                rest.find(|c: char| c.is_ascii_digit() != is_number)
                    .unwrap_or(rest.len()),
            );
            rest = after;
            let digits = run.trim_start_matches('0');
            Some(if is_number {
                (digits.len(), digits.to_owned())
            } else {
                (usize::MAX, names::without_accents(&run.to_lowercase()))
            })
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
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
