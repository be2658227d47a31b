//! Comparing and naming files, and making folders.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::names;

/// Whether two paths are one file. Neither is opened, since closing the database's file would drop
/// its lock.
#[cfg(unix)]
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let Ok(one) = one.metadata() else {
        return false;
    };
    let Ok(other) = other.metadata() else {
        return false;
    };
    one.dev() == other.dev() && one.ino() == other.ino()
}

/// Whether two paths are one file.
#[cfg(not(unix))]
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether it names something that this process already has open, as `/dev/stdout` does.
pub fn is_open_stream(path: &Path) -> bool {
    let names = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    cfg!(unix) && names.iter().any(|name| path.starts_with(name))
}

/// A path as it was given, for messages.
pub fn display_name(path: &Path) -> String {
    if is_standard_input(path) {
        return "standard input".into();
    }
    path.display().to_string()
}

/// How a path is stored as a source, so that it is known again from any folder.
pub fn full_path(path: &Path) -> String {
    if !is_standard_input(path)
        && let Ok(full) = dunce::canonicalize(path)
    {
        return full.display().to_string();
    }
    display_name(path)
}

/// A stored source without its folders. One of several files has a line for each.
pub fn short_source(source: &str) -> String {
    let files = source.lines().count();
    if files > 1 {
        return names::counted(files, "file");
    }
    match Path::new(source).file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => source.to_owned(),
    }
}

/// The `marks` of `term/marks.csv` or of `marks.csv.gz`.
pub fn stem(path: &Path) -> String {
    let path = without_gz(path);
    let stem = path.file_stem().unwrap_or_default();
    names::tidy(&stem.to_string_lossy())
}

/// The `csv` of `marks.CSV` or of `marks.csv.gz`. Empty if there is none.
pub fn extension(path: &Path) -> String {
    let path = without_gz(path);
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

fn without_gz(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("gz") => path.with_extension(""),
        _ => path.to_owned(),
    }
}

/// Makes a folder of our own, and any above it, for its owner alone.
pub fn make_private_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .map_err(|error| Error::from(error).in_file(folder.display()))
}
