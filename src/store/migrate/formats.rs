//! The formats that there have been, and the upgrade from each to the next.

use super::format_2;
use super::steps::Upgrade;

/// The first takes format 1 to 2, the second 2 to 3, and so on.
pub(super) const UPGRADES: &[Upgrade<'static>] = &[format_2::STEPS];

pub(super) const FIRST_FORMAT: i64 = 1;
pub const CURRENT_FORMAT: i64 = FIRST_FORMAT + UPGRADES.len() as i64;
