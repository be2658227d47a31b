//! How a drawing is to be made.

use super::canvas::Keep;
use super::limits::RunLimits;

#[derive(Debug, Clone, Copy)]
pub struct DrawSettings {
    pub keep: Keep,
    pub limits: RunLimits,
    /// The same seed gives the same picture.
    pub seed: u64,
}

impl DrawSettings {
    /// For a recording, whose size is limited already.
    pub fn without_ink_limit(mut self) -> Self {
        self.limits.ink = u64::MAX;
        self
    }
}

impl Default for DrawSettings {
    fn default() -> Self {
        Self {
            keep: Keep::Picture,
            limits: RunLimits::USUAL,
            seed: 0,
        }
    }
}
