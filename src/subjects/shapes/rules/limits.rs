//! Endless loops and recursion are everyday Logo, so every run has a budget.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::interrupt;
use crate::base::limits::Limit;
use crate::base::names::grouped;
use crate::base::progress::Progress;

pub const SOURCE_SIZE: Limit = Limit::bytes("a file of shapes", 8_000_000);

const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

#[derive(Debug, Clone, Copy)]
pub struct RunLimits {
    /// Instructions run. One that does more, such as copying a list, counts for more.
    pub steps: u64,
    /// Procedures and lists running inside one another.
    pub depth: u64,
    /// Strokes drawn, and characters printed.
    pub ink: u64,
    /// Items held at one time in lists, arrays and words.
    pub list: u64,
}

#[derive(Debug, Clone, Copy)]
pub enum RunLimit {
    Steps,
    Depth,
    Ink,
    List,
}

impl RunLimits {
    pub const USUAL: Self = Self {
        steps: 200_000_000,
        depth: 1_000_000,
        ink: 5_000_000,
        list: 5_000_000,
    };

    /// How much a program may print.
    pub fn most_characters(self) -> usize {
        usize::try_from(self.ink).unwrap_or(usize::MAX)
    }

    #[cold]
    pub fn reached(self, limit: RunLimit) -> Error {
        let amount = match limit {
            RunLimit::Steps => format!("{} steps", grouped(self.steps)),
            RunLimit::Depth => format!("{} calls deep", grouped(self.depth)),
            RunLimit::Ink => format!("{} strokes of ink", grouped(self.ink)),
            RunLimit::List => format!("{} list items", grouped(self.list)),
        };
        limit_reached(&amount, limit.flag())
    }
}

pub fn limit_reached(amount: &str, flag: &str) -> Error {
    let cause = format!("stopped at the limit of {amount}");
    let hint = format!("if it is meant to go so far, raise the limit with `{flag}`");
    Error::of(ErrorKind::LimitReached, cause).hint(hint)
}

impl RunLimit {
    fn flag(self) -> &'static str {
        match self {
            Self::Steps => "--max-steps",
            Self::Depth => "--max-depth",
            Self::Ink => "--max-ink",
            Self::List => "--max-list",
        }
    }
}

/// Counts steps. Every so often it looks for Ctrl-C, and shows that long work is going on.
pub struct Meter {
    pub limits: RunLimits,
    spent: u64,
    /// Never past the limit on steps, so that spending needs only one comparison.
    next_check: u64,
    progress: Progress,
}

impl Meter {
    pub fn new(limits: RunLimits) -> Self {
        Self {
            limits,
            spent: 0,
            next_check: 0,
            progress: Progress::new("drawing", None),
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent > self.next_check {
            return self.check();
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        if self.spent > self.limits.steps {
            return Err(self.limits.reached(RunLimit::Steps));
        }
        let next_check = self.spent.saturating_add(STEPS_BETWEEN_CHECKS);
        self.next_check = next_check.min(self.limits.steps);
        self.progress.advance(1);
        interrupt::check()
    }
}
