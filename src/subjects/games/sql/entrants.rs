//! Who has entered each event.

use rusqlite::{Connection, params};

use super::players::id_of;
use crate::base::error::Result;
use crate::store::{Tx, rows};
use crate::subjects::games::model::event::{Entrant, EventId};

/// In the order in which they entered.
pub fn of_event(db: &Connection, event: EventId) -> Result<Vec<Entrant>> {
    let sql = "SELECT name, division, rating, withdrawn
               FROM event_entrant JOIN player ON player.id = player_id
               WHERE event_id = ? ORDER BY event_entrant.id";
    rows(db, sql, [event], |row| {
        Ok(Entrant {
            player: row.get(0)?,
            division: row.get(1)?,
            rating: row.get(2)?,
            withdrawn: row.get(3)?,
        })
    })
}

/// Each event, player and rating, for those who entered with one.
pub fn ratings(db: &Connection) -> Result<Vec<(String, String, i64)>> {
    let sql = "SELECT event.name, player.name, rating
               FROM event_entrant JOIN event ON event.id = event_id
                   JOIN player ON player.id = player_id
               WHERE rating IS NOT NULL";
    rows(db, sql, [], |row| row.try_into())
}

/// Adds an entrant, or changes one who is there.
pub fn store(tx: &Tx, event: EventId, entrant: &Entrant) -> Result<()> {
    let sql = "INSERT INTO event_entrant (event_id, player_id, division, rating, withdrawn)
               VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET division = ?3, rating = ?4, withdrawn = ?5
                   WHERE (division, rating, withdrawn) IS NOT (?3, ?4, ?5)";
    let player = id_of(tx, &entrant.player)?;
    let values = params![
        event,
        player,
        entrant.division,
        entrant.rating,
        entrant.withdrawn
    ];
    tx.prepare_cached(sql)?.execute(values)?;
    Ok(())
}

pub fn add_if_new(tx: &Tx, event: EventId, entrant: &Entrant) -> Result<()> {
    let sql = "SELECT 1 FROM event_entrant WHERE event_id = ? AND player_id = ?";
    if tx
        .prepare_cached(sql)?
        .exists(params![event, id_of(tx, &entrant.player)?])?
    {
        return Ok(());
    }
    store(tx, event, entrant)
}

pub fn delete(tx: &Tx, event: EventId, player: &str) -> Result<()> {
    let sql = "DELETE FROM event_entrant WHERE event_id = ? AND player_id = ?";
    tx.execute(sql, params![event, id_of(tx, player)?])?;
    Ok(())
}
