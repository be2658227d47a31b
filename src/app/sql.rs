//! `sql`, and what the REPL needs to know of a query that is being typed.

use std::collections::HashSet;

use rusqlite::types::Value;

use super::subjects::SUBJECTS;
use crate::base::decimal::to_fifteen_digits;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Cell, Report, row};
use crate::store::{self, AnswerPart, ComputedView, Relation};

const KEYWORDS: &str = "\
    select distinct from where group by having order limit offset join left using union case when \
    then else end between like null not and with recursive desc count sum avg min max median sqrt round \
    coalesce date strftime over partition";

pub fn run(session: &mut Session, query: &str) -> Result<()> {
    let query = unquoted(query.trim());
    if query.is_empty() {
        return list_views(session);
    }

    let mut report = session.long_report(Report::default());
    let mut receive = |part| match part {
        AnswerPart::Columns(names) => {
            report.start(Report::new(distinct_keys(&names)));
            Ok(())
        }
        AnswerPart::Row(values) => report.push(values.into_iter().map(to_cell).collect()),
    };
    session
        .store()?
        .query(query, &computed_views(), &mut receive)?;
    session.show_long(report)
}

/// In the REPL, a query may be typed between quotes as it would be in a shell.
fn unquoted(query: &str) -> &str {
    for quote in ['"', '\''] {
        if let Some(rest) = query.strip_prefix(quote)
            && let Some(inside) = rest.strip_suffix(quote)
        {
            return inside;
        }
    }
    query
}

/// `score, score` becomes `score, score_2`, since JSON would lose one of two equal keys.
fn distinct_keys(names: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut keys = Vec::new();
    for name in names {
        let mut key = name.clone();
        let mut copy = 1;
        while taken.contains(&key) {
            copy += 1;
            key = format!("{name}_{copy}");
        }
        taken.insert(key.clone());
        keys.push(key);
    }
    keys
}

fn to_cell(value: Value) -> Cell {
    match value {
        Value::Null => Cell::Null,
        Value::Integer(number) => number.into(),
        Value::Real(number) => Cell::from(number).shown_as(to_fifteen_digits(number).to_string()),
        Value::Text(text) => text.into(),
        Value::Blob(bytes) => {
            let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            let size = counted(bytes.len(), "byte");
            Cell::from(hex).shown_as(format!("({size})"))
        }
    }
}

fn computed_views() -> Vec<&'static ComputedView> {
    let subjects = SUBJECTS.iter();
    subjects
        .flat_map(|subject| subject.computed_views)
        .collect()
}

/// The views, and then the tables.
fn relations(session: &mut Session) -> Result<Vec<Relation>> {
    let mut relations = session.read(store::relations)?;
    relations.extend(computed_views().into_iter().map(ComputedView::relation));
    relations.sort_by_key(|relation| (!relation.is_view, relation.name.clone()));
    Ok(relations)
}

fn list_views(session: &mut Session) -> Result<()> {
    let mut report = Report::new(["view", "columns"]);
    for relation in relations(session)? {
        if relation.is_view {
            report.push(row![relation.name, relation.columns]);
        }
    }
    session.show(report)
}

/// Whether the REPL should wait for another line.
pub fn is_unfinished_query(session: &mut Session, query: &str) -> bool {
    let last_line_is_empty = query.ends_with('\n');
    if query.trim().is_empty() || query.trim_end().ends_with(';') || last_line_is_empty {
        return false;
    }
    // A query that has gone on to a second line waits for its semicolon.
    if query.contains('\n') {
        return true;
    }

    let Ok(store) = session.store() else {
        return false;
    };
    // EXPLAIN compiles the query without running it.
    match store.query(
        &format!("EXPLAIN {}", unquoted(query)),
        &computed_views(),
        &mut |_| Ok(()),
    ) {
        Ok(()) => false,
        Err(error) => error.kind() == ErrorKind::UnfinishedQuery,
    }
}

/// What Tab offers within a query: tables and views after FROM or JOIN, and otherwise columns and
/// keywords.
pub fn sql_words(session: &mut Session, query: &str, previous_word: &str) -> Vec<String> {
    let relations = relations(session).unwrap_or_default();
    if matches!(previous_word.to_lowercase().as_str(), "from" | "join") {
        let names = relations.into_iter().map(|relation| relation.name);
        return names.collect();
    }

    let mut words = Vec::new();
    for relation in likely_sources(&relations, &query.to_lowercase()) {
        words.extend_from_slice(&relation.columns);
    }
    words.extend(KEYWORDS.split_whitespace().map(String::from));
    words
}

/// The tables and views that a query names, or every view if it names none yet.
fn likely_sources<'a>(relations: &'a [Relation], lowercase_query: &str) -> Vec<&'a Relation> {
    let named: Vec<&Relation> = relations
        .iter()
        .filter(|relation| is_named_in(relation, lowercase_query))
        .collect();
    if !named.is_empty() {
        return named;
    }
    let views = relations.iter().filter(|relation| relation.is_view);
    views.collect()
}

fn is_named_in(relation: &Relation, lowercase_query: &str) -> bool {
    let name = &relation.name;
    if lowercase_query.contains(&format!("from {name}"))
        || lowercase_query.contains(&format!("join {name}"))
    {
        return true;
    }
    // Elsewhere a table's name, such as `student`, is more likely to mean a column.
    let mut words = lowercase_query.split(|c: char| !c.is_alphanumeric() && c != '_');
    relation.is_view && words.any(|word| word == name)
}
