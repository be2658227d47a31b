//! `grade show`.

use rusqlite::Connection;

use super::cells::{insert_periods, mark_cell, score_cell};
use super::flags::TermFlag;
use super::pages;
use super::scope::Scope;
use crate::base::error::{Error, Result};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::grades::book::{Book, load_marks};
use crate::subjects::grades::explain::{ExplainedScore, explain};
use crate::subjects::grades::model::StudentRecord;
use crate::subjects::grades::rules::{Policy, traps};

#[derive(clap::Args)]
pub struct ShowArgs {
    /// A name, id, login or email
    student: String,
    /// Suppose a score, without storing it
    #[arg(long = "if", value_name = "TITLE=SCORE")]
    suppose: Vec<String>,
    #[command(flatten)]
    term: TermFlag,
}

pub fn run(scope: &mut Scope<'_>, args: &ShowArgs) -> Result<()> {
    let mut book = scope.book_of_one(&args.student, &args.term)?;
    for supposition in &args.suppose {
        scope.read(|db, _| suppose(db, &mut book, &args.term, supposition))?;
    }
    if pages::are_wanted(scope.session) {
        return pages::write(scope, &book);
    }

    let record = &book.records[0];
    scope.session.mark_output_private();
    scope.show(student_report(&book, record))?;
    let name = &record.student.person.name;
    for category in traps::lost_credit(&book.grading(record), book.span) {
        scope
            .session
            .warn(traps::lost_credit_warning(name, category));
    }
    scope.warn_of_traps(&book)
}

fn suppose(db: &Connection, book: &mut Book, term: &TermFlag, supposition: &str) -> Result<()> {
    let Some((title, score)) = supposition.rsplit_once('=') else {
        return Err(Error::usage("write --if like Final=85"));
    };
    let assignment = term.syllabus(db, &book.course)?.one_open(title)?;
    let given = load_marks(db, &book.course)?.read_score(&assignment, score)?;
    if let Some(index) = book.policy.index_of(assignment.id) {
        let record = &mut book.records[0];
        record.work[index] = given.late_by(record.work[index].late_seconds);
        // First, so that it hides any real comment.
        record.comments.insert(0, (index, "supposed".into()));
    }
    Ok(())
}

fn student_report(book: &Book, record: &StudentRecord) -> Report {
    let mut title = format!("{} in {}", record.student.person.label(), book.title());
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
        Column::new("term").for_programs(),
        Column::new("mark").for_programs(),
    ])
    .titled(title)
    .when_empty("There are no assignments yet.");

    let explanation = explain(book, record);
    let mut periods = Vec::new();
    for explained in &explanation.scores {
        report.push(score_row(&book.policy, record, explained));
        periods.push(book.policy.period_name(explained.index));
    }
    insert_periods(&mut report, 0, &periods);
    for line in explanation.workings.into_iter().chain(explanation.verdict) {
        report.note(line);
    }
    report
}

fn score_row(policy: &Policy, record: &StudentRecord, explained: &ExplainedScore) -> Vec<Cell> {
    let index = explained.index;
    let assignment = &policy.assignments[index];
    let work = record.work[index];
    let comment = record.comment(index);

    let mut title = Cell::from(&assignment.title);
    if explained.dropped_now {
        title = title.toned(Tone::Faint);
    }
    let mut adjusted = Cell::from(explained.adjusted.number());
    if explained.adjusted == work.score && work.mark.is_none() {
        adjusted = adjusted.shown_as("");
    }
    row![
        title,
        policy.category_name(assignment),
        work.score.status(),
        score_cell(work),
        assignment.points,
        adjusted,
        explained.penalty,
        explained.dropped_now,
        explained.dropped_at_end,
        Cell::from(&explained.note).shown_as(explained.note_with(comment)),
        comment,
        policy.period_name(index),
        mark_cell(work)
    ]
}
