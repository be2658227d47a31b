//! Inserting very many rows: in batches, recorded for undo directly rather than by trigger.

use rusqlite::Statement;
use rusqlite::types::{Value, ValueRef};

use super::Tx;
use super::capture::{Table, quote};
use super::edits::Verb;
use crate::base::error::Result;

const BATCH_ROWS: usize = 64;
const ROWS_WORTH_SORTING: usize = 10_000;

pub struct BulkInsert<'a> {
    tx: &'a Tx<'a>,
    table: &'a Table,
    batch: Statement<'a>,
    waiting: Vec<Value>,
    /// What the batch was last run with. Many columns hardly vary, and binding them again is a tenth of an import.
    bound: Vec<Value>,
}

impl Tx<'_> {
    /// Lets `fill` push rows into a table. They are all there only when this returns, and `fill` must not write to
    /// that table in any other way. Rows go in fastest in the order of their key.
    pub fn bulk_insert<T>(
        &self,
        table: &str,
        fill: impl FnOnce(&mut BulkInsert<'_>) -> Result<T>,
    ) -> Result<T> {
        let table = Table::read(self, table)?;
        // If anything fails, the rollback brings the trigger back.
        self.execute_batch(&format!(
            "DROP TRIGGER temp.{}",
            table.trigger_name(Verb::Insert)
        ))?;
        let batch = prepare(self, &table, BATCH_ROWS)?;
        let mut rows = BulkInsert {
            tx: self,
            table: &table,
            batch,
            waiting: Vec::new(),
            bound: Vec::new(),
        };
        let outcome = fill(&mut rows)?;
        if !rows.waiting.is_empty() {
            (rows.batch, rows.bound) = (
                prepare(self, &table, rows.waiting.len() / table.columns.len())?,
                Vec::new(),
            );
            rows.flush()?;
        }
        self.execute_batch(&table.trigger_sql(Verb::Insert))?;
        Ok(outcome)
    }

    /// The same, for about `count` rows that reach the table's indexes in no order. Where they will be much of the
    /// table, sorting once afterwards is several times faster than keeping the indexes up.
    pub fn bulk_insert_unsorted<T>(
        &self,
        table: &str,
        count: usize,
        fill: impl FnOnce(&mut BulkInsert<'_>) -> Result<T>,
    ) -> Result<T> {
        let is_much_larger = format!("SELECT 1 FROM {table} LIMIT 1 OFFSET ?");
        if count < ROWS_WORTH_SORTING
            || self
                .db
                .prepare(&is_much_larger)?
                .exists([count as i64 * 4])?
        {
            return self.bulk_insert(table, fill);
        }
        let sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL";
        let indexes: Vec<(String, String)> =
            super::rows(self, sql, [table], |row| Ok((row.get(0)?, row.get(1)?)))?;
        indexes
            .iter()
            .try_for_each(|(name, _)| self.execute_batch(&format!("DROP INDEX {}", quote(name))))?;
        let outcome = self.bulk_insert(table, fill)?;
        indexes
            .iter()
            .try_for_each(|(_, creation)| self.execute_batch(creation))?;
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
        debug_assert_eq!(
            row.len(),
            self.table.columns.len(),
            "a value for each column of {}",
            self.table.name
        );
        if let Some(recorder) = self.tx.capture.recorder().as_mut() {
            recorder.record(&self.table.name, Verb::Insert, row.iter().copied())?;
        }
        for &value in row {
            self.waiting
                .push(Value::try_from(value).map_err(rusqlite::Error::from)?);
        }
        if self.waiting.len() == BATCH_ROWS * row.len() {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) -> Result<()> {
        for (at, value) in self
            .waiting
            .iter()
            .enumerate()
            .filter(|&(at, value)| self.bound.get(at) != Some(value))
        {
            self.batch.raw_bind_parameter(at + 1, value)?;
        }
        self.batch.raw_execute()?;
        std::mem::swap(&mut self.bound, &mut self.waiting);
        self.waiting.clear();
        Ok(())
    }
}
