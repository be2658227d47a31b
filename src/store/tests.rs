use std::path::Path;

use proptest::prelude::*;
use rusqlite::Connection;
use rusqlite::types::{Value, ValueRef};

use super::*;
use crate::base::error::Error;

/// Tables that the store has never heard of.
const NEW_TABLES: &str = "
    CREATE TABLE shelf (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, extra ANY) STRICT;
    CREATE TABLE book (
        shelf_id INTEGER NOT NULL REFERENCES shelf ON DELETE CASCADE ON UPDATE CASCADE,
        place INTEGER NOT NULL, title TEXT, PRIMARY KEY (shelf_id, place)
    ) STRICT, WITHOUT ROWID;";

fn library_at(path: &Path) -> Store {
    let store = Store::open(path).unwrap();
    store.connection.execute_batch(NEW_TABLES).unwrap();
    store
}

fn library() -> Store {
    library_at(Path::new(IN_MEMORY))
}

fn contents(db: &Connection) -> Vec<[Value; 3]> {
    let sql = "SELECT * FROM shelf UNION ALL SELECT * FROM book ORDER BY 1, 2";
    rows(db, sql, [], |row| {
        Ok([row.get(0)?, row.get(1)?, row.get(2)?])
    })
    .unwrap()
}

fn change_as(store: &mut Store, change: &Change, sql: &str) -> Result<()> {
    store.transact(sql, change, |tx| Ok(tx.execute_batch(sql)?))
}

fn change(store: &mut Store, sql: &str) {
    change_as(store, &Change::default(), sql).unwrap();
}

fn step(store: &mut Store, direction: Direction) -> Result<()> {
    let step = next_step(&store.connection, direction)?.ok_or_else(|| Error::new("no step"))?;
    store.replay(direction, &step, &Change::default())
}

fn steps(store: &Store) -> i64 {
    depth(&store.connection, Direction::Undo).unwrap()
}

fn statement() -> impl Strategy<Value = String> {
    (0..9, 1..4, 1..4_usize).prop_map(|(kind, a, b)| match kind {
        0 | 1 => format!(
            "INSERT INTO shelf VALUES ({a}, 'n{b}', {})",
            ["-7", "1.5", "x'00ff'", "NULL"][b]
        ),
        2 => format!("REPLACE INTO shelf VALUES ({a}, 'n{b}', 'é')"),
        3 | 4 => format!("REPLACE INTO book SELECT id, {b}, 't{a}' FROM shelf"),
        5 => format!("DELETE FROM shelf WHERE id = {a}"),
        6 => format!("UPDATE shelf SET id = {b} WHERE id = {a}"),
        7 => format!("UPDATE book SET place = place + 10, title = NULL WHERE shelf_id = {a}"),
        _ => "DELETE FROM book".into(),
    })
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(40))]

    #[test]
    fn new_tables_get_exact_undo_and_redo(changes in prop::collection::vec(prop::collection::vec(statement(), 1..4), 1..14)) {
        let mut store = library();
        let mut states = vec![contents(&store.connection)];
        for statements in changes {
            let outcome = change_as(&mut store, &Change::default(), &statements.join(";"));
            let now = contents(&store.connection);
            if steps(&store) as usize == states.len() {
                prop_assert!(outcome.is_ok());
                states.push(now);
            } else {
                prop_assert_eq!(states.last(), Some(&now));
            }
        }
        for state in states.iter().rev().skip(1) {
            step(&mut store, Direction::Undo).unwrap();
            prop_assert_eq!(&contents(&store.connection), state);
        }
        for state in &states[1..] {
            step(&mut store, Direction::Redo).unwrap();
            prop_assert_eq!(&contents(&store.connection), state);
        }
    }

    #[test]
    fn a_damaged_undo_record_never_panics(bytes in prop::collection::vec(0..6u8, 0..40)) {
        prop_assert!(edits::decode(&bytes).is_none_or(|edits| edits.len() <= bytes.len()));
    }
}

#[test]
fn every_table_has_a_declared_key_and_is_strict() {
    let store = Store::open(Path::new(IN_MEMORY)).unwrap();
    let sql =
        "SELECT name FROM pragma_table_list t WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
               AND (NOT strict OR NOT EXISTS (SELECT 1 FROM pragma_table_info(t.name) WHERE pk))";
    assert_eq!(
        column::<String>(&store.connection, sql, []).unwrap(),
        [""; 0]
    );
}

#[test]
fn a_bulk_insert_over_many_chunks_is_one_step_and_leaves_the_table_watched() {
    let mut store = library();
    change(&mut store, "INSERT INTO shelf VALUES (1, 'a', NULL)");
    let title = "t".repeat(3000);
    let fill = |books: &mut bulk::BulkInsert<'_>| {
        (0..1000).try_for_each(|place| {
            books.push(&[
                ValueRef::Integer(1),
                ValueRef::Integer(place),
                title.as_str().into(),
            ])
        })
    };
    let failed = store.transact("fill", &Change::default(), |tx| {
        tx.bulk_insert("book", |books| fill(books).and_then(|()| fill(books)))
    });
    assert!(failed.is_err());
    store
        .transact("fill", &Change::default(), |tx| {
            tx.bulk_insert("book", fill)
        })
        .unwrap();
    change(&mut store, "INSERT INTO book VALUES (1, -1, 'by hand')");
    let whole = contents(&store.connection);
    assert_eq!((whole.len(), steps(&store)), (1002, 3));
    (0..2).for_each(|_| step(&mut store, Direction::Undo).unwrap());
    assert_eq!(contents(&store.connection).len(), 1);
    (0..2).for_each(|_| step(&mut store, Direction::Redo).unwrap());
    assert_eq!(contents(&store.connection), whole);
}

#[test]
fn a_bulk_insert_that_sets_indexes_aside_puts_them_back_even_if_it_fails() {
    let mut store = library();
    store
        .connection
        .execute_batch("CREATE INDEX by_title ON book (title)")
        .unwrap();
    change(&mut store, "INSERT INTO shelf VALUES (1, 'a', NULL)");
    for (places, books) in [([0, 0], 0), ([0, 1], 2)] {
        let fill = |rows: &mut bulk::BulkInsert<'_>| {
            places.into_iter().try_for_each(|place| {
                rows.push(&[ValueRef::Integer(1), ValueRef::Integer(place), "t".into()])
            })
        };
        let outcome = store.transact("fill", &Change::default(), |tx| {
            tx.bulk_insert_unsorted("book", 1 << 20, fill)
        });
        let indexed: Vec<i64> = column(
            &store.connection,
            "SELECT count(*) FROM book INDEXED BY by_title",
            [],
        )
        .unwrap();
        assert_eq!((outcome.is_ok(), indexed), (books > 0, vec![books]));
    }
}

#[test]
fn a_dry_run_or_a_change_of_nothing_leaves_no_trace() {
    let mut store = library();
    change(&mut store, "INSERT INTO shelf VALUES (1, 'a', NULL)");
    change(&mut store, "UPDATE shelf SET name = 'a'");
    change_as(
        &mut store,
        &Change {
            dry_run: true,
            ..Change::default()
        },
        "DELETE FROM shelf",
    )
    .unwrap();
    assert_eq!(
        (
            contents(&store.connection).len(),
            steps(&store),
            changes(&store.connection).unwrap().len()
        ),
        (1, 1, 1)
    );
}

#[test]
fn a_series_is_one_step_until_something_comes_between() {
    let mut store = library();
    let turn = Change {
        series: Some("game".into()),
        ..Change::default()
    };
    let add = |store: &mut Store, change: &Change, name: &str| {
        change_as(
            store,
            change,
            &format!("INSERT INTO shelf (name) VALUES ('{name}')"),
        )
        .unwrap();
    };
    add(&mut store, &turn, "a");
    add(&mut store, &turn, "b");
    add(&mut store, &Change::default(), "c");
    add(&mut store, &turn, "d");
    assert_eq!(steps(&store), 3);
    (0..3).for_each(|_| step(&mut store, Direction::Undo).unwrap());
    assert!(contents(&store.connection).is_empty());
}

#[test]
fn a_new_change_ends_redo_and_the_log_keeps_everything() {
    let mut store = library();
    change(&mut store, "INSERT INTO shelf (name) VALUES ('a')");
    step(&mut store, Direction::Undo).unwrap();
    change(&mut store, "INSERT INTO shelf (name) VALUES ('b')");
    assert!(step(&mut store, Direction::Redo).is_err());
    let actions: Vec<String> = changes(&store.connection)
        .unwrap()
        .into_iter()
        .map(|entry| entry.action)
        .collect();
    assert_eq!(actions, ["do", "undo", "do"]);
}

#[test]
fn undo_refuses_to_overwrite_or_orphan_another_tools_edit() {
    for edit in [
        "UPDATE shelf SET name = 'theirs'",
        "INSERT INTO book VALUES (1, 1, 'theirs')",
        "DELETE FROM shelf",
    ] {
        let mut store = library();
        change(&mut store, "INSERT INTO shelf VALUES (1, 'a', NULL)");
        store.connection.execute_batch(edit).unwrap();
        let before = contents(&store.connection);
        assert!(
            step(&mut store, Direction::Undo)
                .unwrap_err()
                .cause()
                .contains("another program"),
            "{edit}"
        );
        assert_eq!(contents(&store.connection), before);
    }
}

#[test]
fn old_steps_are_pruned_by_size_but_never_the_newest() {
    let mut store = library();
    change(&mut store, "INSERT INTO shelf (name) VALUES ('old')");
    change(&mut store, "INSERT INTO shelf (name) VALUES ('huge')");
    let inflate = "UPDATE undo_step SET bytes_so_far = bytes_so_far + ? WHERE id = 2";
    store
        .connection
        .execute(inflate, [undo::KEPT_BYTES])
        .unwrap();
    change(&mut store, "INSERT INTO shelf (name) VALUES ('new')");
    assert_eq!(
        (steps(&store), changes(&store.connection).unwrap().len()),
        (2, 3)
    );
    assert_eq!(
        column::<i64>(&store.connection, "SELECT step_id FROM undo_chunk", []).unwrap(),
        [2, 3]
    );
}

#[test]
fn a_final_change_clears_undo_and_keeps_its_command_out_of_the_log() {
    let mut store = library();
    change(&mut store, "INSERT INTO shelf (name) VALUES ('secret')");
    let typed = Change {
        command: "erase secret".into(),
        ..Change::default()
    };
    store
        .transact("erase a shelf", &typed, |tx| {
            tx.make_final()
                .and_then(|()| Ok(tx.execute("DELETE FROM shelf", [])?))
        })
        .unwrap();
    assert_eq!(
        (
            steps(&store),
            &*changes(&store.connection).unwrap()[0].command
        ),
        (0, "")
    );
}

const REBUILD_SHELF: &str = "
    CREATE TABLE new_shelf (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, extra ANY) STRICT;
    INSERT INTO new_shelf SELECT * FROM shelf;
    DROP TABLE shelf;
    ALTER TABLE new_shelf RENAME TO shelf;";

fn stocked_library(path: &Path) -> Connection {
    change(
        &mut library_at(path),
        "INSERT INTO shelf VALUES (1, 'a', NULL); INSERT INTO book VALUES (1, 1, 't')",
    );
    open::connect(path).unwrap()
}

#[test]
fn a_migration_backs_up_keeps_children_and_clears_undo() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.db");
    let mut db = stocked_library(&path);
    let before = contents(&db);
    migrate::upgrade(
        &mut db,
        &path,
        &[REBUILD_SHELF, "CREATE INDEX book_title ON book (title)"],
    )
    .unwrap();
    assert_eq!(
        (contents(&db), migrate::format_of(&db).unwrap()),
        (before.clone(), 3)
    );
    assert_eq!(depth(&db, Direction::Undo).unwrap(), 0);
    let backup = Connection::open(&files(&db, FileRole::Backup).unwrap()[0].0).unwrap();
    assert_eq!(
        (contents(&backup), migrate::format_of(&backup).unwrap()),
        (before, 1)
    );
    assert!(Store::open(&path).err().unwrap().cause().contains("newer"));
}

#[test]
fn a_migration_that_fails_or_loses_rows_changes_nothing() {
    for bad in [
        "DELETE FROM book",
        "DROP TABLE book",
        "UPDATE shelf SET id = 9",
        "NOT SQL",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.db");
        let mut db = stocked_library(&path);
        let before = contents(&db);
        assert!(
            migrate::upgrade(&mut db, &path, &[REBUILD_SHELF, bad]).is_err(),
            "{bad}"
        );
        assert_eq!(
            (
                contents(&db),
                migrate::format_of(&db).unwrap(),
                depth(&db, Direction::Undo).unwrap()
            ),
            (before, 1, 1)
        );
    }
}

#[test]
fn a_query_cannot_write_even_on_a_connection_that_has_written() {
    let mut store = library();
    change(&mut store, "INSERT INTO shelf (name) VALUES ('a')");
    let writes = [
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
    ];
    for sql in writes {
        assert!(store.query(sql).is_err(), "{sql}");
    }
    assert_eq!(
        store.query("SELECT name FROM shelf; -- all").unwrap().rows,
        [[Value::Text("a".into())]]
    );
    change(&mut store, "DELETE FROM shelf");
}
