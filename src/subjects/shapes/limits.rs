//! Endless loops and recursion are everyday Logo, so every run has a budget.

use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::names::grouped;
use crate::base::progress::Progress;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Instructions run. One that does more, such as copying a list, counts for more.
    pub steps: u64,
    /// Procedures and lists running inside one another.
    pub depth: u64,
    /// Strokes drawn, and characters printed.
    pub ink: u64,
    /// Items held at one time in lists, arrays and words.
    pub list: u64,
}

impl Limits {
    pub const USUAL: Self = Self {
        steps: 200_000_000,
        depth: 1_000_000,
        ink: 5_000_000,
        list: 5_000_000,
    };

    #[cold]
    pub fn reached(self, limit: Limit) -> Error {
        let (amount, unit, flag) = match limit {
            Limit::Steps => (self.steps, "steps", "steps"),
            Limit::Depth => (self.depth, "calls deep", "depth"),
            Limit::Ink => (self.ink, "strokes of ink", "ink"),
            Limit::List => (self.list, "list items", "list"),
        };
        Error::new(format!(
            "stopped at the limit of {} {unit}",
            grouped(amount)
        ))
        .hint(format!(
            "if it is meant to go so far, raise the limit with `--max-{flag}`"
        ))
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Limit {
    Steps,
    Depth,
    Ink,
    List,
}

/// Counts steps. Every so often it looks for Ctrl-C, and shows that long work is going on.
pub struct Meter {
    pub limits: Limits,
    spent: u64,
    next_look: u64,
    progress: Progress,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            spent: 0,
            next_look: 0,
            progress: Progress::new("drawing", None),
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent > self.next_look {
            self.look()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn look(&mut self) -> Result<()> {
        if self.spent > self.limits.steps {
            return Err(self.limits.reached(Limit::Steps));
        }
        self.next_look = self.limits.steps.min(self.spent.saturating_add(1 << 14));
        self.progress.advance(1);
        interrupt::check()
    }
}
