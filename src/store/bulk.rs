//! Inserting very many rows: in batches, recorded for undo directly rather than by trigger.

use rusqlite::Statement;
use rusqlite::types::ValueRef;

use super::Tx;
use super::capture::Table;
use super::edits::{self, Cursor, Verb};
use crate::error::{Error, Result};

const BATCH_ROWS: usize = 64;

pub struct BulkInsert<'a> {
    tx: &'a Tx<'a>,
    table: &'a Table,
    batch: Statement<'a>,
    waiting: Vec<u8>,
    waiting_rows: usize,
}

impl Tx<'_> {
    /// Lets `fill` push rows into a table. They are all there only when this returns, and `fill` must not write to
    /// that table in any other way. Rows go in fastest in the order of their key.
    pub fn bulk_insert<T>(&self, table: &str, fill: impl FnOnce(&mut BulkInsert<'_>) -> Result<T>) -> Result<T> {
        let table = Table::read(self, table)?;
        // If anything fails, the rollback brings the trigger back.
        self.execute_batch(&format!("DROP TRIGGER temp.{}", table.trigger_name(Verb::Insert)))?;
        let batch = prepare(self, &table, BATCH_ROWS)?;
        let mut rows = BulkInsert { tx: self, table: &table, batch, waiting: Vec::new(), waiting_rows: 0 };
        let outcome = fill(&mut rows)?;
        if rows.waiting_rows > 0 {
            rows.batch = prepare(self, &table, rows.waiting_rows)?;
            rows.flush()?;
        }
        self.execute_batch(&table.trigger_sql(Verb::Insert))?;
        Ok(outcome)
    }
}

/// OR FAIL spares SQLite a journal for each statement; a failure ends the whole transaction anyway.
fn prepare<'a>(tx: &'a Tx<'a>, table: &Table, rows: usize) -> Result<Statement<'a>> {
    Ok(tx.db.prepare(&table.insert_sql("OR FAIL", rows))?)
}

impl BulkInsert<'_> {
    /// Takes a value for every column, in the table's order and with the id filled in.
    pub fn push(&mut self, row: &[ValueRef<'_>]) -> Result<()> {
        debug_assert_eq!(row.len(), self.table.columns.len(), "a value for each column of {}", self.table.name);
        if let Some(recorder) = self.tx.capture.recorder().as_mut() {
            recorder.record(&self.table.name, Verb::Insert, row.iter().copied())?;
        }
        row.iter().for_each(|&value| edits::put_value(&mut self.waiting, value));
        self.waiting_rows += 1;
        if self.waiting_rows == BATCH_ROWS { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let mut values = Cursor(&self.waiting);
        for at in 1..=self.batch.parameter_count() {
            let value = values.value().ok_or_else(|| Error::new("a row is short of values"))?;
            self.batch.raw_bind_parameter(at, value)?;
        }
        self.batch.raw_execute()?;
        self.waiting.clear();
        self.waiting_rows = 0;
        Ok(())
    }
}
