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

/// Of a player who must exist.
pub(super) fn id_of(db: &Connection, name: &str) -> Result<PlayerId> {
    match find(db, name)? {
        Some(player) => Ok(player.id),
        None => Err(names::unknown("player", name, names(db)?)),
    }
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

/// Gives one player's place in events to another, and their starting rating if the other has none.
pub fn hand_over(tx: &Tx, from: PlayerId, to: PlayerId) -> Result<()> {
    for sql in [
        "DELETE FROM event_entrant
         WHERE player_id = ?1 AND event_id IN (SELECT event_id FROM event_entrant WHERE player_id = ?2)",
        "UPDATE event_entrant SET player_id = ?2 WHERE player_id = ?1",
        "UPDATE event_pairing SET first_id = ?2 WHERE first_id = ?1",
        "UPDATE event_pairing SET second_id = ?2 WHERE second_id = ?1",
        "UPDATE bye SET player_id = ?2 WHERE player_id = ?1",
        "UPDATE player SET start_rating = (SELECT start_rating FROM player WHERE id = ?1)
         WHERE id = ?2 AND start_rating IS NULL",
    ] {
        tx.execute(sql, [from, to])?;
    }
    set_start_rating(tx, from, None)
}

pub fn start_rating(db: &Connection, player: PlayerId) -> Result<Option<i64>> {
    let mut select = db.prepare_cached("SELECT start_rating FROM player WHERE id = ?")?;
    Ok(select.query_row([player], |row| row.get(0))?)
}

/// By name, for those who have one.
pub fn start_ratings(db: &Connection) -> Result<Vec<(String, i64)>> {
    let sql = "SELECT name, start_rating FROM player WHERE start_rating IS NOT NULL";
    rows(db, sql, [], |row| row.try_into())
}

pub fn set_start_rating(tx: &Tx, player: PlayerId, rating: Option<i64>) -> Result<()> {
    let sql = "UPDATE player SET start_rating = ?1 WHERE id = ?2 AND start_rating IS NOT ?1";
    tx.execute(sql, params![rating, player])?;
    Ok(())
}

/// A player is kept for a game, an event, a bye or a starting rating.
pub fn delete_if_unused(tx: &Tx, player: PlayerId) -> Result<()> {
    let sql = "DELETE FROM player
               WHERE id = ?1 AND start_rating IS NULL
                   AND NOT EXISTS (SELECT 1 FROM game_seat WHERE player_id = ?1)
                   AND NOT EXISTS (SELECT 1 FROM event_entrant WHERE player_id = ?1)
                   AND NOT EXISTS (SELECT 1 FROM bye WHERE player_id = ?1)
                   AND NOT EXISTS (SELECT 1 FROM event_pairing WHERE ?1 IN (first_id, second_id))";
    tx.prepare_cached(sql)?.execute([player])?;
    Ok(())
}
