//! Flags and kinds of value that several of the gradebook's commands take.

use std::str::FromStr;

use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names;
use crate::cli::filters::NameFilter;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::merge::KeepScore;
use crate::subjects::grades::history::{self, PlaceFilter};
use crate::subjects::grades::model::{Course, Span, Student};
use crate::subjects::grades::rules::{Basis, Calendar};
use crate::subjects::grades::syllabus::Syllabus;
use crate::subjects::grades::{find, sql};

#[derive(clap::Args)]
pub struct StudentFilter {
    #[command(flatten)]
    names: NameFilter,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
}

impl StudentFilter {
    pub fn by_section(section: Option<&str>) -> Self {
        Self {
            names: NameFilter::default(),
            section: section.map(String::from),
        }
    }

    /// The withdrawn too.
    pub fn all(&self, db: &Connection, course: &Course) -> Result<Vec<Student>> {
        let mut students = sql::students::all(db, course.id)?;
        if let Some(section) = &self.section {
            check_section(course, &students, section)?;
            students.retain(|student| student.person.is_in_section(section));
        }
        students.retain(|student| {
            student
                .person
                .handles()
                .any(|(_, text)| self.names.admits(text))
        });
        Ok(students)
    }

    /// With the students who are in the term's report.
    pub fn book(&self, db: &Connection, course: Course, term: &TermFlag) -> Result<Book> {
        let students = self.all(db, &course)?;
        let book = Book::load(db, course, students)?;
        let span = term.span(&book.policy.calendar)?;
        Ok(book.for_report_on(span))
    }

    pub fn enrolled(&self, db: &Connection, course: &Course) -> Result<Vec<Student>> {
        let mut students = self.all(db, course)?;
        students.retain(|student| !student.withdrawn);
        Ok(students)
    }
}

fn check_section(course: &Course, students: &[Student], section: &str) -> Result<()> {
    let people = students.iter().map(|student| &student.person);
    if people.clone().any(|person| person.is_in_section(section)) {
        return Ok(());
    }
    let cause = format!(
        "nobody in {} is in a section named \"{section}\"",
        course.label
    );
    let sections = people.filter_map(|person| person.section.as_ref());
    Err(names::suggest(
        Error::of(ErrorKind::NoSuchName, cause),
        section,
        sections,
    ))
}

#[derive(clap::Args)]
pub struct TermFlag {
    /// The term, or all (default: the one in use, or else the whole course)
    #[arg(long, value_name = "TERM")]
    term: Option<String>,
}

impl TermFlag {
    pub fn span(&self, calendar: &Calendar) -> Result<Span> {
        find::span(calendar, self.term.as_deref())
    }

    pub fn syllabus(&self, db: &Connection, course: &Course) -> Result<Syllabus> {
        Syllabus::load(db, course, self.term.as_deref())
    }

    pub fn is_given(&self) -> bool {
        self.term.is_some()
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum UngradedFlag {
    Zero,
    Skip,
}

impl From<UngradedFlag> for Basis {
    fn from(flag: UngradedFlag) -> Self {
        match flag {
            UngradedFlag::Zero => Self::Final,
            UngradedFlag::Skip => Self::Current,
        }
    }
}

#[derive(clap::Args)]
pub struct PlaceArgs {
    /// Only this student
    pub student: Option<String>,
    /// Only this assignment
    #[arg(value_name = "ASSIGNMENT")]
    title: Option<String>,
    /// The same, for every student
    #[arg(long, value_name = "ASSIGNMENT", conflicts_with = "title")]
    assignment: Option<String>,
}

impl PlaceArgs {
    /// A student or an assignment that has been removed is still found.
    pub fn filter(&self, db: &Connection, course: &Course) -> Result<PlaceFilter> {
        let mut filter = PlaceFilter {
            student: None,
            assignment: None,
        };
        if let Some(typed) = &self.student {
            filter.student = Some(history::find_student(db, course, typed)?);
        }
        if let Some(typed) = self.title.as_ref().or(self.assignment.as_ref()) {
            filter.assignment = Some(history::find_assignment(db, course, typed)?);
        }
        Ok(filter)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum KeepFlag {
    First,
    Second,
    Higher,
}

impl From<KeepFlag> for KeepScore {
    fn from(flag: KeepFlag) -> Self {
        match flag {
            KeepFlag::First => Self::First,
            KeepFlag::Second => Self::Second,
            KeepFlag::Higher => Self::Higher,
        }
    }
}

/// A value that `none` takes away.
#[derive(Clone)]
pub struct OrNone<T>(pub Option<T>);

impl<T: FromStr> FromStr for OrNone<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        if text.trim().is_empty() || text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        Ok(Self(Some(text.parse()?)))
    }
}

/// A number of points, a weight or a percent. It may end in %.
#[derive(Clone, Copy)]
pub struct NonNegative(pub Decimal);

impl FromStr for NonNegative {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim_end_matches('%').parse()?;
        if number < Decimal::ZERO {
            return Err(Error::new("it cannot be below zero"));
        }
        Ok(Self(number))
    }
}
