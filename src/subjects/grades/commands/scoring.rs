//! `grade add`, `set`, `fill`, `extend` and `override`. The dialogs share the first two.

use super::flags::{OrNone, StudentFilter};
use super::scope::{Done, Scope};
use crate::base::dates;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::store::Tx;
use crate::subjects::grades::book::load_marks;
use crate::subjects::grades::edit::roster;
use crate::subjects::grades::edit::scores::{self, ChangedWork, ScoreEdit};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, Course, Due, Extension, Student};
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
    #[arg(allow_negative_numbers = true, required_unless_present_any = ["late", "comment"])]
    score: Option<String>,
    /// How late it was, such as 90m or 2d; 0 for on time
    #[arg(long, value_name = "DURATION", value_parser = dates::duration)]
    late: Option<i64>,
    /// A remark to keep with it; "" removes one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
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
}

#[derive(clap::Args)]
pub struct OverrideArgs {
    /// A name, id, login or email
    student: String,
    /// A letter, a mark such as I or W, or none to take the override away
    letter: String,
    /// Why; it is shown in the student's report
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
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
    scores::set(tx, student, &assignment, &ScoreEdit::of(score), notices)?;
    let what = format!(
        "{score} as {}'s grade {} in {}",
        student.person.name, assignment.title, course.name
    );
    Ok(Done::new("add", "Added", &what))
}

pub fn set(scope: &mut Scope<'_>, args: SetGradeArgs) -> Result<()> {
    scope.change(|tx, course, notices| {
        let student = find::student(tx, course, &args.student)?;
        let assignment = find::assignment(tx, course, &args.assignment)?;
        let marks = load_marks(tx, course)?;
        let score = args
            .score
            .map(|typed| marks.read_score(&assignment, &typed));
        let edit = ScoreEdit {
            score: score.transpose()?,
            late_seconds: args.late,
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
    let ChangedWork { old, new } = scores::set(tx, student, assignment, edit, notices)?;

    let name = &student.person.name;
    let mut what = match assignment.number() {
        Some(number) => format!("{name}'s grade {number}"),
        None => format!("{name}'s {}", assignment.title),
    };
    if old.given() != new.given() && !old.given().is_blank() {
        what += &format!(" from {old}");
    }
    what += &format!(" to {new}");
    if edit.new_comment().is_some() {
        what += " with a comment";
    }
    what += &format!(" in {}", course.name);
    Ok(Done::new("set", "Set", &what))
}

pub fn fill(scope: &mut Scope<'_>, args: FillArgs) -> Result<()> {
    let filter = StudentFilter::by_section(args.section.as_deref());
    scope.change(|tx, course, notices| {
        let assignments = find::assignments(tx, course, &[args.assignment])?;
        let students = filter.enrolled(tx, course)?;
        let marks = load_marks(tx, course)?;
        let mut filled = 0;
        for assignment in &assignments {
            let score = marks.read_score(assignment, &args.score)?;
            filled += scores::fill(tx, &students, assignment, score, notices)?;
        }
        let what = format!(
            "{} of {} with {} in {}",
            counted(filled, "ungraded score"),
            some_titles(&assignments),
            args.score,
            course.name
        );
        Ok(Done::new("fill", "Filled", &what))
    })
}

pub fn extend(scope: &mut Scope<'_>, args: &ExtendArgs) -> Result<()> {
    let extension = match args.until {
        Some(OrNone(until)) => until.map(Extension::Until),
        None => args.by.map(Extension::BySeconds),
    };
    scope.change(|tx, course, _| {
        let student = find::student(tx, course, &args.student)?;
        let assignment = find::assignment(tx, course, &args.assignment)?;
        scores::extend(tx, &student, &assignment, extension)?;

        let whose = format!("{}'s {}", student.person.name, assignment.title);
        let Some(extension) = extension else {
            let what = format!("the extension on {whose} in {}", course.name);
            return Ok(Done::new("remove", "Removed", &what));
        };
        let what = format!("{whose} {extension} in {}", course.name);
        Ok(Done::new("extend", "Extended", &what))
    })
}

pub fn override_letter(scope: &mut Scope<'_>, args: &OverrideArgs) -> Result<()> {
    scope.change(|tx, course, notices| {
        let student = find::student(tx, course, &args.student)?;
        let whose = format!("{}'s letter in {}", student.person.name, course.name);
        if args.letter.eq_ignore_ascii_case("none") {
            roster::remove_override(tx, student)?;
            let what = format!("the override of {whose}");
            return Ok(Done::new("remove", "Removed", &what));
        }
        let reason = args.reason.as_deref();
        let letter = roster::override_letter(tx, course, student, &args.letter, reason, notices)?;
        let what = format!("{whose} to {letter}");
        Ok(Done::new("override", "Overrode", &what))
    })
}
