//! The course that a command is about, and the steps that every command on a course shares.

use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::store::Tx;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::Keep;
use crate::subjects::grades::find::CourseChoice;
use crate::subjects::grades::model::{Course, Student};
use crate::subjects::grades::{rules, sql};

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct CourseFlag {
    /// The course (default: the one in use)
    #[arg(long, value_name = "COURSE", global = true)]
    pub course: Option<String>,
}

#[derive(Default, clap::Args)]
pub struct Who {
    #[command(flatten)]
    pub names: NameFilter,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    pub section: Option<String>,
}

impl Who {
    pub fn among(&self, course: &Course, mut students: Vec<Student>) -> Result<Vec<Student>> {
        if let Some(section) = &self.section {
            if !students
                .iter()
                .any(|student| student.person.is_in_section(section))
            {
                let unknown = Error::new(format!(
                    "nobody in {} is in a section named \"{section}\"",
                    course.name
                ));
                return Err(names::suggest(
                    unknown,
                    section,
                    students.iter().filter_map(|it| it.person.section.as_ref()),
                ));
            }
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

    pub fn enrolled(&self, db: &Connection, course: &Course) -> Result<Vec<Student>> {
        let mut students = self.among(course, sql::students::all(db, course.id)?)?;
        students.retain(|student| !student.withdrawn);
        Ok(students)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum KeepFlag {
    First,
    Second,
    Higher,
}

impl From<KeepFlag> for Keep {
    fn from(flag: KeepFlag) -> Self {
        match flag {
            KeepFlag::First => Self::First,
            KeepFlag::Second => Self::Second,
            KeepFlag::Higher => Self::Higher,
        }
    }
}

/// What a change did: for the log, as a command, and for the user, as a sentence.
pub struct Done {
    logged: String,
    told: String,
}

impl Done {
    /// `Done::new("add", "Added", "Moe to Biology")`.
    pub fn new(verb: &str, past: &str, what: impl std::fmt::Display) -> Self {
        Self {
            logged: format!("{verb} {what}"),
            told: format!("{past} {what}."),
        }
    }
}

pub struct Scope<'a> {
    pub session: &'a mut Session,
    pub choice: CourseChoice,
}

impl<'a> Scope<'a> {
    pub fn new(session: &'a mut Session, named: Option<String>) -> Self {
        Self {
            choice: CourseChoice {
                named,
                held: session
                    .held
                    .get()
                    .map(|crate::subjects::grades::model::CourseId(id)| id),
            },
            session,
        }
    }

    pub fn read<T>(&mut self, work: impl FnOnce(&Connection, Course) -> Result<T>) -> Result<T> {
        self.session.read(|db| work(db, self.choice.course(db)?))
    }

    /// For a list, which is simply empty while there is no course.
    pub fn read_if_any<T>(
        &mut self,
        work: impl FnOnce(&Connection, Course) -> Result<T>,
    ) -> Result<Option<T>> {
        self.session.read(|db| {
            match self.choice.named.is_none() && sql::courses::all(db)?.is_empty() {
                true => Ok(None),
                false => work(db, self.choice.course(db)?).map(Some),
            }
        })
    }

    pub fn book(&mut self, who: &Who) -> Result<Option<Book>> {
        self.read_if_any(|db, course| {
            let students = who.enrolled(db, &course)?;
            Book::of(db, course, students)
        })
    }

    pub fn change(
        &mut self,
        work: impl FnOnce(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        let choice = self.choice.clone();
        self.change_any(|tx, notices| work(tx, &choice.course(tx)?, notices))
    }

    /// A change that finds its own course.
    pub fn change_any(
        &mut self,
        work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        let (told, notices) = transact(self.session, work)?;
        self.session.tell(told);
        self.session.notify(notices);
        Ok(())
    }

    /// What anyone who reads or sends out these grades should know first.
    pub fn warn_of_traps(&mut self, book: &Book) -> Result<()> {
        let conflicts = self
            .session
            .read(|db| sql::scores::conflicts(db, book.course.id))?
            .len();
        let conflicts = (conflicts > 0).then(|| {
            format!(
                "{} with a file to settle; see `grade conflicts`",
                names::counted(conflicts, "conflict")
            )
        });
        for warning in rules::traps::all(&book.policy).into_iter().chain(conflicts) {
            self.session
                .warn(format!("{}: {warning}", book.course.name));
        }
        Ok(())
    }
}

/// Makes the change, and leaves it to the caller to pass on what there is to say.
pub fn transact(
    session: &mut Session,
    work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
) -> Result<(String, Notices)> {
    let mut notices = Notices::default();
    let told = session.transact("", |tx| {
        let done = work(tx, &mut notices)?;
        tx.describe(done.logged);
        Ok(done.told)
    })?;
    Ok((told, notices))
}

/// A value that `none` takes away.
#[derive(Clone)]
pub struct OrNone<T>(pub Option<T>);

impl<T: std::str::FromStr> std::str::FromStr for OrNone<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        Ok(Self(
            if text.trim().is_empty() || text.eq_ignore_ascii_case("none") {
                None
            } else {
                Some(text.parse()?)
            },
        ))
    }
}

/// A number of points, a weight or a percent: it may end in % and is never below zero.
#[derive(Clone, Copy)]
pub struct Size(pub Decimal);

impl std::str::FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim_end_matches('%').parse()? {
            size if size < Decimal::ZERO => Err(Error::new("it cannot be below zero")),
            size => Ok(Self(size)),
        }
    }
}
