//! Giving a table a new definition, where `ALTER TABLE` cannot: a new check, key or column order.

use rusqlite::{Connection, params};

use super::verify::highest_id_given;
use crate::base::error::Result;
use crate::store::schema::{self, quote};

/// The old table's name while its rows are copied.
const OLD_TABLE: &str = "table_being_rebuilt";

/// A table's new definition. Each old column is copied to the new one of the same name, and a new
/// column gets its default, unless they are listed here.
#[derive(Default)]
pub(super) struct TableRebuild<'a> {
    pub table: &'a str,
    /// The `CREATE TABLE` statement, as the `schema` folder has it.
    pub definition: &'a str,
    pub computed_columns: &'a [ComputedColumn<'a>],
    /// Any other old column that the definition lacks is an error, so that a slip loses no data.
    pub dropped_columns: &'a [&'a str],
}

pub(super) struct ComputedColumn<'a> {
    pub name: &'a str,
    /// SQL on the old row, which it may call `old`.
    pub value: &'a str,
}

impl TableRebuild<'_> {
    /// Keeps the table's rows, indexes, triggers and AUTOINCREMENT sequence, and the views and
    /// references that name it. No trigger fires.
    pub fn run(&self, db: &Connection) -> Result<()> {
        let indexes = schema::indexes_of(db, self.table)?;
        let triggers = schema::triggers_of(db, self.table)?;
        let highest_id = highest_id_given(db, self.table)?;

        move_table_aside(db, self.table)?;
        db.execute_batch(self.definition)?;
        self.copy_rows(db)?;
        db.execute_batch(&format!("DROP TABLE {OLD_TABLE}"))?;

        for object in indexes.iter().chain(&triggers) {
            db.execute_batch(&object.sql)?;
        }
        if let Some(id) = highest_id {
            keep_ids_taken_up_to(db, self.table, id)?;
        }
        Ok(())
    }

    fn copy_rows(&self, db: &Connection) -> Result<()> {
        let mut columns = Vec::new();
        let mut values = Vec::new();
        for name in schema::column_names(db, OLD_TABLE)? {
            if self.is_copied(&name) {
                columns.push(quote(&name));
                values.push(quote(&name));
            }
        }
        for computed in self.computed_columns {
            columns.push(quote(computed.name));
            values.push(computed.value.to_owned());
        }

        let table = quote(self.table);
        let columns = columns.join(", ");
        let values = values.join(", ");
        db.execute_batch(&format!(
            "INSERT INTO {table} ({columns}) SELECT {values} FROM {OLD_TABLE} AS old"
        ))?;
        Ok(())
    }

    fn is_copied(&self, old_column: &str) -> bool {
        if self.dropped_columns.contains(&old_column) {
            return false;
        }
        let mut computed = self.computed_columns.iter();
        !computed.any(|column| column.name == old_column)
    }
}

/// In its legacy mode, and with foreign keys off, SQLite renames a table without rewriting the
/// views, triggers and references that name it. They will then name the new table.
fn move_table_aside(db: &Connection, table: &str) -> Result<()> {
    let rename = format!("ALTER TABLE {} RENAME TO {OLD_TABLE}", quote(table));
    db.pragma_update(None, "legacy_alter_table", true)?;
    let renamed = db.execute_batch(&rename);
    db.pragma_update(None, "legacy_alter_table", false)?;
    Ok(renamed?)
}

/// The new table's sequence knows only of the rows that were copied, not of those removed earlier.
fn keep_ids_taken_up_to(db: &Connection, table: &str, highest_old_id: i64) -> Result<()> {
    let highest_new_id = highest_id_given(db, table)?.unwrap_or(0);
    db.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])?;
    db.execute(
        "INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)",
        params![table, highest_old_id.max(highest_new_id)],
    )?;
    Ok(())
}
