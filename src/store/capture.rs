//! Watching every table for changes, so that a new table gets undo without code of its own.
//!
//! TEMP triggers hand each changed row to a function of ours. They live in this connection only, so
//! the file stays plain for other tools.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Null, ValueRef};

use super::edits::{EditRecorder, EditVerb};
use super::schema::{self, TableSql, quote};
use crate::base::error::Result;

/// The triggers call it as `record_edit(table, verb, value, ...)`.
pub(super) const RECORD_FUNCTION: &str = "record_edit";
const TABLE_ARGUMENT: usize = 0;
const VERB_ARGUMENT: usize = 1;
const FIRST_VALUE_ARGUMENT: usize = 2;
const ANY_NUMBER_OF_ARGUMENTS: i32 = -1;

/// Holds a recorder while a change is being made, and none while one is being undone. Clones share
/// the recorder.
#[derive(Clone, Default)]
pub(super) struct Capture(Arc<Mutex<Option<EditRecorder>>>);

impl Capture {
    pub fn install(db: &Connection) -> Result<Self> {
        let capture = Self::default();
        let shared = capture.clone();
        db.create_scalar_function(
            RECORD_FUNCTION,
            ANY_NUMBER_OF_ARGUMENTS,
            FunctionFlags::SQLITE_UTF8,
            move |call| {
                shared.record_call(call)?;
                Ok(Null)
            },
        )?;

        let setup = db.unchecked_transaction()?;
        for name in schema::table_names(db)? {
            if schema::is_permanent(&name) {
                continue;
            }
            let table = TableSql::read(db, &name)?;
            for verb in EditVerb::ALL {
                create_trigger(db, &table, verb)?;
            }
        }
        setup.commit()?;
        Ok(capture)
    }

    pub fn start_recording(&self) {
        *self.recorder() = Some(EditRecorder::default());
    }

    pub fn stop_recording(&self) -> EditRecorder {
        self.recorder().take().unwrap_or_default()
    }

    /// Does nothing unless a change is being recorded.
    #[inline]
    pub fn record<'a>(
        &self,
        table: &str,
        verb: EditVerb,
        values: impl ExactSizeIterator<Item = ValueRef<'a>>,
    ) -> std::io::Result<()> {
        match self.recorder().as_mut() {
            Some(recorder) => recorder.record(table, verb, values),
            None => Ok(()),
        }
    }

    fn record_call(&self, call: &Context<'_>) -> rusqlite::Result<()> {
        let verb = EditVerb::from_repr(call.get(VERB_ARGUMENT)?);
        let verb = verb.ok_or(rusqlite::Error::InvalidQuery)?;
        if verb == EditVerb::Update && update_changes_nothing(call) {
            return Ok(());
        }

        let table = call.get_raw(TABLE_ARGUMENT).as_str()?;
        let values = (FIRST_VALUE_ARGUMENT..call.len()).map(|index| call.get_raw(index));
        self.record(table, verb, values)
            .map_err(|error| rusqlite::Error::UserFunctionError(error.into()))
    }

    #[inline]
    fn recorder(&self) -> MutexGuard<'_, Option<EditRecorder>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An update's call has the old values and then the new.
fn update_changes_nothing(call: &Context<'_>) -> bool {
    let column_count = (call.len() - FIRST_VALUE_ARGUMENT) / 2;
    let mut old_values = FIRST_VALUE_ARGUMENT..FIRST_VALUE_ARGUMENT + column_count;
    old_values.all(|old| call.get_raw(old) == call.get_raw(old + column_count))
}

pub(super) fn create_trigger(db: &Connection, table: &TableSql, verb: EditVerb) -> Result<()> {
    let values = match verb {
        EditVerb::Insert => table.columns_of_row("new"),
        EditVerb::Delete => table.columns_of_row("old"),
        EditVerb::Update => table.columns_of_row("old") + "," + &table.columns_of_row("new"),
    };
    let trigger = trigger_name(table, verb);
    let quoted_table = quote(&table.name);
    let table_as_text = table.name.replace('\'', "''");
    let verb_code = verb as u8;
    db.execute_batch(&format!(
        "CREATE TEMP TRIGGER IF NOT EXISTS {trigger} AFTER {verb} ON main.{quoted_table}
         BEGIN SELECT {RECORD_FUNCTION}('{table_as_text}', {verb_code}, {values}); END;"
    ))?;
    Ok(())
}

pub(super) fn drop_trigger(db: &Connection, table: &TableSql, verb: EditVerb) -> Result<()> {
    let trigger = trigger_name(table, verb);
    Ok(db.execute_batch(&format!("DROP TRIGGER temp.{trigger}"))?)
}

fn trigger_name(table: &TableSql, verb: EditVerb) -> String {
    quote(&format!("record_{verb}_{}", table.name))
}
