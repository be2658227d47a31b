//! Players, and the spellings by which they are known.

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::base::names;
use crate::store::{Tx, column, rows};
use crate::subjects::games::model::game::{GameId, Player, PlayerId};

pub fn names(db: &Connection) -> Result<Vec<String>> {
    column(db, "SELECT name FROM player ORDER BY id", [])
}

pub fn count(db: &Connection) -> Result<i64> {
    let mut select = db.prepare_cached("SELECT count(*) FROM player")?;
    Ok(select.query_row([], |row| row.get(0))?)
}

/// By any of the player's spellings.
pub fn find(db: &Connection, name: &str) -> Result<Option<Player>> {
    let sql = "SELECT id, name FROM player JOIN player_spelling ON player_id = id
               WHERE name_key = ?";
    let mut found = rows(db, sql, [names::key(name)], |row| {
        Ok(Player {
            id: row.get(0)?,
            name: row.get(1)?,
        })
    })?;
    Ok(found.pop())
}

pub fn in_game(db: &Connection, game: GameId) -> Result<Vec<PlayerId>> {
    column(
        db,
        "SELECT player_id FROM game_seat WHERE game_id = ?",
        [game],
    )
}

/// The oldest first.
pub fn games_of(db: &Connection, player: PlayerId) -> Result<Vec<GameId>> {
    let sql = "SELECT game_id FROM game_seat WHERE player_id = ? ORDER BY game_id";
    column(db, sql, [player])
}

pub fn insert(tx: &Tx, name: &str) -> Result<Player> {
    let mut insert = tx.prepare_cached("INSERT INTO player (name) VALUES (?)")?;
    let id = PlayerId(insert.insert([name])?);
    add_spelling(tx, id, name)?;
    Ok(Player {
        id,
        name: name.to_owned(),
    })
}

pub fn add_spelling(tx: &Tx, player: PlayerId, name: &str) -> Result<()> {
    let sql = "INSERT INTO player_spelling (name_key, player_id) VALUES (?, ?)";
    tx.execute(sql, params![names::key(name), player])?;
    Ok(())
}

pub fn move_spellings(tx: &Tx, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "UPDATE player_spelling SET player_id = ? WHERE player_id = ?";
    tx.execute(sql, [to, from])?;
    Ok(())
}

pub fn set_name(tx: &Tx, player: PlayerId, name: &str) -> Result<()> {
    let sql = "UPDATE player SET name = ?1 WHERE id = ?2 AND name <> ?1";
    tx.execute(sql, params![name, player])?;
    Ok(())
}

pub fn delete_if_in_no_game(tx: &Tx, player: PlayerId) -> Result<()> {
    let sql = "DELETE FROM player
               WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM game_seat WHERE player_id = ?1)";
    tx.execute(sql, [player])?;
    Ok(())
}
