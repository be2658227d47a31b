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

impl Default for DrawSettings {
    fn default() -> Self {
        Self {
            keep: Keep::Picture,
            limits: RunLimits::USUAL,
            seed: 0,
        }
    }
}
