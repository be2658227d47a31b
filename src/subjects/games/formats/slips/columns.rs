//! Which column of a table of results is which.
//!
//! Columns are known by their headings or, without headings, by what they hold. A score goes with
//! the player whose heading has the same number or side, and otherwise they pair off from the left.

use super::score::{as_score, scored_seat};
use crate::base::dates::{self, DayOrder};
use crate::base::error::Result;
use crate::files::Row;
use crate::subjects::games::model::game::Seat;

#[derive(Clone, Copy)]
enum SlipField {
    /// A figure that is worked out from the results.
    Derived,
    Score,
    Date,
    Event,
    Kind,
    Finished,
    Game,
    Player,
}

/// The words that give a heading its meaning. The first field with one of them wins, so that
/// `Best score` is not a score, and `Player 1 score` is not a player.
const HEADING_WORDS: [(SlipField, &[&str]); 8] = [
    (
        SlipField::Derived,
        &[
            "best", "rating", "spread", "bingos", "total", "average", "margin",
        ],
    ),
    (
        SlipField::Score,
        &["score", "points", "pts", "s", "for", "against"],
    ),
    (SlipField::Date, &["date", "played", "day", "when"]),
    (
        SlipField::Event,
        &["event", "tournament", "competition", "league"],
    ),
    (SlipField::Kind, &["kind"]),
    (SlipField::Finished, &["finished"]),
    (SlipField::Game, &["game", "match"]),
    (
        SlipField::Player,
        &[
            "player", "p", "name", "opponent", "opp", "winner", "loser", "home", "away", "first",
            "second",
        ],
    ),
];

#[derive(Debug, Default)]
pub struct SlipColumns {
    /// Each goes with the score at the same index.
    players: Vec<usize>,
    scores: Vec<usize>,
    pub date: Option<usize>,
    pub event: Option<usize>,
    pub kind: Option<usize>,
    pub finished: Option<usize>,
    /// Says which rows belong together, where each is one seat.
    pub game: Option<usize>,
}

impl SlipColumns {
    /// There are none unless the row is the headings of a table of results.
    pub fn from_headings(row: &Row) -> Option<Self> {
        let mut columns = Self::default();
        for (column, heading) in row.cells().enumerate() {
            if let Some(field) = field_headed(heading) {
                columns.assign(column, field);
            }
        }
        // A Winner column beside both players only repeats one of them.
        if columns.players.len() > columns.scores.len() {
            columns
                .players
                .retain(|&column| !row.get(column).eq_ignore_ascii_case("winner"));
        }
        columns
            .players
            .sort_by_key(|&column| side_headed(row.get(column)));
        columns
            .scores
            .sort_by_key(|&column| side_headed(row.get(column)));

        let can_group_seats = columns.has_a_seat_a_row() && columns.game.is_some();
        if !columns.has_a_game_a_row() && !can_group_seats {
            return None;
        }
        Some(columns)
    }

    /// Of two dates, or two of anything else that a game has one of, the first counts.
    fn assign(&mut self, column: usize, field: SlipField) {
        match field {
            SlipField::Derived => {}
            SlipField::Score => self.scores.push(column),
            SlipField::Player => self.players.push(column),
            SlipField::Date => self.date = self.date.or(Some(column)),
            SlipField::Event => self.event = self.event.or(Some(column)),
            SlipField::Kind => self.kind = self.kind.or(Some(column)),
            SlipField::Finished => self.finished = self.finished.or(Some(column)),
            SlipField::Game => self.game = self.game.or(Some(column)),
        }
    }

    /// There are none unless the row is a game's result.
    pub fn from_contents(row: &Row) -> Option<Self> {
        let mut columns = Self::default();
        for (column, cell) in row.cells().enumerate() {
            if cell.is_empty() {
                continue;
            }
            if as_score(cell).is_some() {
                columns.scores.push(column);
            } else if is_date(cell) {
                columns.date = Some(column);
            } else {
                columns.players.push(column);
            }
        }
        // One name too many is the event: the first with no score just after it.
        if columns.players.len() == columns.scores.len() + 1 {
            let mut names = columns.players.iter();
            let unscored = names.position(|column| !columns.scores.contains(&(column + 1)))?;
            columns.event = Some(columns.players.remove(unscored));
        }
        if !columns.has_a_game_a_row() {
            return None;
        }
        Some(columns)
    }

    fn has_a_game_a_row(&self) -> bool {
        self.players.len() > 1 && self.players.len() == self.scores.len()
    }

    pub fn has_a_seat_a_row(&self) -> bool {
        self.players.len() == 1 && self.scores.len() == 1
    }

    pub fn seats_in(&self, row: &Row) -> Result<Vec<Seat>> {
        let mut seats = Vec::new();
        for (&player, &score) in self.players.iter().zip(&self.scores) {
            let player = row.get(player);
            let score = row.get(score);
            if !player.is_empty() || !score.is_empty() {
                seats.push(scored_seat(player, score)?);
            }
        }
        Ok(seats)
    }
}

fn words_of(heading: &str) -> impl Iterator<Item = &str> {
    heading
        .split(|symbol: char| !symbol.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn field_headed(heading: &str) -> Option<SlipField> {
    let heading = heading.to_lowercase();
    let words: Vec<&str> = words_of(&heading).collect();
    for (field, telling) in HEADING_WORDS {
        if words.iter().any(|word| telling.contains(word)) {
            return Some(field);
        }
    }
    None
}

/// Which player a heading is about, counted from 1.
fn side_headed(heading: &str) -> u32 {
    if let Some(digit) = heading.chars().find_map(|symbol| symbol.to_digit(10)) {
        return digit;
    }
    words_of(&heading.to_lowercase())
        .find_map(side_named)
        .unwrap_or(1)
}

fn side_named(word: &str) -> Option<u32> {
    match word {
        "b" | "two" | "second" => Some(2),
        "opponent" | "opponents" | "opp" | "loser" | "losing" | "away" | "against" => Some(2),
        "c" | "three" | "third" => Some(3),
        "d" | "four" | "fourth" => Some(4),
        _ => None,
    }
}

fn is_date(cell: &str) -> bool {
    dates::moment(cell, DayOrder::DayFirst).is_ok()
        || dates::moment(cell, DayOrder::MonthFirst).is_ok()
}
