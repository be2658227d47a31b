//! `grade conflicts` and `grade resolve`.

use rusqlite::Connection;

use super::cells::{file_cell, work_cell};
use super::flags::PlaceArgs;
use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::report::{Column, Report, row};
use crate::subjects::grades::edit::scores::{self, ConflictSide};
use crate::subjects::grades::model::Course;
use crate::subjects::grades::sql::conflicts::ScoreConflict;
use crate::subjects::grades::{history, sql};

#[derive(clap::Args)]
pub struct ResolveArgs {
    #[command(flatten)]
    place: PlaceArgs,
    /// Whose score stays
    #[arg(long, ignore_case = true)]
    keep: KeepSide,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KeepSide {
    Mine,
    File,
}

fn conflicts_at(db: &Connection, course: &Course, place: &PlaceArgs) -> Result<Vec<ScoreConflict>> {
    let filter = place.filter(db, course)?;
    let mut conflicts = sql::conflicts::all(db, course.id)?;
    conflicts.retain(|conflict| filter.admits(conflict.place));
    Ok(conflicts)
}

pub fn list(scope: &mut Scope<'_>, place: &PlaceArgs) -> Result<()> {
    let mut report = Report::new([
        Column::new("student"),
        Column::new("id").for_programs(),
        Column::new("assignment"),
        Column::new("was").if_filled(),
        Column::new("mine"),
        Column::new("file"),
        Column::new("source"),
    ])
    .when_empty("There are no conflicts.");
    scope.read_if_any(|db, course| {
        let people = history::everyone(db, &course)?;
        let titles = history::every_title(db, &course)?;
        for conflict in conflicts_at(db, &course, place)? {
            let stored = sql::scores::at(db, conflict.place)?;
            let person = &people[&conflict.place.student];
            report.push(row![
                &person.name,
                person.school_id.as_ref(),
                titles.get(&conflict.place.assignment),
                work_cell(conflict.was),
                work_cell(stored.work),
                work_cell(conflict.theirs),
                file_cell(&conflict.file)
            ]);
        }
        Ok(())
    })?;
    scope.show(report)
}

pub fn resolve(scope: &mut Scope<'_>, args: &ResolveArgs) -> Result<()> {
    let (side, kept) = match args.keep {
        KeepSide::Mine => (ConflictSide::Mine, "ours"),
        KeepSide::File => (ConflictSide::File, "the file's"),
    };
    scope.change(|tx, course, _| {
        let conflicts = conflicts_at(tx, course, &args.place)?;
        if conflicts.is_empty() {
            let cause = format!("there is no such conflict in {}", course.label);
            return Err(Error::new(cause));
        }
        for conflict in &conflicts {
            scores::settle(tx, conflict, side)?;
        }
        let settled = counted(conflicts.len(), "conflict");
        let what = format!("{settled} in {}, keeping {kept}", course.label);
        Ok(Done::new("settle", "Settled", &what))
    })
}
