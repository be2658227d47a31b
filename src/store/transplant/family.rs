//! The tables that belong to one table, and what the numbers in their columns stand for.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::schema::{self, quote};
use crate::store::select::{column, rows};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Meaning {
    Plain,
    /// The id of a row of that table, which may be this very row.
    IdOf(String),
    /// A number in the log. The schema tells these by their names alone.
    Change,
}

pub(super) struct FamilyColumn {
    pub name: String,
    pub meaning: Meaning,
    pub is_in_key: bool,
    pub is_required: bool,
}

pub(super) struct FamilyTable {
    pub name: String,
    pub columns: Vec<FamilyColumn>,
    /// The SQL condition that picks the rows that belong to the head whose id is `?1`.
    pub belongs: String,
}

impl FamilyTable {
    /// The column that numbers its rows, if one does.
    pub fn own_id(&self) -> Option<&FamilyColumn> {
        let own = Meaning::IdOf(self.name.clone());
        let mut keys = self.columns.iter().filter(|column| column.is_in_key);
        keys.find(|column| column.meaning == own)
    }

    /// Takes the head's id.
    pub fn select(&self, is_wanted: impl Fn(&FamilyColumn) -> bool) -> String {
        let columns = self.column_list(is_wanted);
        let table = quote(&self.name);
        format!("SELECT {columns} FROM {table} WHERE {}", self.belongs)
    }

    pub fn column_list(&self, is_wanted: impl Fn(&FamilyColumn) -> bool) -> String {
        let wanted = self.columns.iter().filter(|column| is_wanted(column));
        let names: Vec<String> = wanted.map(|column| quote(&column.name)).collect();
        names.join(", ")
    }
}

pub(super) struct Family {
    /// The head comes first, and each table after its owner.
    pub tables: Vec<FamilyTable>,
    /// The permanent tables that note a fact about some of those rows, such as a score that was
    /// exported. Those that tell a story, change by change, make sense only beside their own log.
    pub notes: Vec<FamilyTable>,
}

impl Family {
    pub fn of(db: &Connection, head: &str) -> Result<Self> {
        let mut tables = vec![FamilyTable {
            name: head.to_owned(),
            columns: columns_of(db, head)?,
            belongs: "rowid = ?1".to_owned(),
        }];
        let mut others = Vec::new();
        let mut permanent = Vec::new();
        for name in schema::table_names(db)? {
            if schema::is_permanent(&name) {
                permanent.push(name);
            } else if name != head {
                others.push(name);
            }
        }
        while let Some(table) = next_member(db, &others, &tables)? {
            others.retain(|name| *name != table.name);
            tables.push(table);
        }

        let mut notes = Vec::new();
        for name in permanent {
            notes.extend(as_notes(db, name, &tables)?);
        }
        Ok(Self { tables, notes })
    }
}

/// A table whose rows cannot exist without a row of one of the members.
fn next_member(
    db: &Connection,
    candidates: &[String],
    members: &[FamilyTable],
) -> Result<Option<FamilyTable>> {
    for name in candidates {
        let columns = columns_of(db, name)?;
        if let Some(belongs) = belonging(&columns, members) {
            return Ok(Some(FamilyTable {
                name: name.clone(),
                columns,
                belongs,
            }));
        }
    }
    Ok(None)
}

fn belonging(columns: &[FamilyColumn], members: &[FamilyTable]) -> Option<String> {
    for column in columns.iter().filter(|column| column.is_required) {
        if let Meaning::IdOf(table) = &column.meaning
            && let Some(owner) = members.iter().find(|member| member.name == *table)
        {
            let ids = owner
                .select(|candidate| owner.own_id().is_some_and(|id| id.name == candidate.name));
            return Some(format!("{} IN ({ids})", quote(&column.name)));
        }
    }
    None
}

/// A permanent table has no foreign keys, so its `student_id` is known by its name.
fn as_notes(db: &Connection, name: String, members: &[FamilyTable]) -> Result<Option<FamilyTable>> {
    let mut columns = columns_of(db, &name)?;
    if columns.iter().any(|one| one.meaning != Meaning::Plain) {
        return Ok(None);
    }
    for column in &mut columns {
        if let Some(table) = column.name.strip_suffix("_id")
            && members.iter().any(|member| member.name == table)
        {
            column.meaning = Meaning::IdOf(table.to_owned());
        }
    }
    Ok(belonging(&columns, members).map(|belongs| FamilyTable {
        name,
        columns,
        belongs,
    }))
}

fn columns_of(db: &Connection, table: &str) -> Result<Vec<FamilyColumn>> {
    let sql = r#"SELECT name, pk > 0, pk > 0 OR "notnull" FROM pragma_table_info(?) ORDER BY cid"#;
    let mut columns = rows(db, sql, [table], |row| {
        Ok(FamilyColumn {
            name: row.get(0)?,
            meaning: Meaning::Plain,
            is_in_key: row.get(1)?,
            is_required: row.get(2)?,
        })
    })?;
    for column in &mut columns {
        column.meaning = meaning_of(db, table, &column.name)?;
    }
    Ok(columns)
}

/// Follows a reference to its end, since one to a score holds the id of a student.
fn meaning_of(db: &Connection, table: &str, name: &str) -> Result<Meaning> {
    let sql = r#"
        SELECT "table", coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = seq + 1))
        FROM pragma_foreign_key_list(?) WHERE "from" = ?"#;
    let mut targets: Vec<(String, String)> =
        rows(db, sql, [table, name], |row| Ok((row.get(0)?, row.get(1)?)))?;
    if let Some((parent, parent_column)) = targets.pop() {
        return meaning_of(db, &parent, &parent_column);
    }
    if name.ends_with("change_id") || name == "added_by" {
        return Ok(Meaning::Change);
    }
    let sql = "SELECT name || ' ' || type FROM pragma_table_info(?) WHERE pk";
    let key: Vec<String> = column(db, sql, [table])?;
    if key == [format!("{name} INTEGER")] {
        return Ok(Meaning::IdOf(table.to_owned()));
    }
    Ok(Meaning::Plain)
}
