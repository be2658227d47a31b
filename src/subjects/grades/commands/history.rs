//! `grade history`.

use super::cells::{mark_cell, work_cell};
use super::flags::PlaceArgs;
use super::scope::Scope;
use crate::base::error::Result;
use crate::cli::filters::Period;
use crate::report::{Cell, Column, Report, row};
use crate::store::ChangeId;
use crate::subjects::grades::history::{self, LoggedChange, ScoreEvent};
use crate::subjects::grades::model::Work;
use crate::subjects::grades::wording::file_name;

const NOUNS: [&str; 7] = [
    "grade",
    "student",
    "assignment",
    "course",
    "term",
    "mark",
    "scale",
];

#[derive(clap::Args)]
pub struct HistoryArgs {
    #[command(flatten)]
    place: PlaceArgs,
    /// Only this change, by its number in `log`
    #[arg(long, value_name = "CHANGE_ID")]
    change: Option<i64>,
    #[command(flatten)]
    period: Period,
}

impl HistoryArgs {
    fn admits(&self, event: &ScoreEvent) -> bool {
        let cause = event.cause.as_deref();
        if let Some(number) = self.change
            && cause.map(|cause| cause.id) != Some(ChangeId(number))
        {
            return false;
        }
        self.period.admits(cause.map(|cause| cause.time.as_str()))
    }
}

pub fn run(scope: &mut Scope<'_>, args: &HistoryArgs) -> Result<()> {
    let events = scope.read(|db, course| {
        let filter = args.place.filter(db, &course)?;
        history::events(db, &course, filter)
    })?;

    let mut report = Report::new([
        Column::new("change").headed("#"),
        Column::new("at").headed("When"),
        Column::new("student"),
        Column::new("assignment"),
        Column::new("score").for_people(),
        Column::new("old").for_programs(),
        Column::new("new").for_programs(),
        Column::new("old_late_seconds").for_programs(),
        Column::new("late_seconds").for_programs(),
        Column::new("command").headed("By"),
        Column::new("file").for_programs(),
        Column::new("attempt").for_programs(),
        Column::new("mark").for_programs(),
    ])
    .when_empty("No score has changed there.");
    if args.place.student.is_some() {
        report = report.with("student", Column::for_programs);
    }
    for event in events {
        if args.admits(&event) {
            report.push(event_row(event));
        }
    }
    scope.session.mark_output_private();
    scope.show(report)
}

fn event_row(event: ScoreEvent) -> Vec<Cell> {
    let cause = event.cause.as_deref();
    let change = match event.attempt {
        1 => change_text(event.old, event.new),
        _ => format!("retake {}", event.new),
    };
    row![
        cause.map(|cause| cause.id.0),
        cause.map(time_cell),
        event.student,
        event.assignment,
        change,
        work_cell(event.old),
        work_cell(event.new),
        event.old.late_seconds,
        event.new.late_seconds,
        cause.map_or_else(|| "another program".into(), command_cell),
        cause.map(files_cell),
        event.attempt,
        mark_cell(event.new),
    ]
}

fn change_text(old: Work, new: Work) -> String {
    if old == Work::default() {
        return new.to_string();
    }
    if old.score != new.score && old.mark.is_some() && old.mark == new.mark {
        return format!("{new}: {} → {}", old.score, new.score);
    }
    if old.given() != new.given() {
        return format!("{} → {new}", old.given());
    }
    // Only the lateness changed.
    if new.late_seconds == 0 {
        return format!("{new} (on time)");
    }
    new.to_string()
}

fn time_cell(cause: &LoggedChange) -> Cell {
    let to_the_minute = cause.time.get(.."YYYY-MM-DD hh:mm".len());
    Cell::from(&cause.time).shown_as(to_the_minute.unwrap_or_default())
}

fn files_cell(cause: &LoggedChange) -> Cell {
    if cause.files.is_empty() {
        return Cell::Null;
    }
    cause.files.join(", ").into()
}

fn command_cell(cause: &LoggedChange) -> Cell {
    // A purge erases the command, and leaves the description.
    let command = if cause.command.is_empty() {
        &cause.description
    } else {
        &cause.command
    };
    Cell::from(command).shown_as(short_cause(cause, command))
}

/// The file, or the command without the arguments that the row already shows.
fn short_cause(cause: &LoggedChange, command: &str) -> String {
    if cause.action != "do" {
        return cause.action.clone();
    }
    if !cause.files.is_empty() {
        let names: Vec<String> = cause.files.iter().map(|path| file_name(path)).collect();
        return names.join(", ");
    }
    let words: Vec<&str> = command.split(' ').collect();
    for pair in words.windows(2) {
        if let [noun, verb] = pair
            && NOUNS.contains(noun)
            && !verb.starts_with('-')
        {
            return format!("{noun} {verb}");
        }
    }
    command.to_owned()
}
