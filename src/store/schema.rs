//! The tables and views that a database has. They are read from the file, so that the store needs
//! no list of its own.

use rusqlite::Connection;

use super::select::{column, rows};
use crate::base::error::Result;

/// A table or a view.
pub struct Relation {
    pub name: String,
    pub is_view: bool,
    pub columns: Vec<String>,
}

/// The views come first, since they are what a person should query.
pub fn relations(db: &Connection) -> Result<Vec<Relation>> {
    let sql = "SELECT name, type = 'view' AS is_view FROM sqlite_schema
               WHERE type IN ('view', 'table') AND name NOT GLOB 'sqlite_*'
               ORDER BY is_view DESC, name";
    let mut relations = rows(db, sql, [], |row| {
        Ok(Relation {
            name: row.get("name")?,
            is_view: row.get("is_view")?,
            columns: Vec::new(),
        })
    })?;
    for relation in &mut relations {
        relation.columns = column_names(db, &relation.name)?;
    }
    Ok(relations)
}

/// Every table but SQLite's own.
pub(super) fn table_names(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema
               WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name";
    column(db, sql, [])
}

pub(super) fn column_names(db: &Connection, table: &str) -> Result<Vec<String>> {
    let sql = "SELECT name FROM pragma_table_info(?) ORDER BY cid";
    column(db, sql, [table])
}

/// Whether undo leaves the table alone.
pub(super) fn is_permanent(table: &str) -> bool {
    table.starts_with("undo_") || table.ends_with("_log") || table.ends_with("_history")
}

/// A name as SQL must spell it, whatever characters it holds.
pub(super) fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// An index or a trigger.
pub(super) struct SchemaObject {
    pub name: String,
    /// The statement that creates it.
    pub sql: String,
}

/// Leaves out the indexes that SQLite makes by itself for keys.
pub(super) fn indexes_of(db: &Connection, table: &str) -> Result<Vec<SchemaObject>> {
    objects_of(db, table, "index")
}

pub(super) fn triggers_of(db: &Connection, table: &str) -> Result<Vec<SchemaObject>> {
    objects_of(db, table, "trigger")
}

fn objects_of(db: &Connection, table: &str, object_type: &str) -> Result<Vec<SchemaObject>> {
    let sql = "SELECT name, sql FROM sqlite_schema
               WHERE tbl_name = ? COLLATE NOCASE AND type = ? AND sql IS NOT NULL";
    rows(db, sql, [table, object_type], |row| {
        Ok(SchemaObject {
            name: row.get("name")?,
            sql: row.get("sql")?,
        })
    })
}

/// Builds the SQL that handles whole rows of one table.
pub(super) struct TableSql {
    pub name: String,
    quoted_columns: Vec<String>,
}

impl TableSql {
    pub fn read(db: &Connection, name: &str) -> Result<Self> {
        let columns = column_names(db, name)?;
        Ok(Self {
            name: name.to_owned(),
            quoted_columns: columns.iter().map(|column| quote(column)).collect(),
        })
    }

    pub fn column_count(&self) -> usize {
        self.quoted_columns.len()
    }

    /// `old.a,old.b`, as a trigger names the values of its row `old`.
    pub fn columns_of_row(&self, row: &str) -> String {
        self.join_columns(",", |column| format!("{row}.{column}"))
    }

    /// Takes the values of that many rows. `on_conflict` is `ABORT` or `FAIL`.
    pub fn insert(&self, on_conflict: &str, row_count: usize) -> String {
        let table = quote(&self.name);
        let columns = self.quoted_columns.join(",");
        let one_row = format!("({})", vec!["?"; self.column_count()].join(","));
        let all_rows = vec![one_row; row_count].join(",");
        format!("INSERT OR {on_conflict} INTO {table} ({columns}) VALUES {all_rows}")
    }

    /// Takes every value of the row.
    pub fn delete(&self) -> String {
        let table = quote(&self.name);
        let same_row = self.same_row();
        format!("DELETE FROM {table} WHERE {same_row}")
    }

    /// Takes every new value of the row, and then every old one.
    pub fn update(&self) -> String {
        let table = quote(&self.name);
        let assignments = self.join_columns(",", |column| format!("{column} = ?"));
        let same_row = self.same_row();
        format!("UPDATE OR ABORT {table} SET {assignments} WHERE {same_row}")
    }

    fn same_row(&self) -> String {
        self.join_columns(" AND ", |column| format!("{column} IS ?"))
    }

    fn join_columns(&self, separator: &str, term: impl Fn(&String) -> String) -> String {
        let terms: Vec<String> = self.quoted_columns.iter().map(term).collect();
        terms.join(separator)
    }
}
