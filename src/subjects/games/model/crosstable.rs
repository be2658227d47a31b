//! A tournament as its files have it: a line for each player, with an entry for each round. Each
//! game is thus there twice.

use chrono::NaiveDate;

use super::event::RuleChanges;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Crosstable {
    pub name: Option<String>,
    pub date: Option<NaiveDate>,
    pub rules: RuleChanges,
    pub divisions: Vec<Division>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Division {
    pub name: String,
    /// The file that its lines are in.
    pub file: String,
    pub players: Vec<PlayerLine>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PlayerLine {
    /// Where it is in the file.
    pub line: usize,
    pub name: String,
    pub rating: Option<i64>,
    pub withdrawn: bool,
    pub rounds: Vec<RoundEntry>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RoundEntry {
    /// An index into the division's players. There is none for a bye.
    pub opponent: Option<usize>,
    /// The player's own score or, with no opponent, a spread. There is none until it is played.
    pub score: Option<i64>,
    pub went_first: bool,
    pub board: Option<u32>,
    pub played_on: Option<NaiveDate>,
}

impl Division {
    /// The same game as the opponent's line has it.
    pub fn other_side(&self, entry: &RoundEntry, round_index: usize) -> Option<&RoundEntry> {
        self.players.get(entry.opponent?)?.rounds.get(round_index)
    }
}
