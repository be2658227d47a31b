//! A game as it is written down: who played, and each turn in text.
//!
//! Word games, board games and score slips all have this one form. The state of a board is worked
//! out from it when wanted.

use std::collections::HashSet;
use std::num::ParseIntError;
use std::str::FromStr;

use strum::{AsRefStr, Display, EnumString, VariantNames};

use super::settings::{
    ChallengeRule, EndingRule, Equipment, GameKind, GameOrigin, Level, WordRules, has_board_moves,
};
use super::turn::{Action, Turn};
use crate::base::error::{Error, Result};
use crate::base::id::row_id;
use crate::base::names;
use crate::subjects::words::tiles::TileSet;

/// No real score comes near this, and sums of such scores cannot overflow.
pub const LARGEST_SCORE: i64 = 1_000_000;
pub const MOST_AT_A_BOARD: usize = 4;

row_id!(GameId);
row_id!(PlayerId);

/// People type a game's id, as its number.
impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Outcome {
    Win,
    Tie,
    Loss,
}

/// Someone who has played, under the name that they go by now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
}

/// One player's part in one game.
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

    pub fn is_computer(&self) -> bool {
        self.level.is_some()
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::key(&self.player) == names::key(name)
    }
}

/// Something that an imported record says of the whole game, such as its title.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameTag {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub kind: GameKind,
    pub origin: GameOrigin,
    pub played_on: Option<String>,
    pub event: Option<String>,
    /// Of the event, counted from 1.
    pub round: Option<u32>,
    pub lexicon: Option<String>,
    pub challenge: ChallengeRule,
    pub ending: EndingRule,
    pub equipment: Equipment,
    /// It means nothing with other equipment.
    pub tile_set: TileSet,
    pub word_rules: WordRules,
    /// Only where we deal the tiles.
    pub seed: Option<i64>,
    pub finished: bool,
    pub seats: Vec<Seat>,
    pub turns: Vec<Turn>,
    pub tags: Vec<GameTag>,
}

/// `Ann 312, Bo 287`.
pub fn score_line<'a>(seats: impl Iterator<Item = (&'a String, i64)>) -> String {
    let results: Vec<String> = seats
        .map(|(player, score)| format!("{player} {score}"))
        .collect();
    results.join(", ")
}

/// The indexes of the names that someone may mean: the one that is typed whole or, failing that,
/// those with this first or last name.
pub fn names_fitting(typed: &str, all: &[impl AsRef<str>]) -> Vec<usize> {
    let typed = names::key(typed);
    let keys: Vec<String> = all.iter().map(|name| names::key(name.as_ref())).collect();
    if let Some(whole) = keys.iter().position(|key| *key == typed) {
        return vec![whole];
    }
    (0..keys.len())
        .filter(|&index| keys[index].split([' ', ',']).any(|word| word == typed))
        .collect()
}

pub fn named_twice(player: &str) -> Error {
    Error::new(format!("{player} is named twice in one game"))
}

fn check_seats(kind: GameKind, seats: &[Seat]) -> Result<()> {
    let mut seen = HashSet::new();
    for seat in seats {
        if !seen.insert(names::key(&seat.player)) {
            return Err(named_twice(&seat.player));
        }
    }

    let count = seats.len();
    if kind == GameKind::Board && !(2..=MOST_AT_A_BOARD).contains(&count) {
        let cause = format!("a board game has 2 to {MOST_AT_A_BOARD} players, not {count}");
        return Err(Error::new(cause));
    }
    Ok(())
}

impl Game {
    pub fn new(kind: GameKind, origin: GameOrigin, seats: Vec<Seat>) -> Result<Self> {
        check_seats(kind, &seats)?;
        Ok(Self {
            kind,
            origin,
            played_on: None,
            event: None,
            round: None,
            lexicon: None,
            challenge: ChallengeRule::Single,
            ending: EndingRule::Double,
            equipment: Equipment::Standard,
            tile_set: TileSet::english(),
            word_rules: WordRules::default(),
            seed: None,
            finished: origin == GameOrigin::Slip,
            seats,
            turns: Vec::new(),
            tags: Vec::new(),
        })
    }

    pub fn is_slip(&self) -> bool {
        self.origin == GameOrigin::Slip
    }

    pub fn has_board_moves(&self) -> bool {
        has_board_moves(self.kind, self.origin)
    }

    /// Refuses a game that cannot be played out on our board, with tiles that we know.
    pub fn require_standard_board(&self) -> Result<()> {
        if self.kind == GameKind::Word {
            return Err(Error::new("that is a word game, which has no board"));
        }
        if self.is_slip() {
            return Err(Error::new("only the result of that game is known"));
        }
        self.equipment.require_standard()
    }

    /// Racks, and the tiles of an exchange, are secret for as long as we are dealing.
    pub fn has_secret_racks(&self) -> bool {
        self.seed.is_some() && !self.finished
    }

    /// It is empty if the rack is secret or unknown.
    pub fn visible_rack<'a>(&self, turn: &'a Turn) -> &'a str {
        if self.has_secret_racks() {
            ""
        } else {
            &turn.rack
        }
    }

    /// For a message that goes "not in the ... lexicon".
    pub fn lexicon_name(&self) -> &str {
        self.lexicon.as_deref().unwrap_or("chosen")
    }

    /// `Ann 312, Bo 287`.
    pub fn score_line(&self) -> String {
        score_line(self.seats.iter().map(|seat| (&seat.player, seat.score)))
    }

    pub fn score_of(&self, player: &str) -> Option<i64> {
        let seat = self.seats.iter().find(|seat| seat.player == player)?;
        Some(seat.score)
    }

    pub fn player_of(&self, turn: &Turn) -> &str {
        &self.seats[turn.seat].player
    }

    pub fn push(&mut self, turn: Turn) {
        self.seats[turn.seat].score += turn.score;
        self.turns.push(turn);
    }

    pub fn pop(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.seats[turn.seat].score -= turn.score;
        Some(turn)
    }

    /// A game with turns gets one more, so that they still add up.
    pub fn correct_score(&mut self, seat: usize, score: i64) {
        let change = score - self.seats[seat].score;
        if self.is_slip() {
            self.seats[seat].score = score;
        } else if change != 0 {
            self.push(Turn::new(seat, Action::Correction, change));
        }
    }

    /// Less any corrections, which another record of the game will not have.
    pub fn turns_as_played(&self) -> impl Iterator<Item = &Turn> {
        self.turns
            .iter()
            .filter(|turn| turn.action != Action::Correction)
    }

    /// Each turn with its player's total after it.
    pub fn turns_with_totals(&self) -> impl Iterator<Item = (&Turn, i64)> {
        let mut totals = vec![0; self.seats.len()];
        self.turns.iter().map(move |turn| {
            totals[turn.seat] += turn.score;
            (turn, totals[turn.seat])
        })
    }

    /// A seat's score after the game's first `turn_count` turns.
    pub fn score_after(&self, seat: usize, turn_count: usize) -> i64 {
        self.turns
            .iter()
            .take(turn_count)
            .filter(|turn| turn.seat == seat)
            .map(|turn| turn.score)
            .sum()
    }

    /// Whether the play at this index was challenged off.
    pub fn was_withdrawn(&self, index: usize) -> bool {
        // A time penalty or the like may come between.
        let mut later = self.turns.iter().skip(index + 1).map(|turn| turn.action);
        later.find(|&action| action.is_a_move() || action == Action::Withdrawn)
            == Some(Action::Withdrawn)
    }

    /// A seat's words and plays, less those that were withdrawn.
    pub fn plays_of(&self, seat: usize) -> Vec<&Turn> {
        let mut plays = Vec::new();
        for (index, turn) in self.turns.iter().enumerate() {
            if turn.seat == seat && !turn.word.is_empty() && !self.was_withdrawn(index) {
                plays.push(turn);
            }
        }
        plays
    }

    /// Of equals, the first.
    pub fn best_play_of(&self, seat: usize) -> Option<&Turn> {
        self.plays_of(seat)
            .into_iter()
            .min_by_key(|turn| -turn.score)
    }

    /// Only moves on a board can be bingos.
    pub fn bingos_of(&self, seat: usize) -> Option<i64> {
        if !self.has_board_moves() {
            return None;
        }
        let plays = self.plays_of(seat);
        Some(plays.iter().filter(|turn| turn.is_bingo()).count() as i64)
    }

    pub fn has_resigned(&self, seat: usize) -> bool {
        self.turns
            .iter()
            .any(|turn| turn.action == Action::Resign && turn.seat == seat)
    }

    /// The seats with the top score, of those that did not resign.
    pub fn leaders(&self) -> Vec<usize> {
        let seats = 0..self.seats.len();
        let top = seats.clone().map(|seat| self.standing(seat)).max();
        seats
            .filter(|&seat| Some(self.standing(seat)) == top)
            .collect()
    }

    /// Greater is better. Playing on comes before any score.
    fn standing(&self, seat: usize) -> (bool, i64) {
        (!self.has_resigned(seat), self.seats[seat].score)
    }

    /// A result for each seat. There are none until the end, or for someone who played alone.
    pub fn outcomes(&self) -> Vec<Option<Outcome>> {
        let count = self.seats.len();
        if !self.finished || count < 2 {
            return vec![None; count];
        }

        let leaders = self.leaders();
        let for_a_leader = match leaders.len() {
            1 => Outcome::Win,
            _ => Outcome::Tie,
        };
        let mut outcomes = vec![Some(Outcome::Loss); count];
        for seat in leaders {
            outcomes[seat] = Some(for_a_leader);
        }
        outcomes
    }
}
