//! The top-level commands, and what the gradebook tells the commands that span all subjects.

use std::collections::BTreeSet;

use clap::Subcommand;
use rusqlite::Connection;

use super::assignment::{self, AssignmentVerb};
use super::category::{self, CategoryVerb};
use super::course::{self, CourseVerb};
use super::curve::{self, CurveVerb};
use super::grade::{self, GradeVerb};
use super::late::{self, LateVerb};
use super::mark::{self, MarkVerb};
use super::scale::{self, ScaleVerb};
use super::scope::Scope;
use super::student::{self, StudentVerb};
use super::term::{self, TermVerb};
use super::{dialog, dialog_start, exporting};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Subject, sample};
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::find::{self, CourseChoice, Named};
use crate::subjects::grades::model::{Course, SchoolYear};
use crate::subjects::grades::{computed, demo, sql, syllabus};

pub const SUBJECT: Subject = Subject {
    topic: "grades",
    title: "Grades",
    has_command: Command::has_subcommand,
    names,
    in_use,
    holdings: sql::holdings,
    faults: sql::faults,
    computed_views: &[computed::COURSE_GRADES],
    samples: &[sample!("csci150.txt")],
    finish_demo: demo::add_school,
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Add and look up grades, question by question
    #[command(after_help = "Examples:\n  gradebook\n  gradebook csci150.txt")]
    Gradebook(dialog_start::GradebookArgs),
    /// Enter scores, and see what they come to
    #[command(alias = "grades")]
    Grade(InCourse<GradeVerb>),
    /// Start, choose and list courses
    #[command(subcommand)]
    Course(CourseVerb),
    /// Marking periods, semesters and the year
    Term(InCourse<TermVerb>),
    /// Keep a course's roster
    Student(InCourse<StudentVerb>),
    /// Keep a course's assignments
    Assignment(InCourse<AssignmentVerb>),
    /// Group assignments, with weights and drops
    Category(InCourse<CategoryVerb>),
    /// The letters, and where each starts
    Scale(InCourse<ScaleVerb>),
    /// Ticks, rubric levels and codes that stand for scores
    Mark(InCourse<MarkVerb>),
    /// Late penalties, grace and slip days
    Late(InCourse<LateVerb>),
    /// Curves, as rules that leave raw scores alone
    Curve(InCourse<CurveVerb>),
}

#[derive(clap::Args)]
pub struct InCourse<V: Subcommand> {
    #[command(flatten)]
    flag: CourseFlag,
    #[command(subcommand)]
    verb: V,
}

#[derive(clap::Args)]
#[group(skip)]
struct CourseFlag {
    /// The course, or a pattern such as Bio* for several (default: the one in use)
    #[arg(long, value_name = "COURSE", global = true)]
    course: Option<String>,
    /// Its school year, where a name comes back each year
    #[arg(long, value_name = "YEAR", global = true)]
    year: Option<SchoolYear>,
}

impl<V: Subcommand> InCourse<V> {
    fn run(self, session: &mut Session, run: fn(&mut Scope<'_>, V) -> Result<()>) -> Result<()> {
        let mut scope = Scope::new(session, self.flag.course);
        scope.choice.year = self.flag.year;
        run(&mut scope, self.verb)
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Write a course's scores as a sheet, or for a learning system or the registrar
    #[command(
        alias = "grade",
        after_help = "Examples:\n  \
                      export grades -o grades.xlsx\n  \
                      export grades --for students -o reports.html\n  \
                      export grades --for canvas --changed --scores adjusted -o upload.csv\n  \
                      export grades --for registrar --ungraded zero \
                      --columns \"Term=:202630,ID=id,Grade=letter\" -o final.csv"
    )]
    Grades(exporting::ExportArgs),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Gradebook(args) => dialog::run(session, args),
        Command::Grade(command) => command.run(session, grade::run),
        Command::Course(verb) => course::run(session, verb),
        Command::Term(command) => command.run(session, term::run),
        Command::Student(command) => command.run(session, student::run),
        Command::Assignment(command) => command.run(session, assignment::run),
        Command::Category(command) => command.run(session, category::run),
        Command::Scale(command) => command.run(session, scale::run),
        Command::Mark(command) => command.run(session, mark::run),
        Command::Late(command) => command.run(session, late::run),
        Command::Curve(command) => command.run(session, curve::run),
    }
}

pub fn export(session: &mut Session, Export::Grades(args): Export) -> Result<()> {
    exporting::run(session, &args)
}

fn names(session: &mut Session, kind: &str) -> Result<Vec<String>> {
    let mut scope = Scope::new(session, None);
    match kind {
        "COURSE" => scope.session.read(|db| course_names(db, false)),
        "ARCHIVED" => scope.session.read(|db| course_names(db, true)),
        "TERM" => scope.read(|db, course| Ok(names_of(&sql::terms::all(db, course.id)?))),
        "STUDENT" => scope.read(|db, course| find::student_names(db, &course)),
        "ASSIGNMENT" => scope.read(titles),
        "CATEGORY" => scope.read(|db, course| Ok(names_of(&sql::categories::all(db, course.id)?))),
        "SECTION" => scope.read(sections),
        _ => Ok(Vec::new()),
    }
}

fn names_of(all: &[impl Named]) -> Vec<String> {
    all.iter().map(|one| one.name().to_owned()).collect()
}

/// A name that comes back each year is offered both bare and with its year.
fn course_names(db: &Connection, archived: bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for course in sql::courses::all(db)? {
        for name in [course.name, course.label] {
            if course.archived == archived && !names.contains(&name) {
                names.push(name);
            }
        }
    }
    Ok(names)
}

/// A title that comes again is offered both bare and with each period.
fn titles(db: &Connection, course: Course) -> Result<Vec<String>> {
    let assignments = sql::assignments::all(db, course.id)?;
    let mut titles = names_of(&assignments);
    titles.extend(syllabus::labels(&load_calendar(db, &course)?, &assignments));
    let mut seen = BTreeSet::new();
    titles.retain(|title| seen.insert(title.clone()));
    Ok(titles)
}

fn sections(db: &Connection, course: Course) -> Result<Vec<String>> {
    let students = sql::students::all(db, course.id)?;
    let sections: BTreeSet<String> = students
        .into_iter()
        .filter_map(|student| student.person.section)
        .collect();
    Ok(sections.into_iter().collect())
}

/// The window holds on to the course that its prompt shows, whatever another window then chooses.
fn in_use(session: &mut Session) -> Result<Option<String>> {
    let choice = CourseChoice::unnamed(session.held.get());
    let course = session.read(|db| choice.existing(db))?;
    session.held.set(course.as_ref().map(|course| course.id));
    let Some(course) = course else {
        return Ok(None);
    };
    let terms = session.read(|db| sql::terms::all(db, course.id))?;
    Ok(Some(match terms.iter().find(|term| term.in_use) {
        Some(term) => format!("{}, {}", course.label, term.name),
        None => course.label,
    }))
}
