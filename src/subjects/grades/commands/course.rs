//! `course`.

use clap::Subcommand;

use super::scope::{Done, Scope};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::cli::session::Unattended;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::{book, find, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Start a course, and use it
    #[command(
        after_help = "Examples:\n  course add Biology\n  course add \"Biology spring\" --like Biology"
    )]
    Add {
        /// What to call it
        name: String,
        /// Copy this course's categories, letter scale and late policy
        #[arg(long, value_name = "COURSE")]
        like: Option<String>,
    },
    /// Choose the course that other commands work on
    #[command(after_help = "Example:\n  course use Biology")]
    Use {
        /// The course
        course: String,
    },
    /// List the courses
    #[command(after_help = "Example:\n  course list")]
    List(NameFilter),
    /// Show a course's size and policy
    #[command(after_help = "Example:\n  course show Biology")]
    Show {
        /// The course (default: the one in use)
        course: Option<String>,
        #[arg(
            long = "course",
            value_name = "COURSE",
            hide = true,
            conflicts_with = "course"
        )]
        flagged: Option<String>,
    },
    /// Give a course another name
    #[command(after_help = "Example:\n  course rename csci150 \"CSCI 150\"")]
    Rename {
        /// The course
        course: String,
        /// Its new name
        name: String,
    },
    /// Remove a course with its students and scores
    #[command(after_help = "Example:\n  course remove Biology")]
    Remove {
        /// The course
        course: String,
    },
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    match verb {
        Verb::Add { name, like } => add(session, &name, like.as_deref()),
        Verb::Use { course } => {
            let mut chosen = None;
            Scope::new(session, Some(course)).change(|tx, course, _| {
                sql::courses::put_in_use(tx, course.id)?;
                chosen = Some(course.id);
                Ok(Done::new(
                    "use",
                    "Now using",
                    format!("the course {}", course.name),
                ))
            })?;
            session
                .held
                .set(chosen.map(crate::subjects::grades::model::CourseId));
            Ok(())
        }
        Verb::List(filter) => list(session, &filter),
        Verb::Show { course, flagged } => show(&mut Scope::new(session, course.or(flagged))),
        Verb::Rename { course, name } => {
            Scope::new(session, Some(course)).change(|tx, course, _| {
                let name = courses::rename(tx, course, &name)?;
                Ok(Done::new(
                    "rename",
                    "Renamed",
                    format!("the course {} to {name}", course.name),
                ))
            })
        }
        Verb::Remove { course } => remove(&mut Scope::new(session, Some(course))),
    }
}

fn add(session: &mut Session, name: &str, like: Option<&str>) -> Result<()> {
    let mut added = None;
    Scope::new(session, None).change_any(|tx, _| {
        let model = like.map(|like| find::course(tx, like)).transpose()?;
        let mut course = courses::add(tx, name)?;
        model
            .iter()
            .try_for_each(|model| courses::copy_policy(tx, model, &mut course))?;
        sql::courses::put_in_use(tx, course.id)?;
        added = Some(course.id);
        let policy = model
            .map(|model| format!(" with the policy of {}", model.name))
            .unwrap_or_default();
        Ok(Done::new(
            "add",
            "Added",
            format!("the course {}{policy}", course.name),
        ))
    })?;
    session
        .held
        .set(added.map(crate::subjects::grades::model::CourseId));
    Ok(())
}

fn remove(scope: &mut Scope<'_>) -> Result<()> {
    let (name, (students, _)) =
        scope.read(|db, course| Ok((course.name, sql::courses::size(db, course.id)?)))?;
    if students > 0 {
        let situation = format!("{name} has {}", counted(students, "student"));
        scope
            .session
            .confirm(&situation, "Remove it?", Unattended::GoAhead)?;
    }
    scope.change(|tx, course, _| {
        sql::courses::remove(tx, course.id)?;
        Ok(Done::new(
            "remove",
            "Removed",
            format!("the course {}", course.name),
        ))
    })
}

fn list(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let mut report = Report::new(["name", "students", "assignments", "in_use"])
        .when_empty("There are no courses yet.");
    let choice = find::CourseChoice {
        named: None,
        held: session
            .held
            .get()
            .map(|crate::subjects::grades::model::CourseId(id)| id),
    };
    session.read(|db| {
        let in_use = choice.existing(db)?;
        for course in sql::courses::all(db)?
            .into_iter()
            .filter(|course| filter.admits(&course.name))
        {
            let ((students, assignments), is_in_use) = (
                sql::courses::size(db, course.id)?,
                in_use.as_ref() == Some(&course),
            );
            let mark = Cell::from(is_in_use).shown_as(if is_in_use { "yes" } else { "" });
            report.push(row![course.name, students, assignments, mark]);
        }
        Ok(())
    })?;
    session.show(report)
}

fn show(scope: &mut Scope<'_>) -> Result<()> {
    let book = scope.read(|db, course| book::Book::of(db, course, Vec::new()))?;
    let ((students, assignments), curves) = scope.read(|db, course| {
        Ok((
            sql::courses::size(db, course.id)?,
            sql::courses::curves(db, course.id)?,
        ))
    })?;
    let policy = &book.policy;
    let categories = policy.categories().map(|it| match it.weight {
        Some(weight) => format!("{} {weight}", it.name),
        None => it.name.clone(),
    });
    let letters = policy
        .scale
        .steps()
        .iter()
        .map(|(letter, lowest)| format!("{letter}={lowest}"));
    let mut report = Report::new([
        Column::new("setting").headed("Course"),
        Column::new("value").headed(&book.course.name),
    ]);
    report.extend([
        row!["students", students.to_string()],
        row!["assignments", assignments.to_string()],
        row![
            "graded by",
            if policy.is_weighted() {
                "weights"
            } else {
                "points"
            }
        ],
        row!["categories", categories.collect::<Vec<_>>()],
        row!["letters", letters.collect::<Vec<_>>()],
        row!["late work", policy.late.to_string()],
        row!["curves", curves.len().to_string()],
    ]);
    scope.session.show(report)?;
    scope.warn_of_traps(&book)
}
