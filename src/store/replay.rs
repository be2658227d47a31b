//! Playing an undo step backwards or forwards.
//!
//! A step is replayed row by row with foreign keys off, so nothing cascades. Each row must be
//! exactly as the step left it, and no reference may dangle afterwards. Otherwise another program
//! has edited the data, and the step is refused.

use std::collections::HashMap;

use rusqlite::{Connection, ErrorCode, Statement, params_from_iter};

use super::connection::without_foreign_keys;
use super::edits::{self, EditVerb, RowEdit};
use super::log::{self, LogAction};
use super::schema::TableSql;
use super::transact::{self, Change};
use super::undo::{self, Direction, UndoStep};
use super::watch::Watch;
use super::{Store, check};
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield};
use crate::base::progress::Progress;

impl Store {
    /// Takes a step found by [`undo::next_step`], provided that it is still the next one.
    pub fn replay(&mut self, direction: Direction, step: &UndoStep, change: &Change) -> Result<()> {
        let _shield = Shield::raise();
        self.prepare_to_write()?;
        without_foreign_keys(&mut self.connection, |connection| {
            take_step(connection, &mut self.watch, direction, step, change)
        })
    }
}

fn take_step(
    connection: &mut Connection,
    watch: &mut Watch,
    direction: Direction,
    step: &UndoStep,
    change: &Change,
) -> Result<()> {
    let db = transact::begin(connection)?;
    watch.check_log(&db)?;
    if undo::next_step(&db, direction)?.as_ref() != Some(step) {
        return Err(Error::new("another window has just changed the database")
            .hint("`log` shows what it did"));
    }

    let action = match direction {
        Direction::Undo => LogAction::Undo,
        Direction::Redo => LogAction::Redo,
    };
    log::open_change(&db, action, &step.description, &change.command)?;

    let edited_tables = apply_step(&db, direction, step)?;
    if let Some(table) = check::table_left_dangling(&db, &edited_tables)? {
        return Err(edited_by_another_program(step, &table));
    }

    undo::mark_taken(&db, step, direction, change.window.as_deref())?;
    watch.saw(transact::commit(db)?);
    Ok(())
}

/// Returns the names of the tables that it edited.
fn apply_step(db: &Connection, direction: Direction, step: &UndoStep) -> Result<Vec<String>> {
    let mut chunk_ids = undo::chunk_ids(db, step)?;
    if direction == Direction::Undo {
        chunk_ids.reverse();
    }

    let progress = Progress::new(&step.description, Some(chunk_ids.len() as u64));
    let mut writer = EditWriter::new(db);
    for id in chunk_ids {
        interrupt::check()?;
        let chunk = edits::decompress(&undo::read_chunk(db, id)?)?;
        for edit in edits_to_apply(&chunk, direction)? {
            if writer.apply(&edit)? == Applied::RowDiffers {
                return Err(edited_by_another_program(step, edit.table));
            }
        }
        progress.advance(1);
    }
    Ok(writer.tables.into_keys().collect())
}

fn edits_to_apply(chunk: &[u8], direction: Direction) -> Result<Vec<RowEdit<'_>>> {
    let mut edits = edits::decode(chunk)?;
    if direction == Direction::Undo {
        edits.reverse();
        for edit in &mut edits {
            edit.invert();
        }
    }
    Ok(edits)
}

fn edited_by_another_program(step: &UndoStep, table: &str) -> Error {
    Error::new(format!(
        "another program has edited the table {table} since \"{}\", so nothing was changed",
        step.description
    ))
    .hint("put that edit back first, or make the change you want with an ordinary command")
}

#[derive(PartialEq, Eq)]
enum Applied {
    Done,
    /// The table does not hold what the edit expects.
    RowDiffers,
}

/// Applies edits, and prepares each table's statements only once.
struct EditWriter<'a> {
    db: &'a Connection,
    tables: HashMap<String, TableStatements<'a>>,
}

impl<'a> EditWriter<'a> {
    fn new(db: &'a Connection) -> Self {
        Self {
            db,
            tables: HashMap::new(),
        }
    }

    fn apply(&mut self, edit: &RowEdit<'_>) -> Result<Applied> {
        if let Some(statements) = self.tables.get_mut(edit.table) {
            return statements.apply(edit);
        }

        let table = TableSql::read(self.db, edit.table)?;
        if table.column_count() != edit.column_count() {
            return Ok(Applied::RowDiffers);
        }
        let mut statements = TableStatements::prepare(self.db, &table)?;
        let applied = statements.apply(edit)?;
        self.tables.insert(table.name, statements);
        Ok(applied)
    }
}

struct TableStatements<'a> {
    insert: Statement<'a>,
    delete: Statement<'a>,
    update: Statement<'a>,
}

impl<'a> TableStatements<'a> {
    fn prepare(db: &'a Connection, table: &TableSql) -> Result<Self> {
        Ok(Self {
            insert: db.prepare(&table.insert("ABORT", 1))?,
            delete: db.prepare(&table.delete())?,
            update: db.prepare(&table.update())?,
        })
    }

    fn apply(&mut self, edit: &RowEdit<'_>) -> Result<Applied> {
        let rows_changed = match edit.verb {
            EditVerb::Insert => self.insert.execute(params_from_iter(&edit.values)),
            EditVerb::Delete => self.delete.execute(params_from_iter(&edit.values)),
            EditVerb::Update => {
                let (old, new) = edit.values.split_at(edit.column_count());
                self.update.execute(params_from_iter(new.iter().chain(old)))
            }
        };
        match rows_changed {
            Ok(1) => Ok(Applied::Done),
            Ok(_) => Ok(Applied::RowDiffers),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => {
                Ok(Applied::RowDiffers)
            }
            Err(error) => Err(error.into()),
        }
    }
}
