//! `sql`.

use std::collections::HashSet;

use rusqlite::types::Value;

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, row};
use crate::store;

const KEYWORDS: &str = "select distinct from where group by having order limit offset join left using union case when then \
    else end between like null not and with recursive desc count sum avg min max round coalesce date strftime over partition";

pub fn run(session: &mut Session, query: &str) -> Result<()> {
    let query = unquoted(query.trim());
    if query.is_empty() {
        return list_views(session);
    }
    let answer = session.store()?.query(query)?;
    let mut taken = HashSet::new();
    let mut report = Report::new(answer.columns.into_iter().map(|name| {
        // JSON would lose one of two columns with the same name.
        let mut key = name.clone();
        for copy in 2.. {
            if taken.insert(key.clone()) {
                break;
            }
            key = format!("{name}_{copy}");
        }
        Column::new(key)
    }));
    report.extend(
        answer
            .rows
            .into_iter()
            .map(|row| row.into_iter().map(cell).collect()),
    );
    session.show(report)
}

/// A query typed in the REPL as it would be in a shell.
fn unquoted(query: &str) -> &str {
    let inside = |quote: char| query.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(query)
}

fn cell(value: Value) -> Cell {
    match value {
        Value::Null => Cell::Null,
        Value::Integer(number) => number.into(),
        Value::Real(number) => {
            Cell::from(number).shown_as(crate::base::decimal::to_fifteen_digits(number).to_string())
        }
        Value::Text(text) => text.into(),
        Value::Blob(bytes) => Cell::from(
            bytes
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect::<String>(),
        )
        .shown_as(format!(
            "({})",
            crate::base::names::counted(bytes.len(), "byte")
        )),
    }
}

fn list_views(session: &mut Session) -> Result<()> {
    let mut report = Report::new(["view", "columns"]);
    let views = session
        .read(store::relations)?
        .into_iter()
        .filter(|relation| relation.kind == "view");
    report.extend(views.map(|view| row![view.name, view.columns]));
    session.show(report)
}

/// Whether the REPL should wait for another line. A query that can run as it stands needs no semicolon, but one that
/// has gone on to a second line does.
pub fn is_unfinished_query(session: &mut Session, query: &str) -> bool {
    if query.trim_end().ends_with(';') || query.ends_with('\n') || query.trim().is_empty() {
        return false;
    }
    let lacks_a_table = !query
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| word == "from");
    query.contains('\n')
        || session
            .store()
            .and_then(|store| store.query(&format!("EXPLAIN {}", unquoted(query))))
            .is_err_and(|error| {
                let cause = error.cause();
                cause.starts_with("incomplete input")
                    || cause.starts_with("unrecognized token: \"'")
                    || (lacks_a_table
                        && (cause.starts_with("no such column")
                            || cause.starts_with("no tables specified")))
            })
}

/// What Tab offers within a query: tables and views after FROM or JOIN, and otherwise columns, keywords and tables.
/// The columns are those of the tables that the query names, if it names any.
pub fn sql_words(session: &mut Session, query: &str, previous_word: &str) -> Vec<String> {
    let relations = session.read(store::relations).unwrap_or_default();
    let tables = relations.iter().map(|relation| relation.name.clone());
    if matches!(&*previous_word.to_lowercase(), "from" | "join") {
        return tables.collect();
    }
    let query = query.to_lowercase();
    let words: HashSet<&str> = query
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let is_named = |relation: &&store::Relation| {
        relation.kind == "view" && words.contains(&*relation.name)
            || query.contains(&format!("from {}", relation.name))
            || query.contains(&format!("join {}", relation.name))
    };
    let mut sources: Vec<_> = relations.iter().filter(is_named).collect();
    if sources.is_empty() {
        sources.extend(relations.iter().filter(|relation| relation.kind == "view"));
    }
    let columns = sources
        .into_iter()
        .flat_map(|relation| relation.columns.clone());
    columns
        .chain(KEYWORDS.split_whitespace().map(String::from))
        .collect()
}
