//! A manifest: the name of a file on each line, relative to the manifest.

use std::path::{Path, PathBuf};

use super::locate::Finder;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::base::{interrupt, names};
use crate::files::{Likeness, Source};

const PARTS: Limit = Limit::count("files in a manifest", 100_000);
const LINES_JUDGED: usize = 20;
const HEADINGS: [&str; 6] = [
    "file",
    "files",
    "filename",
    "filenames",
    "file name",
    "file names",
];
const MOST_NAMED_AS_MISSING: usize = 10;

pub(super) fn folder_of(manifest: &Source) -> &Path {
    manifest.path().parent().unwrap_or(Path::new(""))
}

/// A line less the quotes, and the empty cells, that a spreadsheet or "Copy as path" puts round a name.
fn bare(line: &str) -> &str {
    line.trim_end_matches([',', ';', ' ', '\t'])
        .trim_matches(['"', '\'', '“', '”'])
        .trim()
}

/// What follows a list's bullet or number. Bare digits may be a part of the name.
fn after_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once([' ', '\t'])?;
    let sign = marker.trim_start_matches(|c: char| c.is_ascii_digit());
    ["-", "*", "•", ".", ")"]
        .contains(&sign)
        .then(|| bare(rest.trim_start()))
}

/// Each line that lists something, with its number and the files that it may mean.
fn entries<'a>(
    text: &'a str,
    folder: &Path,
    finder: &mut Finder,
) -> impl Iterator<Item = (usize, &'a str, Vec<PathBuf>)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !bare(line).is_empty())
        .filter_map(move |(number, line)| {
            let mut found = finder.find(folder, line);
            if found.is_empty() && bare(line) != line {
                found = finder.find(folder, bare(line));
            }
            if let Some(name) = after_marker(line).filter(|_| found.is_empty()) {
                found = finder.find(folder, name);
            }
            let is_heading = bare(line).ends_with(':')
                || number == 1 && HEADINGS.contains(&&*names::key(bare(line)));
            let is_comment = found.is_empty() && (line.starts_with('#') || is_heading);
            (!is_comment).then_some((number, bare(line), found))
        })
}

/// A list of files that are mostly there is a manifest, so that a missing part is reported as that.
pub fn likeness(source: &Source) -> Result<Likeness> {
    let (mut lines, mut found, mut named_as_files) = (0, 0, 0);
    let (head, folder) = (source.head()?, folder_of(source));
    let top: Vec<_> =
        Finder::with_recent(|finder| entries(head, folder, finder).take(LINES_JUDGED).collect());
    for (_, name, paths) in top {
        lines += 1;
        found += usize::from(
            paths
                .iter()
                .any(|path| !crate::base::paths::is_same_file(path, source.path())),
        );
        named_as_files += usize::from(name.to_lowercase().ends_with(".txt"));
    }
    Ok(
        if lines > 0 && (found * 2 >= lines || named_as_files == lines) {
            Likeness::Certain
        } else {
            Likeness::Unlike
        },
    )
}

/// The listed files that are there.
pub fn companions(source: &Source) -> Vec<PathBuf> {
    let text = source.text().unwrap_or_default();
    let mut finder = Finder::default();
    entries(&text, folder_of(source), &mut finder)
        .take(PARTS.most)
        .flat_map(|(_, _, paths)| paths)
        .collect()
}

/// The file that each line names. Every line must name exactly one.
pub(super) fn paths(source: &Source) -> Result<Vec<PathBuf>> {
    let (text, folder) = (source.text()?, folder_of(source));
    let (mut paths, mut missing) = (Vec::new(), Vec::new());
    for (number, name, found) in entries(&text, folder, &mut Finder::default()) {
        interrupt::check()?;
        PARTS
            .check(paths.len() + 1)
            .map_err(|error| error.in_file(source.name()))?;
        match &found[..] {
            [] if missing.len() == MOST_NAMED_AS_MISSING => break,
            [] => missing.push((number, name)),
            [path] if crate::base::paths::is_same_file(path, source.path()) => {
                return Err(source
                    .fault(number, "the manifest lists itself")
                    .hint("take that line out"));
            }
            [path] => paths.push(path.clone()),
            several => {
                let several: Vec<String> = several
                    .iter()
                    .map(|path| format!("\"{}\"", path.display()))
                    .collect();
                let cause = format!("\"{name}\" could be {}", names::listed(&several, "or"));
                return Err(source.fault(number, cause).hint("write the name exactly"));
            }
        }
    }
    match &missing[..] {
        [] if paths.is_empty() => Err(Error::new("it lists no files").in_file(source.name())),
        [] => Ok(paths),
        [(number, name), others @ ..] => {
            let error = source.fault(*number, format!("there is no file \"{name}\""));
            let error = others.iter().fold(error, |error, (number, name)| {
                error.hint(format!("\"{name}\", on line {number}, is missing too"))
            });
            Err(error.hint("a manifest lists a file on each line, starting from its own folder"))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded::cases(200))]

        #[test]
        fn any_manifest_gives_files_that_exist_or_an_error(text in "(part|PART_1|part 1| 1|\\.txt|[ ,#\"\n]|\\./|[^/\\\\.]){0,12}") {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("Part 1.txt"), "one").unwrap();
            let source = Source::from_bytes(&folder.path().join("list.txt").to_string_lossy(), text);
            let _ = likeness(&source);
            prop_assert!(paths(&source).unwrap_or_default().iter().all(|path| path.is_file()));
        }
    }
}
