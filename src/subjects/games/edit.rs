//! Adding, changing and removing stored games.

use chrono::NaiveDate;

use super::model::game::{Game, GameId};
use super::{players, sql};
use crate::base::error::{Error, Notices, Result};
use crate::base::{clock, names};
use crate::store::Tx;

/// When and where a game was played, as far as the user has said.
pub struct Occasion<'a> {
    pub date: Option<NaiveDate>,
    /// An empty one takes a game out of its event.
    pub event: Option<&'a str>,
}

impl Occasion<'_> {
    fn apply_to(&self, game: &mut Game) {
        if let Some(date) = self.date {
            game.played_on = Some(date.to_string());
        }
        if self.event.is_some() {
            game.event = self.event_name();
        }
    }

    /// For a game that is happening now, unless a date was given.
    pub fn apply_to_new(&self, game: &mut Game) {
        game.played_on = Some(clock::today().to_string());
        self.apply_to(game);
    }

    /// What a game says for itself stands.
    pub fn fill_in(&self, game: &mut Game) {
        if game.played_on.is_none() {
            game.played_on = self.date.map(|date| date.to_string());
        }
        if game.event.is_none() {
            game.event = self.event_name();
        }
    }

    fn event_name(&self) -> Option<String> {
        self.event.map(names::tidy).filter(|name| !name.is_empty())
    }
}

/// Stores a new game, and those of its players who are new. The others' names become as stored.
pub fn add(tx: &Tx, game: &mut Game, notices: &mut Notices) -> Result<GameId> {
    players::note_look_alikes(tx, game, notices)?;
    let players = players::enrol(tx, game)?;
    sql::insert(tx, game, &players)
}

/// The same, with a warning if the slip seems to have been typed before.
pub fn add_slip(tx: &Tx, slip: &mut Game, notices: &mut Notices) -> Result<GameId> {
    let id = add(tx, slip, notices)?;
    if let Some(twin) = sql::twin_of(tx, id)? {
        notices.warn(format!(
            "game {twin} has the same players, scores and date; `undo` if this is the same slip"
        ));
    }
    Ok(id)
}

/// Replaces `before`, which must still be what is stored, with `after`.
pub fn update(tx: &Tx, id: GameId, before: &Game, after: &Game) -> Result<()> {
    if sql::load(tx, id)? != *before {
        let cause = format!("game {id} has just been changed in another window");
        return Err(Error::new(cause));
    }
    if after == before {
        return Ok(());
    }
    let pairs = before.turns.iter().zip(&after.turns);
    let turns_kept = pairs.take_while(|(old, new)| old == new).count();
    let players = players::enrol(tx, &mut after.clone())?;
    sql::replace(tx, id, after, &players, turns_kept)
}

pub fn set_occasion(tx: &Tx, id: GameId, occasion: &Occasion) -> Result<()> {
    let before = sql::load(tx, id)?;
    let mut after = before.clone();
    occasion.apply_to(&mut after);
    update(tx, id, &before, &after)
}

/// Players who are left with no game go too.
pub fn remove(tx: &Tx, id: GameId) -> Result<()> {
    let players = sql::players::in_game(tx, id)?;
    if !sql::delete(tx, id)? {
        return Err(sql::no_such_game(id));
    }
    for player in players {
        sql::players::delete_if_in_no_game(tx, player)?;
    }
    Ok(())
}
