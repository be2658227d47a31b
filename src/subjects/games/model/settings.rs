//! What is fixed about a game when it starts. Each choice is typed, shown and stored by its name.

use std::str::FromStr;

use strum::{AsRefStr, Display, EnumString, VariantNames};

use crate::base::error::{Error, Result};
use crate::base::names::listed;

/// Reads a variant's name, in either case. The refusal lists the names.
pub fn parse_variant<T: FromStr + VariantNames>(text: &str) -> Result<T> {
    text.parse()
        .map_err(|_| Error::new(format!("`{text}` is not {}", listed(T::VARIANTS, "or"))))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum GameKind {
    Board,
    Word,
}

/// How a game came to be stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum GameOrigin {
    Played,
    /// On a real board, with the score kept here.
    Kept,
    Imported,
    /// Only the result is known.
    Slip,
}

/// Whether such a game's record has turns that were played on a board.
pub fn has_board_moves(kind: GameKind, origin: GameOrigin) -> bool {
    kind == GameKind::Board && origin != GameOrigin::Slip
}

/// What happens to a play that may not be a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum ChallengeRule {
    /// It is refused, at no cost.
    Void,
    /// It stands unless challenged, and a wrong challenge costs nothing.
    Single,
    /// A wrong challenge costs a turn.
    Double,
    /// A wrong challenge gives the player five points.
    FivePoint,
}

/// What becomes of the tiles left over when a player goes out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum EndingRule {
    /// Twice their value goes to the finisher, as in North American clubs.
    Double,
    /// Their value goes to the finisher and comes off their holders, as at home and in the UK.
    Transfer,
}

/// With tiles that we lack, or another board, a record can be kept and shown but not scored again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Equipment {
    Standard,
    Other,
}

impl Equipment {
    pub fn require_standard(self) -> Result<()> {
        if self == Self::Other {
            let cause = "that game was played with other tiles or on another board";
            return Err(Error::new(cause));
        }
        Ok(())
    }
}

/// What a class may add to the word game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordRules {
    /// Without it, the players are asked after each round whether to stop.
    pub rounds: Option<u32>,
    /// A word may be played only once in the game.
    pub no_repeats: bool,
}

/// How well the computer plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Level {
    Easy,
    Medium,
    Greedy,
    Expert,
    Champion,
}
