//! Joining the files that a manifest lists.

pub mod commands;
mod locate;
pub mod manifest;
pub mod sql;

use crate::base::error::Result;
use crate::base::limits;
use crate::files::{Reading, Source};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// Its path from the manifest's folder.
    pub file: String,
    /// Empty, or ending in a line end, so that parts can be laid end to end.
    pub text: String,
}

impl Part {
    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }
}

/// Reads every part that a manifest lists, in its order.
pub fn read_parts(manifest: &Source, reading: &Reading) -> Result<Vec<Part>> {
    let (folder, mut size) = (manifest::folder_of(manifest), 0);
    let read = |path: std::path::PathBuf| {
        let mut text = manifest.open_companion(&path, reading)?.text()?;
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        size += text.len();
        limits::WHOLE_TEXT
            .check(size)
            .map_err(|error| error.in_file(manifest.name()))?;
        Ok(Part {
            file: path
                .strip_prefix(folder)
                .unwrap_or(&path)
                .display()
                .to_string(),
            text,
        })
    };
    manifest::paths(manifest)?.into_iter().map(read).collect()
}
