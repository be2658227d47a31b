//! `grade show`.

use super::lists::{lost_credit, score_cell};
use super::scope::Scope;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::explain::explain;
use crate::subjects::grades::find;
use crate::subjects::grades::formats::html;
use crate::subjects::grades::rules::traps;

#[derive(clap::Args)]
pub struct ShowArgs {
    /// A name, id, login or email
    student: String,
    /// Suppose a score, without storing it
    #[arg(long = "if", value_name = "TITLE=SCORE")]
    suppose: Vec<String>,
}

pub fn one_student(scope: &mut Scope<'_>, typed: &str) -> Result<Book> {
    scope.read(|db, course| {
        let student = find::student(db, &course, typed)?;
        Book::of(db, course, vec![student])
    })
}

pub fn wants_pages(session: &Session) -> bool {
    matches!(session.output_extension().as_deref(), Some("html" | "htm"))
}

/// A page to print for each of the book's students.
pub fn pages(scope: &mut Scope<'_>, book: &Book) -> Result<()> {
    scope.session.mark_output_private();
    scope.session.write_result(|out| html::write(book, out))?;
    scope.warn_of_traps(book)
}

fn suppose(book: &mut Book, supposition: &str) -> Result<()> {
    let (title, score) = supposition
        .rsplit_once('=')
        .ok_or_else(|| Error::usage("write --if like Final=85"))?;
    let assignment = find::assignment_among(&book.policy.assignments, title)?;
    if let Some(at) = book
        .policy
        .assignments
        .iter()
        .position(|it| it.id == assignment.id)
    {
        book.records[0].work[at].score = assignment.read_score(score)?;
        book.records[0].comments.insert(0, (at, "supposed".into()));
    }
    Ok(())
}

pub fn run(scope: &mut Scope<'_>, args: &ShowArgs) -> Result<()> {
    let mut book = one_student(scope, &args.student)?;
    args.suppose
        .iter()
        .try_for_each(|supposition| suppose(&mut book, supposition))?;
    if wants_pages(scope.session) {
        return pages(scope, &book);
    }
    let (policy, record) = (&book.policy, &book.records[0]);
    let explanation = explain(&book, record);
    let keys = [
        "assignment",
        "category",
        "status",
        "score",
        "points",
        "adjusted",
        "penalty",
        "dropped",
        "dropped_in_final",
        "note",
        "comment",
    ];
    let withdrawn = if record.student.withdrawn {
        ", withdrawn"
    } else {
        ""
    };
    let mut report = Report::new(keys)
        .with("category", Column::if_filled)
        .with("points", |column| column.headed("Out of"))
        .with("adjusted", |column| column.headed("Counts").if_filled())
        .with("note", Column::if_filled)
        .titled(format!(
            "{} in {}{withdrawn}",
            record.student.person.label(),
            book.course.name
        ))
        .when_empty("There are no assignments yet.");
    for key in [
        "status",
        "penalty",
        "dropped",
        "dropped_in_final",
        "comment",
    ] {
        report = report.with(key, Column::for_programs);
    }
    for (at, (assignment, line)) in policy
        .assignments
        .iter()
        .zip(&explanation.lines)
        .enumerate()
    {
        let (score, comment) = (record.work[at].score, record.comment(at));
        let adjusted = Cell::from(line.adjusted.number());

        let title = Cell::from(&assignment.title);
        report.push(row![
            if line.dropped_now {
                title.toned(Tone::Faint)
            } else {
                title
            },
            policy
                .category_of(assignment)
                .map(|category| &category.name),
            score.status(),
            score_cell(score),
            assignment.points,
            if line.adjusted == score {
                adjusted.shown_as("")
            } else {
                adjusted
            },
            line.penalty,
            line.dropped_now,
            line.dropped_at_end,
            Cell::from(&line.why).shown_as(line.with_comment(comment)),
            comment,
        ]);
    }
    explanation
        .workings
        .into_iter()
        .chain(explanation.verdict)
        .for_each(|line| report.note(line));
    scope.session.mark_output_private();
    scope.session.show(report)?;
    for category in traps::lost_credit(policy, &book.standing(record)) {
        scope
            .session
            .warn(lost_credit(&record.student.person.name, category));
    }
    scope.warn_of_traps(&book)
}
