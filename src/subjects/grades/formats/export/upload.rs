//! What the files for all learning systems have in common.

use std::collections::HashMap;

use rusqlite::Connection;

use super::{Grid, GridField};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::subjects::grades::book::{Book, ScoreForm};
use crate::subjects::grades::formats::{System, vocabulary};
use crate::subjects::grades::model::{Assignment, Score, Student, StudentId};
use crate::subjects::grades::sql::assignments::AssignmentAlias;
use crate::subjects::grades::sql::students::IdentityColumns;
use crate::subjects::grades::wording::{some_of, some_titles};
use crate::subjects::grades::{sql, syllabus};

/// A course, with what one system has called its students and assignments.
pub struct Upload<'a> {
    book: &'a Book,
    system: System,
    /// Those of the book's span, with titles that tell them apart.
    assignments: Vec<Assignment>,
    /// For each of the book's records.
    scores: Vec<Vec<Score>>,
    identities: HashMap<StudentId, IdentityColumns>,
    aliases: Vec<AssignmentAlias>,
}

impl<'a> Upload<'a> {
    pub fn load(db: &Connection, book: &'a Book, system: System, form: ScoreForm) -> Result<Self> {
        let mut aliases = sql::assignments::aliases(db, book.course.id)?;
        aliases.retain(|alias| alias.system == system.name() && !alias.heading.is_empty());
        let identities = sql::students::identity_columns(db, book.course.id, system.name())?;

        let all = &book.policy.assignments;
        let labels = syllabus::labels(&book.policy.calendar, all);
        let shown = book.policy.assignments_in(book.span);
        let assignments = shown.iter().map(|&index| Assignment {
            title: labels[index].clone(),
            ..all[index].clone()
        });
        let mut scores = Vec::new();
        for record in &book.records {
            let row = book.scores(record, form);
            scores.push(shown.iter().map(|&index| row[index]).collect());
        }
        Ok(Self {
            book,
            system,
            assignments: assignments.collect(),
            scores,
            identities,
            aliases,
        })
    }

    pub(super) fn students(&self) -> impl Iterator<Item = &Student> {
        self.book.records.iter().map(|record| &record.student)
    }

    pub(super) fn assignments(&self) -> &[Assignment] {
        &self.assignments
    }

    /// The identity headings of the system's own export, or `usual` if the course has had none.
    pub(super) fn identity_headings(&self, usual: &[&str]) -> Vec<String> {
        let known = self
            .students()
            .filter_map(|student| self.identities.get(&student.id));
        match known.max_by_key(|columns| columns.len()) {
            Some(widest) => widest.iter().map(|(heading, _)| heading.clone()).collect(),
            None => usual.iter().map(ToString::to_string).collect(),
        }
    }

    /// A student's cell as it came from the system, or else what the course has for that heading.
    pub(super) fn identity(&self, student: &Student, heading: &str) -> String {
        if let Some(columns) = self.identities.get(&student.id) {
            let key = names::key(heading);
            if let Some((_, value)) = columns.iter().find(|(known, _)| names::key(known) == key) {
                return value.clone();
            }
        }
        self.own_detail(student, heading).unwrap_or_default()
    }

    fn own_detail(&self, student: &Student, heading: &str) -> Option<String> {
        // Canvas's `ID` is its own number for the student.
        if self.system == System::Canvas && heading.eq_ignore_ascii_case("id") {
            return None;
        }
        let person = &student.person;
        if vocabulary::NAME.has(heading) {
            return Some(person.sortable_name());
        }
        let (first, last) = person.first_and_last();
        let details = [
            (vocabulary::FIRST_NAME, Some(first)),
            (vocabulary::LAST_NAME, Some(last)),
            (vocabulary::SCHOOL_ID, person.school_id.as_deref()),
            (vocabulary::LOGIN, person.login.as_deref()),
            (vocabulary::EMAIL, person.email.as_deref()),
            (vocabulary::SECTION, person.section.as_deref()),
        ];
        let (_, detail) = details.into_iter().find(|(words, _)| words.has(heading))?;
        detail.map(String::from)
    }

    /// How the system's latest export headed an assignment.
    pub(super) fn heading_there(&self, assignment: &Assignment) -> Option<&str> {
        let alias = self
            .aliases
            .iter()
            .rfind(|alias| alias.assignment == assignment.id)?;
        Some(&alias.heading)
    }

    /// Refuses if some student has nothing under any of the headings that the system goes by.
    /// `what` names those, and `flag` sets one.
    pub(super) fn require_keys(&self, keys: &[String], what: &str, flag: &str) -> Result<()> {
        let mut unknown = Vec::new();
        for student in self.students() {
            // Brightspace puts a # before an id, even an empty one.
            let has_a_key = keys
                .iter()
                .any(|key| self.identity(student, key).contains(|c| c != '#'));
            if !has_a_key {
                unknown.push(&student.person.name);
            }
        }
        if unknown.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "{} knows students by {what}, and there is none for {}",
            self.system.name(),
            some_of(&unknown)
        );
        let hint = format!("import its export with --course, or use `student set STUDENT {flag}`");
        Err(Error::new(cause).hint(hint))
    }

    /// A row for each student. `excused` is the system's word for that, if it has one.
    pub(super) fn add_students(&self, grid: &mut Grid, identity: &[String], excused: Option<&str>) {
        let mut excuses = 0;
        for (student, scores) in self.students().zip(&self.scores) {
            let mut row = Vec::with_capacity(grid.headings.len());
            for heading in identity {
                row.push(GridField::text(&self.identity(student, heading)));
            }
            for &score in scores {
                row.push(score_field(score, excused));
                if score == Score::Excused {
                    excuses += 1;
                }
            }
            grid.push(row);
        }

        if excused.is_none() && excuses > 0 {
            let scores = counted(excuses, "excused score");
            let system = self.system.name();
            grid.warnings.push(format!(
                "{scores} left blank, as {system} takes no excuses from a file; excuse them there"
            ));
        }
    }

    /// The titles of the assignments on which someone has no score, if there are any.
    pub(super) fn titles_with_blanks(&self) -> Option<String> {
        self.titles_where_any(|_, score| score.is_ungraded())
    }

    pub(super) fn titles_above_full_marks(&self) -> Option<String> {
        self.titles_where_any(|assignment, score| score.number() > Some(assignment.points))
    }

    /// Those that the system has not been seen to have.
    pub(super) fn titles_new_there(&self) -> Option<String> {
        let mut new: Vec<&Assignment> = self.assignments().iter().collect();
        new.retain(|assignment| self.heading_there(assignment).is_none());
        titles_if_any(new)
    }

    fn titles_where_any(&self, test: fn(&Assignment, Score) -> bool) -> Option<String> {
        let mut found = Vec::new();
        for (index, assignment) in self.assignments().iter().enumerate() {
            if self.scores.iter().any(|row| test(assignment, row[index])) {
                found.push(assignment);
            }
        }
        titles_if_any(found)
    }
}

fn score_field(score: Score, excused: Option<&str>) -> GridField {
    match score {
        Score::Ungraded => GridField::Blank,
        Score::Graded(number) => GridField::Number(number),
        // No system has a word for it.
        Score::Missing => GridField::Number(Decimal::ZERO),
        Score::Excused => GridField::text_if_any(excused),
    }
}

fn titles_if_any(assignments: Vec<&Assignment>) -> Option<String> {
    if assignments.is_empty() {
        return None;
    }
    Some(some_titles(assignments))
}
