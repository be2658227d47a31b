//! Which file each imported slip came from, and what that file said.

use std::collections::HashMap;

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::store::{Tx, rows};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::summary::GameSource;

pub fn all(db: &Connection) -> Result<HashMap<GameId, GameSource>> {
    let sources = rows(
        db,
        "SELECT game_id, file, scores FROM game_source",
        [],
        |row| {
            let scores: String = row.get(2)?;
            let source = GameSource {
                file: row.get(1)?,
                scores: scores
                    .split(' ')
                    .filter_map(|score| score.parse().ok())
                    .collect(),
            };
            Ok((row.get(0)?, source))
        },
    )?;
    Ok(sources.into_iter().collect())
}

/// Notes that a file gave the game the scores that it now has.
pub fn store(tx: &Tx, id: GameId, game: &Game, file: &str) -> Result<()> {
    let sql = "INSERT INTO game_source (game_id, file, scores) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET file = ?2, scores = ?3";
    let scores: Vec<String> = game
        .seats
        .iter()
        .map(|seat| seat.score.to_string())
        .collect();
    tx.prepare_cached(sql)?
        .execute(params![id, file, scores.join(" ")])?;
    Ok(())
}
