//! Making a family's rows what they are in the backup.
//!
//! From this database's own past, rows keep their ids, so that their history is still theirs, and
//! only those that differ are touched. From any other database they all get new ones.

use std::collections::{HashMap, HashSet};

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::family::{Family, FamilyColumn, FamilyTable, Meaning};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store::Tx;
use crate::store::lineage::SharedPast;
use crate::store::schema::quote;
use crate::store::select::{column, rows};

pub struct Transplant<'a> {
    pub backup: &'a Connection,
    pub past: SharedPast,
    /// The table of the row that heads the family.
    pub table: &'a str,
    /// That row's id in the backup.
    pub id: i64,
    /// The row here whose place it takes.
    pub in_place_of: Option<i64>,
}

/// For each table, the id here of each row that comes from the backup.
type NewIds = HashMap<String, HashMap<i64, i64>>;

impl Transplant<'_> {
    /// Returns the head's id here.
    pub fn make(&self, tx: &Tx<'_>) -> Result<i64> {
        let family = Family::of(tx, self.table)?;
        // An assignment may refer to one that comes later. It lasts until the transaction ends.
        tx.pragma_update(None, "defer_foreign_keys", true)?;

        if let Some(old) = self.in_place_of {
            for table in family.tables.iter().rev() {
                self.delete_unwanted(tx, table, old)?;
            }
        }
        let mut ids = NewIds::new();
        for table in &family.tables {
            if let Some(id_column) = table.own_id() {
                ids.insert(table.name.clone(), self.new_ids(tx, table, id_column)?);
            }
        }
        for table in &family.tables {
            self.copy_rows(tx, table, &upsert_sql(table), &ids)?;
        }
        if !self.past.is_whole_backup {
            for table in &family.notes {
                let sql = insert_sql(table) + " ON CONFLICT DO NOTHING";
                self.copy_rows(tx, table, &sql, &ids)?;
            }
        }
        Ok(ids[self.table][&self.id])
    }

    fn is_the_same_row(&self) -> bool {
        self.past.is_whole_backup && self.in_place_of == Some(self.id)
    }

    fn delete_unwanted(&self, tx: &Tx<'_>, table: &FamilyTable, head: i64) -> Result<()> {
        let mut wanted = HashSet::new();
        if self.is_the_same_row() {
            let keys = keys_in(self.backup, table, self.id)?;
            wanted.extend(keys.iter().map(|key| format!("{key:?}")));
        }

        let key_columns = table.column_list(|column| column.is_in_key);
        let slots = slots(table, |column| column.is_in_key);
        let name = quote(&table.name);
        let mut delete = tx.prepare(&format!(
            "DELETE FROM {name} WHERE ({key_columns}) = ({slots})"
        ))?;
        for key in keys_in(tx, table, head)? {
            if !wanted.contains(&format!("{key:?}")) {
                delete.execute(params_from_iter(&key))?;
            }
        }
        Ok(())
    }

    fn new_ids(
        &self,
        tx: &Tx<'_>,
        table: &FamilyTable,
        id_column: &FamilyColumn,
    ) -> Result<HashMap<i64, i64>> {
        let select = table.select(|column| column.name == id_column.name);
        let mut coming: Vec<i64> = column(self.backup, &select, [self.id])?;
        // Students are listed in the order of their ids.
        coming.sort_unstable();
        let staying: HashSet<i64> = column(tx, &select, [self.id])?.into_iter().collect();

        let mut highest = highest_id_ever(tx, table, id_column)?;
        if self.past.is_whole_backup {
            highest = highest.max(coming.last().copied().unwrap_or(0));
        }
        let mut ids = HashMap::new();
        for id in coming {
            let can_keep = staying.contains(&id) || !has_row(tx, &table.name, id)?;
            if self.past.is_whole_backup && can_keep {
                ids.insert(id, id);
            } else {
                highest += 1;
                ids.insert(id, highest);
            }
        }
        Ok(ids)
    }

    fn copy_rows(&self, tx: &Tx<'_>, table: &FamilyTable, sql: &str, ids: &NewIds) -> Result<()> {
        let mut write = tx.prepare(sql)?;
        let mut select = self.backup.prepare(&table.select(|_| true))?;
        let mut found = select.query([self.id])?;
        'rows: while let Some(row) = found.next()? {
            interrupt::check()?;
            let mut values = Vec::new();
            for (index, column) in table.columns.iter().enumerate() {
                let value = self.value_here(tx, column, row.get(index)?, ids)?;
                // It is about something outside the family that is no longer here.
                if value == Value::Null && column.is_required {
                    continue 'rows;
                }
                values.push(value);
            }
            write.execute(params_from_iter(&values))?;
        }
        Ok(())
    }

    /// Null for the id of a row that has no counterpart here.
    fn value_here(
        &self,
        tx: &Tx<'_>,
        column: &FamilyColumn,
        value: Value,
        ids: &NewIds,
    ) -> Result<Value> {
        let Value::Integer(number) = value else {
            return Ok(value);
        };
        Ok(match &column.meaning {
            Meaning::Change if number > self.past.last_change.0 => tx.change_id().0.into(),
            Meaning::Change | Meaning::Plain => value,
            Meaning::IdOf(table) => match ids.get(table).and_then(|ids| ids.get(&number)) {
                Some(&id) => id.into(),
                None if self.past.is_whole_backup && has_row(tx, table, number)? => value,
                None => Value::Null,
            },
        })
    }
}

fn keys_in(db: &Connection, table: &FamilyTable, head: i64) -> Result<Vec<Vec<Value>>> {
    let sql = table.select(|column| column.is_in_key);
    let width = table.columns.iter().filter(|one| one.is_in_key).count();
    rows(db, &sql, [head], |row| {
        (0..width).map(|index| row.get(index)).collect()
    })
}

fn has_row(db: &Connection, table: &str, id: i64) -> Result<bool> {
    let sql = format!("SELECT 1 FROM {} WHERE rowid = ?", quote(table));
    Ok(db.prepare_cached(&sql)?.exists([id])?)
}

/// The id of a removed student is never used again, or the newcomer would get their history.
fn highest_id_ever(db: &Connection, table: &FamilyTable, id: &FamilyColumn) -> Result<i64> {
    let sql = format!(
        "SELECT max(coalesce(max({}), 0),
                    coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0))
         FROM {}",
        quote(&id.name),
        quote(&table.name)
    );
    Ok(db.query_row(&sql, [&table.name], |row| row.get(0))?)
}

fn slots(table: &FamilyTable, is_wanted: impl Fn(&FamilyColumn) -> bool) -> String {
    let count = table.columns.iter().filter(|one| is_wanted(one)).count();
    vec!["?"; count].join(", ")
}

fn insert_sql(table: &FamilyTable) -> String {
    let name = quote(&table.name);
    let columns = table.column_list(|_| true);
    let slots = slots(table, |_| true);
    format!("INSERT INTO {name} ({columns}) VALUES ({slots})")
}

/// Neither undo nor the history takes notice of a row that is written again as it was.
fn upsert_sql(table: &FamilyTable) -> String {
    let mut assignments = Vec::new();
    for column in &table.columns {
        let name = quote(&column.name);
        assignments.push(format!("{name} = excluded.{name}"));
    }
    let key = table.column_list(|column| column.is_in_key);
    let assignments = assignments.join(", ");
    format!(
        "{} ON CONFLICT ({key}) DO UPDATE SET {assignments}",
        insert_sql(table)
    )
}
