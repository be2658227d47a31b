//! From the rows of a table of results to games and byes.

use super::columns::SlipColumns;
use super::dating;
use super::score::{as_score, scored_seat};
use super::sheet::{ResultsSheet, SheetResult};
use crate::base::dates::DayOrder;
use crate::base::error::Result;
use crate::base::names;
use crate::files::Row;
use crate::subjects::games::model::event::{Bye, MOST_ROUNDS, Round, USUAL_BYE, is_nobody};
use crate::subjects::games::model::game::{Game, Outcome, Seat};
use crate::subjects::games::model::settings::{GameKind, GameOrigin, parse_variant};
use crate::subjects::games::model::turn::{Action, Turn};

pub fn filled_cell(row: &Row, column: Option<usize>) -> Option<String> {
    Some(names::tidy(row.get(column?))).filter(|cell| !cell.is_empty())
}

pub struct SheetReader<'a> {
    pub columns: &'a SlipColumns,
    pub date_order: DayOrder,
    pub stamp_order: DayOrder,
    pub sheet: ResultsSheet,
    /// What was assumed or passed over, each with its line.
    pub remarks: Vec<(usize, String)>,
}

impl SheetReader<'_> {
    /// Takes the rows of one game, or of a bye.
    pub fn take(&mut self, rows: &[Row]) -> Result<()> {
        let columns = self.columns;
        let first = &rows[0];
        let sides: Vec<(&str, &str)> = rows.iter().flat_map(|row| columns.sides_in(row)).collect();
        if let Some((player, spread)) = bye_in(&sides)? {
            return self.add_bye(first, player, spread);
        }
        let mut seats: Vec<Seat> = Vec::new();
        for row in rows {
            seats.extend(seats_in(row, columns).map_err(|error| error.at_line(row.line))?);
        }
        if seats.is_empty() || is_unfinished(first, columns) {
            self.remarks.push((
                first.line,
                "no finished game is there, so it is left out".into(),
            ));
            return Ok(());
        }

        let kind = match filled_cell(first, columns.kind) {
            Some(kind) => parse_variant(&kind)?,
            None => GameKind::Board,
        };
        let mut game = Game {
            played_on: self.date_in(first)?,
            event: filled_cell(first, columns.event),
            round: round_in(first, columns),
            ..Game::new(kind, GameOrigin::Slip, seats)?
        };
        if columns.has_a_seat_a_row() {
            mark_resignations(&mut game, rows, columns);
        } else if let Some([winner, loser]) = forfeit_in(&game) {
            self.remarks.push((
                first.line,
                format!("took {USUAL_BYE} to 0 for a forfeit by {loser}, and not a game"),
            ));
            self.add_bye(first, winner, USUAL_BYE)?;
            return self.add_bye(first, loser, -USUAL_BYE);
        }
        self.sheet.results.push(SheetResult {
            line: first.line,
            game,
            division: filled_cell(first, columns.division),
        });
        Ok(())
    }

    fn add_bye(&mut self, row: &Row, player: &str, spread: i64) -> Result<()> {
        let bye = Bye {
            player: names::given("player", player)?,
            event: filled_cell(row, self.columns.event),
            round: round_in(row, self.columns),
            played_on: self.date_in(row)?,
            spread,
        };
        // A sheet that has each game from both sides may have each bye twice too.
        if bye.round.is_none() || !self.sheet.byes.contains(&bye) {
            self.sheet.byes.push(bye);
        }
        Ok(())
    }

    fn date_in(&self, row: &Row) -> Result<Option<String>> {
        if let Some(date) = filled_cell(row, self.columns.date) {
            return Ok(Some(dating::date(&date, self.date_order)?.to_string()));
        }
        let stamp = filled_cell(row, self.columns.stamp);
        let date = stamp.and_then(|stamp| dating::date(&stamp, self.stamp_order).ok());
        Ok(date.map(|date| date.to_string()))
    }
}

pub fn seats_in(row: &Row, columns: &SlipColumns) -> Result<Vec<Seat>> {
    let sides = columns.sides_in(row).into_iter();
    sides
        .map(|(player, score)| scored_seat(player, score))
        .collect()
}

/// The player and their spread, if the other side is nobody: `Ann,50,Bye,0`, or `Ann,,Bye,`.
fn bye_in<'a>(sides: &[(&'a str, &str)]) -> Result<Option<(&'a str, i64)>> {
    let ((player, score), others_score) = match *sides {
        [own, (other, score)] if is_nobody(other) => (own, score),
        [(other, score), own] if is_nobody(other) => (own, score),
        _ => return Ok(None),
    };
    let others_score = as_score(others_score).unwrap_or(0);
    if score.is_empty() && others_score == 0 {
        return Ok(Some((player, USUAL_BYE)));
    }
    Ok(Some((
        player,
        scored_seat(player, score)?.score - others_score,
    )))
}

/// The winner and the loser, if a board game is given as 50 to 0.
fn forfeit_in(game: &Game) -> Option<[&str; 2]> {
    match &game.seats[..] {
        _ if game.kind != GameKind::Board => None,
        [winner, loser] | [loser, winner] if (winner.score, loser.score) == (USUAL_BYE, 0) => {
            Some([&winner.player, &loser.player])
        }
        _ => None,
    }
}

/// Reads `3`, `R3` or `Round 3`. A round with a name, such as `Final`, has no number.
fn round_in(row: &Row, columns: &SlipColumns) -> Option<Round> {
    let cell = row.get(columns.round?).to_lowercase();
    let digits = ["round", "rnd", "rd", "r"]
        .iter()
        .find_map(|word| cell.strip_prefix(word))
        .unwrap_or(&cell);
    let round = Round::try_from(as_score(digits.trim_start_matches(['.', ' ', '#']))?).ok()?;
    (1..=MOST_ROUNDS).contains(&round).then_some(round)
}

/// Whoever lost, though no winner outscored them, must have resigned.
fn mark_resignations(game: &mut Game, rows: &[Row], columns: &SlipColumns) {
    let outcomes = rows
        .iter()
        .filter(|row| !columns.sides_in(row).is_empty())
        .map(|row| row.get(columns.outcome?).parse().ok());
    let outcomes: Vec<Option<Outcome>> = outcomes.collect();
    let scores = game.seats.iter().map(|seat| seat.score).zip(&outcomes);
    let leaders =
        scores.filter(|(_, outcome)| matches!(outcome, Some(Outcome::Win | Outcome::Tie)));
    let Some(winning_score) = leaders.map(|(score, _)| score).max() else {
        return;
    };
    for (seat, &outcome) in outcomes.iter().enumerate() {
        if outcome == Some(Outcome::Loss) && game.seats[seat].score >= winning_score {
            game.push(Turn::new(seat, Action::Resign, 0));
        }
    }
}

fn is_unfinished(row: &Row, columns: &SlipColumns) -> bool {
    let Some(finished) = filled_cell(row, columns.finished) else {
        return false;
    };
    ["0", "false", "no"].contains(&finished.to_lowercase().as_str())
}
