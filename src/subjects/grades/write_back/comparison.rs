//! Laying a course against a sheet, to see what the sheet should say.

use foldhash::HashSet;
use rusqlite::Connection;

use crate::base::error::Result;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::formats::{Sheet, SheetCell, WantedRow, WantedSheet};
use crate::subjects::grades::import::{AssignmentIndex, StudentIndex};
use crate::subjects::grades::model::{Assignment, Course, Score, ScorePlace, StudentRecord};

/// No row is padded past this many scores, whatever number an assignment has for its title.
const MOST_NUMBERED_COLUMNS: usize = 20_000;

/// A course with its withdrawn students too. The indexes agree with the book's.
pub(super) struct IndexedCourse {
    book: Book,
    students: StudentIndex,
    assignments: AssignmentIndex,
}

pub(super) struct Comparison {
    pub wanted: WantedSheet,
    /// Every score that both the sheet and the course have a place for.
    pub shared: Vec<(SheetCell, ScorePlace)>,
}

impl IndexedCourse {
    pub fn load(db: &Connection, course: &Course) -> Result<Self> {
        let students = StudentIndex::load(db, course)?;
        Ok(Self {
            book: Book::load(db, course.clone(), students.students.clone())?,
            students,
            assignments: AssignmentIndex::load(db, course, None)?,
        })
    }

    /// So that a mark or a percent that is worth what the course has is left as it is written.
    pub fn turn_shares_into_points(&self, sheet: &mut Sheet) {
        let columns = self.assignments.matches(sheet);
        for entry in &mut sheet.entries {
            if let Some(assignment) = columns[entry.cell().column] {
                entry.score = entry
                    .given(self.book.policy.assignments[assignment].points)
                    .score;
            }
        }
    }

    pub fn compare(&self, sheet: &Sheet) -> Result<Comparison> {
        let people = self.students.matches(sheet)?;
        let mut columns = self.assignments.matches(sheet);
        let shared = self.shared_places(&people, &columns);
        let gone_columns = gone_columns(sheet, &columns);
        let new_columns = self.add_new_columns(sheet, &mut columns);

        let records = &self.book.records;
        let mut listed = Vec::new();
        for student in &people {
            listed.push(student.map(|student| wanted_row(&records[student], &columns)));
        }
        let in_file: HashSet<usize> = people.into_iter().flatten().collect();
        let mut newcomers = Vec::new();
        for (student, record) in records.iter().enumerate() {
            if !in_file.contains(&student) {
                newcomers.push(wanted_row(record, &columns));
            }
        }
        newcomers.retain(WantedRow::has_scores);

        let wanted = WantedSheet {
            listed,
            newcomers,
            gone_columns,
            new_columns,
        };
        Ok(Comparison { wanted, shared })
    }

    fn shared_places(
        &self,
        people: &[Option<usize>],
        columns: &[Option<usize>],
    ) -> Vec<(SheetCell, ScorePlace)> {
        let mut shared = Vec::new();
        for (person, &student) in people.iter().enumerate() {
            for (column, &assignment) in columns.iter().enumerate() {
                if let Some(student) = student
                    && let Some(assignment) = assignment
                {
                    let place = ScorePlace::new(
                        self.book.records[student].student.id,
                        self.book.policy.assignments[assignment].id,
                    );
                    shared.push((SheetCell { person, column }, place));
                }
            }
        }
        shared
    }

    /// Adds a column for each assignment that has scores and is not in the sheet, and returns them.
    fn add_new_columns(&self, sheet: &Sheet, columns: &mut Vec<Option<usize>>) -> Vec<Assignment> {
        let assignments = &self.book.policy.assignments;
        let mut lacking: Vec<usize> = (0..assignments.len())
            .filter(|&index| !columns.contains(&Some(index)) && self.has_scores(index))
            .collect();
        lacking.sort_by_key(|&index| assignments[index].number());

        let mut added = Vec::new();
        for index in lacking {
            let assignment = &assignments[index];
            // A numbered grade that nobody has still takes up its place.
            if sheet.has_no_titles()
                && let Some(number) = assignment.number()
            {
                for skipped in columns.len() + 1..number.min(MOST_NUMBERED_COLUMNS) {
                    columns.push(None);
                    added.push(Assignment::titled(skipped.to_string()));
                }
            }
            columns.push(Some(index));
            added.push(assignment.clone());
        }
        added
    }

    fn has_scores(&self, assignment: usize) -> bool {
        let mut records = self.book.records.iter();
        records.any(|record| !record.work[assignment].score.is_ungraded())
    }
}

fn gone_columns(sheet: &Sheet, columns: &[Option<usize>]) -> Vec<usize> {
    let mut gone = Vec::new();
    for (column, assignment) in columns.iter().enumerate() {
        let mut entries = sheet.entries.iter();
        if assignment.is_none() && entries.any(|entry| entry.cell().column == column) {
            gone.push(column);
        }
    }
    gone
}

fn wanted_row(record: &StudentRecord, columns: &[Option<usize>]) -> WantedRow {
    let scores = columns.iter().map(|column| match *column {
        Some(assignment) => record.work[assignment].score,
        None => Score::Ungraded,
    });
    WantedRow {
        person: record.student.person.clone(),
        scores: scores.collect(),
    }
}
