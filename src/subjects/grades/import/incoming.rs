//! How a file that is being imported is told from those that came before.

use std::path::{Path, PathBuf};

use crate::files::Source;
use crate::subjects::grades::formats::Sheet;
use crate::subjects::grades::sql::imports::KnownFile;

pub(super) struct IncomingFile {
    pub path: String,
    /// Its name, without the extension.
    pub stem: String,
    /// It is one of several sheets of a workbook, and the stem is the sheet's name.
    pub is_a_sheet: bool,
    pub fingerprint: i64,
}

impl IncomingFile {
    pub fn new(source: &Source, sheet: &Sheet) -> Self {
        Self {
            path: remembered_path(source.path()),
            stem: source.stem(),
            is_a_sheet: source.sheet().is_some(),
            fingerprint: sheet.fingerprint(),
        }
    }

    pub fn has_path_of(&self, known: &KnownFile) -> bool {
        known.path == self.path
    }

    pub fn has_contents_of(&self, known: &KnownFile) -> bool {
        known.fingerprint == Some(self.fingerprint)
    }
}

/// The name under which a file is remembered, whether or not it exists yet.
pub fn remembered_path(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = with_links_resolved(&absolute).unwrap_or(absolute);
    resolved.to_string_lossy().into_owned()
}

fn with_links_resolved(path: &Path) -> Option<PathBuf> {
    if let Ok(existing) = dunce::canonicalize(path) {
        return Some(existing);
    }
    let folder = dunce::canonicalize(path.parent()?).ok()?;
    Some(folder.join(path.file_name()?))
}
