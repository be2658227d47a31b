//! Comparing and naming files.

use std::path::Path;

/// Whether two paths are one file. Neither is opened: closing the database's file would drop its lock.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let identity = |path: &Path| path.metadata().map(|found| (found.dev(), found.ino())).ok();
        identity(one).is_some_and(|found| identity(other) == Some(found))
    }
    #[cfg(not(unix))]
    same_file::is_same_file(one, other).unwrap_or(false)
}

/// How a path is stored as a source, so that it is known again from any folder.
pub fn full_path(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".into();
    }
    path.canonicalize()
        .unwrap_or_else(|_| path.to_owned())
        .display()
        .to_string()
}

/// A stored source without its folders.
pub fn short_source(source: &str) -> String {
    let short = |line: &str| {
        Path::new(line)
            .file_name()
            .map_or(line.into(), |name| name.to_string_lossy().into_owned())
    };
    match source.lines().count() {
        0 | 1 => short(source),
        count => crate::base::names::counted(count, "file"),
    }
}
