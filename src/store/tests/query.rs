use rusqlite::types::Value;

use super::library::Library;
use crate::base::error::{ErrorKind, Result};
use crate::store::AnswerPart;

fn rows_of(library: &mut Library, query: &str) -> Result<Vec<Vec<Value>>> {
    let mut rows = Vec::new();
    library.store.query(query, &[], &mut |part| {
        if let AnswerPart::Row(values) = part {
            rows.push(values);
        }
        Ok(())
    })?;
    Ok(rows)
}

fn error_kind(query: &str) -> ErrorKind {
    match rows_of(&mut Library::new(), query) {
        Ok(_) => panic!("`{query}` should fail"),
        Err(error) => error.kind(),
    }
}

#[test]
fn a_query_cannot_write_even_on_a_connection_that_has_written() {
    let mut library = Library::with_one_shelf();
    for query in [
        "DELETE FROM shelf RETURNING id",
        "WITH x AS (SELECT 1) UPDATE shelf SET name = 'b'",
        "CREATE TEMP TABLE t (x)",
        "PRAGMA foreign_keys = OFF",
        "PRAGMA journal_mode = WAL",
        "BEGIN",
        "ATTACH ':memory:' AS other",
        "VACUUM",
        "ANALYZE",
        "SELECT record_edit('shelf', 1, 1)",
        "SELECT 1; DELETE FROM shelf",
        "SELECT * FROM pragma_optimize",
    ] {
        assert!(rows_of(&mut library, query).is_err(), "{query}");
    }

    let answer = rows_of(&mut library, "SELECT name FROM shelf; -- all");
    assert_eq!(answer.unwrap(), [[Value::Text("first".into())]]);
    // The commands that follow may write again.
    library.change("DELETE FROM shelf");
}

/// This also fails if a new SQLite words one of these mistakes differently.
#[test]
fn a_query_is_unfinished_only_if_more_text_could_complete_it() {
    for query in [
        "select (1 +",
        "select 'open",
        "select *",
        "select name",
        "select name from",
    ] {
        assert_eq!(error_kind(query), ErrorKind::UnfinishedQuery, "{query}");
    }
    for query in [
        "selec 1",
        "select nope FROM shelf",
        "select name from nowhere",
        "select nope(1)",
        "delete from shelf",
    ] {
        assert_eq!(error_kind(query), ErrorKind::Refused, "{query}");
    }
}
