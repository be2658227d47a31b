//! Inserting very many rows: in batches, and recorded for undo directly rather than by trigger.

use rusqlite::config::DbConfig;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Statement, params_from_iter};

use super::Tx;
use super::capture;
use super::edits::EditVerb;
use super::schema::{self, TableSql, quote};
use super::select::column;
use crate::base::error::Result;

const BATCH_ROWS: usize = 64;
/// Indexes are built afresh only for this many new rows or more,
const FEWEST_ROWS_TO_REINDEX: usize = 10_000;
/// and only if the table holds at most this many old rows for each new one.
const MOST_OLD_ROWS_PER_NEW: i64 = 4;

impl Tx<'_> {
    /// Lets `fill` push rows into a table. They are all there only when this returns, and `fill`
    /// must not write to that table in any other way. Rows go in fastest in the order of their key.
    pub fn bulk_insert<T>(
        &self,
        table: &str,
        fill: impl FnOnce(&mut BulkInsert<'_>) -> Result<T>,
    ) -> Result<T> {
        let table = TableSql::read(self, table)?;
        // If anything fails, the rollback brings the trigger back.
        capture::drop_trigger(self, &table, EditVerb::Insert)?;

        let mut rows = BulkInsert::new(self, &table)?;
        let outcome = fill(&mut rows)?;
        rows.finish()?;

        capture::create_trigger(self, &table, EditVerb::Insert)?;
        Ok(outcome)
    }

    /// The same, for rows that refer only to what has been read or added in this transaction. Their
    /// references are not looked up again, which would take a fifth of the time. `fill` must do
    /// nothing but push.
    pub fn bulk_insert_unchecked<T>(
        &self,
        table: &str,
        fill: impl FnOnce(&mut BulkInsert<'_>) -> Result<T>,
    ) -> Result<T> {
        // Unlike the pragma, this works within a transaction.
        self.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, false)?;
        let outcome = self.bulk_insert(table, fill);
        self.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, true)?;
        outcome
    }

    /// As [`Self::bulk_insert`], for about `count` rows that reach the table's indexes in no order. Where they will
    /// be much of the table, building its indexes afterwards is several times faster than keeping
    /// them up.
    pub fn bulk_insert_unsorted<T>(
        &self,
        table: &str,
        count: usize,
        fill: impl FnOnce(&mut BulkInsert<'_>) -> Result<T>,
    ) -> Result<T> {
        if !is_worth_reindexing(self, table, count)? {
            return self.bulk_insert(table, fill);
        }

        let indexes = schema::indexes_of(self, table)?;
        for index in &indexes {
            self.execute_batch(&format!("DROP INDEX {}", quote(&index.name)))?;
        }
        let outcome = self.bulk_insert(table, fill)?;
        for index in &indexes {
            self.execute_batch(&index.sql)?;
        }
        Ok(outcome)
    }
}

fn is_worth_reindexing(db: &Connection, table: &str, new_rows: usize) -> Result<bool> {
    if new_rows < FEWEST_ROWS_TO_REINDEX {
        return Ok(false);
    }
    let most_old_rows = new_rows as i64 * MOST_OLD_ROWS_PER_NEW;
    // Unlike count(*), this stops reading at the limit.
    let sql = format!("SELECT 1 FROM {} LIMIT 1 OFFSET ?", quote(table));
    let has_more = db.prepare(&sql)?.exists([most_old_rows])?;
    Ok(!has_more)
}

pub struct BulkInsert<'a> {
    tx: &'a Tx<'a>,
    table: &'a TableSql,
    /// One for each column.
    defaults: Vec<Value>,
    batch: Statement<'a>,
    /// The batch's parameters. Many columns hardly vary, and binding them again would take a tenth
    /// of an import's time.
    bound: Vec<Value>,
    /// How many of those are of rows that are yet to be inserted.
    waiting: usize,
}

impl<'a> BulkInsert<'a> {
    fn new(tx: &'a Tx<'a>, table: &'a TableSql) -> Result<Self> {
        Ok(Self {
            tx,
            table,
            defaults: default_values(tx, &table.name)?,
            batch: prepare_batch(tx.db, table, BATCH_ROWS)?,
            bound: vec![Value::Null; BATCH_ROWS * table.column_count()],
            waiting: 0,
        })
    }

    /// Takes the values of the table's first columns, in its order and with any id filled in. The
    /// remaining columns get their defaults, so one added at the table's end breaks no caller.
    pub fn push(&mut self, row: &[ValueRef<'_>]) -> Result<()> {
        let whole_row = (0..self.defaults.len()).map(|column| match row.get(column) {
            Some(&value) => value,
            None => ValueRef::from(&self.defaults[column]),
        });
        let capture = self.tx.capture;
        capture.record(&self.table.name, EditVerb::Insert, whole_row.clone())?;

        for value in whole_row {
            let bound = &mut self.bound[self.waiting];
            self.waiting += 1;
            if !is_same(bound, value) {
                *bound = Value::try_from(value).map_err(rusqlite::Error::from)?;
                self.batch.raw_bind_parameter(self.waiting, &*bound)?;
            }
        }
        if self.waiting == self.bound.len() {
            self.batch.raw_execute()?;
            self.waiting = 0;
        }
        Ok(())
    }

    /// Inserts the rows that were too few to fill a batch.
    fn finish(self) -> Result<()> {
        if self.waiting > 0 {
            let row_count = self.waiting / self.table.column_count();
            let mut rest = prepare_batch(self.tx.db, self.table, row_count)?;
            rest.execute(params_from_iter(&self.bound[..self.waiting]))?;
        }
        Ok(())
    }
}

fn is_same(bound: &Value, value: ValueRef<'_>) -> bool {
    match (bound, value) {
        // `memcmp` is slow on an empty string's dangling pointer: a tenth of a large import's time.
        (Value::Text(text), ValueRef::Text(b"")) => text.is_empty(),
        _ => ValueRef::from(bound) == value,
    }
}

fn prepare_batch<'a>(
    db: &'a Connection,
    table: &TableSql,
    row_count: usize,
) -> Result<Statement<'a>> {
    // FAIL spares SQLite a journal for each statement. A failure ends the whole transaction anyway.
    Ok(db.prepare(&table.insert("FAIL", row_count))?)
}

/// Each column's default. We bind these ourselves, because the undo record needs the whole row.
fn default_values(db: &Connection, table: &str) -> Result<Vec<Value>> {
    let sql = "SELECT coalesce(dflt_value, 'NULL') FROM pragma_table_info(?) ORDER BY cid";
    let expressions: Vec<String> = column(db, sql, [table])?;

    let mut evaluate = db.prepare_cached(&format!("SELECT {}", expressions.join(", ")))?;
    let values = evaluate.query_row([], |row| {
        (0..expressions.len()).map(|index| row.get(index)).collect()
    })?;
    Ok(values)
}
