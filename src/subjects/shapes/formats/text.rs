//! A text that holds shapes, and messages that point into it.

use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::files::Source;
use crate::subjects::shapes::rules::limits::SOURCE_SIZE;
use crate::subjects::shapes::rules::logo::Origin;

const TITLE_BYTES_SHOWN: usize = 40;

pub struct ShapeText<'a> {
    pub origin: Origin,
    pub text: &'a str,
    /// In lower case.
    pub extension: &'a str,
    /// For commands that have no name of their own.
    pub name: &'a str,
}

impl ShapeText<'_> {
    pub(super) fn locate(&self, error: Error, line: usize) -> Error {
        self.origin.locate(error, line)
    }

    pub(super) fn note(&self, note: &str, line: usize, notices: &mut Notices) {
        notices.note(self.locate(Error::new(note), line));
    }

    pub(super) fn note_title(&self, title: &str, line: usize, notices: &mut Notices) {
        let end = title.floor_char_boundary(TITLE_BYTES_SHOWN);
        let mut shown = names::tidy(&title[..end]);
        if end < title.len() {
            shown.push('…');
        }
        self.note(
            &format!("passed over \"{shown}\" as a title"),
            line,
            notices,
        );
    }
}

/// Stops reading as soon as the file is too long.
pub fn text_of(source: &Source) -> Result<String> {
    let mut blocks = source.blocks()?;
    let mut text = String::new();
    while let Some(block) = blocks.next_block()? {
        text += block;
        SOURCE_SIZE
            .check(text.len())
            .map_err(|error| error.in_file(source.name()))?;
    }
    Ok(text)
}
