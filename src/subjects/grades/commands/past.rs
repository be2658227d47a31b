//! What has happened to the scores, and taking it back: `grade history`, `imports`, `revert`, `conflicts` and `resolve`.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::Connection;

use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::filters::Period;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::edit::scores::{self, Side};
use crate::subjects::grades::history::{self, Cause};
use crate::subjects::grades::import::revert;
use crate::subjects::grades::model::{Course, Id, Score, Work};
use crate::subjects::grades::sql::scores::Conflict;
use crate::subjects::grades::{find, sql};

#[derive(clap::Args)]
pub struct Whose {
    /// Only this student
    student: Option<String>,
    /// Only this assignment
    #[arg(value_name = "ASSIGNMENT")]
    title: Option<String>,
    /// The same, for every student
    #[arg(long, value_name = "ASSIGNMENT", conflicts_with = "title")]
    assignment: Option<String>,
}

impl Whose {
    /// Someone or something that has been removed still has a history.
    fn ids(&self, db: &Connection, course: &Course) -> Result<(Option<Id>, Option<Id>)> {
        let student = |typed: &String| match find::student_if_any(db, course, typed)? {
            Some(student) => Ok(student.id),
            None => {
                let former = history::everyone(db, course)?
                    .into_iter()
                    .rev()
                    .find(|(_, person)| find::answers_to(typed)(person));
                former.map_or_else(
                    || find::student(db, course, typed).map(|it| it.id),
                    |(id, _)| Ok(id),
                )
            }
        };
        let assignment = |typed: &String| {
            find::assignment(db, course, typed)
                .map(|it| it.id)
                .or_else(|unknown| {
                    let former = sql::history::former_titles(db, course.id)?
                        .into_iter()
                        .rev()
                        .find(|(_, title)| names::key(title) == names::key(typed));
                    former.map(|(id, _)| id).ok_or(unknown)
                })
        };
        Ok((
            self.student.as_ref().map(student).transpose()?,
            self.title
                .as_ref()
                .or(self.assignment.as_ref())
                .map(assignment)
                .transpose()?,
        ))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum KeepSide {
    Mine,
    File,
}

fn work_cell(work: Work) -> Cell {
    let value = match work.score {
        Score::Graded(number) => number.into(),
        Score::Ungraded => Cell::Null,
        other => other.status().into(),
    };
    if work.late_seconds > 0 {
        value.shown_as(work.to_string())
    } else {
        value
    }
}

fn file_name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub fn history(
    scope: &mut Scope<'_>,
    whose: &Whose,
    change: Option<Id>,
    period: Period,
) -> Result<()> {
    let mut events = scope.read(|db, course| {
        let (student, assignment) = whose.ids(db, &course)?;
        history::events(db, &course, student, assignment)
    })?;
    events.retain(|event| {
        let cause = event.cause.as_ref();
        period.admits(cause.map(|it| &*it.at))
            && change.is_none_or(|change| cause.is_some_and(|it| it.change == change))
    });
    let mut report = Report::new([
        "change",
        "at",
        "student",
        "assignment",
        "score",
        "old",
        "new",
        "old_late_seconds",
        "late_seconds",
        "command",
        "file",
    ])
    .with("change", |column| column.headed("#"))
    .with("at", |column| column.headed("When"))
    .with("score", Column::for_people)
    .with("command", |column| column.headed("By"))
    .when_empty("No score has changed there.");
    for key in ["old", "new", "old_late_seconds", "late_seconds", "file"]
        .into_iter()
        .chain(whose.student.as_ref().map(|_| "student"))
    {
        report = report.with(key, Column::for_programs);
    }
    for event in events {
        let (change, at, by, file) = match &event.cause {
            None => (None, Cell::Null, Cell::from("another program"), None),
            Some(cause) => {
                let at = Cell::from(&cause.at).shown_as(cause.at.get(..16).unwrap_or_default());
                (
                    Some(cause.change),
                    at,
                    by_cell(cause),
                    Some(cause.files.join(", ")).filter(|files| !files.is_empty()),
                )
            }
        };
        let (old, new) = (event.old, event.new);
        let score = match (old == Work::default(), old.score == new.score) {
            (true, _) => new.to_string(),
            (false, true) if new.late_seconds == 0 => format!("{new} (on time)"),
            (false, true) => new.to_string(),
            (false, false) => format!("{} → {new}", old.score),
        };
        report.push(row![
            change,
            at,
            event.student,
            event.assignment,
            score,
            work_cell(old),
            work_cell(new),
            old.late_seconds,
            new.late_seconds,
            by,
            file
        ]);
    }
    scope.session.mark_output_private();
    scope.session.show(report)
}

/// People see the file, or the command without the arguments that the row already shows.
fn by_cell(cause: &Cause) -> Cell {
    let command = if cause.command.is_empty() {
        &cause.description
    } else {
        &cause.command
    };
    let words: Vec<&str> = command.split(' ').collect();
    let verb = words.windows(2).find(|pair| {
        ["grade", "student", "assignment", "course"].contains(&pair[0]) && !pair[1].starts_with('-')
    });
    let shown = match (&cause.files[..], verb) {
        _ if cause.action != "do" => cause.action.clone(),
        ([], Some(verb)) => verb.join(" "),
        ([], None) => command.clone(),
        (files, _) => files
            .iter()
            .map(|path| file_name(path))
            .collect::<Vec<_>>()
            .join(", "),
    };
    Cell::from(command).shown_as(shown)
}

pub fn imports(scope: &mut Scope<'_>, period: Period) -> Result<()> {
    let causes = scope
        .read_if_any(|db, course| history::causes(db, &course))?
        .unwrap_or_default();
    let mut report = Report::new(["change", "at", "file"])
        .with("at", |it| it.headed("When"))
        .when_empty("There are no imports to list.");
    for cause in causes
        .values()
        .filter(|cause| period.admits(Some(&cause.at)))
    {
        report.extend(cause.files.iter().map(|path| {
            row![
                cause.change,
                &cause.at,
                Cell::from(path).shown_as(file_name(path))
            ]
        }));
    }
    scope.session.show(report)
}

pub fn revert(scope: &mut Scope<'_>, change: Id) -> Result<()> {
    scope.change_any(|tx, notices| {
        let done = revert::revert(tx, change, notices)?;
        let courses = names::listed(
            &done.courses.iter().map(|it| &it.name).collect::<Vec<_>>(),
            "and",
        );
        let (restored, removed) = (counted(done.restored, "score"), done.removed);
        Ok(Done::new(
            "revert",
            "Reverted",
            format!("import {change} in {courses}, restoring {restored} and removing {removed}"),
        ))
    })
}

fn conflicts_of(db: &Connection, course: &Course, whose: &Whose) -> Result<Vec<Conflict>> {
    let ((student, assignment), mut all) = (
        whose.ids(db, course)?,
        sql::scores::conflicts(db, course.id)?,
    );
    all.retain(|it| {
        student.is_none_or(|id| id == it.place.student)
            && assignment.is_none_or(|id| id == it.place.assignment)
    });
    Ok(all)
}

pub fn conflicts(scope: &mut Scope<'_>, whose: &Whose) -> Result<()> {
    let mut report = Report::new([
        "student",
        "id",
        "assignment",
        "was",
        "mine",
        "file",
        "source",
    ])
    .with("id", Column::for_programs)
    .with("was", Column::if_filled)
    .when_empty("There are no conflicts.");
    scope.read_if_any(|db, course| {
        let people = history::everyone(db, &course)?;
        let titles: HashMap<Id, String> = sql::assignments::all(db, course.id)?
            .into_iter()
            .map(|it| (it.id, it.title))
            .collect();
        for conflict in conflicts_of(db, &course, whose)? {
            let (stored, person) = (
                sql::scores::at(db, conflict.place)?,
                &people[&conflict.place.student],
            );
            let [was, mine, file] = [stored.imported, stored.work, conflict.work].map(work_cell);
            let source = Cell::from(&conflict.file).shown_as(file_name(&conflict.file));
            report.push(row![
                &person.name,
                person.school_id.as_ref(),
                titles.get(&conflict.place.assignment),
                was,
                mine,
                file,
                source
            ]);
        }
        Ok(())
    })?;
    scope.session.show(report)
}

pub fn resolve(scope: &mut Scope<'_>, whose: &Whose, keep: KeepSide) -> Result<()> {
    let (side, whose_scores) = match keep {
        KeepSide::Mine => (Side::Mine, "ours"),
        KeepSide::File => (Side::File, "the file's"),
    };
    scope.change(|tx, course, _| {
        let conflicts = conflicts_of(tx, course, whose)?;
        if conflicts.is_empty() {
            return Err(Error::new(format!(
                "there is no such conflict in {}",
                course.name
            )));
        }
        conflicts
            .iter()
            .try_for_each(|conflict| scores::settle(tx, conflict.place, side))?;
        Ok(Done::new(
            "settle",
            "Settled",
            format!(
                "{} in {}, keeping {whose_scores}",
                counted(conflicts.len(), "conflict"),
                course.name
            ),
        ))
    })
}
