//! A file's lines as they are edited.

use std::ops::Range;

/// Lines are counted from 1, and keep their numbers whatever is done to the others.
#[derive(Debug, Clone)]
pub struct Page {
    /// None where a line was removed. An edited line may have become several.
    pub lines: Vec<Option<String>>,
    /// To go at the end.
    pub added: Vec<String>,
}

impl Page {
    pub fn of(text: &str) -> Self {
        Self {
            lines: text.lines().map(|line| Some(line.to_owned())).collect(),
            added: Vec::new(),
        }
    }

    /// Empty if there is no such line.
    pub(super) fn line(&self, number: usize) -> &str {
        match number
            .checked_sub(1)
            .and_then(|index| self.lines.get(index))
        {
            Some(Some(line)) => line,
            _ => "",
        }
    }

    fn slot(&mut self, number: usize) -> Option<&mut Option<String>> {
        self.lines.get_mut(number.checked_sub(1)?)
    }

    /// Edit a line from right to left, so that the spans still to be used stay true.
    pub(super) fn replace(&mut self, number: usize, span: Range<usize>, text: &str) {
        if let Some(Some(line)) = self.slot(number)
            && line.get(span.clone()).is_some()
        {
            line.replace_range(span, text);
        }
    }

    pub(super) fn set(&mut self, number: usize, text: &str) {
        self.replace(number, 0..self.line(number).len(), text);
    }

    pub(super) fn insert_after(&mut self, number: usize, text: &str) {
        self.set(number, &format!("{}\n{text}", self.line(number)));
    }

    pub(super) fn remove(&mut self, number: usize) {
        if let Some(slot) = self.slot(number) {
            *slot = None;
        }
    }

    pub(super) fn push(&mut self, line: String) {
        self.added.push(line);
    }
}
