//! A file's lines, each with its number.

use super::blocks::Blocks;
use crate::base::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Without its line end, and not trimmed.
    pub text: &'a str,
}

pub struct Lines {
    blocks: Blocks,
    block: String,
    /// Where the next line starts in `block`.
    start: usize,
    /// That of the line last returned.
    number: usize,
}

impl Lines {
    pub(super) fn new(blocks: Blocks) -> Self {
        Self {
            blocks,
            block: String::new(),
            start: 0,
            number: 0,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.blocks.name()
    }

    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        while self.start >= self.block.len() {
            let Some(block) = self.blocks.next_block()? else {
                return Ok(None);
            };
            block.clone_into(&mut self.block);
            self.start = 0;
        }
        let rest = &self.block[self.start..];
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        self.start += length + 1;
        self.number += 1;
        Ok(Some(Line {
            number: self.number,
            text: &rest[..length],
        }))
    }
}
