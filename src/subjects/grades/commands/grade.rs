//! `grade`: its verbs.

use clap::Subcommand;

use super::scope::{OrNone, Scope};
use super::scoring::{add_numbered, extend, fill, overrule, set};
use super::{enter, lists, past, questions, show};
use crate::base::dates;
use crate::base::error::Result;
use crate::cli::filters::Period;
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::edit::scores::{self, Entry};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Due, Extension};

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
    /// Type an assignment's scores down the roster
    #[command(after_help = "Example:\n  grade enter Midterm --section A")]
    Enter(enter::EnterArgs),
    /// Give a score to everyone who has none on an assignment
    #[command(after_help = "Example:\n  grade fill \"HW 3\" missing")]
    Fill {
        /// Its title, or a pattern
        assignment: String,
        /// Points, a percent, or missing or excused
        #[arg(allow_negative_numbers = true)]
        score: String,
        /// Only this section
        #[arg(long, value_name = "SECTION")]
        section: Option<String>,
    },
    /// Give a student more time on an assignment
    #[command(
        after_help = "Examples:\n  grade extend Moe \"HW 3\" --until 2026-10-05\n  grade extend Moe \"HW 3\" --by 2d"
    )]
    Extend {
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
    },
    /// Give a student a letter, whatever their scores
    #[command(
        after_help = "Examples:\n  grade override Moe B --reason \"appeal upheld\"\n  grade override Moe none"
    )]
    Override {
        /// A name, id, login or email
        student: String,
        /// A letter, a mark such as I or W, or none to take the override away
        letter: String,
        /// Why; it is shown in the student's report
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Explain a student's grade line by line
    #[command(after_help = "Examples:\n  grade show Moe\n  grade show Moe --if Final=85%")]
    Show(show::ShowArgs),
    /// List every score, student by student
    #[command(
        after_help = "Examples:\n  grade list\n  grade list --assignment \"HW 3\" --sort -score"
    )]
    List(lists::ListArgs),
    /// Everyone's current and final grade
    #[command(after_help = "Examples:\n  grade report\n  grade report --below C --sort current")]
    Report(lists::ReportArgs),
    /// List work that is marked missing, or is ungraded and not still to come
    #[command(after_help = "Example:\n  grade missing --section A")]
    Missing(lists::MissingArgs),
    /// What a student needs on the remaining work
    #[command(after_help = "Examples:\n  grade need Moe B\n  grade need Moe --on Final")]
    Need(questions::NeedArgs),
    /// Mean, median, quartiles, deviation and a histogram
    #[command(after_help = "Examples:\n  grade stats Midterm\n  grade stats --by section")]
    Stats(questions::StatsArgs),
    /// When scores changed, from what, and by which command or file
    #[command(after_help = "Examples:\n  grade history Moe Midterm\n  grade history --since 7d")]
    History {
        #[command(flatten)]
        whose: past::Whose,
        /// Only this change, by its number in `log`
        #[arg(long, value_name = "CHANGE_ID")]
        change: Option<i64>,
        #[command(flatten)]
        period: Period,
    },
    /// List scores that were changed both here and in a file
    #[command(after_help = "Example:\n  grade conflicts")]
    Conflicts(past::Whose),
    /// Settle conflicts: all, a student's, or one
    #[command(
        after_help = "Examples:\n  grade resolve --keep file\n  grade resolve Moe Midterm --keep mine"
    )]
    Resolve {
        #[command(flatten)]
        whose: past::Whose,
        /// Whose score stays
        #[arg(long, ignore_case = true)]
        keep: past::KeepSide,
    },
    /// List the files that a course has taken in
    #[command(after_help = "Example:\n  grade imports")]
    Imports(Period),
    /// Take back one import, leaving later work alone
    #[command(after_help = "Example:\n  grade revert 12")]
    Revert {
        /// Its number in `grade imports` or `log`
        change_id: i64,
    },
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
        Verb::Set {
            student,
            assignment,
            score,
            late,
            comment,
        } => scope.change(|tx, course, notices| {
            let (student, assignment) = (
                find::student(tx, course, &student)?,
                find::assignment(tx, course, &assignment)?,
            );
            let score = score
                .map(|score| assignment.read_score(&score))
                .transpose()?;
            set(
                tx,
                course,
                &student,
                &assignment,
                Entry {
                    score,
                    late_seconds: late,
                    comment,
                },
                notices,
            )
        }),
        Verb::Enter(args) => enter::run(scope, args),
        Verb::Fill {
            assignment,
            score,
            section,
        } => scope
            .change(|tx, course, notices| fill(tx, course, assignment, &score, section, notices)),
        Verb::Extend {
            student,
            assignment,
            until,
            by,
        } => scope.change(|tx, course, _| {
            let extension = until.map_or(by.map(Extension::By), |OrNone(until)| {
                until.map(Extension::Until)
            });
            extend(
                tx,
                course,
                &find::student(tx, course, &student)?,
                &find::assignment(tx, course, &assignment)?,
                extension,
            )
        }),
        Verb::Override {
            student,
            letter,
            reason,
        } => scope.change(|tx, course, notices| {
            overrule(
                tx,
                course,
                find::student(tx, course, &student)?,
                &letter,
                reason,
                notices,
            )
        }),
        Verb::Missing(args) => lists::missing(scope, &args),
        Verb::Need(args) => questions::need(scope, &args),
        Verb::Stats(args) => questions::stats(scope, &args),
        Verb::History {
            whose,
            change,
            period,
        } => past::history(scope, &whose, change, period),
        Verb::Conflicts(whose) => past::conflicts(scope, &whose),
        Verb::Resolve { whose, keep } => past::resolve(scope, &whose, keep),
        Verb::Imports(period) => past::imports(scope, period),
        Verb::Revert { change_id } => past::revert(scope, change_id),
        Verb::Show(args) => show::run(scope, &args),
        Verb::List(args) => lists::list(scope, &args),
        Verb::Report(args) => lists::report(scope, &args),
    }
}
