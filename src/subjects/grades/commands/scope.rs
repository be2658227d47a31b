//! The course that a command is about, and the steps that every command on a course shares.

use rusqlite::Connection;

use super::flags::StudentFilter;
use crate::base::error::{Notices, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::store::Tx;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::Course;
use crate::subjects::grades::rules::traps;
use crate::subjects::grades::sql;

/// What a change did: for the log, as a command, and for the user, as a sentence.
pub struct Done {
    logged: String,
    told: String,
}

impl Done {
    /// `Done::new("add", "Added", "Moe to Biology")`.
    pub fn new(verb: &str, past: &str, what: &str) -> Self {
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
    /// With no course named, it is the one in use.
    pub fn new(session: &'a mut Session, named: Option<String>) -> Self {
        let held = session.held.get();
        Self {
            session,
            choice: CourseChoice { named, held },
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
            if self.choice.named.is_none() && sql::courses::all(db)?.is_empty() {
                return Ok(None);
            }
            work(db, self.choice.course(db)?).map(Some)
        })
    }

    pub fn book_if_any(&mut self, filter: &StudentFilter) -> Result<Option<Book>> {
        self.read_if_any(|db, course| {
            let students = filter.enrolled(db, &course)?;
            Book::load(db, course, students)
        })
    }

    pub fn book_of_one(&mut self, student: &str) -> Result<Book> {
        self.read(|db, course| {
            let student = find::student(db, &course, student)?;
            Book::load(db, course, vec![student])
        })
    }

    pub fn change(
        &mut self,
        work: impl FnOnce(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        change_and_tell(self.session, |tx, notices| {
            work(tx, &self.choice.course(tx)?, notices)
        })
    }

    /// The same, but it starts a course if there is none at all.
    pub fn change_or_start(
        &mut self,
        work: impl FnOnce(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        change_and_tell(self.session, |tx, notices| {
            work(tx, &courses::chosen_or_first(tx, &self.choice)?, notices)
        })
    }

    /// What anyone who reads or sends out these grades should know first.
    pub fn warn_of_traps(&mut self, book: &Book) -> Result<()> {
        let Course { id, name, .. } = &book.course;
        let mut warnings = traps::all(&book.policy);
        let conflicts = self.session.read(|db| sql::conflicts::all(db, *id))?;
        if !conflicts.is_empty() {
            let conflicts = counted(conflicts.len(), "conflict");
            warnings.push(format!(
                "{conflicts} with a file to settle; see `grade conflicts`"
            ));
        }
        for warning in warnings {
            self.session.warn(format!("{name}: {warning}"));
        }
        Ok(())
    }
}

pub fn change_and_tell(
    session: &mut Session,
    work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
) -> Result<()> {
    let (told, notices) = change_quietly(session, work)?;
    session.tell(told);
    session.notify(notices);
    Ok(())
}

/// Makes the change, and leaves it to the caller to pass on what there is to say.
pub fn change_quietly(
    session: &mut Session,
    work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
) -> Result<(String, Notices)> {
    let mut notices = Notices::default();
    // The description is known only once the work is done.
    let told = session.transact("", |tx| {
        let done = work(tx, &mut notices)?;
        tx.describe(done.logged);
        Ok(done.told)
    })?;
    Ok((told, notices))
}
