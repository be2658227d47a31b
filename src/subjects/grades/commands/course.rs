//! `course`.

use clap::Subcommand;

use super::cells::yes_cell;
use super::scope::{Done, Scope, change_and_tell};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::cli::session::Unattended;
use crate::report::{Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::Category;
use crate::subjects::grades::sql;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CourseVerb {
    /// Start a course, and use it
    #[command(after_help = "Examples:\n  \
                      course add Biology\n  \
                      course add \"Biology spring\" --like Biology")]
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

pub fn run(session: &mut Session, verb: CourseVerb) -> Result<()> {
    match verb {
        CourseVerb::Add { name, like } => add(session, &name, like.as_deref()),
        CourseVerb::Use { course } => put_in_use(&mut Scope::new(session, Some(course))),
        CourseVerb::List(filter) => list(session, &filter),
        CourseVerb::Show { course, flagged } => show(&mut Scope::new(session, course.or(flagged))),
        CourseVerb::Rename { course, name } => {
            rename(&mut Scope::new(session, Some(course)), &name)
        }
        CourseVerb::Remove { course } => remove(&mut Scope::new(session, Some(course))),
    }
}

fn add(session: &mut Session, name: &str, like: Option<&str>) -> Result<()> {
    let mut added = None;
    change_and_tell(session, |tx, _| {
        let model = like.map(|like| find::course(tx, like)).transpose()?;
        let mut course = courses::add(tx, name)?;
        let mut what = format!("the course {}", course.name);
        if let Some(model) = model {
            courses::copy_policy(tx, &model, &mut course)?;
            what += &format!(" with the policy of {}", model.name);
        }
        courses::put_in_use(tx, &course)?;
        added = Some(course.id);
        Ok(Done::new("add", "Added", &what))
    })?;
    session.held.set(added);
    Ok(())
}

fn put_in_use(scope: &mut Scope<'_>) -> Result<()> {
    let mut chosen = None;
    scope.change(|tx, course, _| {
        courses::put_in_use(tx, course)?;
        chosen = Some(course.id);
        let what = format!("the course {}", course.name);
        Ok(Done::new("use", "Now using", &what))
    })?;
    scope.session.held.set(chosen);
    Ok(())
}

fn rename(scope: &mut Scope<'_>, name: &str) -> Result<()> {
    scope.change(|tx, course, _| {
        let name = courses::rename(tx, course, name)?;
        let what = format!("the course {} to {name}", course.name);
        Ok(Done::new("rename", "Renamed", &what))
    })
}

fn remove(scope: &mut Scope<'_>) -> Result<()> {
    let course = scope.read(|_, course| Ok(course))?;
    let size = scope.session.read(|db| sql::courses::size(db, course.id))?;
    if size.students > 0 {
        let situation = format!("{} has {}", course.name, counted(size.students, "student"));
        scope
            .session
            .confirm(&situation, "Remove it?", Unattended::GoAhead)?;
    }
    scope.change(|tx, course, _| {
        courses::remove(tx, course)?;
        let what = format!("the course {}", course.name);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let mut report = Report::new(["name", "students", "assignments", "in_use"])
        .when_empty("There are no courses yet.");
    let choice = CourseChoice::unnamed(session.held.get());
    session.read(|db| {
        let in_use = choice.existing(db)?;
        for course in sql::courses::all(db)? {
            if filter.admits(&course.name) {
                let size = sql::courses::size(db, course.id)?;
                let mark = yes_cell(in_use.as_ref() == Some(&course));
                report.push(row![course.name, size.students, size.assignments, mark]);
            }
        }
        Ok(())
    })?;
    session.show(report)
}

fn show(scope: &mut Scope<'_>) -> Result<()> {
    let (book, size, curves) = scope.read(|db, course| {
        let size = sql::courses::size(db, course.id)?;
        let curves = sql::curves::all(db, course.id)?;
        Ok((Book::load(db, course, Vec::new())?, size, curves))
    })?;
    let policy = &book.policy;
    let graded_by = if policy.is_weighted() {
        "weights"
    } else {
        "points"
    };
    let categories: Vec<String> = policy.categories().map(name_and_weight).collect();
    let letters: Vec<String> = policy
        .scale
        .steps()
        .iter()
        .map(|step| format!("{}={}", step.letter, step.lowest))
        .collect();

    let mut report = Report::new([
        Column::new("setting").headed("Course"),
        Column::new("value").headed(&book.course.name),
    ]);
    report.extend([
        row!["students", size.students.to_string()],
        row!["assignments", size.assignments.to_string()],
        row!["graded by", graded_by],
        row!["categories", categories],
        row!["letters", letters],
        row!["late work", policy.late.to_string()],
        row!["curves", curves.len().to_string()],
    ]);
    scope.session.show(report)?;
    scope.warn_of_traps(&book)
}

fn name_and_weight(category: &Category) -> String {
    match category.weight {
        Some(weight) => format!("{} {weight}", category.name),
        None => category.name.clone(),
    }
}
