//! A later format may add a column to any table without breaking the store's own inserts.

use std::path::Path;

use rusqlite::types::ValueRef;

use super::library::take_step;
use crate::base::error::Result;
use crate::store::schema::table_names;
use crate::store::{self, Change, Direction, ExistingFile, FileRole, Store, Tx};

/// More than one batch of a bulk insert.
const ENTRIES: i64 = 100;

fn open_with_added_columns(path: &Path) -> Store {
    let store = Store::open(path).unwrap();
    for table in table_names(&store.connection).unwrap() {
        let sql = format!(
            "ALTER TABLE {table} ADD COLUMN added_text TEXT NOT NULL DEFAULT 'it''s new';
             ALTER TABLE {table} ADD COLUMN added_number INTEGER"
        );
        store.connection.execute_batch(&sql).unwrap();
    }
    store
}

fn add_word_list(tx: &mut Tx<'_>) -> Result<()> {
    let sql = "INSERT INTO word_list (id, name, name_key, added_at) VALUES (1, 'A', 'a', 'now')";
    tx.execute(sql, [])?;
    tx.bulk_insert("word_list_entry", |entries| {
        let list = ValueRef::Integer(1);
        for number in 0..ENTRIES {
            entries.push(&[list, ValueRef::Integer(number), "cat".into()])?;
        }
        Ok(())
    })
}

fn entries_with_defaults(store: &Store) -> i64 {
    let sql = "SELECT count(*) FROM word_list_entry
               WHERE entry = 'cat' AND added_text = 'it''s new' AND added_number IS NULL";
    store::column(&store.connection, sql, []).unwrap()[0]
}

#[test]
fn a_change_with_a_bulk_insert_is_logged_undone_and_redone() {
    let mut store = open_with_added_columns(Path::new(store::IN_MEMORY));
    let change = Change::default();
    store.transact("add", &change, add_word_list).unwrap();
    assert_eq!(entries_with_defaults(&store), ENTRIES);

    take_step(&mut store, Direction::Undo).unwrap();
    assert_eq!(entries_with_defaults(&store), 0);

    take_step(&mut store, Direction::Redo).unwrap();
    assert_eq!(entries_with_defaults(&store), ENTRIES);
    assert_eq!(store::changes(&store.connection).unwrap().len(), 3);
}

#[test]
fn a_backup_and_a_restore_note_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("desk.db");
    let backup = folder.path().join("backup.db");
    let mut store = open_with_added_columns(&path);
    store.backup(&backup, ExistingFile::Keep).unwrap();
    drop(store);

    let backup = store::Backup::load(&backup).unwrap();
    let restored = store::restore(&path, backup, None, "restore").unwrap();
    let noted = store::files(&restored.store.connection, FileRole::Backup).unwrap();
    assert_eq!(noted.len(), 2, "the backup and the safety copy: {noted:?}");
}
