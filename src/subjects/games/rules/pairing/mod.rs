//! Pairing one round of one division.

mod field;
mod round_robin;
mod swiss;
#[cfg(test)]
mod tests;

use strum::{Display, EnumString, VariantNames};

pub use field::{Draw, Field};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum PairingSystem {
    /// Like records meet, and nobody meets twice.
    Swiss,
    /// Everyone meets everyone.
    RoundRobin,
    /// King of the hill: first plays second, third plays fourth, whether or not they have met.
    Koth,
}

impl PairingSystem {
    pub fn goes_by_standings(self) -> bool {
        self != Self::RoundRobin
    }

    pub fn avoids_repeats(self) -> bool {
        self != Self::Koth
    }

    pub fn draw(self, field: &Field) -> Draw {
        match self {
            Self::Swiss => swiss::draw(field),
            Self::RoundRobin => round_robin::draw(field),
            Self::Koth => king_of_the_hill(field),
        }
    }
}

fn king_of_the_hill(field: &Field) -> Draw {
    let bye = field.bye_candidates().first().copied();
    let playing = field.playing_without(bye);
    let (pairs, _) = playing.as_chunks();
    field.with_starts_settled(pairs, bye)
}
