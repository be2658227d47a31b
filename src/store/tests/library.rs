//! A store with two more tables, of which its code has never heard.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::types::Value;

use crate::base::error::{Error, Result};
use crate::store::{self, Change, Direction, IN_MEMORY, LogEntry, Store};

const TABLES: &str = "
    CREATE TABLE shelf (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        extra ANY
    ) STRICT;
    CREATE TABLE book (
        shelf_id INTEGER NOT NULL REFERENCES shelf ON DELETE CASCADE ON UPDATE CASCADE,
        place INTEGER NOT NULL,
        title TEXT,
        PRIMARY KEY (shelf_id, place)
    ) STRICT, WITHOUT ROWID;";

pub struct Library {
    pub store: Store,
}

impl Library {
    pub fn new() -> Self {
        let store = Store::open(Path::new(IN_MEMORY)).unwrap();
        store.connection.execute_batch(TABLES).unwrap();
        Self { store }
    }

    /// Its shelf has the id 1, and is one undo step.
    pub fn with_one_shelf() -> Self {
        let mut library = Self::new();
        library.add_shelf("first", &Change::default());
        library
    }

    /// Writes made through this are not recorded, like another program's.
    pub fn db(&self) -> &Connection {
        &self.store.connection
    }

    pub fn try_change(&mut self, sql: &str, change: &Change) -> Result<()> {
        self.store
            .transact(sql, change, |tx| Ok(tx.execute_batch(sql)?))
    }

    pub fn change(&mut self, sql: &str) {
        self.try_change(sql, &Change::default()).unwrap();
    }

    pub fn add_shelf(&mut self, name: &str, change: &Change) {
        let sql = format!("INSERT INTO shelf (name) VALUES ('{name}')");
        self.try_change(&sql, change).unwrap();
    }

    pub fn undo(&mut self) -> Result<()> {
        take_step(&mut self.store, Direction::Undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        take_step(&mut self.store, Direction::Redo)
    }

    /// Every shelf and every book.
    pub fn rows(&self) -> Vec<[Value; 3]> {
        let sql = "SELECT * FROM shelf UNION ALL SELECT * FROM book ORDER BY 1, 2";
        let rows = store::rows(self.db(), sql, [], |row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?])
        });
        rows.unwrap()
    }

    pub fn steps_to_undo(&self) -> i64 {
        store::count_steps(self.db(), Direction::Undo).unwrap()
    }

    pub fn log(&self) -> Vec<LogEntry> {
        store::changes(self.db()).unwrap()
    }
}

pub fn take_step(store: &mut Store, direction: Direction) -> Result<()> {
    let Some(step) = store::next_step(&store.connection, direction)? else {
        return Err(Error::new("there is no step"));
    };
    store.replay(direction, &step, &Change::default())
}
