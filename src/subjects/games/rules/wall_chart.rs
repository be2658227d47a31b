//! A division's wall chart: a row for each player in order of standing, and a column for each round.

use std::collections::HashMap;

use super::event_book::{CardEntry, DivisionStandings, EventBook, Place};
use super::stats::Figures;
use crate::subjects::games::model::game::Outcome;

pub struct WallChart<'a> {
    pub round_count: usize,
    pub rows: Vec<ChartRow<'a>>,
}

pub struct ChartRow<'a> {
    pub place: &'a Place<'a>,
    /// A round has one cell, unless the player missed it or has two games in it.
    pub rounds: Vec<Vec<ChartCell>>,
}

#[derive(Clone)]
pub struct ChartCell {
    /// The outcome and the opponent's row, such as `W4`, or `v4` if it is still to be played.
    pub brief: String,
    /// `312-287`, or a bye's spread.
    pub scores: String,
    /// The record and spread after it: `2-1-0 +35`.
    pub so_far: Option<String>,
}

impl<'a> WallChart<'a> {
    /// Games that have no round follow those that have.
    pub fn of(book: &EventBook, division: &'a DivisionStandings<'a>) -> Self {
        let cards = book.cards();
        let players = division
            .places
            .iter()
            .map(|place| place.entrant.player.as_str());
        let row_of: HashMap<&str, usize> = players.zip(1..).collect();
        let mut rows = Vec::new();
        for place in &division.places {
            let player = place.entrant.player.as_str();
            let mut rounds: Vec<Vec<ChartCell>> = Vec::new();
            let mut so_far = Figures::new(player);
            for entry in &cards[player] {
                let index = entry
                    .round()
                    .map_or(rounds.len(), |round| round as usize - 1);
                rounds.resize(rounds.len().max(index + 1), Vec::new());
                let mut cell = cell_for(entry, player, &row_of);
                if let Some(spread) = entry.spread_for(player, &book.event.rules.caps) {
                    so_far.add_to_standing(entry.outcome_for(player), spread);
                    cell.so_far = Some(format!("{} {:+}", so_far.record(), so_far.spread));
                }
                rounds[index].push(cell);
            }
            rows.push(ChartRow { place, rounds });
        }
        let round_count = rows.iter().map(|row| row.rounds.len()).max().unwrap_or(0);
        for row in &mut rows {
            row.rounds.resize(round_count, Vec::new());
        }
        Self { round_count, rows }
    }
}

fn cell_for(entry: &CardEntry, player: &str, row_of: &HashMap<&str, usize>) -> ChartCell {
    let (brief, scores) = match entry {
        CardEntry::Bye(bye) => {
            let brief = match bye.outcome() {
                Some(Outcome::Win) => "bye",
                Some(_) => "F",
                None => "-",
            };
            (brief.to_owned(), format!("{:+}", bye.spread))
        }
        CardEntry::Match(one) => {
            let letter = match entry.outcome_for(player) {
                Some(Outcome::Win) => 'W',
                Some(Outcome::Tie) => 'T',
                Some(Outcome::Loss) => 'L',
                None => 'v',
            };
            let row = row_of.get(one.opponent_of(player)).map(usize::to_string);
            let scores = one
                .scores_for(player)
                .map(|[own, other]| format!("{own}-{other}"));
            (
                format!("{letter}{}", row.unwrap_or_default()),
                scores.unwrap_or_default(),
            )
        }
    };
    ChartCell {
        brief,
        scores,
        so_far: None,
    }
}
