//! Grades: the commands, a file for each noun or question.

mod assignment;
mod category;
mod course;
mod dialog;
mod enter;
mod exporting;
mod grade;
mod importing;
mod lists;
mod past;
mod policy;
mod purge;
mod questions;
mod scope;
mod scoring;
mod show;
mod student;

use clap::Subcommand;

use super::{find, sql};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::Subject;
use crate::cli::subject::sample;
pub use importing::GradesImporter;
use scope::{CourseFlag, Scope};

pub const SUBJECT: Subject = Subject {
    topic: "grades",
    title: "Grades",
    has_command: Command::has_subcommand,
    names,
    in_use,
    holdings: sql::holdings,
    faults: sql::faults,
    samples: &[sample!("csci150.txt")],
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Add and look up grades, question by question
    #[command(after_help = "Examples:\n  gradebook\n  gradebook csci150.txt")]
    Gradebook(dialog::GradebookArgs),
    /// Enter scores, and see what they come to
    #[command(alias = "grades")]
    Grade(InCourse<grade::Verb>),
    /// Start, choose and list courses
    #[command(subcommand)]
    Course(course::Verb),
    /// Keep a course's roster
    Student(InCourse<student::Verb>),
    /// Keep a course's assignments
    Assignment(InCourse<assignment::Verb>),
    /// Group assignments, with weights and drops
    Category(InCourse<category::Verb>),
    /// The letters, and where each starts
    Scale(InCourse<policy::ScaleVerb>),
    /// Late penalties, grace and slip days
    Late(InCourse<policy::LateVerb>),
    /// Curves, as rules that leave raw scores alone
    Curve(InCourse<policy::CurveVerb>),
}

#[derive(clap::Args)]
pub struct InCourse<V: Subcommand> {
    #[command(flatten)]
    flag: CourseFlag,
    #[command(subcommand)]
    verb: V,
}

impl<V: Subcommand> InCourse<V> {
    fn run(self, session: &mut Session, run: fn(&mut Scope<'_>, V) -> Result<()>) -> Result<()> {
        run(&mut Scope::new(session, self.flag.course), self.verb)
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Write a course's scores as a sheet, or for a learning system or the registrar
    #[command(
        alias = "grade",
        after_help = "Examples:\n  export grades -o grades.xlsx\n  export grades --for students -o reports.html\n  \
        export grades --for canvas --scores adjusted -o upload.csv\n  \
        export grades --for registrar --ungraded zero --columns \"Term=:202630,ID=id,Grade=letter\" -o final.csv"
    )]
    Grades(exporting::ExportArgs),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Gradebook(args) => dialog::run(session, args),
        Command::Grade(command) => command.run(session, grade::run),
        Command::Course(verb) => course::run(session, verb),
        Command::Student(command) => command.run(session, student::run),
        Command::Assignment(command) => command.run(session, assignment::run),
        Command::Category(command) => command.run(session, category::run),
        Command::Scale(command) => command.run(session, policy::scale),
        Command::Late(command) => command.run(session, policy::late),
        Command::Curve(command) => command.run(session, policy::curve),
    }
}

pub fn export(session: &mut Session, Export::Grades(args): Export) -> Result<()> {
    exporting::run(session, &args)
}

fn names(session: &mut Session, kind: &str) -> Result<Vec<String>> {
    let mut scope = Scope::new(session, None);
    match kind {
        "COURSE" => Ok(scope
            .session
            .read(sql::courses::all)?
            .into_iter()
            .map(|course| course.name)
            .collect()),
        "STUDENT" => scope.read(|db, course| find::student_names(db, &course)),
        "ASSIGNMENT" => scope.read(|db, course| {
            Ok(sql::assignments::all(db, course.id)?
                .into_iter()
                .map(|it| it.title)
                .collect())
        }),
        "CATEGORY" => scope.read(|db, course| {
            Ok(sql::courses::categories(db, course.id)?
                .into_iter()
                .map(|it| it.name)
                .collect())
        }),
        "SECTION" => {
            let students = scope.read(|db, course| sql::students::all(db, course.id))?;
            let sections: std::collections::BTreeSet<String> = students
                .into_iter()
                .filter_map(|it| it.person.section)
                .collect();
            Ok(sections.into_iter().collect())
        }
        _ => Ok(Vec::new()),
    }
}

fn in_use(session: &mut Session) -> Result<Option<String>> {
    let choice = find::CourseChoice {
        named: None,
        held: session
            .held
            .get()
            .map(|crate::subjects::grades::model::CourseId(id)| id),
    };
    let course = session.read(|db| choice.existing(db))?;
    session.held.set(
        course
            .as_ref()
            .map(|course| course.id)
            .map(crate::subjects::grades::model::CourseId),
    );
    Ok(course.map(|course| course.name))
}
