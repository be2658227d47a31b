//! Commands about the database as a whole.

use std::path::{Path, PathBuf};

use super::subjects::SUBJECTS;
use super::{sql, undo};
use crate::base::error::{Error, Result};
use crate::base::names::{counted, grouped, quoted};
use crate::cli::filters::{NameFilter, Period};
use crate::cli::session::Unattended;
use crate::cli::{AS_TYPED, Session};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::store::{self, Direction, Existing, FileRole};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Ask a question in SQL (read-only); alone, list the views
    #[command(
        after_help = "Examples:\n  sql\n  sql select student, avg(score) from grade_sheet group by student"
    )]
    Sql {
        /// One query. In the REPL an unfinished one goes on until a semicolon or an empty line
        #[arg(value_name = "QUERY", value_hint = AS_TYPED, allow_negative_numbers = true)]
        query: Vec<String>,
    },
    /// Take back the last change
    #[command(after_help = "Example:\n  undo")]
    Undo,
    /// Bring back what undo took
    #[command(after_help = "Example:\n  redo")]
    Redo,
    /// List what was done and when, newest first
    #[command(after_help = "Examples:\n  log --limit 10\n  log Moe --since 7d")]
    Log {
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// Show where the database is and what it holds
    #[command(after_help = "Example:\n  status")]
    Status,
    /// Check that the database is sound
    #[command(after_help = "Example:\n  check")]
    Check,
    /// Save a copy of the database
    #[command(after_help = "Example:\n  backup before-finals.db")]
    Backup {
        /// Where to save it
        file: PathBuf,
    },
    /// Go back to a backup, keeping a copy of what it replaces
    #[command(after_help = "Example:\n  restore before-finals.db")]
    Restore {
        /// A file made by `backup`
        file: PathBuf,
    },
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Sql { query } => sql::run(session, &query.join(" ")),
        Command::Undo => undo::run(session, Direction::Undo),
        Command::Redo => undo::run(session, Direction::Redo),
        Command::Log { filter, period } => log(session, &filter, period),
        Command::Status => status(session),
        Command::Check => check(session),
        Command::Backup { file } => backup(session, &file),
        Command::Restore { file } => restore(session, &file),
    }
}

fn log(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let mut report = Report::new(["id", "at", "action", "description", "command"])
        .with("at", |column| column.headed("When").also_called("date"))
        .with("action", Column::for_programs)
        .with("command", Column::for_programs)
        .when_empty("The log has nothing to show.");
    for entry in session.read(store::changes)? {
        if period.admits(Some(&entry.at))
            && (filter.admits(&entry.description) || filter.admits(&entry.command))
        {
            let description = match &*entry.action {
                "undo" | "redo" => Cell::from(&entry.description)
                    .shown_as(format!("{}: {}", entry.action, entry.description)),
                _ => entry.description.into(),
            };
            report.push(row![
                entry.id,
                entry.at,
                entry.action,
                description,
                entry.command
            ]);
        }
    }
    session.show(report)
}

fn status(session: &mut Session) -> Result<()> {
    let mut report = Report::new(["item", "value"]);
    let file = session
        .store()?
        .file()
        .map(std::path::absolute)
        .transpose()?;
    report.push(row![
        "database",
        file.as_ref()
            .map_or("in memory".into(), |file| file.display().to_string())
    ]);
    if let Some(file) = file {
        let bytes = file.metadata()?.len();
        report.push(row![
            "size",
            Cell::from(bytes).shown_as(format!("{} kB", grouped(bytes.div_ceil(1000))))
        ]);
    }
    report.extend(
        super::in_use(session)
            .into_iter()
            .map(|name| row!["in use", name]),
    );
    session.read(|db| {
        for subject in SUBJECTS {
            let held = (subject.holdings)(db)?.into_iter();
            report.extend(
                held.map(|(things, count)| {
                    row![things, Cell::from(count).shown_as(grouped(count))]
                }),
            );
        }
        report.push(row!["steps to undo", store::depth(db, Direction::Undo)?]);
        report.push(row!["steps to redo", store::depth(db, Direction::Redo)?]);
        let newest = store::files(db, FileRole::Backup)?
            .into_iter()
            .find(|(path, _)| path.exists());
        report.push(row![
            "last backup",
            newest.map_or(Cell::Null.shown_as("none"), |(_, at)| at.into())
        ]);
        Ok(())
    })?;
    session.show(report)
}

fn check(session: &mut Session) -> Result<()> {
    let checks = session.read(|db| {
        let mut checks = store::soundness(db)?;
        // The subjects' own rules mean little in a broken file.
        if checks.iter().all(|(_, faults)| faults.is_empty()) {
            for subjects in super::subjects::by_topic() {
                let mut faults = Vec::new();
                for subject in subjects {
                    faults.extend((subject.faults)(db)?);
                }
                checks.push((subjects[0].topic, faults));
            }
        }
        Ok(checks)
    })?;
    let mut report = Report::new(["check", "ok", "faults"])
        .with("ok", |column| column.headed("OK"))
        .with("faults", Column::if_filled);
    let count: usize = checks.iter().map(|(_, faults)| faults.len()).sum();
    for (name, faults) in checks {
        let verdict = Cell::from(faults.is_empty()).toned(if faults.is_empty() {
            Tone::Good
        } else {
            Tone::Bad
        });
        report.push(row![
            name,
            verdict,
            Cell::from(faults.clone()).shown_as(faults.join("\n"))
        ]);
    }
    session.show(report)?;
    if count == 0 {
        return Ok(());
    }
    Err(
        Error::new(format!("the check found {}", counted(count, "fault")))
            .in_file(session.database().display())
            .hint("`restore FILE` brings back a backup and keeps this file"),
    )
}

fn backup(session: &mut Session, file: &Path) -> Result<()> {
    session.store()?;
    session.refuse_the_database(file)?;
    if file.is_dir() {
        return Err(Error::new("it is a folder")
            .in_file(file.display())
            .hint("give the backup a file name"));
    }
    let existing = if file.exists() {
        Existing::Replace
    } else {
        Existing::Keep
    };
    if existing == Existing::Replace {
        session.confirm(
            &format!("{} already exists", file.display()),
            "Replace it?",
            Unattended::Refuse,
        )?;
    }
    session.store()?.backup(file, existing)?;
    session.tell(format!("Backed up the database to {}.", file.display()));
    Ok(())
}

fn restore(session: &mut Session, file: &Path) -> Result<()> {
    let (restored, kept) = store::restore(session.database(), file, &session.change().command)?;
    session.replace_store(restored);
    session.tell(format!("Restored the database from {}.", file.display()));
    if let Some(kept) = kept {
        session.tell(format!(
            "What it replaced is kept in {}",
            quoted(&kept.to_string_lossy())
        ));
    }
    Ok(())
}
