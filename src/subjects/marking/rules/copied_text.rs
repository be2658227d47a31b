//! The copy of the counted text that may stand above a table. In it, "a 5" is not a count.

use super::tokens::{TokenLine, tokenize};

/// The copy is looked for only this many lines down.
const MOST_HEADING_LINES: usize = 50;

pub struct CopiedText {
    /// Without the blank ones.
    lines: Vec<TokenLine>,
}

impl CopiedText {
    pub fn new(text: &str) -> Self {
        let lines = text.lines().map(tokenize).filter(|line| !line.is_empty());
        Self {
            lines: lines.collect(),
        }
    }

    /// Blanks the lines of an answer that are the copy, if it has one.
    pub fn erase_from(&self, answer: &mut [TokenLine]) {
        let mut filled: Vec<&mut TokenLine> =
            answer.iter_mut().filter(|line| !line.is_empty()).collect();
        // An answer that is nothing but the text has no copy of it.
        if self.lines.is_empty() || filled.len() <= self.lines.len() {
            return;
        }

        let mut runs = filled.windows(self.lines.len()).take(MOST_HEADING_LINES);
        if let Some(start) = runs.position(|run| self.is_same_as(run)) {
            for line in &mut filled[start..start + self.lines.len()] {
                line.clear();
            }
        }
    }

    fn is_same_as(&self, run: &[&mut TokenLine]) -> bool {
        run.iter().map(|line| &**line).eq(&self.lines)
    }
}
