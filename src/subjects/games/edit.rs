//! Adding, changing and removing stored games.

use chrono::NaiveDate;

use super::model::event::Round;
use super::model::game::{Game, GameId, PlayerId, Seat};
use super::model::settings::GameKind;
use super::rules::reconcile::Setting;
use super::{event_names, players, sql};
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
            let event = self.event_name();
            // A round means nothing in another event.
            if game.event.is_some()
                && game.event.as_deref().map(names::key) != event.as_deref().map(names::key)
            {
                game.round = None;
            }
            game.event = event;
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

    pub fn event_name(&self) -> Option<String> {
        self.event.map(names::tidy).filter(|name| !name.is_empty())
    }
}

/// Stores a new game, and those of its players who are new. The others' names become as stored.
pub fn add(tx: &Tx, game: &mut Game, notices: &mut Notices) -> Result<GameId> {
    players::note_look_alikes(tx, game, notices)?;
    let players = players::enrol(tx, game)?;
    place_in_event(tx, game, &players, notices)?;
    sql::insert(tx, game, &players)
}

/// Gives a game its event's name as stored, adding the event if it is new. If its two players are
/// paired there and have yet to play, it is their game of that round.
pub fn place_in_event(
    tx: &Tx,
    game: &mut Game,
    players: &[PlayerId],
    notices: &mut Notices,
) -> Result<()> {
    let Some(name) = &game.event else {
        return Ok(());
    };
    let event = event_names::find_or_add(tx, name, notices)?;
    if let &[one, other] = players
        && game.round.is_none()
        && game.kind == GameKind::Board
    {
        game.round = sql::pairings::open_round(tx, &event, [one, other])?;
    }
    game.event = Some(event.name);
    Ok(())
}

/// The same, with a warning if the slip seems to have been typed before. If its game is stored with
/// its turns, that one only gains any date, event or round that it lacked.
pub fn add_slip(tx: &Tx, slip: &mut Game, notices: &mut Notices) -> Result<GameId> {
    players::note_look_alikes(tx, slip, notices)?;
    let players = players::enrol(tx, slip)?;
    place_in_event(tx, slip, &players, notices)?;
    for id in sql::records_with_result_of(tx, slip, &players)? {
        let record = sql::load(tx, id)?;
        if record.seats.len() == slip.seats.len() && Setting::of(&record).may_be(Setting::of(slip))
        {
            fill_in(tx, id, &record, slip)?;
            notices.note(format!(
                "game {id} was already stored with its turns, so it counts once"
            ));
            return Ok(id);
        }
    }
    let id = sql::insert(tx, slip, &players)?;
    if let Some(twin) = sql::twin_of(tx, id)? {
        notices.warn(format!(
            "game {twin} has the same players, scores and date; `undo` if this is the same slip"
        ));
    }
    Ok(id)
}

/// Gives a stored game any date, event or round that it lacks and its slip has.
pub fn fill_in(tx: &Tx, id: GameId, stored: &Game, slip: &Game) -> Result<()> {
    let mut after = stored.clone();
    after.played_on = after.played_on.or(slip.played_on.clone());
    after.event = after.event.or(slip.event.clone());
    after.round = after.round.or(slip.round);
    update(tx, id, stored, &after)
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

pub fn set_occasion(
    tx: &Tx,
    id: GameId,
    occasion: &Occasion,
    round: Option<Round>,
    notices: &mut Notices,
) -> Result<()> {
    let before = sql::load(tx, id)?;
    let mut after = before.clone();
    occasion.apply_to(&mut after);
    after.round = round.or(after.round);
    let players = players::enrol(tx, &mut after)?;
    place_in_event(tx, &mut after, &players, notices)?;
    update(tx, id, &before, &after)
}

/// Gives some of a game's players other scores, and returns the game as it then is.
pub fn correct_scores(tx: &Tx, id: GameId, scores: &[Seat]) -> Result<Game> {
    let before = sql::load(tx, id)?;
    if !before.finished {
        let cause = format!("game {id} is not over");
        return Err(
            Error::new(cause).hint("`game takeback` takes back a turn, and `game finish` ends it")
        );
    }
    let mut after = before.clone();
    for corrected in scores {
        let seat = players::seat_named(tx, &before, &corrected.player)?;
        after.correct_score(seat, corrected.score);
    }
    update(tx, id, &before, &after)?;
    Ok(after)
}

/// Players who are left with no game go too.
pub fn remove(tx: &Tx, id: GameId) -> Result<()> {
    let players = sql::players::in_game(tx, id)?;
    if !sql::delete(tx, id)? {
        return Err(sql::no_such_game(id));
    }
    for player in players {
        sql::players::delete_if_unused(tx, player)?;
    }
    Ok(())
}
