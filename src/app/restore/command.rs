//! Finding the backup, asking, and going back to it.

use std::path::{Path, PathBuf};

use super::preview::Preview;
use crate::base::dates;
use crate::base::error::{Error, Result};
use crate::base::names::quoted;
use crate::base::paths::is_same_file;
use crate::cli::Session;
use crate::cli::session::Unattended;
use crate::store::{self, Backup, BackupSetting, Condition, IN_MEMORY};
use crate::subjects::grades::commands::{CourseToRestore, restore_course};

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A file made by `backup`, or the date of one that `backups` lists
    #[arg(value_name = "FILE|DATE")]
    file: PathBuf,
    #[command(flatten)]
    course: CourseToRestore,
    /// Show all that would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(session: &mut Session, args: &RestoreArgs) -> Result<()> {
    let file = backup_named(session, &args.file)?;
    if is_same_file(session.database(), &file) {
        return Err(Error::new("this is the database itself")
            .in_file(file.display())
            .hint("name a backup"));
    }
    let backup = Backup::load(&file)?;
    match args.course.name() {
        Some(name) => offer_course(session, &backup, name, args),
        None => offer_whole(session, backup, args),
    }
}

fn offer_course(
    session: &mut Session,
    backup: &Backup,
    name: &str,
    args: &RestoreArgs,
) -> Result<()> {
    let preview = Preview::of_course(session, backup, &args.course)?;
    if args.dry_run {
        return preview.show(session);
    }
    preview.tell(session)?;
    let situation = format!("this makes all of {name} as it is in the backup");
    session.confirm(&situation, "Restore it?", Unattended::GoAhead)?;
    restore_course(session, backup, &args.course)
}

fn offer_whole(session: &mut Session, backup: Backup, args: &RestoreArgs) -> Result<()> {
    let condition = condition_of_database(session)?;
    let preview = Preview::of_whole(session, condition, &backup)?;
    if args.dry_run {
        return preview.show(session);
    }
    if condition == Condition::Unknown && !has_daily_backups(session) {
        let situation = format!(
            "{} is not a homeroom database, and would be renamed to make way",
            session.database().display()
        );
        session.confirm(&situation, "Go ahead?", Unattended::Refuse)?;
    }
    preview.tell(session)?;
    let situation = "this replaces the whole database, and clears undo";
    session.confirm(situation, "Restore it?", Unattended::GoAhead)?;
    restore_whole(session, backup)
}

/// A file of that name wins over a date.
fn backup_named(session: &Session, typed: &Path) -> Result<PathBuf> {
    if typed.exists() {
        return Ok(typed.to_owned());
    }
    let text = typed.to_string_lossy();
    let Ok(day) = dates::past_date(text.trim_end_matches(".db")) else {
        return Ok(typed.to_owned());
    };
    let backups = session.shelf().map(|shelf| shelf.backups());
    let found = backups.into_iter().flatten().find(|one| one.day == day);
    found.map(|backup| backup.file).ok_or_else(|| {
        Error::new(format!(
            "there is no such file as {text}, nor a backup of {day}"
        ))
        .hint("`backups` lists the days that have one")
    })
}

fn condition_of_database(session: &Session) -> Result<Condition> {
    let database = session.database();
    if database == Path::new(IN_MEMORY) {
        return Ok(Condition::Ours);
    }
    store::condition_of(database).map_err(|error| error.in_file(database.display()))
}

fn has_daily_backups(session: &Session) -> bool {
    let shelf = session.shelf();
    shelf.is_some_and(|shelf| !shelf.backups().is_empty())
}

fn restore_whole(session: &mut Session, backup: Backup) -> Result<()> {
    let file = backup.file().to_owned();
    let command = session.change().command;
    let setting = setting_to_keep(session, &backup)?;
    // Windows will not rename a file that is open.
    if session.database() != Path::new(IN_MEMORY) {
        session.close_store();
    }
    let restored = store::restore(session.database(), backup, setting.as_ref(), &command)?;
    session.replace_store(restored.store);

    session.tell(format!("Restored the database from {}.", file.display()));
    if let Some(path) = restored.safety_copy {
        let path = path.to_string_lossy();
        session.tell(format!("What it replaced is kept in {}", quoted(&path)));
    }
    Ok(())
}

/// The database's choice about daily backups. If that is lost, the backup's own stands, but for a
/// folder that is known to have been chosen since.
fn setting_to_keep(session: &Session, backup: &Backup) -> Result<Option<BackupSetting>> {
    if let Some(setting) = BackupSetting::salvage(session.database()) {
        return Ok(Some(setting));
    }
    match session.shelf() {
        Some(shelf) if shelf.setting.moved_to.is_some() => Ok(Some(shelf.setting)),
        _ => BackupSetting::read(backup.db()),
    }
}
