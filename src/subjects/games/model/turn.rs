//! One line of a game's record.

use strum::{AsRefStr, Display, EnumString, VariantNames};

use super::faces::faces;
use super::play::Play;
use super::tiles::RACK_SIZE;

#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Action {
    /// A turn of the word game.
    Word,
    Play,
    Exchange,
    Pass,
    /// The play before was challenged off.
    Withdrawn,
    /// A turn is missed for challenging a good play.
    LostChallenge,
    /// Points for a good play that was challenged.
    ChallengeBonus,
    /// Points for the others' leftover tiles.
    WentOut,
    /// Points lost for the player's own leftover tiles.
    TilesLeft,
    /// Points lost on the clock.
    Time,
    Resign,
    /// Points added or taken away afterwards, as by a recount.
    Correction,
}

impl Action {
    /// Whether it uses up the player's turn.
    pub fn is_a_move(self) -> bool {
        matches!(
            self,
            Self::Word | Self::Play | Self::Exchange | Self::Pass | Self::LostChallenge
        )
    }

    pub fn counts_leftovers(self) -> bool {
        matches!(self, Self::WentOut | Self::TilesLeft)
    }
}

/// Text that doesn't apply, or isn't known, is empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    /// Counted from 0.
    pub seat: usize,
    pub action: Action,
    pub rack: String,
    pub square: String,
    /// The whole main word. On a board, a small letter is a blank.
    pub word: String,
    /// The tiles laid (with a dot for each one played through), exchanged (or just how many) or
    /// left at the end.
    pub tiles: String,
    pub score: i64,
    pub note: String,
}

/// What tells one turn from another, whatever program wrote it down and however much of the rack
/// was noted.
#[derive(Debug, PartialEq, Eq)]
pub struct TurnIdentity<'a> {
    pub seat: usize,
    pub square: &'a str,
    pub tiles_laid: &'a str,
    pub score: i64,
}

impl Turn {
    pub fn new(seat: usize, action: Action, score: i64) -> Self {
        Self {
            seat,
            action,
            rack: String::new(),
            square: String::new(),
            word: String::new(),
            tiles: String::new(),
            score,
            note: String::new(),
        }
    }

    /// Fills in the square, the word and the tiles.
    pub fn write_play(&mut self, play: &Play) {
        self.square = play.start().to_string();
        self.word = play.word();
        self.tiles = play.dotted();
    }

    pub fn is_bingo(&self) -> bool {
        let laid = faces(&self.tiles).filter(|&face| face != ".");
        self.action == Action::Play && laid.count() == RACK_SIZE
    }

    /// How many tiles an exchange gave up. A record has either the tiles or their number.
    pub fn exchange_count(&self) -> usize {
        self.tiles.parse().unwrap_or(faces(&self.tiles).count())
    }

    pub fn identity(&self) -> TurnIdentity<'_> {
        let tiles_laid = match self.action {
            Action::Play => self.tiles.as_str(),
            _ => "",
        };
        TurnIdentity {
            seat: self.seat,
            square: &self.square,
            tiles_laid,
            score: self.score,
        }
    }
}
