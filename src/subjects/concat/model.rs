//! Joined texts and their parts.

use crate::base::id::row_id;

row_id!(JoinedId);

/// One of the files that a manifest lists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// Its path from the manifest's folder.
    pub file: String,
    /// Empty, or ending in a line end, so that parts can be laid end to end.
    pub text: String,
}

impl Part {
    pub fn line_count(&self) -> usize {
        self.text.lines().count()
    }
}

pub fn total_lines(parts: &[Part]) -> usize {
    parts.iter().map(Part::line_count).sum()
}

/// A text that has been read and is not yet stored.
pub struct NewText<'a> {
    /// The manifest's full path.
    pub source: String,
    pub parts: &'a [Part],
}

/// A stored text, without its parts.
#[derive(Debug, Clone)]
pub struct JoinedText {
    pub id: JoinedId,
    pub name: String,
    /// The manifest's full path.
    pub source: String,
    pub joined_at: String,
    pub part_count: i64,
    pub line_count: i64,
}

/// What storing a text did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextChange {
    Added,
    Updated,
    Unchanged,
}
