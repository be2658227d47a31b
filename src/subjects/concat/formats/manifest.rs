//! A manifest: the name of a file on each line, relative to the manifest.

use std::path::{Path, PathBuf};

use super::finder::FileFinder;
use crate::base::error::{Error, Result};
use crate::base::limits::{self, Limit};
use crate::base::paths::is_same_file;
use crate::base::{interrupt, names};
use crate::files::{Likeness, Reading, Source};
use crate::subjects::concat::model::Part;
use crate::subjects::concat::rules;

const PARTS: Limit = Limit::count("files in a manifest", 100_000);
const LINES_JUDGED: usize = 20;
const MOST_NAMED_AS_MISSING: usize = 10;

/// A line that lists something.
struct ListedName<'a> {
    line: usize,
    name: &'a str,
    /// The files that the name may mean.
    files: Vec<PathBuf>,
}

/// A list of files that are mostly there is a manifest, so that a missing part is reported as that.
pub fn likeness(manifest: &Source) -> Result<Likeness> {
    let head = manifest.head()?;
    let top: Vec<ListedName<'_>> = FileFinder::with_recent(|finder| {
        let listed = listed_names(head, folder_of(manifest), finder);
        listed.take(LINES_JUDGED).collect()
    });
    if top.is_empty() {
        return Ok(Likeness::Unlike);
    }

    let found = top
        .iter()
        .filter(|listed| listed.finds_other_than(manifest));
    let is_half_found = found.count() * 2 >= top.len();
    if is_half_found || top.iter().all(ListedName::ends_in_txt) {
        Ok(Likeness::Certain)
    } else {
        Ok(Likeness::Unlike)
    }
}

/// The listed files that are there.
pub fn companions(manifest: &Source) -> Vec<PathBuf> {
    let text = manifest.text().unwrap_or_default();
    let mut finder = FileFinder::default();
    listed_names(&text, folder_of(manifest), &mut finder)
        .take(PARTS.most)
        .flat_map(|listed| listed.files)
        .collect()
}

/// Reads every part that a manifest lists, in its order.
pub fn read_parts(manifest: &Source, reading: &Reading) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    let mut size = 0;
    for path in part_paths(manifest)? {
        let part = read_part(manifest, &path, reading)?;
        size += part.text.len();
        limits::WHOLE_TEXT
            .check(size)
            .map_err(|error| error.in_file(manifest.name()))?;
        parts.push(part);
    }
    Ok(parts)
}

fn read_part(manifest: &Source, path: &Path, reading: &Reading) -> Result<Part> {
    let mut text = manifest.open_companion(path, reading)?.text()?;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let relative_path = path.strip_prefix(folder_of(manifest)).unwrap_or(path);
    let file = relative_path.display().to_string();
    Ok(Part { file, text })
}

/// The file that each line names. Every line must name exactly one.
pub(super) fn part_paths(manifest: &Source) -> Result<Vec<PathBuf>> {
    let text = manifest.text()?;
    let mut finder = FileFinder::default();
    let mut paths = Vec::new();
    let mut missing = Vec::new();
    for listed in listed_names(&text, folder_of(manifest), &mut finder) {
        interrupt::check()?;
        PARTS
            .check(paths.len() + 1)
            .map_err(|error| error.in_file(manifest.name()))?;
        match &listed.files[..] {
            [] if missing.len() == MOST_NAMED_AS_MISSING => break,
            [] => missing.push(listed),
            [path] if is_same_file(path, manifest.path()) => {
                let error = manifest.fault(listed.line, "the manifest lists itself");
                return Err(error.hint("take that line out"));
            }
            [path] => paths.push(path.clone()),
            [_, _, ..] => return Err(ambiguous_name(manifest, &listed)),
        }
    }

    if let [first, others @ ..] = &missing[..] {
        return Err(missing_files(manifest, first, others));
    }
    if paths.is_empty() {
        return Err(Error::new("it lists no files").in_file(manifest.name()));
    }
    Ok(paths)
}

fn ambiguous_name(manifest: &Source, listed: &ListedName<'_>) -> Error {
    let files: Vec<String> = listed
        .files
        .iter()
        .map(|path| format!("\"{}\"", path.display()))
        .collect();
    let files = names::listed(&files, "or");
    let cause = format!("\"{}\" could be {files}", listed.name);
    let error = manifest.fault(listed.line, cause);
    error.hint("write the name exactly")
}

fn missing_files(manifest: &Source, first: &ListedName<'_>, others: &[ListedName<'_>]) -> Error {
    let mut error = manifest.fault(first.line, format!("there is no file \"{}\"", first.name));
    for ListedName { line, name, .. } in others {
        error = error.hint(format!("\"{name}\", on line {line}, is missing too"));
    }
    error.hint("a manifest lists a file on each line, starting from its own folder")
}

fn folder_of(manifest: &Source) -> &Path {
    manifest.path().parent().unwrap_or(Path::new(""))
}

/// Looks for each line's files only when the caller gets to that line.
fn listed_names<'a>(
    text: &'a str,
    folder: &Path,
    finder: &mut FileFinder,
) -> impl Iterator<Item = ListedName<'a>> {
    let lines = (1..).zip(text.lines());
    lines.filter_map(move |(number, line)| read_line(number, line.trim(), folder, finder))
}

/// Gives nothing for a blank line, a comment or a heading.
fn read_line<'a>(
    number: usize,
    line: &'a str,
    folder: &Path,
    finder: &mut FileFinder,
) -> Option<ListedName<'a>> {
    let name = rules::bare_name(line);
    if name.is_empty() {
        return None;
    }
    let mut files = Vec::new();
    for possible_name in rules::possible_names(line) {
        files = finder.find(folder, possible_name);
        if !files.is_empty() {
            break;
        }
    }
    if files.is_empty() && rules::is_remark(number, line) {
        return None;
    }
    Some(ListedName {
        line: number,
        name,
        files,
    })
}

impl ListedName<'_> {
    fn finds_other_than(&self, manifest: &Source) -> bool {
        let mut files = self.files.iter();
        files.any(|file| !is_same_file(file, manifest.path()))
    }

    fn ends_in_txt(&self) -> bool {
        self.name.to_lowercase().ends_with(".txt")
    }
}
