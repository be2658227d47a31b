//! A game as it is written down: who played, and each turn in text. Word games, board games and score slips all have
//! this one form, and the state of a board is worked out from it when wanted.

use super::engine::Level;
use super::position::Ending;
use super::tiles::RACK_SIZE;
use crate::base::error::{Error, Result};
use crate::base::names;

/// No real score comes near this, and sums of such scores cannot overflow.
pub const LARGEST_SCORE: i64 = 1_000_000;
pub const MOST_AT_A_BOARD: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Board,
    Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Played,
    /// On a real board, with the score kept here.
    Kept,
    Imported,
    /// Only the result is known.
    Slip,
}

/// What happens to a play that may not be a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Challenge {
    /// It is refused, at no cost.
    Void,
    /// It stands unless challenged, and a wrong challenge costs nothing.
    Single,
    /// A wrong challenge costs a turn.
    Double,
    /// A wrong challenge gives the player five points.
    FivePoint,
}

/// With other tiles or another board, a record can be kept and shown but not scored again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Equipment {
    Standard,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Tie,
    Loss,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// A turn of the word game.
    Word,
    Play,
    Exchange,
    Pass,
    /// The play before was challenged off.
    Withdrawn,
    LostChallenge,
    ChallengeBonus,
    WentOut,
    TilesLeft,
    Time,
    Resign,
}

impl Action {
    /// Whether it uses up the player's turn.
    pub fn is_a_move(self) -> bool {
        matches!(
            self,
            Self::Word | Self::Play | Self::Exchange | Self::Pass | Self::LostChallenge
        )
    }
}

/// Text that doesn't apply, or isn't known, is empty. `schema.sql` says what each field holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    pub seat: usize,
    pub action: Action,
    pub rack: String,
    pub square: String,
    pub word: String,
    pub tiles: String,
    pub score: i64,
    pub note: String,
}

impl Turn {
    pub fn new(seat: usize, action: Action, score: i64) -> Self {
        let [rack, square, word, tiles, note] = Default::default();
        Self {
            seat,
            action,
            rack,
            square,
            word,
            tiles,
            score,
            note,
        }
    }

    pub fn is_bingo(&self) -> bool {
        self.action == Action::Play
            && faces(&self.tiles).filter(|&face| face != ".").count() == RACK_SIZE
    }

    /// What tells one turn from another, whatever program wrote it down and however much of the rack was noted.
    pub fn essence(&self) -> (usize, &str, &str, i64) {
        (
            self.seat,
            &self.square,
            if self.action == Action::Play {
                &self.tiles
            } else {
                ""
            },
            self.score,
        )
    }
}

/// The tiles of a written word. In some languages one tile has several letters, written `[CH]`.
pub fn faces(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let bracketed = rest
            .strip_prefix('[')
            .and_then(|inside| inside.split_once(']'));
        let face;
        (face, rest) =
            bracketed.or_else(|| Some(rest.split_at(rest.chars().next()?.len_utf8())))?;
        Some(face)
    })
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Seat {
    pub player: String,
    /// Only for the computer.
    pub level: Option<Level>,
    /// The short name in an imported record.
    pub nickname: String,
    /// The tiles held now, as far as they are known.
    pub rack: String,
    pub score: i64,
}

impl Seat {
    pub fn of(player: &str) -> Result<Self> {
        Ok(Self {
            player: names::given("player", player)?,
            ..Self::default()
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub kind: Kind,
    pub origin: Origin,
    pub played_on: Option<String>,
    pub event: Option<String>,
    pub lexicon: Option<String>,
    pub challenge: Challenge,
    pub ending: Ending,
    pub equipment: Equipment,
    /// Only where we deal the tiles.
    pub seed: Option<i64>,
    pub finished: bool,
    pub seats: Vec<Seat>,
    pub turns: Vec<Turn>,
    pub tags: Vec<(String, String)>,
}

impl Game {
    pub fn new(kind: Kind, origin: Origin, seats: Vec<Seat>) -> Result<Self> {
        let mut seen = std::collections::HashSet::new();
        if let Some(seat) = seats
            .iter()
            .find(|seat| !seen.insert(names::key(&seat.player)))
        {
            return Err(Error::new(format!(
                "{} is named twice in one game",
                seat.player
            )));
        }
        if kind == Kind::Board && !(2..=MOST_AT_A_BOARD).contains(&seats.len()) {
            return Err(Error::new(format!(
                "a board game has 2 to {MOST_AT_A_BOARD} players, not {}",
                seats.len()
            )));
        }
        Ok(Self {
            kind,
            origin,
            played_on: None,
            event: None,
            lexicon: None,
            challenge: Challenge::Single,
            ending: Ending::Double,
            equipment: Equipment::Standard,
            seed: None,
            finished: origin == Origin::Slip,
            seats,
            turns: Vec::new(),
            tags: Vec::new(),
        })
    }

    pub fn push(&mut self, turn: Turn) {
        self.seats[turn.seat].score += turn.score;
        self.turns.push(turn);
    }

    pub fn pop(&mut self) -> Option<Turn> {
        self.turns
            .pop()
            .inspect(|turn| self.seats[turn.seat].score -= turn.score)
    }

    /// Each turn with its player's total after it.
    pub fn with_totals(&self) -> impl Iterator<Item = (&Turn, i64)> {
        self.turns
            .iter()
            .scan(vec![0; self.seats.len()], |totals, turn| {
                totals[turn.seat] += turn.score;
                Some((turn, totals[turn.seat]))
            })
    }

    /// Whether the play at this index stayed on the board.
    pub fn stood(&self, index: usize) -> bool {
        self.turns
            .get(index + 1)
            .is_none_or(|next| next.action != Action::Withdrawn)
    }

    /// A seat's words and plays, less those that were withdrawn.
    pub fn plays_of(&self, seat: usize) -> impl Iterator<Item = &Turn> {
        let own = self
            .turns
            .iter()
            .enumerate()
            .filter(move |(_, turn)| turn.seat == seat && !turn.word.is_empty());
        own.filter(|&(index, _)| self.stood(index))
            .map(|(_, turn)| turn)
    }

    pub fn has_resigned(&self, seat: usize) -> bool {
        self.turns
            .iter()
            .any(|turn| turn.action == Action::Resign && turn.seat == seat)
    }

    /// The seats with the top score, of those that did not resign.
    pub fn leaders(&self) -> Vec<usize> {
        let standing = |seat: usize| (!self.has_resigned(seat), self.seats[seat].score);
        let top = (0..self.seats.len()).map(standing).max();
        (0..self.seats.len())
            .filter(|&seat| Some(standing(seat)) == top)
            .collect()
    }

    /// A result for each seat. There are none until the end, or for someone who played alone.
    pub fn outcomes(&self) -> Vec<Option<Outcome>> {
        let leaders = self.leaders();
        let outcome = |seat| match leaders.contains(&seat) {
            true if leaders.len() == 1 => Outcome::Win,
            true => Outcome::Tie,
            false => Outcome::Loss,
        };
        (0..self.seats.len())
            .map(|seat| (self.finished && self.seats.len() > 1).then(|| outcome(seat)))
            .collect()
    }
}

crate::base::id::row_id!(GameId);
