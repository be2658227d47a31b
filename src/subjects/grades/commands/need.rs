//! `grade need`.

use super::cells::two_places_cell;
use super::flags::TermFlag;
use super::scope::Scope;
use crate::base::decimal::Decimal;
use crate::base::error::{Notices, Result};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::model::HUNDRED;
use crate::subjects::grades::rules::need::{Need, Outlook};
use crate::subjects::grades::rules::{Scale, ScaleStep};
use crate::subjects::grades::wording::some_of;

#[derive(clap::Args)]
pub struct NeedArgs {
    /// A name, id, login or email
    student: String,
    /// A letter or a percent (default: every letter)
    #[arg(value_name = "LETTER")]
    target: Option<String>,
    /// Only on this assignment, leaving other ungraded work out
    #[arg(long, alias = "assignment", value_name = "ASSIGNMENT")]
    on: Vec<String>,
    #[command(flatten)]
    term: TermFlag,
}

pub fn run(scope: &mut Scope<'_>, args: &NeedArgs) -> Result<()> {
    let book = scope.book_of_one(&args.student, &args.term)?;
    let syllabus = scope.read(|db, course| args.term.syllabus(db, &course))?;
    let chosen = syllabus.several_open(&args.on, &mut Notices::default())?;
    let policy = &book.policy;
    let record = &book.records[0];
    let mut outlook = Outlook::new(policy, record, book.span);
    if !chosen.is_empty() {
        let indexes = chosen.iter().filter_map(|one| policy.index_of(one.id));
        outlook.narrow_to(indexes.collect());
    }

    let mut report = empty_report(&book, &outlook);
    for target in targets(&policy.scale, args.target.as_deref())? {
        report.push(target_row(&outlook, target));
    }
    if outlook.has_work_left()
        && let Some(least) = outlook.grade_with(Decimal::ZERO)
        && let Some(most) = outlook.grade_with(HUNDRED)
    {
        report.note(format!(
            "Zeros there would give {least:.2}%, and full marks {most:.2}%."
        ));
    }
    if let Some(overridden) = book.grading(record).overridden(book.span) {
        report.note(format!(
            "The letter is overridden to {}, whatever the scores.",
            overridden.letter
        ));
    }
    scope.show(report)?;
    scope.warn_of_traps(&book)
}

/// The one that was typed, or else every letter but the lowest.
fn targets(scale: &Scale, typed: Option<&str>) -> Result<Vec<ScaleStep>> {
    if let Some(typed) = typed {
        return Ok(vec![scale.threshold(typed)?]);
    }
    let mut steps = scale.steps().to_vec();
    steps.retain(|step| step.lowest > Decimal::ZERO);
    Ok(steps)
}

fn empty_report(book: &Book, outlook: &Outlook<'_>) -> Report {
    let name = &book.records[0].student.person.name;
    let calendar = &book.policy.calendar;
    let mut to_come: Vec<&str> = outlook.remaining().map(|one| one.title.as_str()).collect();
    to_come.extend(
        outlook
            .periods_to_come()
            .iter()
            .map(|&period| calendar.name(period)),
    );
    let mut title = if outlook.has_work_left() {
        format!("What {name} needs on {}", some_of(&to_come))
    } else {
        format!("{name} has no ungraded work left")
    };
    if let Some(term) = book.policy.term_for(book.span) {
        title += &format!(", for {}", term.name);
    }
    let out_of = format!("Of {}", outlook.points_remaining());
    Report::new([
        Column::new("letter"),
        Column::new("from"),
        Column::new("needed").headed("Needs"),
        Column::new("points").headed(out_of).if_filled(),
        Column::new("outlook").for_programs(),
    ])
    .titled(title)
}

fn target_row(outlook: &Outlook<'_>, target: ScaleStep) -> Vec<Cell> {
    let ScaleStep { letter, lowest } = target;
    match outlook.need(lowest) {
        Need::Secured => {
            let needed = Cell::from(0).shown_as("secured").toned(Tone::Good);
            row![letter, lowest, needed, Cell::Null, "secured"]
        }
        Need::OutOfReach => {
            let needed = Cell::Null.shown_as("out of reach").toned(Tone::Faint);
            row![letter, lowest, needed, Cell::Null, "out of reach"]
        }
        Need::Percent(percent) => {
            let needed = two_places_cell(Some(percent)).shown_as(format!("{percent:.2}%"));
            // A period that has no work yet has no points either.
            let has_points = outlook.periods_to_come().is_empty();
            let points = two_places_cell(has_points.then(|| outlook.points_for(percent)));
            row![letter, lowest, needed, points, "possible"]
        }
    }
}
