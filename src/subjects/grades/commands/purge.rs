//! `student remove --purge`.

use super::scope::Scope;
use crate::base::error::Result;
use crate::base::names;
use crate::cli::session::Unattended;
use crate::files::{Reading, Source};
use crate::report::{Report, row};
use crate::store::{self, FileRole};
use crate::subjects::grades::edit::purge::{self, Doomed};

pub fn run(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    let (session, choice) = (&mut *scope.session, &scope.choice);
    let label = session.read(|db| purge::identify(db, choice, typed))?.label;
    let situation =
        format!("this erases {label} for good, and clears undo and redo for everything");
    session.confirm(&situation, "Erase them?", Unattended::Refuse)?;
    // Read first, since a file that is named after the student is forgotten too.
    let roles = [
        (FileRole::Backup, "backup"),
        (FileRole::Exported, "exported"),
        (FileRole::Imported, "imported"),
    ];
    let files = session.read(|db| {
        roles
            .iter()
            .map(|&(role, _)| store::files(db, role))
            .collect::<Result<Vec<_>>>()
    })?;
    let doomed = session.transact("erase a student", |tx| {
        let doomed = purge::identify(tx, choice, typed)?;
        purge::purge(tx, &doomed).map(|()| doomed)
    })?;
    // The student is gone by now, so what follows can only fall short, not fail the command.
    if let Err(error) = session.store()?.vacuum() {
        session.warn(format!(
            "the file was not rebuilt, so traces may be left in its free space: {error}"
        ));
    }
    let word = names::key(typed);
    let is_doomed = |line: &str| {
        doomed.is_hinted_at_in(line)
            || (line.contains("--purge") && names::key(line).contains(&word))
    };
    if let Err(error) = session.forget_lines(&is_doomed) {
        session.warn(format!("the command history was not scrubbed: {error}"));
    }
    session.tell(format!(
        "Erased {label} from the database, its log and the command history."
    ));
    if !doomed.also_in.is_empty() {
        session.warn(format!(
            "they also seem to be in {}; purge them there with --course",
            names::listed(&doomed.also_in, "and")
        ));
    }
    let mut report = Report::new(["file", "kind", "at"])
        .with("at", |column| column.headed("When"))
        .titled("Files that may still hold them")
        .when_empty("None that homeroom has read or written.");
    for ((role, kind), mut files) in roles.into_iter().zip(files) {
        files.retain(|(path, _)| {
            path.is_file()
                && (role == FileRole::Backup || may_hold(path, &doomed, session.ledger()))
        });
        report.extend(
            files
                .into_iter()
                .map(|(path, at)| row![path.display().to_string(), kind, at]),
        );
    }
    session.show(report)
}

/// A file that cannot be read is listed, to be safe.
fn may_hold(path: &std::path::Path, doomed: &Doomed, ledger: &crate::files::Ledger) -> bool {
    let search = || -> Result<bool> {
        let mut blocks = Source::open(path, &Reading::default(), ledger)?.blocks()?;
        while let Some(block) = blocks.next_block()? {
            if doomed.is_hinted_at_in(block) {
                return Ok(true);
            }
        }
        Ok(false)
    };
    search().unwrap_or(true)
}
