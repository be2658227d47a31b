//! Who is to play whom in each round.

use rusqlite::{Connection, params};

use super::players::id_of;
use crate::base::error::Result;
use crate::store::{Tx, column, rows};
use crate::subjects::games::model::event::{Event, EventId, Pairing, Round};
use crate::subjects::games::model::game::PlayerId;

/// By round and board.
pub fn of_event(db: &Connection, event: &Event) -> Result<Vec<Pairing>> {
    let sql = "SELECT round, board, first, second, start_known FROM event_pairings
               WHERE event = ? ORDER BY round, board";
    rows(db, sql, [&event.name], |row| {
        Ok(Pairing {
            round: row.get(0)?,
            board: row.get(1)?,
            players: [row.get(2)?, row.get(3)?],
            is_start_known: row.get(4)?,
        })
    })
}

/// The first round in which two players are paired and have no game yet.
pub fn open_round(db: &Connection, event: &Event, players: [PlayerId; 2]) -> Result<Option<Round>> {
    let sql = "SELECT round FROM event_pairing AS pairing
               WHERE event_id = ?1 AND first_id IN (?3, ?4) AND second_id IN (?3, ?4)
                   AND NOT EXISTS (SELECT 1 FROM game JOIN game_seat ON game_id = game.id
                                   WHERE event = ?2 AND round = pairing.round AND player_id = ?3)
               ORDER BY round LIMIT 1";
    Ok(column(
        db,
        sql,
        params![event.id, event.name, players[0], players[1]],
    )?
    .pop())
}

/// An event in which both players are paired in one round.
pub fn event_with_both(db: &Connection, one: PlayerId, other: PlayerId) -> Result<Option<String>> {
    let sql = "SELECT name FROM event_pairing AS one
                   JOIN event_pairing AS other USING (event_id, round)
                   JOIN event ON event.id = event_id
               WHERE ? IN (one.first_id, one.second_id) AND ? IN (other.first_id, other.second_id)
               LIMIT 1";
    Ok(column(db, sql, [one, other])?.pop())
}

pub fn insert(tx: &Tx, event: EventId, pairing: &Pairing) -> Result<()> {
    let sql = "INSERT INTO event_pairing (event_id, round, board, first_id, second_id, start_known)
               VALUES (?, ?, ?, ?, ?, ?)";
    let [first, second] = &pairing.players;
    tx.prepare_cached(sql)?.execute(params![
        event,
        pairing.round,
        pairing.board,
        id_of(tx, first)?,
        id_of(tx, second)?,
        pairing.is_start_known,
    ])?;
    Ok(())
}

/// Whichever pairing the player has in that round.
pub fn delete(tx: &Tx, event: EventId, round: Round, player: &str) -> Result<()> {
    let sql = "DELETE FROM event_pairing
               WHERE event_id = ? AND round = ? AND ? IN (first_id, second_id)";
    tx.prepare_cached(sql)?
        .execute(params![event, round, id_of(tx, player)?])?;
    Ok(())
}
