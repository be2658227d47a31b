//! Commands about the database as a whole.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::backups::{self, BackupsVerb, size_cell};
use super::restore::{self, RestoreArgs};
use super::subjects::{self, SUBJECTS};
use super::{log, sql, undo};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::{counted, grouped};
use crate::cli::filters::{NameFilter, Period};
use crate::cli::{AS_TYPED, Session};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::store::{self, CheckResult, Direction, FileRole};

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
    /// List the backups that are made each day, move them or switch them off
    Backups {
        #[command(subcommand)]
        verb: Option<BackupsVerb>,
    },
    /// Go back to a backup, keeping a copy of what it replaces
    #[command(
        after_help = "Examples:\n  restore before-finals.db\n  restore yesterday --course Biology"
    )]
    Restore(RestoreArgs),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Sql { query } => sql::run(session, &query.join(" ")),
        Command::Undo => undo::run(session, Direction::Undo),
        Command::Redo => undo::run(session, Direction::Redo),
        Command::Log { filter, period } => log::run(session, &filter, period),
        Command::Status => status(session),
        Command::Check => check(session),
        Command::Backup { file } => backups::save(session, &file),
        Command::Backups { verb } => backups::run(session, verb),
        Command::Restore(args) => restore::run(session, &args),
    }
}

fn status(session: &mut Session) -> Result<()> {
    let mut report = Report::new(["item", "value"]);
    match session.store()?.file() {
        Some(file) => add_file_rows(&mut report, file)?,
        None => report.push(row!["database", "in memory"]),
    }
    for name in subjects::in_use(session) {
        report.push(row!["in use", name]);
    }
    session.read(|db| add_content_rows(&mut report, db))?;
    session.show(report)
}

fn add_file_rows(report: &mut Report, file: &Path) -> Result<()> {
    let file = std::path::absolute(file)?;
    report.push(row!["database", file.display().to_string()]);
    report.push(row!["size", size_cell(file.metadata()?.len())]);
    Ok(())
}

fn add_content_rows(report: &mut Report, db: &Connection) -> Result<()> {
    for subject in SUBJECTS {
        for (things, count) in (subject.holdings)(db)? {
            report.push(row![things, Cell::from(count).shown_as(grouped(count))]);
        }
    }

    let steps_to_undo = store::count_steps(db, Direction::Undo)?;
    let steps_to_redo = store::count_steps(db, Direction::Redo)?;
    report.push(row!["steps to undo", steps_to_undo]);
    report.push(row!["steps to redo", steps_to_redo]);
    report.push(row!["last backup", last_backup_cell(db)?]);
    Ok(())
}

/// The time of the newest backup that still exists.
fn last_backup_cell(db: &Connection) -> Result<Cell> {
    for (path, time) in store::files(db, FileRole::Backup)? {
        if path.exists() {
            return Ok(time.into());
        }
    }
    Ok(Cell::Null.shown_as("none"))
}

fn check(session: &mut Session) -> Result<()> {
    let results = session.read(run_checks)?;
    let fault_count: usize = results.iter().map(|result| result.faults.len()).sum();
    session.show(check_report(results))?;

    if fault_count > 0 {
        let faults = counted(fault_count, "fault");
        return Err(Error::of(
            ErrorKind::Damaged,
            format!("the check found {faults}"),
        ));
    }
    Ok(())
}

fn run_checks(db: &Connection) -> Result<Vec<CheckResult>> {
    let mut results = store::check_soundness(db)?;
    // The subjects' own rules mean little in a broken file.
    if !results.iter().all(CheckResult::passed) {
        return Ok(results);
    }

    for topic_subjects in subjects::by_topic() {
        let mut faults = Vec::new();
        for subject in topic_subjects {
            faults.extend((subject.faults)(db)?);
        }
        let name = topic_subjects[0].topic;
        results.push(CheckResult { name, faults });
    }
    Ok(results)
}

fn check_report(results: Vec<CheckResult>) -> Report {
    let mut report = Report::new(["check", "ok", "faults"])
        .with("ok", |column| column.headed("OK"))
        .with("faults", Column::if_filled);
    for result in results {
        let passed = result.passed();
        let tone = if passed { Tone::Good } else { Tone::Bad };
        let verdict = Cell::from(passed).toned(tone);
        let fault_lines = result.faults.join("\n");
        let faults = Cell::from(result.faults).shown_as(fault_lines);
        report.push(row![result.name, verdict, faults]);
    }
    report
}
