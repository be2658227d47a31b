//! Which column of a table of results is which.
//!
//! Columns are known by their headings or, without headings, by what they hold. A score goes with
//! the player whose heading has the same number or side, and otherwise they pair off from the left.

use super::score::as_score;
use crate::base::dates::{self, DayOrder};
use crate::files::Row;

#[derive(Clone, Copy)]
enum SlipField {
    /// A figure that is worked out from the results, or a remark on them.
    Derived,
    Score,
    Stamp,
    Date,
    Event,
    Round,
    Division,
    Outcome,
    Kind,
    Finished,
    Game,
    Player,
}

/// The words that give a heading its meaning. The first field with one of them wins, so that
/// `Best score` is not a score, and `Player 1 score` is not a player.
const HEADING_WORDS: [(SlipField, &[&str]); 12] = [
    (
        SlipField::Derived,
        &[
            "best",
            "rating",
            "spread",
            "bingos",
            "total",
            "average",
            "margin",
            "high",
            "highest",
            "bingo",
            "bonus",
            "diff",
            "difference",
            "cumulative",
            "affirmation",
            "email",
            "went",
            "did",
            "starter",
            "started",
            "starts",
        ],
    ),
    (
        SlipField::Score,
        &["score", "points", "pts", "s", "for", "against"],
    ),
    (
        SlipField::Stamp,
        &["timestamp", "stamp", "submitted", "completion"],
    ),
    (SlipField::Date, &["date", "played", "day", "when"]),
    (
        SlipField::Event,
        &["event", "tournament", "competition", "league"],
    ),
    (SlipField::Round, &["round", "rnd", "rd"]),
    (SlipField::Division, &["division", "div"]),
    (SlipField::Outcome, &["result"]),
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

/// With `name`, these head a roster's columns, and not two players'.
const PARTS_OF_A_NAME: [&str; 6] = ["first", "last", "given", "family", "middle", "user"];

#[derive(Debug, Default)]
pub struct SlipColumns {
    /// Each goes with the score at the same index.
    players: Vec<usize>,
    scores: Vec<usize>,
    pub date: Option<usize>,
    /// When a form was sent. It dates the games if nothing else does.
    pub stamp: Option<usize>,
    pub event: Option<usize>,
    pub round: Option<usize>,
    pub division: Option<usize>,
    /// Whether the row's first player won.
    pub outcome: Option<usize>,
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
        columns.drop_extras(row);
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

    /// Beside both players, a column such as `Winner` or `First player` only repeats one of them.
    /// Beside both scores, one such as `Word score` is something else.
    fn drop_extras(&mut self, headings: &Row) {
        if self.players.len() > self.scores.len() {
            self.players
                .retain(|&column| !headings.get(column).eq_ignore_ascii_case("winner"));
        }
        for columns in [&mut self.players, &mut self.scores] {
            let plain = columns
                .iter()
                .filter(|&&column| is_plain(headings.get(column)));
            if plain.count() > 1 {
                columns.retain(|&column| is_plain(headings.get(column)));
            }
        }
        let count = self.players.len().min(self.scores.len());
        if count < 2 {
            return;
        }
        let scores = self.scores.clone();
        self.players.sort_by_key(|&column| {
            (
                !is_numbered(headings.get(column)),
                !scores.contains(&(column + 1)),
            )
        });
        self.players.truncate(count);
        self.players.sort_unstable();

        let players = self.players.clone();
        self.scores.sort_by_key(|&column| {
            (
                !players.iter().any(|player| player + 1 == column),
                !is_numbered(headings.get(column)),
            )
        });
        self.scores.truncate(count);
        self.scores.sort_unstable();
    }

    /// Of two dates, or two of anything else that a game has one of, the first counts.
    fn assign(&mut self, column: usize, field: SlipField) {
        match field {
            SlipField::Derived => {}
            SlipField::Score => self.scores.push(column),
            SlipField::Player => self.players.push(column),
            SlipField::Date => self.date = self.date.or(Some(column)),
            SlipField::Stamp => self.stamp = self.stamp.or(Some(column)),
            SlipField::Round => self.round = self.round.or(Some(column)),
            SlipField::Division => self.division = self.division.or(Some(column)),
            SlipField::Outcome => self.outcome = self.outcome.or(Some(column)),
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

    /// Each player's name and score, as text.
    pub fn sides_in<'a>(&self, row: &'a Row) -> Vec<(&'a str, &'a str)> {
        let columns = self.players.iter().zip(&self.scores);
        let mut sides: Vec<_> = columns
            .map(|(&player, &score)| (row.get(player), row.get(score)))
            .collect();
        sides.retain(|(player, score)| !player.is_empty() || !score.is_empty());
        sides
    }
}

/// Whether a heading says no more than whose name or score it is, unlike `Referee name`.
fn is_plain(heading: &str) -> bool {
    let is_known = |word: &str| {
        let mut telling = HEADING_WORDS.iter().flat_map(|(_, words)| words.iter());
        telling.any(|known| *known == word)
            || side_named(word).is_some()
            || ["a", "one", "winners", "winning"].contains(&word)
    };
    is_numbered(heading) || words_of(&heading.to_lowercase()).all(is_known)
}

fn is_numbered(heading: &str) -> bool {
    heading.contains(|symbol: char| symbol.is_ascii_digit())
}

fn words_of(heading: &str) -> impl Iterator<Item = &str> {
    heading
        .split(|symbol: char| !symbol.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn field_headed(heading: &str) -> Option<SlipField> {
    let heading = heading.to_lowercase();
    let words: Vec<&str> = words_of(&heading).collect();
    let is_part_of_a_name = words.len() == 2
        && words.contains(&"name")
        && words.iter().any(|word| PARTS_OF_A_NAME.contains(word));
    if is_part_of_a_name {
        return None;
    }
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
