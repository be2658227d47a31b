//! `log`.

use std::ops::ControlFlow;

use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Report, row};
use crate::store::{self, LogEntry};

pub fn run(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let mut report = Report::new(["id", "at", "action", "description", "command"])
        .with("at", |column| column.headed("When").also_called("date"))
        .with("action", Column::for_programs)
        .with("command", Column::for_programs)
        .when_empty("The log has nothing to show.");

    let enough = session.rows_needed();
    session.read(|db| {
        store::visit_changes(db, |entry| {
            if enough == Some(report.row_count()) {
                return ControlFlow::Break(());
            }
            let fits_filter = filter.admits(&entry.description) || filter.admits(&entry.command);
            if fits_filter && period.admits(Some(&entry.at)) {
                report.push(entry_row(entry));
            }
            ControlFlow::Continue(())
        })
    })?;
    session.show(report)
}

fn entry_row(entry: LogEntry) -> Vec<Cell> {
    // People are not shown the action's own column, so an undo or a redo says here what it is.
    let mut description = Cell::from(&entry.description);
    if entry.is_undo_or_redo() {
        description = description.shown_as(format!("{}: {}", entry.action, entry.description));
    }
    row![
        entry.id.0,
        entry.at,
        entry.action,
        description,
        entry.command
    ]
}
