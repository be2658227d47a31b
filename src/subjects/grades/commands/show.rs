//! `grade show`.

use super::cells::score_cell;
use super::pages;
use super::scope::Scope;
use crate::base::error::{Error, Result};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::grades::book::{Book, StudentRecord, load_marks};
use crate::subjects::grades::explain::{ExplainedScore, explain};
use crate::subjects::grades::find;
use crate::subjects::grades::rules::{Marks, Policy, traps};

#[derive(clap::Args)]
pub struct ShowArgs {
    /// A name, id, login or email
    student: String,
    /// Suppose a score, without storing it
    #[arg(long = "if", value_name = "TITLE=SCORE")]
    suppose: Vec<String>,
}

pub fn run(scope: &mut Scope<'_>, args: &ShowArgs) -> Result<()> {
    let mut book = scope.book_of_one(&args.student)?;
    for supposition in &args.suppose {
        let marks = scope.read(|db, course| load_marks(db, &course))?;
        suppose(&book.policy, &marks, &mut book.records[0], supposition)?;
    }
    if pages::are_wanted(scope.session) {
        return pages::write(scope, &book);
    }

    let record = &book.records[0];
    scope.session.mark_output_private();
    scope.session.show(student_report(&book, record))?;
    let name = &record.student.person.name;
    for category in traps::lost_credit(&book.policy, &book.standing(record)) {
        scope
            .session
            .warn(traps::lost_credit_warning(name, category));
    }
    scope.warn_of_traps(&book)
}

fn suppose(
    policy: &Policy,
    marks: &Marks,
    record: &mut StudentRecord,
    supposition: &str,
) -> Result<()> {
    let Some((title, score)) = supposition.rsplit_once('=') else {
        return Err(Error::usage("write --if like Final=85"));
    };
    let Some(index) = find::index_by_name(&policy.assignments, title) else {
        return Err(find::unknown(&policy.assignments, title));
    };
    let given = marks.read_score(&policy.assignments[index], score)?;
    record.work[index] = given.late_by(record.work[index].late_seconds);
    // First, so that it hides any real comment.
    record.comments.insert(0, (index, "supposed".into()));
    Ok(())
}

fn student_report(book: &Book, record: &StudentRecord) -> Report {
    let mut title = format!("{} in {}", record.student.person.label(), book.course.name);
    if record.student.withdrawn {
        title += ", withdrawn";
    }
    let mut report = Report::new([
        Column::new("assignment"),
        Column::new("category").if_filled(),
        Column::new("status").for_programs(),
        Column::new("score"),
        Column::new("points").headed("Out of"),
        Column::new("adjusted").headed("Counts").if_filled(),
        Column::new("penalty").for_programs(),
        Column::new("dropped").for_programs(),
        Column::new("dropped_in_final").for_programs(),
        Column::new("note").if_filled(),
        Column::new("comment").for_programs(),
    ])
    .titled(title)
    .when_empty("There are no assignments yet.");

    let explanation = explain(book, record);
    for (index, explained) in explanation.scores.iter().enumerate() {
        report.push(score_row(&book.policy, record, index, explained));
    }
    for line in explanation.workings.into_iter().chain(explanation.verdict) {
        report.note(line);
    }
    report
}

fn score_row(
    policy: &Policy,
    record: &StudentRecord,
    index: usize,
    explained: &ExplainedScore,
) -> Vec<Cell> {
    let assignment = &policy.assignments[index];
    let score = record.work[index].score;
    let comment = record.comment(index);

    let mut title = Cell::from(&assignment.title);
    if explained.dropped_now {
        title = title.toned(Tone::Faint);
    }
    let mut adjusted = Cell::from(explained.adjusted.number());
    if explained.adjusted == score {
        adjusted = adjusted.shown_as("");
    }
    row![
        title,
        policy.category_name(assignment),
        score.status(),
        score_cell(score),
        assignment.points,
        adjusted,
        explained.penalty,
        explained.dropped_now,
        explained.dropped_at_end,
        Cell::from(&explained.note).shown_as(explained.note_with(comment)),
        comment
    ]
}
