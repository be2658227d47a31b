//! A backup, checked and ready to be read.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::interrupt::Shield;
use crate::store::connection::{IN_MEMORY, connect};
use crate::store::copy::{self, ExistingFile};
use crate::store::transact::{Change, Tx};
use crate::store::{Store, check, header, lineage, migrate};

/// It is held in memory, where an older format can be upgraded without touching the file or
/// leaving grades in a temporary folder.
pub struct Backup {
    pub(super) connection: Connection,
    file: PathBuf,
}

impl Backup {
    pub fn load(file: &Path) -> Result<Self> {
        let _shield = Shield::raise();
        let connection = checked_copy_in_memory(file).map_err(|error| {
            let error = match error.kind() {
                ErrorKind::Damaged => damaged("it cannot be read"),
                _ => error,
            };
            error.in_file(file.display())
        })?;
        Ok(Self {
            connection,
            file: file.to_owned(),
        })
    }

    pub fn db(&self) -> &Connection {
        &self.connection
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Lets `erase` make a final change, and writes the file again with no trace of what went.
    pub fn rewrite(self, erase: impl FnOnce(&mut Tx<'_>) -> Result<()>) -> Result<()> {
        let mut store = Store::around(self.connection, Path::new(IN_MEMORY))?;
        let change = store.transact("", &Change::default(), |tx| {
            tx.make_final()?;
            erase(tx)?;
            Ok(tx.change_id())
        })?;
        // Its log must stay a part of the database's own.
        lineage::forget_change(&store.connection, change)?;
        store.vacuum()?;
        store.checked_copy(&self.file)?.save(ExistingFile::Replace)
    }
}

fn checked_copy_in_memory(file: &Path) -> Result<Connection> {
    // The system says why a file cannot be reached, where SQLite would not.
    if fs::metadata(file)?.is_dir() {
        return Err(Error::new("it is a folder").hint("name one of the backups in it"));
    }
    let original = connect(file)?;
    header::refuse_foreign(&original)?;
    migrate::refuse_newer(&original)?;

    let mut copy = connect(Path::new(IN_MEMORY))?;
    copy::copy_pages(&original, &mut copy)?;
    if let Some(fault) = check::first_integrity_fault(&copy)? {
        return Err(damaged(&fault));
    }
    if let Some(fault) = check::dangling_references(&copy)?.first() {
        return Err(damaged(fault));
    }
    migrate::to_current(&mut copy, Path::new(IN_MEMORY))?;
    Ok(copy)
}

fn damaged(fault: &str) -> Error {
    Error::new(format!("this backup is damaged ({fault})")).hint("try an earlier one")
}
