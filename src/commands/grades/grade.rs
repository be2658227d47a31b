//! `grade`: its verbs, and those of them that enter scores.

use clap::Subcommand;

use super::scope::{Done, Scope};
use super::{lists, show};
use crate::error::{Error, Notices, Result};
use crate::grades::db::scores::Place;
use crate::grades::edit::courses;
use crate::grades::edit::scores::{self, Entry};
use crate::grades::find;
use crate::grades::model::{Assignment, Course, Score, Student};
use crate::intake::dates;
use crate::store::Tx;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Give a student their next numbered grade, out of 100
    #[command(after_help = "Example:\n  grade add Moe 85")]
    Add {
        /// A student, who is added if new
        student: String,
        /// A number, or excused or missing
        #[arg(allow_negative_numbers = true)]
        score: String,
    },
    /// Set a student's score, lateness or comment on an assignment
    #[command(
        after_help = "Examples:\n  grade set Moe Midterm 72.5\n  grade set Moe \"HW 3\" 18 --late 25h --comment \"see me\"\n  \
                            grade set Larry Quiz excused"
    )]
    Set {
        /// A name, id, login or email
        student: String,
        /// Its title
        assignment: String,
        /// Points, a percent such as 85%, or excused, missing or ungraded
        #[arg(allow_negative_numbers = true, required_unless_present_any = ["late", "comment"])]
        score: Option<String>,
        /// How late it was, such as 90m or 2d; 0 for on time
        #[arg(long, value_name = "DURATION", value_parser = dates::duration)]
        late: Option<i64>,
        /// A remark to keep with it; "" removes one
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        comment: Option<String>,
    },
    /// Explain a student's grade line by line
    #[command(after_help = "Examples:\n  grade show Moe\n  grade show Moe --if Final=85%")]
    Show(show::ShowArgs),
    /// List every score, student by student
    #[command(after_help = "Examples:\n  grade list\n  grade list --assignment \"HW 3\" --sort -score")]
    List(lists::ListArgs),
    /// Everyone's current and final grade
    #[command(after_help = "Examples:\n  grade report\n  grade report --below C --sort current")]
    Report(lists::ReportArgs),
}

pub fn run(scope: &mut Scope<'_>, verb: Verb) -> Result<()> {
    match verb {
        Verb::Add { student, score } => {
            let choice = scope.choice.clone();
            scope.change_any(|tx, notices| {
                let course = courses::chosen_or_first(tx, &choice)?;
                let student = scores::student_or_new(tx, &course, &student, notices)?;
                add_numbered(tx, &course, &student, &score, notices)
            })
        }
        Verb::Set { student, assignment, score, late, comment } => scope.change(|tx, course, notices| {
            let (student, assignment) =
                (find::student(tx, course, &student)?, find::assignment(tx, course, &assignment)?);
            let score = score.map(|score| assignment.read_score(&score)).transpose()?;
            set(tx, course, &student, &assignment, Entry { score, late_seconds: late, comment }, notices)
        }),
        Verb::Show(args) => show::run(scope, &args),
        Verb::List(args) => lists::list(scope, &args),
        Verb::Report(args) => lists::report(scope, &args),
    }
}

pub fn add_numbered(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    typed: &str,
    notices: &mut Notices,
) -> Result<Done> {
    let assignment = scores::next_numbered(tx, course, student, notices)?;
    let score = assignment.read_score(typed)?;
    if score == Score::Ungraded {
        return Err(Error::new("there is no grade to add").hint("give a number, or excused or missing"));
    }
    set(tx, course, student, &assignment, score.into(), notices)?;
    Ok(Done::new(
        "add",
        "Added",
        format!("{score} as {}'s grade {} in {}", student.person.name, assignment.title, course.name),
    ))
}

pub fn set(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    assignment: &Assignment,
    entry: Entry,
    notices: &mut Notices,
) -> Result<Done> {
    let name = &student.person.name;
    if let Some(doubt) = entry.score.and_then(|score| assignment.doubt_about(score)) {
        notices.warn(doubt);
    }
    if student.withdrawn {
        notices.warn(format!("{name} has withdrawn, and is in no report"));
    }
    let with = if entry.comment.as_ref().is_some_and(|it| !it.trim().is_empty()) { " with a comment" } else { "" };
    let (old, new) = scores::set(tx, Place { student: student.id, assignment: assignment.id }, entry)?;
    let from = if old == new || old.score == Score::Ungraded { String::new() } else { format!(" from {old}") };
    let title = assignment.number().map_or_else(|| assignment.title.clone(), |number| format!("grade {number}"));
    Ok(Done::new("set", "Set", format!("{name}'s {title}{from} to {new}{with} in {}", course.name)))
}
