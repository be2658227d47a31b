//! What the files for all learning systems have in common.

use std::collections::HashMap;

use rusqlite::Connection;

use super::{Field, Grid, Scores};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::subjects::grades::book::{Book, Record};
use crate::subjects::grades::model::{Assignment, Id, Score};
use crate::subjects::grades::sheet::System;
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::assignments::Alias;
use crate::subjects::grades::sql::students::Columns;
use crate::subjects::grades::wording::some_of;

/// A course, with what one system has called its students and assignments.
pub struct Upload<'a> {
    pub book: &'a Book,
    system: System,
    /// For each record.
    pub scores: Vec<Vec<Score>>,
    identities: HashMap<Id, Columns>,
    aliases: Vec<Alias>,
}

impl<'a> Upload<'a> {
    pub fn new(db: &Connection, book: &'a Book, system: System, scores: Scores) -> Result<Self> {
        let mut aliases = sql::assignments::aliases(db, book.course.id)?;
        aliases.retain(|alias| alias.system == system.name() && !alias.heading.is_empty());
        let identities = sql::students::columns(db, book.course.id, system.name())?;
        Ok(Self {
            book,
            system,
            scores: book.records.iter().map(|it| scores.of(book, it)).collect(),
            identities,
            aliases,
        })
    }

    /// The identity headings of the system's own export, if the course has had one.
    pub(super) fn echoed_headings(&self) -> Option<Vec<String>> {
        let widest = self
            .book
            .records
            .iter()
            .filter_map(|it| self.identities.get(&it.student.id))
            .max_by_key(|it| it.len());
        widest.map(|columns| columns.iter().map(|(heading, _)| heading.clone()).collect())
    }

    /// A student's cell as it came from the system.
    pub(super) fn echoed(&self, record: &Record, heading: &str) -> Option<&str> {
        let mut columns = self.identities.get(&record.student.id)?.iter();
        columns
            .find(|(known, _)| names::key(known) == names::key(heading))
            .map(|(_, value)| &**value)
    }

    /// The same, or else what the course knows that suits the heading.
    pub(super) fn identity(&self, record: &Record, heading: &str) -> String {
        use super::vocabulary as words;
        let person = &record.student.person;
        let sortable = person.sortable_name();
        let known = [
            (words::NAME, Some(&*sortable)),
            (words::FIRST_NAME, Some(person.first_and_last().0)),
            (words::LAST_NAME, Some(person.first_and_last().1)),
            // Canvas's `ID` is its own number for the student.
            (
                words::SCHOOL_ID,
                person.school_id.as_deref().filter(|_| {
                    self.system != System::Canvas || !heading.eq_ignore_ascii_case("id")
                }),
            ),
            (words::LOGIN, person.login.as_deref()),
            (words::EMAIL, person.email.as_deref()),
            (words::SECTION, person.section.as_deref()),
        ];
        let own = || known.into_iter().find(|(words, _)| words.has(heading))?.1;
        self.echoed(record, heading)
            .or_else(own)
            .unwrap_or_default()
            .to_owned()
    }

    pub(super) fn alias(&self, assignment: &Assignment) -> Option<&Alias> {
        self.aliases
            .iter()
            .rev()
            .find(|alias| alias.assignment == assignment.id)
    }

    /// Refuses if the system would have no way to tell who some student is.
    pub(super) fn require(&self, what: &str, flag: &str, headings: &[&String]) -> Result<()> {
        let is_unknown = |record: &&Record| {
            headings
                .iter()
                .all(|it| self.identity(record, it).trim_start_matches('#').is_empty())
        };
        let unknown: Vec<&String> = self
            .book
            .records
            .iter()
            .filter(is_unknown)
            .map(|it| &it.student.person.name)
            .collect();
        if unknown.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!(
            "{} knows students by {what}, and there is none for {}",
            self.system.name(),
            some_of(&unknown)
        ))
        .hint(format!(
            "import its export with --course, or use `student set STUDENT {flag}`"
        )))
    }

    /// A row for each student. Missing work is 0, as no system has a word for it.
    pub(super) fn fill(
        &self,
        grid: &mut Grid,
        identity: &[String],
        excused: &str,
        cell: impl Fn(usize, Decimal) -> Decimal,
    ) {
        for (record, scores) in self.book.records.iter().zip(&self.scores) {
            let identity = identity
                .iter()
                .map(|heading| Field::from(&*self.identity(record, heading)));
            let field = |(at, &score): (usize, &Score)| match score {
                Score::Graded(number) => cell(at, number).into(),
                other => Field::of_score(other, Decimal::ZERO.into(), excused.into()),
            };
            grid.push(identity.chain(scores.iter().enumerate().map(field)));
        }
        let count = |state: Score| {
            self.scores
                .iter()
                .flatten()
                .filter(|score| **score == state)
                .count()
        };
        if excused.is_empty() && count(Score::Excused) > 0 {
            let (scores, system) = (
                counted(count(Score::Excused), "excused score"),
                self.system.name(),
            );
            grid.warnings.push(format!(
                "{scores} left blank, as {system} takes no excuses from a file; excuse them there"
            ));
        }
    }

    /// The titles of the assignments that pass a test, as a list, if any do.
    pub(super) fn titles_where(&self, test: impl Fn(usize, &Assignment) -> bool) -> Option<String> {
        let all = self.book.policy.assignments.iter().enumerate();
        let titles: Vec<&String> = all
            .filter(|(at, it)| test(*at, it))
            .map(|(_, it)| &it.title)
            .collect();
        (!titles.is_empty()).then(|| some_of(&titles))
    }

    pub(super) fn above_full_marks(&self) -> Option<String> {
        self.titles_where(|at, it| {
            self.scores
                .iter()
                .any(|scores| scores[at].number() > Some(it.points))
        })
    }

    /// Those that the system has not been seen to have.
    pub(super) fn new_there(&self) -> Option<String> {
        self.titles_where(|_, it| self.alias(it).is_none())
    }
}
