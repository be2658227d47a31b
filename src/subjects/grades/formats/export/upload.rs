//! What the files for all learning systems have in common.

use std::collections::HashMap;

use rusqlite::Connection;

use super::upload_cells::{self, Effect, UploadCell, takes_excuses};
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

pub struct UploadRequest<'a> {
    pub system: System,
    pub form: ScoreForm,
    /// Indexes into the book's assignments.
    pub columns: &'a [usize],
    /// The user has named those.
    pub columns_were_named: bool,
    /// Only the students and assignments with a score that differs from the system's last word.
    pub only_changed: bool,
}

/// The scores that are to go to one system, with what it calls their students and assignments.
pub struct Upload<'a> {
    system: System,
    /// With titles that tell them apart.
    assignments: Vec<Assignment>,
    rows: Vec<(&'a Student, Vec<UploadCell>)>,
    identities: HashMap<StudentId, IdentityColumns>,
    aliases: Vec<AssignmentAlias>,
    /// Of what has been left out.
    warnings: Vec<String>,
}

impl<'a> Upload<'a> {
    pub fn load(db: &Connection, book: &'a Book, request: &UploadRequest<'_>) -> Result<Self> {
        let system = request.system;
        let mut aliases = sql::assignments::aliases(db, book.course.id)?;
        aliases.retain(|alias| alias.system == system.name() && !alias.heading.is_empty());
        let mut assignments = book.policy.assignments.clone();
        let labels = syllabus::labels(&book.policy.calendar, &assignments);
        for (assignment, label) in assignments.iter_mut().zip(labels) {
            assignment.title = label;
        }
        let mut rows = Vec::new();
        for record in &book.records {
            let cells = upload_cells::row_of(db, book, record, system, request.form)?;
            rows.push((&record.student, cells));
        }

        let mut upload = Self {
            system,
            assignments,
            rows,
            identities: sql::students::identity_columns(db, book.course.id, system.name())?,
            aliases,
            warnings: Vec::new(),
        };
        upload.keep_columns(request.columns);
        upload.hold_back_percents(request);
        upload.warn_of_unsent_excuses();
        if request.only_changed {
            upload.keep_changed();
        }
        Ok(upload)
    }

    fn keep_columns(&mut self, columns: &[usize]) {
        self.assignments = columns
            .iter()
            .map(|&column| self.assignments[column].clone())
            .collect();
        for (_, cells) in &mut self.rows {
            *cells = columns.iter().map(|&column| cells[column]).collect();
        }
    }

    /// Moodle would take them for points, of a maximum that it has never told us.
    fn hold_back_percents(&mut self, request: &UploadRequest<'_>) {
        let all = 0..self.assignments.len();
        let (percents, points): (Vec<usize>, _) = all.partition(|&column| {
            let assignment = &self.assignments[column];
            assignment.only_percents && self.heading_there(assignment).is_some()
        });
        if self.system != System::Moodle || percents.is_empty() {
            return;
        }
        let titles = some_titles(percents.iter().map(|&column| &self.assignments[column]));
        let fate = if request.columns_were_named {
            "they go as if out of 100"
        } else {
            self.keep_columns(&points);
            "they were left out"
        };
        self.warnings.push(format!(
            "the scores of {titles} are known only as percents and Moodle reads points, so {fate}; \
             `assignment set TITLE --points P` gives them Moodle's maximum"
        ));
    }

    fn warn_of_unsent_excuses(&mut self) {
        let cells = self.rows.iter().flat_map(|(_, cells)| cells);
        let excuses = cells.filter(|cell| cell.ours == Score::Excused).count();
        if excuses > 0 && !takes_excuses(self.system) {
            let scores = counted(excuses, "excused score");
            let system = self.system.name();
            self.warnings.push(format!(
                "{scores} left blank, as {system} takes no excuses from a file; excuse them there"
            ));
        }
    }

    fn keep_changed(&mut self) {
        let system = self.system;
        let changes = |cell: &UploadCell| cell.effect(system) != Effect::Nothing;
        self.rows.retain(|(_, cells)| cells.iter().any(changes));
        let mut columns: Vec<usize> = (0..self.assignments.len()).collect();
        columns.retain(|&column| self.rows.iter().any(|(_, cells)| changes(&cells[column])));
        self.keep_columns(&columns);
    }

    pub(super) fn students(&self) -> impl Iterator<Item = &Student> {
        self.rows.iter().map(|&(student, _)| student)
    }

    pub(super) fn assignments(&self) -> &[Assignment] {
        &self.assignments
    }

    /// The identity headings of the system's own export, or `usual` if the course has had none.
    pub(super) fn identity_headings(&self, usual: &[&str]) -> Vec<String> {
        let known = self.identities.iter();
        match known.max_by_key(|&(student, columns)| (columns.len(), student)) {
            Some((_, widest)) => widest.iter().map(|(heading, _)| heading.clone()).collect(),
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

    /// Adds a row for each student, and says what the file would do to the system.
    pub(super) fn add_students(&self, grid: &mut Grid, identity: &[String]) {
        for (student, cells) in &self.rows {
            let mut row = Vec::with_capacity(grid.headings.len());
            for heading in identity {
                row.push(GridField::text(&self.identity(student, heading)));
            }
            row.extend(cells.iter().map(|&cell| score_field(cell, self.system)));
            grid.push(row);
        }
        grid.warnings.extend_from_slice(&self.warnings);
        self.tell_effects(grid);
    }

    fn tell_effects(&self, grid: &mut Grid) {
        let system = self.system.name();
        let mut changes = self.places_where(Effect::Sets).len();
        for (effect, verb) in [(Effect::Blanks, "blank"), (Effect::Excuses, "excuse")] {
            let places = self.places_where(effect);
            changes += places.len();
            if !places.is_empty() {
                let scores = counted(places.len(), "score");
                let places = some_of(&places);
                grid.warnings
                    .push(format!("this would {verb} {scores} in {system}: {places}"));
            }
        }
        if matches!(self.system, System::Canvas | System::Moodle)
            && let Some(titles) = self.titles_where_any(|_, cell| cell.is_blank(self.system))
        {
            grid.warnings.push(format!(
                "a blank erases any score entered in {system} since the last import; \
                 there are blanks in {titles}"
            ));
        }

        let changes = counted(changes, "score");
        grid.summary = Some(if self.identities.is_empty() {
            format!(
                "This would change up to {changes} in {system}, which has sent no export to compare with."
            )
        } else {
            format!("This would change {changes} in {system}, going by its last export.")
        });
    }

    /// Each as `Quiz for Ann Lee`.
    fn places_where(&self, effect: Effect) -> Vec<String> {
        let mut places = Vec::new();
        for (student, cells) in &self.rows {
            for (assignment, cell) in self.assignments.iter().zip(cells) {
                if cell.effect(self.system) == effect {
                    places.push(format!("{} for {}", assignment.title, student.person.name));
                }
            }
        }
        places
    }

    pub(super) fn titles_above_full_marks(&self) -> Option<String> {
        self.titles_where_any(|assignment, cell| cell.ours.number() > Some(assignment.points))
    }

    /// Those that the system has not been seen to have.
    pub(super) fn titles_new_there(&self) -> Option<String> {
        let mut new: Vec<&Assignment> = self.assignments().iter().collect();
        new.retain(|assignment| self.heading_there(assignment).is_none());
        titles_if_any(new)
    }

    fn titles_where_any(&self, test: impl Fn(&Assignment, UploadCell) -> bool) -> Option<String> {
        let mut found = Vec::new();
        for (index, assignment) in self.assignments().iter().enumerate() {
            if self
                .rows
                .iter()
                .any(|(_, cells)| test(assignment, cells[index]))
            {
                found.push(assignment);
            }
        }
        titles_if_any(found)
    }
}

fn score_field(cell: UploadCell, system: System) -> GridField {
    match cell.ours {
        Score::Graded(number) => GridField::Number(number),
        // No system has a word for it.
        Score::Missing => GridField::Number(Decimal::ZERO),
        // Canvas writes this for scores that it hides, too, and EX would excuse them.
        Score::Excused if cell.is_stand_in => GridField::text("N/A"),
        Score::Excused if takes_excuses(system) => GridField::text("EX"),
        Score::Excused | Score::Ungraded => GridField::Blank,
    }
}

fn titles_if_any(assignments: Vec<&Assignment>) -> Option<String> {
    if assignments.is_empty() {
        return None;
    }
    Some(some_titles(assignments))
}
