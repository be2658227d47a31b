//! From format 1 to format 2, a subject a step.

mod games;
mod grades;
mod shapes;

use super::steps::Upgrade;

pub(super) const STEPS: Upgrade<'static> = &[grades::STEP, games::STEP, shapes::STEP];
