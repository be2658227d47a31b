//! `student remove --purge`.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::purge_backups;
use super::scope::Scope;
use crate::base::error::Result;
use crate::base::names;
use crate::base::paths::is_same_file;
use crate::cli::Session;
use crate::cli::session::Unattended;
use crate::files::{Ledger, Reading, Source};
use crate::report::{Report, row};
use crate::store::{self, FileRole};
use crate::subjects::grades::edit::purge::{self, StudentTraces};

const FILE_ROLES: [(FileRole, &str); 3] = [
    (FileRole::Backup, "backup"),
    (FileRole::Exported, "exported"),
    (FileRole::Imported, "imported"),
];

/// A file that homeroom has read or written.
struct TouchedFile {
    path: PathBuf,
    role: FileRole,
    role_name: &'static str,
    time: String,
}

pub fn run(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    let Scope {
        session, choice, ..
    } = scope;
    let found = session.read(|db| purge::identify(db, choice, typed))?;
    let mut label = found.label;
    if !found.erased_in.is_empty() {
        label += &format!(", of {},", names::listed(&found.erased_in, "and"));
    }
    purge_backups::refuse_if_out_of_reach(session)?;
    let situation =
        format!("this erases {label} for good, and clears undo and redo for everything");
    session.confirm(&situation, "Erase them?", Unattended::Refuse)?;

    // Read first, since a file that is named after the student is forgotten too.
    let mut files = session.read(touched_files)?;
    let traces = session.transact("erase a student", |tx| {
        let traces = purge::identify(tx, choice, typed)?;
        purge::erase(tx, &traces)?;
        Ok(traces)
    })?;
    scrub_leftovers(session, &traces, typed)?;

    session.tell(format!(
        "Erased {label} from the database, its log and the command history."
    ));
    let scrubbed = purge_backups::scrub(session, &traces)?;
    files.retain(|file| !scrubbed.iter().any(|clean| is_same_file(clean, &file.path)));
    if !traces.also_in.is_empty() {
        let courses = names::listed(&traces.also_in, "and");
        session.warn(format!(
            "they also seem to be in {courses}; purge them there with --course, or everywhere with --course '*'"
        ));
    }
    let report = files_report(files, &traces, session.ledger());
    session.show(report)
}

fn touched_files(db: &Connection) -> Result<Vec<TouchedFile>> {
    let mut files = Vec::new();
    for (role, role_name) in FILE_ROLES {
        for (path, time) in store::files(db, role)? {
            files.push(TouchedFile {
                path,
                role,
                role_name,
                time,
            });
        }
    }
    Ok(files)
}

/// The student is gone by now, so a failure here is only a warning.
fn scrub_leftovers(session: &mut Session, traces: &StudentTraces, typed: &str) -> Result<()> {
    if let Err(error) = session.store()?.vacuum() {
        session.warn(format!(
            "the file was not rebuilt, so traces may be left in its free space: {error}"
        ));
    }
    if let Err(error) = session.forget_lines(&|line| gives_them_away(line, traces, typed)) {
        session.warn(format!("the command history was not scrubbed: {error}"));
    }
    Ok(())
}

fn gives_them_away(line: &str, traces: &StudentTraces, typed: &str) -> bool {
    // This very command may name them by an id too short to be searched for.
    let is_this_command = line.contains("--purge") && names::key(line).contains(&names::key(typed));
    is_this_command || traces.is_hinted_at_in(line)
}

fn files_report(files: Vec<TouchedFile>, traces: &StudentTraces, ledger: &Ledger) -> Report {
    let mut report = Report::new(["file", "kind", "at"])
        .with("at", |column| column.headed("When"))
        .titled("Files that may still hold them")
        .when_empty("None that homeroom has read or written.");
    for file in files {
        if may_hold(&file, traces, ledger) {
            report.push(row![
                file.path.display().to_string(),
                file.role_name,
                file.time
            ]);
        }
    }
    report
}

/// A backup, or any other file that cannot be searched, is listed to be safe.
fn may_hold(file: &TouchedFile, traces: &StudentTraces, ledger: &Ledger) -> bool {
    if !file.path.is_file() {
        return false;
    }
    file.role == FileRole::Backup || mentions(&file.path, traces, ledger).unwrap_or(true)
}

fn mentions(path: &Path, traces: &StudentTraces, ledger: &Ledger) -> Result<bool> {
    let mut blocks = Source::open(path, &Reading::default(), ledger)?.blocks()?;
    while let Some(block) = blocks.next_block()? {
        if traces.is_hinted_at_in(block) {
            return Ok(true);
        }
    }
    Ok(false)
}
