//! The undo stack, and playing a step backwards or forwards.
//!
//! A step is replayed row by row with foreign keys off, so nothing cascades. Each row must be exactly as the step left
//! it and no reference may dangle afterwards; otherwise another tool has been at the data and the step is refused.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rusqlite::{Connection, ErrorCode, OptionalExtension, Statement, params, params_from_iter};

use super::capture::{Table, quote};
use super::edits::{self, Edit, Verb};
use super::log::{self, Action};
use super::transact::{self, Change};
use super::{Store, check, column};
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield};
use crate::base::progress::Progress;

/// The oldest steps go once the newer ones take this much room.
pub(super) const KEPT_BYTES: i64 = 64 << 20;
const BYTES_PER_STEP: i64 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    id: i64,
    bytes_so_far: i64,
    series: Option<String>,
    pub description: String,
    pub window: Option<String>,
}

/// The step that undo or redo would take.
pub fn next_step(db: &Connection, direction: Direction) -> Result<Option<Step>> {
    let which = match direction {
        Direction::Undo => "NOT undone ORDER BY id DESC",
        Direction::Redo => "undone ORDER BY id",
    };
    let sql = format!(
        "SELECT id, bytes_so_far, series, description, window FROM undo_step WHERE {which} LIMIT 1"
    );
    let step = db.prepare_cached(&sql)?.query_row([], |row| {
        let (id, bytes_so_far, series) = (row.get(0)?, row.get(1)?, row.get(2)?);
        Ok(Step {
            id,
            bytes_so_far,
            series,
            description: row.get(3)?,
            window: row.get(4)?,
        })
    });
    Ok(step.optional()?)
}

/// How many steps lie in that direction.
pub fn depth(db: &Connection, direction: Direction) -> Result<i64> {
    Ok(db.query_row(
        "SELECT count(*) FROM undo_step WHERE undone = ?",
        [direction == Direction::Redo],
        |row| row.get(0),
    )?)
}

pub(super) fn forget_all(db: &Connection) -> Result<()> {
    Ok(db.execute_batch("DELETE FROM undo_chunk; DELETE FROM undo_step")?)
}

pub(super) fn push_step(
    db: &Connection,
    description: &str,
    change: &Change,
    chunks: &[Vec<u8>],
) -> Result<()> {
    let follows_an_undo = db
        .prepare_cached("DELETE FROM undo_step WHERE undone")?
        .execute([])?
        > 0;
    let last = next_step(db, Direction::Undo)?;
    let bytes: i64 = chunks.iter().map(|chunk| chunk.len() as i64).sum();
    let bytes_so_far = last.as_ref().map_or(0, |last| last.bytes_so_far) + bytes + BYTES_PER_STEP;
    let continues =
        |last: &Step| !follows_an_undo && last.series.is_some() && last.series == change.series;
    let id = match last.filter(continues).filter(|last| last.window == change.window) {
        Some(last) => {
            db.prepare_cached("UPDATE undo_step SET description = ?, bytes_so_far = ? WHERE id = ?")?
                .execute(params![description, bytes_so_far, last.id])?;
            last.id
        }
        None => db
            .prepare_cached("INSERT INTO undo_step (description, series, window, bytes_so_far) VALUES (?, ?, ?, ?)")?
            .insert(params![description, change.series, change.window, bytes_so_far])?,
    };
    for chunk in chunks {
        db.prepare_cached("INSERT INTO undo_chunk (step_id, edits) VALUES (?, ?)")?
            .execute(params![id, chunk])?;
    }
    let prune = "DELETE FROM undo_step WHERE id < (SELECT id FROM undo_step WHERE bytes_so_far > ? ORDER BY id LIMIT 1)";
    db.prepare_cached(prune)?
        .execute([bytes_so_far - KEPT_BYTES])?;
    Ok(())
}

impl Store {
    /// Takes a step found by [`next_step`], provided that it is still the next one.
    pub fn replay(&mut self, direction: Direction, step: &Step, change: &Change) -> Result<()> {
        let _shield = Shield::raise();
        self.ready_to_write()?;
        self.connection.pragma_update(None, "foreign_keys", false)?;
        let outcome = replay(&mut self.connection, direction, step, change);
        self.connection.pragma_update(None, "foreign_keys", true)?;
        outcome
    }
}

fn replay(
    connection: &mut Connection,
    direction: Direction,
    step: &Step,
    change: &Change,
) -> Result<()> {
    let db = transact::begin(connection)?;
    if next_step(&db, direction)?.as_ref() != Some(step) {
        return Err(Error::new("another window has just changed the database")
            .hint("`log` shows what it did"));
    }
    let (action, order) = match direction {
        Direction::Undo => (Action::Undo, "DESC"),
        Direction::Redo => (Action::Redo, "ASC"),
    };
    log::open_change(&db, action, &step.description, &change.command)?;
    let chunks: Vec<i64> = column(
        &db,
        &format!("SELECT id FROM undo_chunk WHERE step_id = ? ORDER BY id {order}"),
        [step.id],
    )?;
    let progress = Progress::new(&step.description, Some(chunks.len() as u64));
    let mut writer = RowWriter {
        db: &db,
        statements: HashMap::new(),
    };
    for chunk in chunks {
        interrupt::check()?;
        let packed: Vec<u8> = db.query_row(
            "SELECT edits FROM undo_chunk WHERE id = ?",
            [chunk],
            |row| row.get(0),
        )?;
        let unpacked = edits::unpack(&packed)?;
        let mut edits = edits::decode(&unpacked).ok_or_else(edits::damaged)?;
        if direction == Direction::Undo {
            edits.reverse();
            edits.iter_mut().for_each(Edit::reverse);
        }
        for edit in &edits {
            if !writer.apply(edit)? {
                return Err(made_unsafe(step, edit.table));
            }
        }
        progress.advance(1);
    }
    let touched = writer.into_tables();
    if let Some(table) = check::first_dangling_near(&db, &touched)? {
        return Err(made_unsafe(step, &table));
    }
    let mark = "UPDATE undo_step SET undone = ?, window = ? WHERE id = ?";
    db.execute(
        mark,
        params![direction == Direction::Undo, change.window, step.id],
    )?;
    transact::commit(db)
}

fn made_unsafe(step: &Step, table: &str) -> Error {
    Error::new(format!(
        "another program has edited the table {table} since \"{}\", so nothing was changed",
        step.description
    ))
    .hint("put that edit back first, or make the change you want with an ordinary command")
}

struct RowWriter<'a> {
    db: &'a Connection,
    /// For each table, in the order of `Verb::ALL`.
    statements: HashMap<String, [Statement<'a>; 3]>,
}

impl RowWriter<'_> {
    fn into_tables(self) -> Vec<String> {
        self.statements.into_keys().collect()
    }

    /// Whether the row was as the edit expects.
    fn apply(&mut self, edit: &Edit<'_>) -> Result<bool> {
        let [insert, delete, update] = match self.statements.entry(edit.table.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let table = Table::read(self.db, edit.table)?;
                let columns_recorded =
                    edit.values.len() / if edit.verb == Verb::Update { 2 } else { 1 };
                if table.columns.len() != columns_recorded {
                    return Ok(false);
                }
                let (name, same) = (
                    quote(&table.name),
                    table.each(" AND ", |column| format!("{column} IS ?")),
                );
                let assignments = table.each(",", |column| format!("{column} = ?"));
                new.insert([
                    self.db.prepare(&table.insert_sql("OR ABORT", 1))?,
                    self.db
                        .prepare(&format!("DELETE FROM {name} WHERE {same}"))?,
                    self.db.prepare(&format!(
                        "UPDATE OR ABORT {name} SET {assignments} WHERE {same}"
                    ))?,
                ])
            }
        };
        let (statement, (bound_last, bound_first)) = match edit.verb {
            Verb::Insert => (insert, edit.values.split_at(0)),
            Verb::Delete => (delete, edit.values.split_at(0)),
            Verb::Update => (update, edit.values.split_at(edit.values.len() / 2)),
        };
        let values = bound_first.iter().chain(bound_last);
        match statement.execute(params_from_iter(values)) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => {
                Ok(false)
            }
            changed => Ok(changed? == 1),
        }
    }
}
