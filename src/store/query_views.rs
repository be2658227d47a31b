//! Views whose rows SQL cannot work out. Each is a temporary table for the length of one query.

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::schema::{Relation, quote};
use crate::base::error::Result;

pub struct ComputedView {
    pub name: &'static str,
    /// Each with its SQL type.
    pub columns: &'static [(&'static str, &'static str)],
    pub rows: fn(&Connection) -> Result<Vec<Vec<Value>>>,
}

impl ComputedView {
    pub fn relation(&self) -> Relation {
        Relation {
            name: self.name.to_owned(),
            is_view: true,
            columns: self
                .columns
                .iter()
                .map(|(name, _)| name.to_string())
                .collect(),
        }
    }

    /// A query cannot reach it but by spelling its name.
    pub(super) fn may_be_read_by(&self, query: &str) -> bool {
        query.to_ascii_lowercase().contains(self.name)
    }

    /// Within a transaction, whose rollback takes the table away again.
    pub(super) fn create(&self, db: &Connection) -> Result<()> {
        let columns = self.columns.iter();
        let names: Vec<String> = columns.clone().map(|(name, _)| quote(name)).collect();
        let typed: Vec<String> = columns
            .map(|(name, kind)| format!("{} {kind}", quote(name)))
            .collect();
        db.execute_batch(&format!(
            "CREATE TEMP TABLE {} ({})",
            self.name,
            typed.join(", ")
        ))?;

        let places = vec!["?"; names.len()].join(", ");
        let sql = format!(
            "INSERT INTO {} ({}) VALUES ({places})",
            self.name,
            names.join(", ")
        );
        let mut insert = db.prepare(&sql)?;
        for row in (self.rows)(db)? {
            insert.execute(params_from_iter(row))?;
        }
        Ok(())
    }
}
