//! `grade add`, `set`, `fill` and `extend`. The dialogs share the first two.

use std::slice;

use super::flags::{OrNone, StudentFilter, TermFlag};
use super::scope::{Done, Scope};
use crate::base::dates::{self, Moment};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::store::Tx;
use crate::subjects::grades::book::{Book, load_marks};
use crate::subjects::grades::edit::fill::{self, AskedBy};
use crate::subjects::grades::edit::roster;
use crate::subjects::grades::edit::scores::{self, ChangedWork, ScoreEdit};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, Course, Due, Extension, Student};
use crate::subjects::grades::syllabus::Syllabus;
use crate::subjects::grades::wording::some_titles;

#[derive(clap::Args)]
pub struct AddGradeArgs {
    /// A student, who is added if new
    student: String,
    /// A number, a mark, or excused or missing
    #[arg(allow_negative_numbers = true)]
    score: String,
}

#[derive(clap::Args)]
pub struct SetGradeArgs {
    /// A name, id, login or email
    student: String,
    /// Its title
    assignment: String,
    /// Points, a percent such as 85%, a mark, or excused, missing or ungraded
    #[arg(allow_negative_numbers = true, required_unless_present_any = ["late", "handed_in", "comment"])]
    score: Option<String>,
    /// How late it was, such as 90m or 2d; 0 for on time
    #[arg(long, value_name = "DURATION", value_parser = dates::duration)]
    late: Option<i64>,
    /// When it came, such as fri or Sep 4; its lateness is worked out
    #[arg(long, value_name = "DATE", value_parser = dates::past_moment, conflicts_with = "late")]
    handed_in: Option<Moment>,
    /// A remark to keep with it; "" removes one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    #[command(flatten)]
    term: TermFlag,
}

#[derive(clap::Args)]
pub struct FillArgs {
    /// Its title, or a pattern
    assignment: String,
    /// Points, a percent, a mark, or missing or excused
    #[arg(allow_negative_numbers = true)]
    score: String,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    #[command(flatten)]
    term: TermFlag,
}

#[derive(clap::Args)]
pub struct ExtendArgs {
    /// A name, id, login or email
    student: String,
    /// Its title
    assignment: String,
    /// Their new due date, or none to take the extension away
    #[arg(long, value_name = "DATE", required_unless_present = "by")]
    until: Option<OrNone<Due>>,
    /// Or how much longer they have
    #[arg(long, value_name = "DURATION", value_parser = dates::duration, conflicts_with = "until")]
    by: Option<i64>,
    #[command(flatten)]
    term: TermFlag,
}

pub fn add(scope: &mut Scope<'_>, args: &AddGradeArgs) -> Result<()> {
    scope.change_or_start(|tx, course, notices| {
        let student = roster::student_or_new(tx, course, &args.student, notices)?;
        add_numbered(tx, course, &student, &args.score, notices)
    })
}

pub fn add_numbered(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    typed: &str,
    notices: &mut Notices,
) -> Result<Done> {
    let assignment = scores::next_numbered(tx, course, student, notices)?;
    let score = load_marks(tx, course)?.read_score(&assignment, typed)?;
    if score.score.is_ungraded() {
        return Err(
            Error::new("there is no grade to add").hint("give a number, or excused or missing")
        );
    }
    scores::set(
        tx,
        course,
        student,
        &assignment,
        &ScoreEdit::of(score),
        notices,
    )?;
    let what = format!(
        "{score} as {}'s grade {} in {}",
        student.person.name, assignment.title, course.label
    );
    Ok(Done::new("add", "Added", &what))
}

pub fn set(scope: &mut Scope<'_>, args: SetGradeArgs) -> Result<()> {
    scope.change(|tx, course, notices| {
        let student = find::student(tx, course, &args.student)?;
        let assignment = args.term.syllabus(tx, course)?.one(&args.assignment)?;
        let marks = load_marks(tx, course)?;
        let score = args
            .score
            .map(|typed| marks.read_score(&assignment, &typed));
        let handed_in = args
            .handed_in
            .map(|moment| scores::lateness_of(&assignment, moment));
        let edit = ScoreEdit {
            score: score.transpose()?,
            late_seconds: handed_in.transpose()?.or(args.late),
            comment: args.comment,
        };
        set_score(tx, course, &student, &assignment, &edit, notices)
    })
}

pub fn set_score(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    assignment: &Assignment,
    edit: &ScoreEdit,
    notices: &mut Notices,
) -> Result<Done> {
    let ChangedWork { old, new } = scores::set(tx, course, student, assignment, edit, notices)?;

    let name = &student.person.name;
    let mut what = match assignment.number() {
        Some(number) => format!("{name}'s grade {number}"),
        None => format!(
            "{name}'s {}",
            Syllabus::load(tx, course, None)?.label(assignment)
        ),
    };
    if old.given() != new.given() && !old.given().is_blank() {
        what += &format!(" from {old}");
    }
    what += &format!(" to {new}");
    if edit.new_comment().is_some() {
        what += " with a comment";
    }
    what += &format!(" in {}", course.label);
    Ok(Done::new("set", "Set", &what))
}

pub fn fill(scope: &mut Scope<'_>, args: &FillArgs) -> Result<()> {
    let filter = StudentFilter::by_section(args.section.as_deref());
    scope.watching_grades().change_each(|tx, course, notices| {
        let syllabus = args.term.syllabus(tx, course)?;
        let assignments = syllabus.several_open(slice::from_ref(&args.assignment), notices)?;
        let asked_by = if syllabus.is_a_title(&args.assignment) {
            AskedBy::Title
        } else {
            AskedBy::Pattern
        };
        let students = filter.enrolled(tx, course)?;
        let book = Book::load_everyone(tx, course.clone())?;
        let filled = fill::fill(
            tx,
            &book,
            &students,
            &assignments,
            asked_by,
            &args.score,
            notices,
        )?;
        let what = format!(
            "{} of {} with {} in {}",
            counted(filled, "ungraded score"),
            some_titles(&assignments),
            args.score,
            course.label
        );
        Ok(Done::new("fill", "Filled", &what))
    })
}

pub fn extend(scope: &mut Scope<'_>, args: &ExtendArgs) -> Result<()> {
    let extension = match args.until {
        Some(OrNone(until)) => until.map(Extension::Until),
        None => args.by.map(Extension::BySeconds),
    };
    scope.watching_grades().change(|tx, course, _| {
        let student = find::student(tx, course, &args.student)?;
        let assignment = args.term.syllabus(tx, course)?.one_open(&args.assignment)?;
        scores::extend(tx, &student, &assignment, extension)?;

        let whose = format!("{}'s {}", student.person.name, assignment.title);
        let Some(extension) = extension else {
            let what = format!("the extension on {whose} in {}", course.label);
            return Ok(Done::new("remove", "Removed", &what));
        };
        let what = format!("{whose} {extension} in {}", course.label);
        Ok(Done::new("extend", "Extended", &what))
    })
}
