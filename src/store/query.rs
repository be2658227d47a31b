//! The user's own SQL, which may only read.

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, ErrorCode};

use super::{Store, capture, column, open};
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::{interrupt, limits, names};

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
const SETTING_PRAGMAS: [&str; 5] = [
    "application_id",
    "user_version",
    "page_count",
    "page_size",
    "journal_mode",
];

pub struct Answer {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

/// A table or view.
pub struct Relation {
    pub name: String,
    pub kind: String,
    pub columns: Vec<String>,
}

/// Views first, as they are what a person should ask.
pub fn relations(db: &Connection) -> Result<Vec<Relation>> {
    let sql = "SELECT name, type FROM sqlite_schema
               WHERE type IN ('view', 'table') AND name NOT GLOB 'sqlite_*' ORDER BY type DESC, name";
    let describe = |(name, kind): (String, String)| {
        Ok(Relation {
            columns: column(db, "SELECT name FROM pragma_table_info(?)", [&name])?,
            name,
            kind,
        })
    };
    super::rows(db, sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?
        .into_iter()
        .map(describe)
        .collect()
}

impl Store {
    pub fn query(&mut self, sql: &str) -> Result<Answer> {
        let db = &mut self.connection;
        let progress = Progress::new("running the query", None);
        db.progress_handler(
            open::STEPS_BETWEEN_POLLS,
            Some(move || {
                progress.advance(1);
                interrupt::requested()
            }),
        )?;
        // VACUUM INTO never asks the authorizer, but it does need to attach.
        let attached = db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        db.authorizer(Some(only_reading))?;
        let answer = answer(db, sql);
        db.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
        db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, attached)?;
        open::watch_for_ctrl_c(db)?;
        answer.map_err(|error| suggest_a_name(db, error))
    }
}

fn only_reading(context: AuthContext<'_>) -> Authorization {
    let allowed = match context.action {
        AuthAction::Select | AuthAction::Read { .. } | AuthAction::Recursive => true,
        AuthAction::Function { function_name } => {
            !function_name.eq_ignore_ascii_case(capture::FUNCTION)
        }
        AuthAction::Pragma {
            pragma_name,
            pragma_value,
        } => {
            let name = pragma_name.to_ascii_lowercase();
            DESCRIBING_PRAGMAS.contains(&&*name)
                || (SETTING_PRAGMAS.contains(&&*name) && pragma_value.is_none())
        }
        _ => false,
    };
    if allowed {
        Authorization::Allow
    } else {
        Authorization::Deny
    }
}

fn would_write() -> Error {
    Error::new("sql only reads")
        .hint("change things with the ordinary commands, which can be undone; `help` lists them")
}

fn answer(db: &Connection, sql: &str) -> Result<Answer> {
    let mut statement = db.prepare(sql).map_err(|error| match error {
        rusqlite::Error::MultipleStatement => Error::new("sql takes one query at a time"),
        rusqlite::Error::Empty => Error::new("the query is empty"),
        _ if error.sqlite_error_code() == Some(ErrorCode::AuthorizationForStatementDenied) => {
            would_write()
        }
        rusqlite::Error::SqlInputError {
            msg, sql, offset, ..
        } => Error::new(msg).with_excerpt(marked(&sql, usize::try_from(offset).unwrap_or(0))),
        other => other.into(),
    })?;
    if !statement.readonly() || statement.column_count() == 0 {
        return Err(would_write());
    }
    let columns: Vec<String> = statement.column_names().map(String::from).collect();
    let (mut rows, mut bytes) = (Vec::new(), 0);
    let mut found = statement.query([])?;
    while let Some(row) = found.next()? {
        let mut values = Vec::with_capacity(columns.len());
        for at in 0..columns.len() {
            let value = row.get_ref(at)?;
            bytes += 2 * size_of::<Value>() + value.as_bytes().map_or(0, <[u8]>::len);
            values.push(match value {
                ValueRef::Null => Value::Null,
                ValueRef::Integer(number) => Value::Integer(number),
                ValueRef::Real(number) => Value::Real(number),
                ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
                ValueRef::Blob(blob) => Value::Blob(blob.to_vec()),
            });
        }
        limits::QUERY_RESULT
            .check(bytes)
            .map_err(|error| error.hint("narrow the query with WHERE or LIMIT"))?;
        rows.push(values);
    }
    Ok(Answer { columns, rows })
}

/// The line of a query that holds a byte offset, with a mark under the place.
fn marked(sql: &str, offset: usize) -> String {
    let (before, after) = sql.split_at(sql.floor_char_boundary(offset));
    let (before, after) = (
        before.rsplit('\n').next().unwrap_or(""),
        after.lines().next().unwrap_or(""),
    );
    format!(
        "  {before}{after}\n  {}^",
        " ".repeat(unicode_width::UnicodeWidthStr::width(before))
    )
}

fn suggest_a_name(db: &Connection, error: Error) -> Error {
    let Some((what, typed)) = error
        .cause()
        .strip_prefix("no such ")
        .and_then(|rest| rest.split_once(": "))
    else {
        return error;
    };
    let known = relations(db).unwrap_or_default().into_iter();
    let candidates: Vec<String> = match what {
        "table" => known.map(|relation| relation.name).collect(),
        "column" => known.flat_map(|relation| relation.columns).collect(),
        _ => return error,
    };
    let typed = typed.rsplit('.').next().unwrap_or(typed).to_owned();
    names::suggest(
        error,
        &typed,
        candidates.iter().filter(|name| **name != typed),
    )
    .hint("`sql` alone lists the views and their columns")
}
