//! Events and their rules, and which was named last. A game holds its event's name.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, params};

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::{Tx, column, rows};
use crate::subjects::games::model::event::{Event, EventId, EventRules, SpreadCaps};

impl FromSql for SpreadCaps {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let parsed = value.as_str_or_null()?.unwrap_or_default().parse();
        parsed.map_err(|error: Error| FromSqlError::Other(error.into()))
    }
}

fn select(db: &Connection, clauses: &str, values: impl Params) -> Result<Vec<Event>> {
    let sql = format!("SELECT id, name, rounds, bye, caps FROM event {clauses}");
    rows(db, &sql, values, |row| {
        Ok(Event {
            id: row.get(0)?,
            name: row.get(1)?,
            rules: EventRules {
                rounds: row.get(2)?,
                bye: row.get(3)?,
                caps: row.get(4)?,
            },
        })
    })
}

/// The oldest first.
pub fn all(db: &Connection) -> Result<Vec<Event>> {
    select(db, "ORDER BY id", [])
}

pub fn names(db: &Connection) -> Result<Vec<String>> {
    column(db, "SELECT name FROM event ORDER BY id", [])
}

pub fn find(db: &Connection, name: &str) -> Result<Option<Event>> {
    Ok(select(db, "WHERE name_key = ?", [names::key(name)])?.pop())
}

/// The one last added or named.
pub fn latest(db: &Connection) -> Result<Option<Event>> {
    let clauses = "ORDER BY (SELECT max(id) FROM event_named_log WHERE event_id = event.id) DESC,
                       id DESC
                   LIMIT 1";
    Ok(select(db, clauses, [])?.pop())
}

pub fn note_named(db: &Connection, event: EventId) -> Result<()> {
    db.execute("DELETE FROM event_named_log WHERE event_id = ?", [event])?;
    db.execute("INSERT INTO event_named_log (event_id) VALUES (?)", [event])?;
    Ok(())
}

/// With the usual rules.
pub fn insert(tx: &Tx, name: &str) -> Result<Event> {
    let rules = EventRules::default();
    let sql = "INSERT INTO event (name, name_key, bye) VALUES (?, ?, ?)";
    let id = tx
        .prepare(sql)?
        .insert(params![name, names::key(name), rules.bye])?;
    Ok(Event {
        id: EventId(id),
        name: name.to_owned(),
        rules,
    })
}

pub fn set_rules(tx: &Tx, event: EventId, rules: &EventRules) -> Result<()> {
    let sql = "UPDATE event SET rounds = ?2, bye = ?3, caps = nullif(?4, '')
               WHERE id = ?1 AND (rounds, bye, caps) IS NOT (?2, ?3, nullif(?4, ''))";
    tx.execute(
        sql,
        params![event, rules.rounds, rules.bye, rules.caps.to_string()],
    )?;
    Ok(())
}

pub fn rename(tx: &Tx, event: &Event, name: &str) -> Result<()> {
    let sql = "UPDATE event SET name = ?, name_key = ? WHERE id = ?";
    tx.execute(sql, params![name, names::key(name), event.id])?;
    tx.execute(
        "UPDATE game SET event = ? WHERE event = ?",
        [name, &event.name],
    )?;
    Ok(())
}

/// Moves all that one event has to another. Someone who is in both stays as the other has them.
pub fn hand_over(tx: &Tx, from: &Event, to: &Event) -> Result<()> {
    tx.execute(
        "UPDATE game SET event = ? WHERE event = ?",
        [&to.name, &from.name],
    )?;
    for sql in [
        "UPDATE event_entrant SET event_id = ?2
         WHERE event_id = ?1
             AND player_id NOT IN (SELECT player_id FROM event_entrant WHERE event_id = ?2)",
        "UPDATE event_pairing SET event_id = ?2 WHERE event_id = ?1",
        "UPDATE bye SET event_id = ?2 WHERE event_id = ?1",
    ] {
        tx.execute(sql, [from.id, to.id])?;
    }
    Ok(())
}

/// Its entrants, pairings and byes go too. Its games stay, in no event.
pub fn delete(tx: &Tx, event: &Event) -> Result<()> {
    tx.execute(
        "UPDATE game SET event = NULL, round = NULL WHERE event = ?",
        [&event.name],
    )?;
    tx.execute("DELETE FROM event WHERE id = ?", [event.id])?;
    Ok(())
}

/// The names that games give and no event has.
pub fn unknown_names(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT event FROM game
               WHERE event IS NOT NULL AND event NOT IN (SELECT name FROM event)";
    column(db, sql, [])
}
