//! The course that a command is about, and the steps that every command on a course shares.

use rusqlite::Connection;

use super::flags::{StudentFilter, TermFlag};
use super::gathering::Gathering;
use crate::base::error::{ErrorKind, Notice, Notices, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{LongReport, Report};
use crate::store::{Change, Tx};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::edit::watch::GradeWatch;
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::{Course, Span};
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

    /// Adds words that only the log and `undo` show.
    pub fn logged_with(mut self, more: &str) -> Self {
        self.logged += more;
        self
    }
}

pub struct Scope<'a> {
    pub session: &'a mut Session,
    pub choice: CourseChoice,
    /// Holds each course's answer, while a question is being put to several.
    pub(super) gathering: Option<Gathering>,
    watches_grades: bool,
}

impl<'a> Scope<'a> {
    /// With no course named, it is the one in use.
    pub fn new(session: &'a mut Session, named: Option<String>) -> Self {
        let mut choice = CourseChoice::unnamed(session.held.get());
        choice.named = named;
        Self {
            session,
            choice,
            gathering: None,
            watches_grades: false,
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

    pub fn book_if_any(&mut self, filter: &StudentFilter, term: &TermFlag) -> Result<Option<Book>> {
        self.read_if_any(|db, course| filter.book(db, course, term))
    }

    pub fn book_of_one(&mut self, student: &str, term: &TermFlag) -> Result<Book> {
        self.read(|db, course| book_of_one(db, &course, student, term))
    }

    /// Puts a question to the course, or to each that a pattern fits. Those that lack a student,
    /// term or assignment that it names are passed over, unless all do.
    pub fn ask_each(&mut self, mut ask: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let Some(courses) = self.session.read(|db| self.choice.fitting(db))? else {
            return ask(self);
        };
        let mut gathering = Gathering::default();
        let mut lacking = Vec::new();
        for course in &courses {
            self.choice = CourseChoice::unnamed(Some(course.id));
            self.gathering = Some(gathering.turn_to(course));
            let outcome = ask(self);
            gathering = self.gathering.take().unwrap_or_default();
            match outcome {
                Err(error) if error.kind() == ErrorKind::NoSuchName => lacking.push(error),
                other => other.map_err(|error| error.within(&course.label))?,
            }
        }
        if lacking.len() == courses.len() {
            return Err(lacking.remove(0));
        }
        gathering.show(self.session)
    }

    /// Gives the answer to a question.
    pub fn show(&mut self, report: Report) -> Result<()> {
        match &mut self.gathering {
            Some(gathering) => {
                gathering.add_report(report);
                Ok(())
            }
            None => self.session.show(report),
        }
    }

    /// Begins an answer that may be too long to hold. Those of several courses are held.
    pub fn long_report(&self, columns: Report) -> LongReport {
        match self.gathering {
            Some(_) => LongReport::held(columns, self.session.format()),
            None => self.session.long_report(columns),
        }
    }

    pub fn show_long(&mut self, rows: LongReport) -> Result<()> {
        match rows.into_report() {
            Ok(whole) => self.show(whole),
            Err(streamed) => self.session.show_long(*streamed),
        }
    }

    /// Makes the next change tell whose grade it lowers or takes away.
    pub fn watching_grades(&mut self) -> &mut Self {
        self.watches_grades = true;
        self
    }

    /// A change that is for one course alone.
    pub fn change(
        &mut self,
        work: impl FnOnce(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        change_and_tell(self.session, |tx, notices| {
            let course = self.choice.course(tx)?;
            change_course(tx, &course, self.watches_grades, notices, work)
        })
    }

    /// The same, but it starts a course if there is none at all.
    pub fn change_or_start(
        &mut self,
        work: impl FnOnce(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        change_and_tell(self.session, |tx, notices| {
            let course = courses::chosen_or_first(tx, &self.choice)?;
            change_course(tx, &course, self.watches_grades, notices, work)
        })
    }

    /// A change to the course, or to each that a pattern fits: to all or none, and as one step.
    pub fn change_each(
        &mut self,
        mut work: impl FnMut(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        if !self.session.read(|db| self.choice.is_pattern(db))? {
            return self.change(work);
        }
        change_and_tell(self.session, |tx, notices| {
            let mut logged = Vec::new();
            let mut told = Vec::new();
            for course in self.choice.each(tx)? {
                let mut own = Notices::default();
                let done = change_course(tx, &course, self.watches_grades, &mut own, &mut work)
                    .map_err(|error| error.within(&course.label))?;
                logged.push(done.logged);
                told.push(done.told);
                pass_on(own, &course, notices);
            }
            Ok(Done {
                logged: logged.join("; "),
                told: told.join("\n"),
            })
        })
    }

    /// The same, but it starts a course if there is none at all.
    pub fn set_up_each(
        &mut self,
        work: impl FnMut(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
    ) -> Result<()> {
        if self.session.read(|db| self.choice.is_pattern(db))? {
            return self.change_each(work);
        }
        self.change_or_start(work)
    }

    /// What anyone who reads or sends out these grades should know first.
    pub fn warn_of_traps(&mut self, book: &Book) -> Result<()> {
        let Course { id, label, .. } = &book.course;
        let mut warnings = traps::all(&book.policy);
        if book.span == Span::Course {
            warnings.extend(traps::pooled_warning(&book.policy));
        }
        let conflicts = self.session.read(|db| sql::conflicts::all(db, *id))?;
        if !conflicts.is_empty() {
            let conflicts = counted(conflicts.len(), "conflict");
            warnings.push(format!(
                "{conflicts} with a file to settle; see `grade conflicts`"
            ));
        }
        for warning in warnings {
            self.session.warn(format!("{label}: {warning}"));
        }
        Ok(())
    }
}

pub fn book_of_one(
    db: &Connection,
    course: &Course,
    student: &str,
    term: &TermFlag,
) -> Result<Book> {
    let student = find::student(db, course, student)?;
    let mut book = Book::load(db, course.clone(), vec![student])?;
    book.span = term.span(&book.policy.calendar)?;
    Ok(book)
}

fn change_course(
    tx: &Tx<'_>,
    course: &Course,
    watches_grades: bool,
    notices: &mut Notices,
    work: impl FnOnce(&Tx<'_>, &Course, &mut Notices) -> Result<Done>,
) -> Result<Done> {
    let watch = watches_grades
        .then(|| GradeWatch::start(tx, course))
        .transpose()?;
    let done = work(tx, course, notices)?;
    if let Some(watch) = watch {
        watch.finish(tx, notices)?;
    }
    if course.archived {
        notices.note(format!("{} is archived", course.label));
    }
    Ok(done)
}

fn pass_on(own: Notices, course: &Course, notices: &mut Notices) {
    for notice in own {
        match notice {
            Notice::Warning(text) => notices.warn(format!("{}: {text}", course.label)),
            Notice::Note(text) => notices.note(format!("{}: {text}", course.label)),
        }
    }
}

pub fn change_and_tell(
    session: &mut Session,
    work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
) -> Result<()> {
    let (told, notices) = change_quietly(session, work)?;
    for line in told.lines() {
        session.tell(line);
    }
    session.notify(notices);
    Ok(())
}

/// Makes the change, and leaves it to the caller to pass on what there is to say.
pub fn change_quietly(
    session: &mut Session,
    work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
) -> Result<(String, Notices)> {
    change_in_series(session, None, work)
}

/// The same. Changes of one series that follow each other are one step to undo.
pub fn change_in_series(
    session: &mut Session,
    series: Option<String>,
    work: impl FnOnce(&Tx<'_>, &mut Notices) -> Result<Done>,
) -> Result<(String, Notices)> {
    let change = Change {
        series,
        ..session.change()
    };
    let mut notices = Notices::default();
    // The description is known only once the work is done.
    let told = session.transact_as("", change, |tx| {
        let done = work(tx, &mut notices)?;
        tx.describe(done.logged);
        Ok(done.told)
    })?;
    Ok((told, notices))
}
