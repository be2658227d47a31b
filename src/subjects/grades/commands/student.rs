//! `student`.

use clap::Subcommand;

use super::cells::yes_cell;
use super::flags::{KeepFlag, OrNone, StudentFilter};
use super::scope::{Done, Scope};
use super::{people, purge, record};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::report::{Column, Report, row};
use crate::subjects::grades::edit::{merge, roster};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Due, Student, filled};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum StudentVerb {
    /// Add a student
    #[command(
        after_help = "Examples:\n  student add \"Moe Howard\" --id 00412 --section A\n  \
                            student add Shemp --excuse-before 2026-09-21"
    )]
    Add {
        /// "First Last" or "Last, First"
        name: String,
        #[command(flatten)]
        details: StudentDetails,
    },
    /// List the students, the withdrawn too
    #[command(after_help = "Example:\n  student list --section A")]
    List(StudentFilter),
    /// Show a student's grades in every course and term, year by year
    #[command(after_help = "Example:\n  student show Moe Howard")]
    Show {
        /// A name, id, login or email, in any course
        #[arg(value_name = "STUDENT", required = true)]
        words: Vec<String>,
    },
    /// Change a student's details; `none` clears one
    #[command(after_help = "Example:\n  student set Moe --email moe@example.edu")]
    Set {
        /// A name, id, login or email
        student: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        details: StudentDetails,
    },
    /// Give a student another name; files may go on using the old one
    #[command(after_help = "Example:\n  student rename Moe \"Moses Howard\"")]
    Rename {
        /// A name, id, login or email
        student: String,
        /// The new name
        name: String,
    },
    /// Take a student out of the reports, keeping their scores
    #[command(after_help = "Example:\n  student withdraw Curly")]
    Withdraw {
        /// A name, id, login or email
        student: String,
    },
    /// Bring a withdrawn student back
    #[command(after_help = "Example:\n  student reinstate Curly")]
    Reinstate {
        /// A name, id, login or email
        student: String,
    },
    /// Move a student to another class, with their scores
    #[command(after_help = "Example:\n  student move Moe \"Biology 2\" --on 2026-10-12")]
    Move(people::MoveArgs),
    /// Say that a student is the same person as one in another course
    #[command(after_help = "Example:\n  student link Moe Chemistry \"Moses Howard\"")]
    Link(people::LinkArgs),
    /// Say that a student is not the person whom other courses have
    #[command(after_help = "Example:\n  student unlink Moe")]
    Unlink {
        /// A name, id, login or email
        student: String,
    },
    /// Make two records of one student into one
    #[command(after_help = "Example:\n  student merge Moe \"Moe Howard\"")]
    Merge {
        /// The record that goes
        #[arg(value_name = "STUDENT")]
        first: String,
        /// The record that stays
        #[arg(value_name = "STUDENT")]
        second: String,
        /// Whose score stays where both have one
        #[arg(long, ignore_case = true)]
        keep: Option<KeepFlag>,
    },
    /// Remove a student and their scores
    #[command(
        after_help = "Examples:\n  student remove Larry\n  student remove Larry --purge --course *"
    )]
    Remove {
        /// A name, id, login or email
        student: String,
        /// Erase every trace of them for good, even after an earlier removal; this clears undo
        #[arg(long)]
        purge: bool,
    },
}

#[derive(clap::Args)]
pub struct StudentDetails {
    /// The school's id for them
    #[arg(long)]
    id: Option<OrNone<String>>,
    /// Their user name in the learning system
    #[arg(long)]
    login: Option<OrNone<String>>,
    /// Their email address
    #[arg(long)]
    email: Option<OrNone<String>>,
    /// Their section
    #[arg(long, value_name = "SECTION")]
    section: Option<OrNone<String>>,
    /// Excuse a late joiner from work due before this day
    #[arg(long, value_name = "DATE")]
    excuse_before: Option<OrNone<Due>>,
}

impl StudentDetails {
    fn apply_to(self, student: &mut Student) {
        set_detail(&mut student.person.school_id, self.id);
        set_detail(&mut student.person.login, self.login);
        set_detail(&mut student.person.email, self.email);
        set_detail(&mut student.person.section, self.section);
        if let Some(OrNone(day)) = self.excuse_before {
            student.joined_on = day.map(|Due(moment)| moment.date);
        }
    }
}

fn set_detail(detail: &mut Option<String>, given: Option<OrNone<String>>) {
    if let Some(OrNone(text)) = given {
        *detail = text.as_deref().and_then(filled);
    }
}

pub fn run(scope: &mut Scope<'_>, verb: StudentVerb) -> Result<()> {
    match verb {
        StudentVerb::Add { name, details } => add(scope, &name, details),
        StudentVerb::List(filter) => scope.ask_each(|scope| list(scope, &filter)),
        StudentVerb::Show { words } => record::run(scope, &words.join(" ")),
        StudentVerb::Move(args) => people::move_student(scope, &args),
        StudentVerb::Link(args) => people::link(scope, &args),
        StudentVerb::Unlink { student } => people::unlink(scope, &student),
        StudentVerb::Set {
            student,
            name,
            details,
        } => change(scope, &student, "change", "Changed", |student| {
            if let Some(name) = name {
                student.person.rename(&name);
            }
            details.apply_to(student);
        }),
        StudentVerb::Rename { student, name } => {
            change(scope, &student, "rename", "Renamed", |student| {
                student.person.rename(&name);
            })
        }
        StudentVerb::Withdraw { student } => {
            change(scope, &student, "withdraw", "Withdrew", |student| {
                student.withdrawn = true;
            })
        }
        StudentVerb::Reinstate { student } => {
            change(scope, &student, "reinstate", "Reinstated", |student| {
                student.withdrawn = false;
            })
        }
        StudentVerb::Merge {
            first,
            second,
            keep,
        } => merge(scope, &first, &second, keep),
        StudentVerb::Remove { student, purge } if purge => purge::run(scope, &student),
        StudentVerb::Remove { student, .. } => remove(scope, &student),
    }
}

fn add(scope: &mut Scope<'_>, name: &str, details: StudentDetails) -> Result<()> {
    let mut new = Student::named(name);
    details.apply_to(&mut new);
    scope.change_or_start(|tx, course, notices| {
        let student = roster::add(tx, course, new, notices)?;
        let what = format!("{} to {}", student.person.name, course.label);
        Ok(Done::new("add", "Added", &what))
    })
}

fn change(
    scope: &mut Scope<'_>,
    typed: &str,
    verb: &str,
    past: &str,
    edit: impl FnOnce(&mut Student),
) -> Result<()> {
    scope.change(|tx, course, notices| {
        let old = find::student(tx, course, typed)?;
        let mut new = old.clone();
        edit(&mut new);

        let mut what = old.person.name.clone();
        if new.person.name != old.person.name {
            what += &format!(" to {}", new.person.name);
        }
        what += &format!(" in {}", course.label);
        if new == old {
            return Ok(Done::new(verb, "There was nothing to change for", &what));
        }
        roster::change(tx, course, &old, &new, notices)?;
        Ok(Done::new(verb, past, &what))
    })
}

fn merge(scope: &mut Scope<'_>, first: &str, second: &str, keep: Option<KeepFlag>) -> Result<()> {
    scope.watching_grades().change(|tx, course, notices| {
        let first = find::student(tx, course, first)?;
        let second = find::student(tx, course, second)?;
        let moved = merge::students(tx, course, &first, &second, keep.map(Into::into), notices)?;
        let what = format!(
            "{} into {} in {}, moving {}",
            first.person.label(),
            second.person.label(),
            course.label,
            counted(moved, "score")
        );
        Ok(Done::new("merge", "Merged", &what))
    })
}

fn remove(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.change(|tx, course, notices| {
        let student = find::student(tx, course, typed)?;
        roster::remove(tx, course, &student, notices)?;
        let what = format!("{} from {}", student.person.name, course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(scope: &mut Scope<'_>, filter: &StudentFilter) -> Result<()> {
    let students = scope.read_if_any(|db, course| filter.all(db, &course))?;
    let mut report = Report::new([
        Column::new("student").also_called("name"),
        Column::new("last_name").for_programs(),
        Column::new("id").if_filled(),
        Column::new("login").if_filled(),
        Column::new("email").if_filled(),
        Column::new("section").if_filled(),
        Column::new("joined_on").if_filled(),
        Column::new("withdrawn").if_filled(),
    ])
    .when_empty("There are no students to list.");
    for student in students.unwrap_or_default() {
        let person = student.person;
        let (_, last_name) = person.first_and_last();
        let last_name = filled(last_name);
        report.push(row![
            person.name,
            last_name,
            person.school_id,
            person.login,
            person.email,
            person.section,
            student.joined_on,
            yes_cell(student.withdrawn)
        ]);
    }
    scope.session.mark_output_private();
    scope.show(report)
}
