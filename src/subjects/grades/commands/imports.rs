//! `grade imports` and `grade revert`.

use super::cells::file_cell;
use super::scope::{Done, Scope, change_and_tell};
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::Period;
use crate::report::{Report, row};
use crate::store::ChangeId;
use crate::subjects::grades::history::CourseLog;
use crate::subjects::grades::import::revert;

pub fn list(scope: &mut Scope<'_>, period: Period) -> Result<()> {
    let changes = scope.read_if_any(|db, course| CourseLog::open(db, &course)?.imports())?;
    let mut report = Report::new(["change", "at", "file"])
        .with("at", |column| column.headed("When"))
        .when_empty("There are no imports to list.");
    for change in changes.unwrap_or_default() {
        if period.admits(Some(&change.time)) {
            for path in &change.files {
                report.push(row![change.id.0, &change.time, file_cell(path)]);
            }
        }
    }
    scope.show(report)
}

pub fn revert(session: &mut Session, import: ChangeId) -> Result<()> {
    change_and_tell(session, |tx, notices| {
        let reverted = revert::revert(tx, import, notices)?;
        let courses: Vec<&String> = reverted
            .courses
            .iter()
            .map(|course| &course.label)
            .collect();
        let what = format!(
            "import {import} in {}, restoring {} and removing {}",
            names::listed(&courses, "and"),
            counted(reverted.scores_restored, "score"),
            reverted.scores_removed
        );
        Ok(Done::new("revert", "Reverted", &what))
    })
}
