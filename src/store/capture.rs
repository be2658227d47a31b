//! Watching every table for changes, so that a new table gets undo without code of its own.
//!
//! TEMP triggers hand each changed row to a function of ours. They live in this connection only, so the file stays
//! plain for other tools.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;

use super::column;
use super::edits::{Recorder, Verb};
use crate::base::error::Result;

pub(super) const FUNCTION: &str = "record_edit";
pub(super) const TABLE_NAMES: &str = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name";

pub(super) fn is_permanent(table: &str) -> bool {
    table.starts_with("undo_") || table.ends_with("_log") || table.ends_with("_history")
}

pub(super) fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub(super) struct Table {
    pub name: String,
    /// Quoted for SQL.
    pub columns: Vec<String>,
}

impl Table {
    pub fn read(db: &Connection, name: &str) -> Result<Self> {
        let columns: Vec<String> = column(
            db,
            "SELECT name FROM pragma_table_info(?) ORDER BY cid",
            [name],
        )?;
        Ok(Self {
            name: name.to_owned(),
            columns: columns.iter().map(|column| quote(column)).collect(),
        })
    }

    /// Each column, put through `form`, with `glue` between.
    pub fn each(&self, glue: &str, form: impl Fn(&str) -> String) -> String {
        self.columns
            .iter()
            .map(|column| form(column))
            .collect::<Vec<_>>()
            .join(glue)
    }

    pub fn insert_sql(&self, conflict: &str, rows: usize) -> String {
        let row = format!("({})", self.each(",", |_| "?".into()));
        let (table, columns) = (quote(&self.name), self.columns.join(","));
        format!(
            "INSERT {conflict} INTO {table} ({columns}) VALUES {}",
            vec![row; rows].join(",")
        )
    }

    pub fn trigger_name(&self, verb: Verb) -> String {
        quote(&format!("record_{verb:?}_{}", self.name))
    }

    pub fn trigger_sql(&self, verb: Verb) -> String {
        let [old, new] =
            ["old", "new"].map(|side| self.each(",", |column| format!("{side}.{column}")));
        let values = match verb {
            Verb::Insert => new,
            Verb::Delete => old,
            Verb::Update => format!("{old},{new}"),
        };
        let (trigger, table, name) = (
            self.trigger_name(verb),
            quote(&self.name),
            self.name.replace('\'', "''"),
        );
        format!(
            "CREATE TEMP TRIGGER IF NOT EXISTS {trigger} AFTER {verb:?} ON main.{table}
             BEGIN SELECT {FUNCTION}('{name}', {}, {values}); END;",
            verb as u8
        )
    }
}

/// Holds a recorder while a change is being made, and none while one is being undone.
#[derive(Clone)]
pub(super) struct Capture(Arc<Mutex<Option<Recorder>>>);

impl Capture {
    pub fn install(db: &Connection) -> Result<Self> {
        // Recursive triggers make REPLACE report the rows that it removes.
        db.execute_batch(
            "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON;
             PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000",
        )?;
        let capture = Self(Arc::default());
        let shared = capture.clone();
        db.create_scalar_function(FUNCTION, -1, FunctionFlags::SQLITE_UTF8, move |call| {
            let verb = Verb::from_code(call.get(1)?).ok_or(rusqlite::Error::InvalidQuery)?;
            let half = (call.len() - 2) / 2;
            let unchanged = verb == Verb::Update
                && (2..2 + half).all(|at| call.get_raw(at) == call.get_raw(at + half));
            if let (Some(recorder), false) = (shared.recorder().as_mut(), unchanged) {
                recorder
                    .record(
                        call.get_raw(0).as_str()?,
                        verb,
                        (2..call.len()).map(|at| call.get_raw(at)),
                    )
                    .map_err(|error| rusqlite::Error::UserFunctionError(error.into()))?;
            }
            Ok(rusqlite::types::Null)
        })?;
        let setup = db.unchecked_transaction()?;
        for name in column::<String>(db, TABLE_NAMES, [])?
            .iter()
            .filter(|name| !is_permanent(name))
        {
            let table = Table::read(db, name)?;
            db.execute_batch(&Verb::ALL.map(|verb| table.trigger_sql(verb)).concat())?;
        }
        setup.commit()?;
        Ok(capture)
    }

    pub fn recorder(&self) -> MutexGuard<'_, Option<Recorder>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
