//! Looking after the database unasked: the day's backup, and speaking up when the file is lost,
//! damaged or replaced.

use super::Session;
use super::held::Held;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::quoted;
use crate::store::{self, BackupSetting, DailyBackup, Shelf, Store};

const RESTORE_ANY_BACKUP: &str = "`restore FILE` brings back a backup and keeps this file";

impl Session {
    /// Where this database's daily backups are, even if it cannot be opened. One that is not kept
    /// has no such place.
    pub fn shelf(&self) -> Option<Shelf> {
        let usual_place = self.places.backups.as_ref()?;
        let setting = BackupSetting::salvage(self.database());
        Some(Shelf::of(self.database(), usual_place, setting))
    }

    /// The same, for writing there, which must never go by a guess at what the user has chosen.
    pub fn chosen_shelf(&mut self) -> Result<Option<Shelf>> {
        let setting = self.read(BackupSetting::read)?;
        let usual_place = self.places.backups.as_ref();
        Ok(usual_place.map(|place| Shelf::of(self.database(), place, setting)))
    }

    fn newest_backup(&self) -> Option<DailyBackup> {
        self.shelf()?.backups().into_iter().next()
    }

    pub(super) fn open_store(&mut self) -> Result<Store> {
        let size = self.database().metadata().map(|file| file.len()).ok();
        let was_empty = size == Some(0);
        if was_empty && let Some(backup) = self.newest_backup() {
            return Err(Error::new("the database has been emptied")
                .in_file(self.database().display())
                .hint(self.way_back_to(&backup))
                .hint("to start afresh instead, delete the file"));
        }

        let store = Store::open(self.database()).map_err(|error| self.not_opened(error))?;
        if store.is_unused()
            && let Some(backup) = self.newest_backup()
        {
            self.warn_of_loss(&backup);
        } else if store.is_unused() && was_empty {
            let file = self.database().display();
            self.note(format!(
                "{file} was empty, so a new database was started in it"
            ));
        }
        Ok(store)
    }

    /// It is repeated until the new database is put to use.
    fn warn_of_loss(&mut self, backup: &DailyBackup) {
        // The warning matters more.
        let _ = backup.pin();
        self.warn(format!(
            "{} was missing, so this is a new, empty database",
            self.database().display()
        ));
        self.console.hint(&self.way_back_to(backup));
    }

    fn not_opened(&self, error: Error) -> Error {
        let database = self.database();
        let newest = self.newest_backup();
        if error.kind() == ErrorKind::NotOurDatabase {
            let cause = if store::is_a_database(database) {
                "the database is damaged"
            } else if newest.is_some() {
                "the database is damaged, or another file has taken its place"
            } else {
                return error;
            };
            return self.with_way_back(Error::of(ErrorKind::Damaged, cause));
        }
        if let Some(backup) = newest
            && !database.exists()
        {
            let file = backup.file.display();
            return error.hint(format!("is its disk plugged in? Its last backup is {file}"));
        }
        self.with_way_back(error)
    }

    /// Adds to an error about damage the command that mends it.
    pub(super) fn with_way_back(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::Damaged {
            return error;
        }
        let hint = match self.newest_backup() {
            Some(backup) => self.way_back_to(&backup),
            None => RESTORE_ANY_BACKUP.to_owned(),
        };
        let error = error.in_file(self.database().display());
        error.hint(hint).refusing()
    }

    fn way_back_to(&self, backup: &DailyBackup) -> String {
        let mut command = format!("restore {}", quoted(&backup.file.to_string_lossy()));
        if self.places.is_named_by_flag {
            command += &format!(" --db {}", quoted(&self.database().to_string_lossy()));
        }
        format!("`{command}` brings back its backup of {}", backup.day)
    }

    /// Call it before any change. A backup that fails stops the change only if it has found damage
    /// that an earlier one can mend, since work done in a damaged file may be lost with it.
    pub fn back_up_if_due(&mut self) -> Result<()> {
        if !self.store()?.awaits_todays_first_change() {
            return Ok(());
        }
        let Some(shelf) = self.chosen_shelf()? else {
            return Ok(());
        };
        if !shelf.setting.is_on {
            return Ok(());
        }

        let is_the_first = shelf.backups().is_empty();
        let Err(error) = self.store()?.back_up_for_today(&shelf) else {
            if is_the_first {
                self.introduce_backups(&shelf);
            }
            return Ok(());
        };
        match error.kind() {
            ErrorKind::Cancelled => return Err(error),
            ErrorKind::Damaged if !is_the_first => return Err(error),
            _ => {}
        }
        self.warn(format!("today's backup was not made: {error}"));
        self.console
            .hint("`check` tests the database, and `backups move FOLDER` tries another place");
        Ok(())
    }

    fn introduce_backups(&mut self, shelf: &Shelf) {
        self.note(format!(
            "before each day's first change the database is backed up in {}",
            shelf.folder().display()
        ));
        self.console
            .hint("`backups move FOLDER` keeps them elsewhere, and `backups off` stops them");
    }

    /// Between commands: lets go of a database that has been restored or replaced, so that the next
    /// command opens what is there now. Returns whether it had been.
    pub fn catch_up(&mut self) -> bool {
        let Some(store) = &mut self.store else {
            return false;
        };
        let Err(error) = store.read(|_| Ok(())) else {
            return false;
        };
        match error.kind() {
            ErrorKind::Replaced => self.warn(format!(
                "{} has been restored, replaced or removed since the last command",
                self.database().display()
            )),
            // Opening it again will say what is wrong.
            ErrorKind::Damaged | ErrorKind::NotOurDatabase => {}
            _ => return false,
        }
        self.close_store();
        true
    }

    /// The next use opens the database again. What this window had in use is forgotten.
    pub fn close_store(&mut self) {
        self.store = None;
        self.held = Held::default();
    }
}
