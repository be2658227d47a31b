//! What `check` looks for in the stored games.

use rusqlite::Connection;

use super::model::game::{Game, GameId};
use super::model::settings::GameKind;
use super::rules::replay::Replay;
use super::sql;
use crate::base::error::Result;
use crate::base::interrupt;

/// Games that cannot be replayed, or whose scores are not the sums of their turns.
pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for id in sql::all_ids(db)? {
        interrupt::check()?;
        match load_and_replay(db, id) {
            Ok(game) if game.is_slip() || scores_add_up(&game) => {}
            Ok(_) => faults.push(format!("a score in game {id} is not the sum of its turns")),
            Err(error) => faults.push(format!("game {id}: {error}")),
        }
    }
    for name in sql::events::unknown_names(db)? {
        faults.push(format!("a game is in {name}, which is no event"));
    }
    Ok(faults)
}

fn load_and_replay(db: &Connection, id: GameId) -> Result<Game> {
    let game = sql::load(db, id)?;
    if game.kind == GameKind::Board {
        Replay::to_the_end(&game)?;
    }
    Ok(game)
}

fn scores_add_up(game: &Game) -> bool {
    let mut seats = game.seats.iter().enumerate();
    seats.all(|(index, seat)| seat.score == game.score_after(index, game.turns.len()))
}
