//! `student`.

use clap::Subcommand;

use super::scope::{Done, KeepFlag, OrNone, Scope, Who};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::edit::{courses, roster};
use crate::subjects::grades::model::{Due, Student};
use crate::subjects::grades::person::{Person, filled};
use crate::subjects::grades::{find, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Add a student
    #[command(
        after_help = "Examples:\n  student add \"Moe Howard\" --id 00412 --section A\n  \
                            student add Shemp --excuse-before 2026-09-21"
    )]
    Add {
        /// "First Last" or "Last, First"
        name: String,
        #[command(flatten)]
        details: Details,
    },
    /// List the students, the withdrawn too
    #[command(after_help = "Example:\n  student list --section A")]
    List(Who),
    /// Change a student's details; `none` clears one
    #[command(after_help = "Example:\n  student set Moe --email moe@example.edu")]
    Set {
        /// A name, id, login or email
        student: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        details: Details,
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
    #[command(after_help = "Examples:\n  student remove Larry\n  student remove Larry --purge")]
    Remove {
        /// A name, id, login or email
        student: String,
        /// Erase every trace of them for good, even after an earlier removal; this clears undo
        #[arg(long)]
        purge: bool,
    },
}

#[derive(clap::Args)]
pub struct Details {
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

impl Details {
    fn apply(self, mut student: Student) -> Student {
        let Person {
            school_id,
            login,
            email,
            section,
            ..
        } = &mut student.person;
        for (field, given) in [
            (school_id, self.id),
            (login, self.login),
            (email, self.email),
            (section, self.section),
        ] {
            if let Some(OrNone(given)) = given {
                *field = given.as_deref().and_then(filled);
            }
        }
        student.joined_on = self
            .excuse_before
            .map_or(student.joined_on, |OrNone(day)| day.map(|day| day.0.date));
        student
    }
}

pub fn run(scope: &mut Scope<'_>, verb: Verb) -> Result<()> {
    match verb {
        Verb::Add { name, details } => {
            let choice = scope.choice.clone();
            scope.change_any(|tx, notices| {
                let course = courses::chosen_or_first(tx, &choice)?;
                let student =
                    roster::add(tx, &course, details.apply(roster::newcomer(&name)), notices)?;
                Ok(Done::new(
                    "add",
                    "Added",
                    format!("{} to {}", student.person.name, course.name),
                ))
            })
        }
        Verb::List(who) => list(scope, &who),
        Verb::Set {
            student,
            name,
            details,
        } => change(scope, &student, ("change", "Changed"), |old| {
            details.apply(renamed(old, name.as_deref()))
        }),
        Verb::Rename { student, name } => change(scope, &student, ("rename", "Renamed"), |old| {
            renamed(old, Some(&name))
        }),
        Verb::Withdraw { student } => {
            change(scope, &student, ("withdraw", "Withdrew"), |old| Student {
                withdrawn: true,
                ..old
            })
        }
        Verb::Reinstate { student } => {
            change(scope, &student, ("reinstate", "Reinstated"), |old| {
                Student {
                    withdrawn: false,
                    ..old
                }
            })
        }
        Verb::Merge {
            first,
            second,
            keep,
        } => scope.change(|tx, course, _| {
            let (from, into) = (
                find::student(tx, course, &first)?,
                find::student(tx, course, &second)?,
            );
            let moved = counted(
                roster::merge(tx, course, &from, &into, keep.map(Into::into))?,
                "score",
            );
            let what = format!(
                "{} into {} in {}, moving {moved}",
                from.person.label(),
                into.person.label(),
                course.name
            );
            Ok(Done::new("merge", "Merged", what))
        }),
        Verb::Remove {
            student,
            purge: true,
        } => super::purge::run(scope, &student),
        Verb::Remove {
            student,
            purge: false,
        } => scope.change(|tx, course, notices| {
            let student = find::student(tx, course, &student)?;
            roster::warn_of_refitted_curves(tx, course, notices)?;
            sql::students::remove(tx, student.id)?;
            Ok(Done::new(
                "remove",
                "Removed",
                format!("{} from {}", student.person.name, course.name),
            ))
        }),
    }
}

fn renamed(mut student: Student, name: Option<&str>) -> Student {
    if let Some(new) = name.map(Person::named) {
        student.person.last_name = new.last_name.or(student
            .person
            .last_name
            .filter(|last| new.name.ends_with(&format!(" {last}"))));
        student.person.name = new.name;
    }
    student
}

fn change(
    scope: &mut Scope<'_>,
    typed: &str,
    (verb, past): (&str, &str),
    edit: impl FnOnce(Student) -> Student,
) -> Result<()> {
    scope.change(|tx, course, notices| {
        let old = find::student(tx, course, typed)?;
        let new = edit(old.clone());
        if new == old {
            return Ok(Done::new(
                verb,
                "There was nothing to change for",
                format!("{} in {}", old.person.name, course.name),
            ));
        }
        roster::change(tx, course, &old, &new, notices)?;
        let to = if new.person.name == old.person.name {
            String::new()
        } else {
            format!(" to {}", new.person.name)
        };
        Ok(Done::new(
            verb,
            past,
            format!("{}{to} in {}", old.person.name, course.name),
        ))
    })
}

fn list(scope: &mut Scope<'_>, who: &Who) -> Result<()> {
    let students =
        scope.read_if_any(|db, course| who.among(&course, sql::students::all(db, course.id)?))?;
    let details = ["id", "login", "email", "section", "joined_on", "withdrawn"]
        .map(|key| Column::new(key).if_filled());
    let mut report = Report::new(
        [
            Column::new("student").also_called("name"),
            Column::new("last_name").for_programs(),
        ]
        .into_iter()
        .chain(details),
    )
    .when_empty("There are no students to list.");
    for Student {
        person,
        joined_on,
        withdrawn,
        ..
    } in students.unwrap_or_default()
    {
        let withdrawn = Cell::from(withdrawn).shown_as(if withdrawn { "yes" } else { "" });
        let last_name = filled(person.first_and_last().1);
        report.push(row![
            person.name,
            last_name,
            person.school_id,
            person.login,
            person.email,
            person.section,
            joined_on,
            withdrawn
        ]);
    }
    scope.session.mark_output_private();
    scope.session.show(report)
}
