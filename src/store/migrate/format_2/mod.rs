//! From format 1 to format 2, a subject a step.

use super::steps::Upgrade;

pub(super) const STEPS: Upgrade<'static> = &[];
