//! Byes, forfeits and rounds that were sat out.

use rusqlite::{Connection, params};

use super::players::id_of;
use crate::base::error::Result;
use crate::store::{Tx, rows};
use crate::subjects::games::model::event::Bye;

/// Those of one event, or all.
pub fn all(db: &Connection, event: Option<&str>) -> Result<Vec<Bye>> {
    let sql = "SELECT player.name, event.name, round, played_on, spread
               FROM bye JOIN player ON player.id = player_id LEFT JOIN event ON event.id = event_id
               WHERE ?1 IS NULL OR event.name = ?1 ORDER BY bye.id";
    rows(db, sql, [event], |row| {
        Ok(Bye {
            player: row.get(0)?,
            event: row.get(1)?,
            round: row.get(2)?,
            played_on: row.get(3)?,
            spread: row.get(4)?,
        })
    })
}

pub fn insert(tx: &Tx, bye: &Bye) -> Result<()> {
    let sql = "INSERT INTO bye (player_id, event_id, round, played_on, spread)
               VALUES (?, (SELECT id FROM event WHERE name = ?), ?, ?, ?)";
    let player = id_of(tx, &bye.player)?;
    let values = params![player, bye.event, bye.round, bye.played_on, bye.spread];
    tx.prepare_cached(sql)?.execute(values)?;
    Ok(())
}

/// Deletes one bye that is just like this, and says whether there was one.
pub fn delete(tx: &Tx, bye: &Bye) -> Result<bool> {
    let sql = "DELETE FROM bye WHERE id = (
                   SELECT max(id) FROM bye
                   WHERE (player_id, event_id, round, played_on, spread)
                       IS (?, (SELECT id FROM event WHERE name = ?), ?, ?, ?))";
    let player = id_of(tx, &bye.player)?;
    let values = params![player, bye.event, bye.round, bye.played_on, bye.spread];
    Ok(tx.prepare_cached(sql)?.execute(values)? > 0)
}
