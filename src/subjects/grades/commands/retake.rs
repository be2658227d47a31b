//! `grade retake`.

use rusqlite::Connection;

use super::flags::TermFlag;
use super::scope::{Done, Scope};
use crate::base::dates;
use crate::base::error::{Notices, Result};
use crate::subjects::grades::book::{Book, load_marks};
use crate::subjects::grades::edit::retakes::{self, NewRetake};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Amount, Assignment, Course, Student};

#[derive(clap::Args)]
pub struct RetakeArgs {
    /// A name, id, login or email
    student: String,
    /// Its title
    assignment: String,
    /// Points, a percent, a mark, or 41/50 for a paper out of 50; none removes the last retake
    #[arg(allow_negative_numbers = true)]
    score: String,
    /// Which attempt counts
    #[arg(long, value_parser = ["higher", "latest", "mean"], ignore_case = true, default_value = "higher")]
    keep: String,
    /// The most that this attempt counts for, such as 80%
    #[arg(long, value_name = "AMOUNT")]
    cap: Option<Amount>,
    /// How late it was, such as 90m or 2d
    #[arg(long, value_name = "DURATION", value_parser = dates::duration)]
    late: Option<i64>,
    #[command(flatten)]
    term: TermFlag,
}

pub fn run(scope: &mut Scope<'_>, args: &RetakeArgs) -> Result<()> {
    scope.watching_grades().change(|tx, course, notices| {
        let student = find::student(tx, course, &args.student)?;
        let syllabus = args.term.syllabus(tx, course)?;
        let assignment = syllabus.one_open(&args.assignment)?;
        let whose = format!("{}'s {}", student.person.name, syllabus.label(&assignment));

        if args.score.eq_ignore_ascii_case("none") {
            retakes::remove_last(tx, &student, &assignment)?;
            let what = format!("the last retake of {whose} in {}", course.label);
            return Ok(Done::new("remove", "Removed", &what));
        }
        let new = NewRetake {
            score: &args.score,
            keep: args.keep.parse().unwrap_or_default(),
            cap: args.cap,
            late_seconds: args.late.unwrap_or(0),
        };
        let marks = load_marks(tx, course)?;
        let retake = retakes::add(tx, &student, &assignment, &marks, &new, notices)?;
        tell_what_counts(tx, course, student, &assignment, notices)?;
        let what = format!(
            "{} as a retake of {whose} in {}",
            retake.work(),
            course.label
        );
        Ok(Done::new("add", "Added", &what))
    })
}

fn tell_what_counts(
    db: &Connection,
    course: &Course,
    student: Student,
    assignment: &Assignment,
    notices: &mut Notices,
) -> Result<()> {
    let book = Book::load(db, course.clone(), vec![student])?;
    if let Some(index) = book.policy.index_of(assignment.id) {
        let counted = book.grading(&book.records[0]).adjusted(index);
        notices.note(format!(
            "it now counts as {counted} out of {}",
            assignment.points
        ));
    }
    Ok(())
}
