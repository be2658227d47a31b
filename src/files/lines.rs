//! Numbered lines.

use super::Blocks;
use crate::base::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: usize,
    /// Without its line end, and not trimmed.
    pub text: &'a str,
}

pub struct Lines {
    blocks: Blocks,
    block: String,
    at: usize,
    number: usize,
}

impl Lines {
    pub(super) fn new(blocks: Blocks) -> Self {
        Self {
            blocks,
            block: String::new(),
            at: 0,
            number: 0,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.blocks.name()
    }

    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        while self.at >= self.block.len() {
            let Some(block) = self.blocks.next_block()? else {
                return Ok(None);
            };
            block.clone_into(&mut self.block);
            self.at = 0;
        }
        let rest = &self.block[self.at..];
        let text = &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
        self.at += text.len() + 1;
        self.number += 1;
        Ok(Some(Line {
            number: self.number,
            text,
        }))
    }
}
