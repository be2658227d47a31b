//! The stack of steps that can be undone, with those that can be redone on top of it.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::select::column;
use crate::base::error::Result;
use crate::base::id::row_id;

/// The oldest steps go once the newer ones take this much room.
pub(super) const KEPT_BYTES: i64 = 64 << 20;
/// Roughly what a step takes besides its chunks.
const OVERHEAD_BYTES: i64 = 200;

row_id!(UndoStepId);
row_id!(UndoChunkId);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UndoStep {
    id: UndoStepId,
    /// The size of this step and of all before it, including those that have been pruned.
    bytes_so_far: i64,
    series: Option<String>,
    pub description: String,
    /// The window that last made, undid or redid it.
    pub window: Option<String>,
}

impl UndoStep {
    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            bytes_so_far: row.get("bytes_so_far")?,
            series: row.get("series")?,
            description: row.get("description")?,
            window: row.get("window")?,
        })
    }
}

/// A change that is about to go on the stack.
pub(super) struct NewStep<'a> {
    pub description: &'a str,
    pub series: Option<&'a str>,
    pub window: Option<&'a str>,
    pub chunks: &'a [Vec<u8>],
}

impl NewStep<'_> {
    fn bytes(&self) -> i64 {
        let chunk_bytes: usize = self.chunks.iter().map(Vec::len).sum();
        chunk_bytes as i64 + OVERHEAD_BYTES
    }

    fn continues(&self, last: &UndoStep) -> bool {
        self.series.is_some()
            && self.series == last.series.as_deref()
            && self.window == last.window.as_deref()
    }
}

/// The step that undo or redo would take.
pub fn next_step(db: &Connection, direction: Direction) -> Result<Option<UndoStep>> {
    let nearest_first = match direction {
        Direction::Undo => "WHERE NOT undone ORDER BY id DESC",
        Direction::Redo => "WHERE undone ORDER BY id",
    };
    let sql = format!(
        "SELECT id, bytes_so_far, series, description, window FROM undo_step
         {nearest_first} LIMIT 1"
    );
    let step = db.prepare_cached(&sql)?.query_row([], UndoStep::from_row);
    Ok(step.optional()?)
}

/// How many steps lie in that direction.
pub fn count_steps(db: &Connection, direction: Direction) -> Result<i64> {
    let is_undone = direction == Direction::Redo;
    let sql = "SELECT count(*) FROM undo_step WHERE undone = ?";
    Ok(db.query_row(sql, [is_undone], |row| row.get(0))?)
}

/// Oldest first.
pub(super) fn chunk_ids(db: &Connection, step: &UndoStep) -> Result<Vec<UndoChunkId>> {
    let sql = "SELECT id FROM undo_chunk WHERE step_id = ? ORDER BY id";
    column(db, sql, [step.id])
}

pub(super) fn read_chunk(db: &Connection, id: UndoChunkId) -> Result<Vec<u8>> {
    let sql = "SELECT edits FROM undo_chunk WHERE id = ?";
    Ok(db.query_row(sql, [id], |row| row.get(0))?)
}

/// Notes that a window has just taken the step in that direction.
pub(super) fn mark_taken(
    db: &Connection,
    step: &UndoStep,
    direction: Direction,
    window: Option<&str>,
) -> Result<()> {
    let is_undone = direction == Direction::Undo;
    let sql = "UPDATE undo_step SET undone = ?, window = ? WHERE id = ?";
    db.execute(sql, params![is_undone, window, step.id])?;
    Ok(())
}

pub(super) fn forget_all(db: &Connection) -> Result<()> {
    // A migration calls this with foreign keys off, so nothing would cascade.
    Ok(db.execute_batch("DELETE FROM undo_chunk; DELETE FROM undo_step")?)
}

/// Adds a step, or joins it to the last one of its series. Nothing can be redone afterwards.
pub(super) fn push_step(db: &Connection, step: &NewStep<'_>) -> Result<()> {
    let follows_an_undo = forget_undone_steps(db)? > 0;
    let last = next_step(db, Direction::Undo)?;
    let bytes_before = last.as_ref().map_or(0, |last| last.bytes_so_far);
    let bytes_so_far = bytes_before + step.bytes();

    let id = match last {
        Some(last) if step.continues(&last) && !follows_an_undo => {
            extend_step(db, last.id, step, bytes_so_far)?;
            last.id
        }
        _ => insert_step(db, step, bytes_so_far)?,
    };
    let mut insert = db.prepare_cached("INSERT INTO undo_chunk (step_id, edits) VALUES (?, ?)")?;
    for chunk in step.chunks {
        insert.execute(params![id, chunk])?;
    }
    prune_old_steps(db, bytes_so_far)
}

/// Returns how many there were.
fn forget_undone_steps(db: &Connection) -> Result<usize> {
    let mut delete = db.prepare_cached("DELETE FROM undo_step WHERE undone")?;
    Ok(delete.execute([])?)
}

fn insert_step(db: &Connection, step: &NewStep<'_>, bytes_so_far: i64) -> Result<UndoStepId> {
    let sql = "INSERT INTO undo_step (description, series, window, bytes_so_far)
               VALUES (?, ?, ?, ?)";
    let values = params![step.description, step.series, step.window, bytes_so_far];
    Ok(UndoStepId(db.prepare_cached(sql)?.insert(values)?))
}

fn extend_step(
    db: &Connection,
    id: UndoStepId,
    step: &NewStep<'_>,
    bytes_so_far: i64,
) -> Result<()> {
    let sql = "UPDATE undo_step SET description = ?, bytes_so_far = ? WHERE id = ?";
    let values = params![step.description, bytes_so_far, id];
    db.prepare_cached(sql)?.execute(values)?;
    Ok(())
}

/// A step stays while any of it is within the last [`KEPT_BYTES`], so the newest always does.
fn prune_old_steps(db: &Connection, bytes_so_far: i64) -> Result<()> {
    let sql = "DELETE FROM undo_step
               WHERE id < (SELECT id FROM undo_step WHERE bytes_so_far > ? ORDER BY id LIMIT 1)";
    db.prepare_cached(sql)?
        .execute([bytes_so_far - KEPT_BYTES])?;
    Ok(())
}
