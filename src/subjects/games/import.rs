//! Storing the games in a file. The same game twice is one game.

use std::collections::HashSet;

use super::edit::{self, Occasion};
use super::formats::{gcg, slips};
use super::model::game::{Game, GameId, PlayerId};
use super::model::settings::GameOrigin;
use super::model::turn::Turn;
use super::{players, sql};
use crate::base::error::{Notices, Result};
use crate::base::interrupt;
use crate::files::Source;
use crate::store::Tx;

/// Past this, comparing each new name with every known one would be slow, and the hints noise.
const MOST_PLAYERS_TO_COMPARE: i64 = 1000;

/// What became of one game in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// It was known, and now has more turns, new notes, a date or an event.
    Extended,
    Known,
}

pub fn import_gcg(
    tx: &Tx,
    source: &Source,
    occasion: &Occasion,
    notices: &mut Notices,
) -> Result<(GameId, Arrival)> {
    source.expect_latin_1();
    let mut game = gcg::read(source.name(), &source.text()?, notices)?;
    prepare(tx, &mut game, occasion, notices)?;
    store(tx, game, &HashSet::new())
}

pub fn import_slips(
    tx: &Tx,
    source: &Source,
    occasion: &Occasion,
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    // Two like slips in one file are two games, so a stored game answers for only one.
    let mut claimed = HashSet::new();
    let mut arrivals = Vec::new();
    for (line, mut game) in slips::read(source, notices)? {
        prepare(tx, &mut game, occasion, notices)?;
        let (id, arrival) = store(tx, game, &claimed).map_err(|error| error.at_line(line))?;
        claimed.insert(id);
        arrivals.push(arrival);
    }
    Ok(arrivals)
}

fn prepare(tx: &Tx, game: &mut Game, occasion: &Occasion, notices: &mut Notices) -> Result<()> {
    interrupt::check()?;
    occasion.fill_in(game);
    if sql::players::count(tx)? <= MOST_PLAYERS_TO_COMPARE {
        players::note_look_alikes(tx, game, notices)?;
    }
    Ok(())
}

fn store(tx: &Tx, mut game: Game, claimed: &HashSet<GameId>) -> Result<(GameId, Arrival)> {
    let players = players::enrol(tx, &mut game)?;
    let Some((id, stored)) = find_stored(tx, &game, &players, claimed)? else {
        return Ok((sql::insert(tx, &game, &players)?, Arrival::New));
    };
    let combined = combine(&stored, game);
    if combined == stored {
        return Ok((id, Arrival::Known));
    }
    edit::update(tx, id, &stored, &combined)?;
    Ok((id, Arrival::Extended))
}

fn find_stored(
    tx: &Tx,
    game: &Game,
    players: &[PlayerId],
    claimed: &HashSet<GameId>,
) -> Result<Option<(GameId, Game)>> {
    let mut candidates = sql::with_opening_of(tx, game, players)?;
    if game.is_slip() {
        candidates.extend(sql::with_result_of(tx, game, players)?);
    }
    candidates.retain(|id| !claimed.contains(id));
    for id in candidates {
        let stored = sql::load(tx, id)?;
        if is_same_game(&stored, game) {
            return Ok(Some((id, stored)));
        }
    }
    Ok(None)
}

/// Given that they have the same opening, or that the new one is a slip with the other's result.
fn is_same_game(stored: &Game, new: &Game) -> bool {
    if new.is_slip() && !stored.is_slip() {
        return true;
    }
    if stored.kind != new.kind || stored.is_slip() != new.is_slip() {
        return false;
    }
    if new.is_slip() {
        return may_agree(&stored.played_on, &new.played_on)
            && may_agree(&stored.event, &new.event);
    }
    // Either may go on further than the other.
    let mut pairs = stored.turns.iter().zip(&new.turns);
    pairs.all(|(old, new)| old.identity() == new.identity())
}

fn may_agree(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_none() || other.is_none() || one == other
}

/// What is stored, with whatever more the new record knows.
fn combine(stored: &Game, mut new: Game) -> Game {
    let played_on = new.played_on.take().or(stored.played_on.clone());
    let event = new.event.take().or(stored.event.clone());
    // A game that was played here keeps its own turns.
    let keeps_turns = stored.origin != GameOrigin::Imported || new.turns.len() < stored.turns.len();
    let game = if keeps_turns {
        stored.clone()
    } else {
        combine_records(stored, new)
    };
    Game {
        played_on,
        event,
        ..game
    }
}

/// The new record, which is no shorter, with whatever only the stored one knows.
fn combine_records(stored: &Game, mut new: Game) -> Game {
    if new.lexicon.is_none() {
        new.lexicon.clone_from(&stored.lexicon);
    }
    if stored.finished && new.turns.len() == stored.turns.len() {
        new.finished = true;
    }
    for (turn, old) in new.turns.iter_mut().zip(&stored.turns) {
        keep_rack_and_note(turn, old);
    }
    new.tags.retain(|tag| !stored.tags.contains(tag));
    new.tags = [stored.tags.as_slice(), &new.tags].concat();
    new
}

fn keep_rack_and_note(turn: &mut Turn, old: &Turn) {
    if old.rack.len() > turn.rack.len() {
        turn.rack.clone_from(&old.rack);
    }
    if old.note.contains(&turn.note) {
        turn.note.clone_from(&old.note);
    } else if !turn.note.contains(&old.note) {
        turn.note = format!("{}\n{}", old.note, turn.note);
    }
}
