//! The user's own SQL, which may only read.

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Statement};

use super::capture::RECORD_FUNCTION;
use super::connection::{INSTRUCTIONS_BETWEEN_POLLS, watch_for_ctrl_c};
use super::query_errors::QueryFailure;
use super::{ComputedView, Store, query_functions};
use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::base::{interrupt, limits};

/// These only describe the database, whatever argument they are given.
const DESCRIBING_PRAGMAS: [&str; 9] = [
    "table_info",
    "table_xinfo",
    "table_list",
    "index_list",
    "index_info",
    "foreign_key_list",
    "foreign_key_check",
    "integrity_check",
    "quick_check",
];
/// These read a setting if they are given no value.
const SETTING_PRAGMAS: [&str; 5] = [
    "application_id",
    "user_version",
    "page_count",
    "page_size",
    "journal_mode",
];

/// Roughly what a value takes besides its text, here and again in the report that shows it.
const BYTES_PER_VALUE: usize = 2 * size_of::<Value>();

/// An answer is handed over as it is found: its columns first, and then each row.
pub enum AnswerPart {
    Columns(Vec<String>),
    Row(Vec<Value>),
}

type Receiver<'a> = &'a mut dyn FnMut(AnswerPart) -> Result<()>;

impl Store {
    /// A query that more text could complete fails with `ErrorKind::UnfinishedQuery`.
    pub fn query(
        &mut self,
        query: &str,
        views: &[&ComputedView],
        receive: Receiver<'_>,
    ) -> Result<()> {
        let db = &mut self.connection;
        query_functions::add_to(db)?;
        let mut needed = views.to_vec();
        needed.retain(|view| view.may_be_read_by(query));
        if needed.is_empty() {
            return query_guarded(db, query, receive);
        }

        // In memory, so that no grade is left in a temporary file.
        db.execute_batch("PRAGMA temp_store = MEMORY; BEGIN")?;
        let created = needed.iter().try_for_each(|view| view.create(db));
        let answer = created.and_then(|()| query_guarded(db, query, receive));
        // An interrupted statement may have ended the transaction already.
        if !db.is_autocommit() {
            db.execute_batch("ROLLBACK")?;
        }
        answer
    }
}

fn query_guarded(db: &mut Connection, query: &str, receive: Receiver<'_>) -> Result<()> {
    show_progress(db)?;
    // VACUUM INTO never asks the authorizer, but it does need to attach.
    let attach_limit = db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    db.authorizer(Some(allow_only_reading))?;

    let answer = run_query(db, query, receive);

    db.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
    db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, attach_limit)?;
    watch_for_ctrl_c(db)?;
    answer.map_err(|failure| failure.explain(db, query))
}

/// Lasts until the connection's progress handler is replaced.
fn show_progress(db: &mut Connection) -> Result<()> {
    let progress = Progress::new("running the query", None);
    db.progress_handler(
        INSTRUCTIONS_BETWEEN_POLLS,
        Some(move || {
            progress.advance(1);
            interrupt::requested()
        }),
    )?;
    Ok(())
}

fn allow_only_reading(context: AuthContext<'_>) -> Authorization {
    if only_reads(context.action) {
        Authorization::Allow
    } else {
        Authorization::Deny
    }
}

fn only_reads(action: AuthAction<'_>) -> bool {
    match action {
        AuthAction::Select | AuthAction::Read { .. } | AuthAction::Recursive => true,
        AuthAction::Function { function_name } => {
            !function_name.eq_ignore_ascii_case(RECORD_FUNCTION)
        }
        AuthAction::Pragma {
            pragma_name,
            pragma_value,
        } => pragma_only_reads(&pragma_name.to_ascii_lowercase(), pragma_value),
        _ => false,
    }
}

fn pragma_only_reads(name: &str, value: Option<&str>) -> bool {
    if SETTING_PRAGMAS.contains(&name) {
        return value.is_none();
    }
    DESCRIBING_PRAGMAS.contains(&name)
}

fn run_query(db: &Connection, query: &str, receive: Receiver<'_>) -> Result<(), QueryFailure> {
    let mut statement = db.prepare(query).map_err(QueryFailure::from_preparing)?;
    if !statement.readonly() || statement.column_count() == 0 {
        return Err(QueryFailure::WouldWrite);
    }
    let columns = statement.column_names().map(String::from).collect();
    receive(AnswerPart::Columns(columns)).map_err(QueryFailure::NotReceived)?;
    read_rows(&mut statement, receive)
}

fn read_rows(statement: &mut Statement<'_>, receive: Receiver<'_>) -> Result<(), QueryFailure> {
    let column_count = statement.column_count();
    let mut found = statement.query([])?;

    let mut bytes = 0;
    while let Some(row) = found.next()? {
        let mut values = Vec::with_capacity(column_count);
        for index in 0..column_count {
            let value = row.get_ref(index)?;
            bytes += BYTES_PER_VALUE + value.as_bytes().map_or(0, <[u8]>::len);
            values.push(to_owned_value(value));
        }
        limits::QUERY_RESULT
            .check(bytes)
            .map_err(QueryFailure::TooLarge)?;
        receive(AnswerPart::Row(values)).map_err(QueryFailure::NotReceived)?;
    }
    Ok(())
}

/// Unlike rusqlite's own conversion, this accepts text that is not UTF-8.
fn to_owned_value(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => Value::Integer(number),
        ValueRef::Real(number) => Value::Real(number),
        ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(blob) => Value::Blob(blob.to_vec()),
    }
}
