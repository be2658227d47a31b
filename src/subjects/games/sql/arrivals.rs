//! Games that come in from files, where the same game twice is one game.

use std::collections::HashSet;

use super::{load, opening, players, update, write};
use crate::base::error::Result;
use crate::store::{Tx, column};
use crate::subjects::games::record::{Game, Origin};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    New(i64),
    /// It was known, and now has more turns, new notes, a date or an event.
    Extended(i64),
    Known(i64),
}

/// The games of one file. Two like slips in one file are two games, so each stored game answers for only one.
#[derive(Default)]
pub struct Arrivals {
    claimed: HashSet<i64>,
}

/// Given that they have the same players and the same opening.
fn is_same(stored: &Game, new: &Game) -> bool {
    let agree = |one: &Option<String>, other: &Option<String>| {
        one.is_none() || other.is_none() || one == other
    };
    let same_turns = stored
        .turns
        .iter()
        .zip(&new.turns)
        .all(|(one, other)| one.essence() == other.essence());
    match (stored.origin, new.origin) {
        _ if stored.kind != new.kind => false,
        (Origin::Slip, Origin::Slip) => {
            agree(&stored.played_on, &new.played_on) && agree(&stored.event, &new.event)
        }
        (Origin::Slip, _) | (_, Origin::Slip) => false,
        _ => same_turns,
    }
}

/// What is stored, with whatever more the new record knows. A game played here keeps its own turns.
fn combined(stored: &Game, new: Game) -> Game {
    let (played_on, event) = (
        new.played_on.clone().or(stored.played_on.clone()),
        new.event.clone().or(stored.event.clone()),
    );
    if stored.origin != Origin::Imported || new.turns.len() < stored.turns.len() {
        return Game {
            played_on,
            event,
            ..stored.clone()
        };
    }
    let mut game = Game {
        played_on,
        event,
        lexicon: new.lexicon.or(stored.lexicon.clone()),
        ..new
    };
    game.finished |= stored.finished && game.turns.len() == stored.turns.len();
    for (turn, old) in game.turns.iter_mut().zip(&stored.turns) {
        if old.rack.len() > turn.rack.len() {
            turn.rack.clone_from(&old.rack);
        }
        if old.note.contains(&turn.note) {
            turn.note.clone_from(&old.note);
        } else if !turn.note.contains(&old.note) {
            turn.note = format!("{}\n{}", old.note, turn.note);
        }
    }
    let more = game.tags.iter().filter(|tag| !stored.tags.contains(tag));
    game.tags = stored.tags.iter().chain(more).cloned().collect();
    game
}

impl Arrivals {
    pub fn take(&mut self, tx: &Tx, mut game: Game) -> Result<Arrival> {
        let players = players::enrol(tx, &mut game)?;
        for id in self.candidates(tx, &game, &players)? {
            let stored = load(tx, id)?;
            let is_its_result = game.origin == Origin::Slip && stored.origin != Origin::Slip;
            if is_its_result || is_same(&stored, &game) {
                self.claimed.insert(id);
                let combined = combined(&stored, game);
                update(tx, id, &stored, &combined)?;
                return Ok(if combined == stored {
                    Arrival::Known(id)
                } else {
                    Arrival::Extended(id)
                });
            }
        }
        let id = write(tx, None, &game, &players, 0)?;
        self.claimed.insert(id);
        Ok(Arrival::New(id))
    }

    /// The stored games with the same opening and, for a slip, the games in full that have its result.
    fn candidates(&self, tx: &Tx, game: &Game, players: &[i64]) -> Result<Vec<i64>> {
        let mut ids: Vec<i64> = column(
            tx,
            "SELECT id FROM game WHERE opening = ?",
            [opening(game, players)],
        )?;
        if let (Origin::Slip, [first, second, ..]) = (game.origin, &game.seats[..]) {
            let sql = "SELECT id FROM game_seat AS one CROSS JOIN game ON id = one.game_id
                           CROSS JOIN game_seat AS other USING (game_id)
                       WHERE (one.player_id, one.score, other.player_id, other.score) = (?, ?, ?, ?)
                           AND origin <> 'slip' AND finished AND kind = ? AND played_on IS ?";
            let result = rusqlite::params![
                players[0],
                first.score,
                players[1],
                second.score,
                game.kind,
                game.played_on
            ];
            ids.extend(column::<i64>(tx, sql, result)?);
        }
        ids.retain(|id| !self.claimed.contains(id));
        Ok(ids)
    }
}
