//! An event as a crosstable, in which each player has exactly one entry a round.

use std::collections::HashMap;

use super::event_book::{EventBook, Match};
use crate::base::error::{Error, Notices, Result};
use crate::subjects::games::model::crosstable::{Crosstable, Division, PlayerLine, RoundEntry};
use crate::subjects::games::model::event::{Bye, ROUNDS, Round, RuleChanges};
use crate::subjects::games::model::game::Outcome;

/// What a player has in a round that they missed.
const SAT_OUT: RoundEntry = RoundEntry {
    opponent: None,
    score: Some(0),
    went_first: false,
    board: None,
    played_on: None,
};

pub fn crosstable(book: &EventBook, notices: &mut Notices) -> Result<Crosstable> {
    if book.entrants.is_empty() {
        return Err(Error::new(format!("{} has no players", book.event.name)));
    }
    if let Some(game) = book.games.iter().find(|game| game.seats.len() != 2) {
        let cause = format!(
            "a tournament file holds only games of two, and game {} is not one",
            game.id
        );
        return Err(Error::new(cause).hint("export the event to a .csv file"));
    }
    let mut divisions = Vec::new();
    for name in book.divisions() {
        divisions.push(division(book, name, notices)?);
    }
    let rules = &book.event.rules;
    let dates = book
        .games
        .iter()
        .filter_map(|game| game.played_on.as_ref()?.parse().ok());
    Ok(Crosstable {
        name: Some(book.event.name.clone()),
        date: dates.min(),
        rules: RuleChanges {
            rounds: rules.rounds,
            bye: Some(rules.bye),
            caps: Some(rules.caps.clone()).filter(|caps| !caps.is_empty()),
        },
        divisions,
    })
}

fn division(book: &EventBook, name: Option<&str>, notices: &mut Notices) -> Result<Division> {
    let names = book
        .entrants_of(name)
        .map(|entrant| entrant.player.as_str());
    let index_of: HashMap<&str, usize> = names.zip(0..).collect();
    let mut grid = RoundGrid(vec![Vec::new(); index_of.len()]);

    // What has a round takes it first, and the rest fill the gaps.
    let mut matches = book.matches();
    matches.sort_by_key(|one| one.round.is_none());
    for one in &matches {
        match one.players.map(|player| index_of.get(player)) {
            [Some(&first), Some(&second)] => {
                let entries = match_entries(one, [first, second], book.event.rules.bye, notices);
                grid.place(one.round, &entries)?;
            }
            [None, None] => {}
            _ => {
                let [first, second] = one.players;
                return Err(Error::new(format!(
                    "{first} and {second} met, but are in different divisions"
                )));
            }
        }
    }
    for bye in &book.byes {
        if let Some(&player) = index_of.get(bye.player.as_str()) {
            grid.place(bye.round, &[(player, bye_entry(bye))])?;
        }
    }

    let round_count = grid.0.iter().map(Vec::len).max().unwrap_or(0);
    let mut players = Vec::new();
    for (entrant, mut entries) in book.entrants_of(name).zip(grid.0) {
        entries.resize(round_count, None);
        players.push(PlayerLine {
            line: 0,
            name: entrant.player.clone(),
            rating: entrant.rating,
            withdrawn: entrant.withdrawn,
            rounds: entries
                .into_iter()
                .map(|entry| entry.unwrap_or(SAT_OUT))
                .collect(),
        });
    }
    Ok(Division {
        name: name.unwrap_or("A").to_owned(),
        file: String::new(),
        players,
    })
}

/// By player and round.
struct RoundGrid(Vec<Vec<Option<RoundEntry>>>);

impl RoundGrid {
    /// Puts players' entries in their round or, failing that, the first that all of them have free.
    fn place(&mut self, round: Option<Round>, entries: &[(usize, RoundEntry)]) -> Result<()> {
        let wanted = round.map(|round| round as usize - 1);
        let mut choices = wanted.into_iter().chain(0..);
        let free = choices.find(|&index| {
            entries
                .iter()
                .all(|&(player, _)| self.is_free(player, index))
        });
        let index = free.unwrap_or_default();
        ROUNDS.check(index + 1)?;
        for &(player, entry) in entries {
            let row = &mut self.0[player];
            row.resize(row.len().max(index + 1), None);
            row[index] = Some(entry);
        }
        Ok(())
    }

    fn is_free(&self, player: usize, index: usize) -> bool {
        self.0[player].get(index).is_none_or(Option::is_none)
    }
}

fn bye_entry(bye: &Bye) -> RoundEntry {
    RoundEntry {
        score: Some(bye.spread),
        ..SAT_OUT
    }
}

/// `indexes` are those of the match's players.
fn match_entries(
    one: &Match,
    indexes: [usize; 2],
    bye: i64,
    notices: &mut Notices,
) -> [(usize, RoundEntry); 2] {
    if let Some(spread) = spread_as_a_forfeit(one, bye) {
        let [first, second] = one.players;
        notices.warn(format!(
            "the game of {first} and {second} was resigned by a player who was not behind, \
             which a tournament file cannot say, so it is written as a forfeit"
        ));
        let forfeit = |spread| RoundEntry {
            score: Some(spread),
            ..SAT_OUT
        };
        return [
            (indexes[0], forfeit(spread)),
            (indexes[1], forfeit(-spread)),
        ];
    }
    [0, 1].map(|side| {
        let player = one.players[side];
        let entry = RoundEntry {
            opponent: Some(indexes[1 - side]),
            score: one.scores_for(player).map(|[own, _]| own),
            went_first: one.went_first(player) == Some(true),
            board: one.board,
            played_on: one
                .game
                .and_then(|game| game.played_on.as_ref()?.parse().ok()),
        };
        (indexes[side], entry)
    })
}

/// The first player's, if the scores alone would give another winner.
fn spread_as_a_forfeit(one: &Match, bye: i64) -> Option<i64> {
    let first = one.players[0];
    let [own, other] = one.scores_for(first)?;
    match one.game?.seat_of(first)?.outcome? {
        Outcome::Win if own <= other => Some(bye),
        Outcome::Loss if own >= other => Some(-bye),
        _ => None,
    }
}
