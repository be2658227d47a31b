//! `backup`, and `backups` for those that are made unasked.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::names::{counted, grouped};
use crate::base::paths;
use crate::cli::Session;
use crate::cli::session::Unattended;
use crate::report::{Cell, Report, row};
use crate::store::{ExistingFile, Shelf};

const BYTES_PER_KILOBYTE: u64 = 1000;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum BackupsVerb {
    /// List the daily backups, newest first; `backups` alone does the same
    #[command(after_help = "Example:\n  backups list")]
    List,
    /// Keep the daily backups in another folder, and take the present ones there
    #[command(after_help = "Examples:\n  backups move /media/stick/backups\n  backups move")]
    Move {
        /// The folder; with none, they go back to your data folder
        #[arg(value_name = "PATH")]
        folder: Option<PathBuf>,
    },
    /// Stop making daily backups of this database, on any computer
    #[command(after_help = "Examples:\n  backups off\n  backups off --delete")]
    Off {
        /// Also delete those that have been made
        #[arg(long)]
        delete: bool,
    },
    /// Make daily backups again
    #[command(after_help = "Example:\n  backups on")]
    On,
}

pub fn run(session: &mut Session, verb: Option<BackupsVerb>) -> Result<()> {
    match verb.unwrap_or(BackupsVerb::List) {
        BackupsVerb::List => list(session),
        BackupsVerb::Move { folder } => move_to(session, folder.as_deref()),
        BackupsVerb::Off { delete } => switch_off(session, delete),
        BackupsVerb::On => switch_on(session),
    }
}

pub fn save(session: &mut Session, file: &Path) -> Result<()> {
    // Opening creates a database that is not there yet, so that it can be told from the backup.
    session.store()?;
    session.refuse_the_database(file)?;
    if file.is_dir() {
        return Err(Error::new("it is a folder")
            .in_file(file.display())
            .hint("give the backup a file name"));
    }

    let existing = if file.exists() {
        session.refuse_another_database(file)?;
        let situation = format!("{} already exists", file.display());
        session.confirm(&situation, "Replace it?", Unattended::Refuse)?;
        ExistingFile::Replace
    } else {
        ExistingFile::Keep
    };
    session.store()?.backup(file, existing)?;
    session.tell(format!("Backed up the database to {}.", file.display()));
    Ok(())
}

pub fn size_cell(bytes: u64) -> Cell {
    let kilobytes = grouped(bytes.div_ceil(BYTES_PER_KILOBYTE));
    Cell::from(bytes).shown_as(format!("{kilobytes} kB"))
}

/// It never opens the database as other commands do, since that may be what is wrong.
fn list(session: &mut Session) -> Result<()> {
    let report = Report::new(["date", "size", "file"]);
    let Some(shelf) = session.shelf() else {
        return session.show(report.when_empty("This database is not kept, so it has no backups."));
    };

    let mut report = report.when_empty("There are no daily backups.");
    for backup in shelf.backups() {
        let path = backup.file.to_string_lossy();
        let file = Cell::from(&*path).shown_as(paths::short_source(&path));
        report.push(row![backup.day, size_cell(backup.bytes), file]);
    }
    if report.row_count() > 0 {
        report.note("Each is from before that day's first change. `restore DATE` goes back to it.");
    }
    if shelf.setting.is_on {
        report.note(format!("They go in {}", shelf.folder().display()));
    } else {
        report.note("They are switched off. `backups on` starts them again.");
    }
    session.show(report)
}

fn chosen_shelf(session: &mut Session) -> Result<Shelf> {
    let shelf = session.chosen_shelf()?;
    shelf.ok_or_else(|| Error::new("this database is not kept, so it has no backups"))
}

/// No step of undo, which could otherwise start copying grades again behind the user's back.
fn save_setting(session: &mut Session, shelf: &Shelf) -> Result<()> {
    session.store()?.annotate(|db| shelf.setting.save(db))
}

fn move_to(session: &mut Session, folder: Option<&Path>) -> Result<()> {
    let old = chosen_shelf(session)?;
    let mut new = old.clone();
    new.setting.is_on = true;
    new.setting.moved_to = None;
    if let Some(folder) = folder {
        paths::make_private_folder(folder)?;
        new.setting.moved_to = Some(dunce::canonicalize(folder)?);
    }

    // The old ones go last, so that a failure at any point loses none.
    session.store()?.copy_backups(&old, &new)?;
    save_setting(session, &new)?;
    new.leave_address()?;
    if !paths::is_same_file(&old.folder(), &new.folder()) {
        old.delete_all()?;
    }
    start(session, &new)
}

fn switch_on(session: &mut Session) -> Result<()> {
    let mut shelf = chosen_shelf(session)?;
    shelf.setting.is_on = true;
    save_setting(session, &shelf)?;
    start(session, &shelf)
}

/// Makes today's at once, so that a folder that will not do is found out now.
fn start(session: &mut Session, shelf: &Shelf) -> Result<()> {
    session.tell(format!("Daily backups go in {}", shelf.folder().display()));
    if let Err(error) = session.store()?.back_up_for_today(shelf) {
        session.warn(format!("today's backup was not made: {error}"));
    }
    Ok(())
}

fn switch_off(session: &mut Session, should_delete: bool) -> Result<()> {
    let mut shelf = chosen_shelf(session)?;
    let count = shelf.backups().len();
    let backups = counted(count, "daily backup");
    if should_delete && count > 0 {
        let situation = format!("this deletes {backups} for good");
        session.confirm(&situation, "Go ahead?", Unattended::Refuse)?;
    }

    shelf.setting.is_on = false;
    save_setting(session, &shelf)?;
    session.tell("Switched daily backups off for this database.");
    if should_delete {
        shelf.delete_all()?;
        session.tell(format!("Deleted {backups}."));
    } else if count > 0 {
        session.tell(format!("Kept {backups}; --delete would delete them."));
    }
    Ok(())
}
