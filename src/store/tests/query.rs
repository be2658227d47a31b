use rusqlite::types::Value;

use super::library::Library;
use crate::base::error::ErrorKind;

fn error_kind(query: &str) -> ErrorKind {
    match Library::new().store.query(query, &[]) {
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
        assert!(library.store.query(query, &[]).is_err(), "{query}");
    }

    let answer = library.store.query("SELECT name FROM shelf; -- all", &[]);
    assert_eq!(answer.unwrap().rows, [[Value::Text("first".into())]]);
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
