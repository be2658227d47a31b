//! From format 1 to format 2, a subject a step.

mod champion;
mod dictionaries;
mod games;
mod grades;
mod layouts;
mod shapes;
mod sources;
mod store;

use super::steps::Upgrade;

pub(super) const STEPS: Upgrade<'static> = &[
    store::STEP,
    grades::STEP,
    sources::STEP,
    layouts::STEP,
    games::STEP,
    champion::STEP,
    shapes::STEP,
    dictionaries::STEP,
];
