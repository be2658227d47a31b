//! `course`.

use clap::Subcommand;

use super::cells::yes_cell;
use super::flags::OrNone;
use super::scope::{Done, Scope, change_and_tell};
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::cli::session::Unattended;
use crate::report::{Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::copying::{self, Copied};
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::{Category, CourseId, SchoolYear};
use crate::subjects::grades::sql;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CourseVerb {
    /// Start a course, and use it
    #[command(after_help = "Examples:\n  \
                      course add Biology --year 2026\n  \
                      course add Biology --year 2027 --like Biology --assignments")]
    Add(AddCourseArgs),
    /// Choose the course that other commands work on
    #[command(after_help = "Example:\n  course use Biology")]
    Use {
        /// The course
        course: String,
        /// Its school year, where the name comes back each year
        #[arg(long, value_name = "YEAR")]
        year: Option<SchoolYear>,
    },
    /// List the courses
    #[command(after_help = "Example:\n  course list")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        /// The archived too
        #[arg(long, alias = "archived")]
        all: bool,
    },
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
    /// Give a course its school year
    #[command(after_help = "Example:\n  course set Biology --year 2026")]
    Set {
        /// The course, or a pattern such as *
        course: String,
        /// Such as 2026 or 2026-27, or none
        #[arg(long, value_name = "YEAR")]
        year: OrNone<SchoolYear>,
    },
    /// Give a course another name
    #[command(after_help = "Example:\n  course rename csci150 \"CSCI 150\"")]
    Rename {
        /// The course
        course: String,
        /// Its new name
        name: String,
    },
    /// Take a course out of lists, patterns and Tab; it stays in history and SQL
    #[command(after_help = "Examples:\n  course archive Biology\n  course archive * --year 2026")]
    Archive {
        /// The course, or a pattern such as *
        course: String,
        /// Only in this school year
        #[arg(long, value_name = "YEAR")]
        year: Option<SchoolYear>,
    },
    /// Bring an archived course back
    #[command(after_help = "Example:\n  course unarchive Biology")]
    Unarchive {
        /// The course, or a pattern such as *
        #[arg(value_name = "ARCHIVED")]
        course: String,
        /// Only in this school year
        #[arg(long, value_name = "YEAR")]
        year: Option<SchoolYear>,
    },
    /// Remove a course with its students and scores
    #[command(after_help = "Example:\n  course remove Biology")]
    Remove {
        /// The course
        course: String,
    },
}

#[derive(clap::Args)]
pub struct AddCourseArgs {
    /// What to call it
    name: String,
    /// Its school year, such as 2026 or 2026-27; a name may come back each year
    #[arg(long, value_name = "YEAR")]
    year: Option<SchoolYear>,
    /// Copy this course's terms, categories, scale, marks and late policy
    #[arg(long, value_name = "COURSE")]
    like: Option<String>,
    /// Copy its assignments too
    #[arg(long, requires = "like")]
    assignments: bool,
}

pub fn run(session: &mut Session, verb: CourseVerb) -> Result<()> {
    match verb {
        CourseVerb::Add(args) => add(session, &args),
        CourseVerb::Use { course, year } => put_in_use(session, course, year),
        CourseVerb::List { filter, all } => list(session, &filter, all),
        CourseVerb::Show { course, flagged } => {
            Scope::new(session, course.or(flagged)).ask_each(show)
        }
        CourseVerb::Set { course, year } => set_year(session, course, year.0),
        CourseVerb::Rename { course, name } => rename(&mut surely_one(session, course)?, &name),
        CourseVerb::Archive { course, year } => set_archived(session, course, year, true),
        CourseVerb::Unarchive { course, year } => set_archived(session, course, year, false),
        CourseVerb::Remove { course } => remove(&mut surely_one(session, course)?),
    }
}

/// A name that several years have is refused.
fn surely_one(session: &mut Session, typed: String) -> Result<Scope<'_>> {
    let mut scope = Scope::new(session, Some(typed));
    let course = scope.session.read(|db| scope.choice.surely_one(db))?;
    scope.choice = CourseChoice::unnamed(Some(course.id));
    Ok(scope)
}

fn add(session: &mut Session, args: &AddCourseArgs) -> Result<()> {
    let mut added = None;
    change_and_tell(session, |tx, notices| {
        let model = args
            .like
            .as_ref()
            .map(|like| find::course(tx, like))
            .transpose()?;
        if let Some(year) = args.year {
            courses::date_namesake(tx, &args.name, year, notices)?;
        }
        let year = args.year.or(model.as_ref().and_then(|model| model.year));
        let course = courses::add_in_year(tx, &args.name, year)?;

        let mut what = format!("the course {}", course.name_and_year());
        if let Some(model) = model {
            let model = find::course_again(tx, &model)?;
            let (copied, parts) = if args.assignments {
                (Copied::PolicyAndAssignments, "policy and assignments")
            } else {
                (Copied::Policy, "policy")
            };
            copying::copy(tx, &model, &course, copied, notices)?;
            what += &format!(" with the {parts} of {}", model.label);
        }
        courses::put_in_use(tx, &course)?;
        added = Some(course.id);
        Ok(Done::new("add", "Added", &what))
    })?;
    session.held.set(added);
    Ok(())
}

fn put_in_use(session: &mut Session, typed: String, year: Option<SchoolYear>) -> Result<()> {
    let mut scope = Scope::new(session, Some(typed));
    scope.choice.year = year;
    let mut chosen = None;
    scope.change(|tx, course, _| {
        courses::put_in_use(tx, course)?;
        chosen = Some(course.id);
        let what = format!("the course {}", course.label);
        Ok(Done::new("use", "Now using", &what))
    })?;
    scope.session.held.set(chosen);
    Ok(())
}

fn set_year(session: &mut Session, typed: String, year: Option<SchoolYear>) -> Result<()> {
    let mut scope = Scope::new(session, Some(typed.clone()));
    if !scope.session.read(|db| scope.choice.is_pattern(db))? {
        scope = surely_one(scope.session, typed)?;
    }
    scope.change_each(|tx, course, _| {
        courses::set_year(tx, course, year)?;
        let year = year.map_or("none".to_owned(), |year| year.to_string());
        Ok(Done::new(
            "set",
            "Set",
            &format!("the year of {} to {year}", course.label),
        ))
    })
}

fn set_archived(
    session: &mut Session,
    typed: String,
    year: Option<SchoolYear>,
    archived: bool,
) -> Result<()> {
    let choice = CourseChoice {
        named: Some(typed),
        year,
        held: None,
    };
    let mut changed = Vec::new();
    change_and_tell(session, |tx, _| {
        changed = choice.to_be_archived(tx, archived)?;
        for course in &changed {
            courses::set_archived(tx, course, archived)?;
        }
        let labels: Vec<&String> = changed.iter().map(|course| &course.label).collect();
        let what = names::listed(&labels, "and");
        if archived {
            return Ok(Done::new("archive", "Archived", &what));
        }
        Ok(Done::new("unarchive", "Unarchived", &what))
    })?;
    if changed
        .iter()
        .any(|course| Some(course.id) == session.held.get())
    {
        session.held.set(None::<CourseId>);
    }
    Ok(())
}

fn rename(scope: &mut Scope<'_>, name: &str) -> Result<()> {
    scope.change(|tx, course, _| {
        let name = courses::rename(tx, course, name)?;
        let what = format!("the course {} to {name}", course.label);
        Ok(Done::new("rename", "Renamed", &what))
    })
}

fn remove(scope: &mut Scope<'_>) -> Result<()> {
    let course = scope.read(|_, course| Ok(course))?;
    let size = scope.session.read(|db| sql::courses::size(db, course.id))?;
    if size.students > 0 {
        let situation = format!("{} has {}", course.label, counted(size.students, "student"));
        scope
            .session
            .confirm(&situation, "Remove it?", Unattended::GoAhead)?;
    }
    change_and_tell(scope.session, |tx, _| {
        let course = find::course_again(tx, &course)?;
        courses::remove(tx, &course)?;
        let what = format!("the course {}", course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(session: &mut Session, filter: &NameFilter, with_archived: bool) -> Result<()> {
    let mut report = Report::new([
        "name",
        "students",
        "assignments",
        "in_use",
        "year",
        "archived",
    ])
    .with("year", Column::if_filled)
    .with("archived", Column::if_filled)
    .when_empty("There are no courses yet.");
    let choice = CourseChoice::unnamed(session.held.get());
    let mut left_out = 0;
    session.read(|db| {
        let in_use = choice.existing(db)?;
        for course in sql::courses::all(db)? {
            if !filter.admits(&course.name) {
                continue;
            }
            if course.archived && !with_archived {
                left_out += 1;
                continue;
            }
            let size = sql::courses::size(db, course.id)?;
            report.push(row![
                &course.name,
                size.students,
                size.assignments,
                yes_cell(in_use.as_ref() == Some(&course)),
                course.year.map(|year| year.0),
                yes_cell(course.archived)
            ]);
        }
        Ok(())
    })?;
    if left_out > 0 {
        report = report.when_empty("Every course is archived.");
        report.note(format!(
            "--all shows {}.",
            counted(left_out, "archived course")
        ));
    }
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
        Column::new("value").headed(&book.course.label),
    ]);
    report.extend([
        row!["students", size.students.to_string()],
        row!["assignments", size.assignments.to_string()],
        row!["graded by", graded_by],
        row!["categories", categories],
        row!["letters", letters],
        row!["late work", book.course.late_text()],
        row!["curves", curves.len().to_string()],
    ]);
    let terms: Vec<&String> = policy
        .calendar
        .terms()
        .iter()
        .map(|term| &term.name)
        .collect();
    if !terms.is_empty() {
        report.push(row!["terms", terms]);
    }
    if let Some(year) = book.course.year {
        report.push(row!["year", year.to_string()]);
    }
    if scope.gathering.is_some() {
        report = report
            .with("setting", |column| column.headed("Setting"))
            .with("value", |column| column.headed("Value"));
    }
    scope.show(report)?;
    scope.warn_of_traps(&book)
}

fn name_and_weight(category: &Category) -> String {
    match category.weight {
        Some(weight) => format!("{} {weight}", category.name),
        None => category.name.clone(),
    }
}
