//! Why the user's query failed, and what to do about it.
//!
//! SQLite gives one code to every mistake in a query, so only its message tells them apart.
//! [`Mistake::from_message`] is the one place that reads that message.

use rusqlite::{Connection, ErrorCode};
use unicode_width::UnicodeWidthStr;

use super::schema::relations;
use crate::base::error::{Error, ErrorKind};
use crate::base::names;

pub(super) enum QueryFailure {
    Empty,
    SeveralStatements,
    WouldWrite,
    /// Holds the limit's own error.
    TooLarge(Error),
    /// Holds the receiver's.
    NotReceived(Error),
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for QueryFailure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl QueryFailure {
    pub fn from_preparing(error: rusqlite::Error) -> Self {
        if error.sqlite_error_code() == Some(ErrorCode::AuthorizationForStatementDenied) {
            return Self::WouldWrite;
        }
        match error {
            rusqlite::Error::MultipleStatement => Self::SeveralStatements,
            rusqlite::Error::Empty => Self::Empty,
            other => Self::Sqlite(other),
        }
    }

    pub fn explain(self, db: &Connection, query: &str) -> Error {
        match self {
            Self::Empty => Error::new("the query is empty"),
            Self::SeveralStatements => Error::new("sql takes one query at a time"),
            Self::WouldWrite => Error::new("sql only reads").hint(
                "change things with the ordinary commands, which can be undone; `help` lists them",
            ),
            Self::TooLarge(error) => error.hint("narrow the query with WHERE or LIMIT"),
            Self::NotReceived(error) => error,
            Self::Sqlite(error) => explain_sqlite_error(db, query, error),
        }
    }
}

fn explain_sqlite_error(db: &Connection, query: &str, error: rusqlite::Error) -> Error {
    match error {
        rusqlite::Error::SqlInputError {
            msg, sql, offset, ..
        } => {
            let offset = usize::try_from(offset).unwrap_or(0);
            explain_mistake(db, query, &msg).with_excerpt(marked_line(&sql, offset))
        }
        // `Unknown` is the code for a mistake, here one whose place SQLite does not give.
        _ if error.sqlite_error_code() == Some(ErrorCode::Unknown) => {
            explain_mistake(db, query, &error.to_string())
        }
        _ => error.into(),
    }
}

fn explain_mistake(db: &Connection, query: &str, message: &str) -> Error {
    let mistake = Mistake::from_message(message);
    let error = if mistake.may_be_unfinished(query) {
        Error::of(ErrorKind::UnfinishedQuery, message)
    } else {
        Error::new(message)
    };
    match mistake {
        Mistake::UnknownTable(typed) => suggest_name(error, typed, &all_relation_names(db)),
        Mistake::UnknownColumn(typed) => suggest_name(error, typed, &all_column_names(db)),
        _ => error,
    }
}

enum Mistake<'a> {
    /// The query ends in the middle of a clause or a string.
    StopsShort,
    /// `SELECT *` has nothing to select from.
    NoTables,
    UnknownTable(&'a str),
    UnknownColumn(&'a str),
    Other,
}

impl<'a> Mistake<'a> {
    fn from_message(message: &'a str) -> Self {
        if let Some(name) = message.strip_prefix("no such table: ") {
            return Self::UnknownTable(name);
        }
        if let Some(name) = message.strip_prefix("no such column: ") {
            return Self::UnknownColumn(name);
        }
        if message.starts_with("no tables specified") {
            return Self::NoTables;
        }
        let is_open_string = message.starts_with("unrecognized token: \"'");
        if is_open_string || message.starts_with("incomplete input") {
            return Self::StopsShort;
        }
        Self::Other
    }

    fn may_be_unfinished(&self, query: &str) -> bool {
        match self {
            Self::StopsShort => true,
            Self::NoTables | Self::UnknownColumn(_) => !has_from(query),
            Self::UnknownTable(_) | Self::Other => false,
        }
    }
}

fn has_from(query: &str) -> bool {
    let mut words = query.split(|c: char| !c.is_alphanumeric());
    words.any(|word| word.eq_ignore_ascii_case("from"))
}

/// The line of a query that holds a byte offset, with a mark under the place.
fn marked_line(query: &str, offset: usize) -> String {
    let (before, after) = query.split_at(query.floor_char_boundary(offset));
    let line_start = before.rsplit('\n').next().unwrap_or("");
    let line_end = after.lines().next().unwrap_or("");
    let indent = " ".repeat(line_start.width());
    format!("  {line_start}{line_end}\n  {indent}^")
}

fn all_relation_names(db: &Connection) -> Vec<String> {
    let relations = relations(db).unwrap_or_default().into_iter();
    relations.map(|relation| relation.name).collect()
}

fn all_column_names(db: &Connection) -> Vec<String> {
    let relations = relations(db).unwrap_or_default().into_iter();
    relations.flat_map(|relation| relation.columns).collect()
}

fn suggest_name(error: Error, typed: &str, known: &[String]) -> Error {
    let unqualified = typed.rsplit('.').next().unwrap_or(typed);
    // A column of some other table may have just this name, and suggesting it would not help.
    let others = known.iter().filter(|name| *name != unqualified);
    names::suggest(error, unqualified, others).hint("`sql` alone lists the views and their columns")
}
