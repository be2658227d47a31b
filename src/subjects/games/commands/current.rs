//! Which game a command is about when it names none.

use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::sql;

/// The game that this window is playing, unless it is over or gone.
pub fn held_game(session: &mut Session) -> Result<Option<GameId>> {
    if let Some(id) = session.held.get()
        && session.read(|db| sql::is_under_way(db, id))?
    {
        return Ok(Some(id));
    }
    Ok(None)
}

/// The game given, or the one that this window is playing, or the newest unfinished one.
pub fn to_play(
    session: &mut Session,
    given: Option<GameId>,
    kind: Option<GameKind>,
) -> Result<GameId> {
    if let Some(id) = given.or(held_game(session)?) {
        return Ok(id);
    }
    let latest = session.read(|db| sql::latest_unfinished(db, kind))?;
    latest.ok_or_else(|| {
        Error::new("no game is under way")
            .hint("start one with `game new Ann medium`, or `scrabble`")
    })
}

/// The game given, or the one that this window is playing, or the newest.
pub fn to_look_at(session: &mut Session, given: Option<GameId>) -> Result<GameId> {
    if let Some(id) = given.or(held_game(session)?) {
        return Ok(id);
    }
    let newest = session.read(|db| sql::recent_ids(db, 1))?.pop();
    newest.ok_or_else(|| Error::new("there are no games yet"))
}

/// The move that ended a game can be taken back, so here a finished game will do.
pub fn to_take_back(session: &mut Session, given: Option<GameId>) -> Result<GameId> {
    let given_or_held = given.or(session.held.get());
    to_play(session, given_or_held, None).or_else(|_| to_look_at(session, None))
}
