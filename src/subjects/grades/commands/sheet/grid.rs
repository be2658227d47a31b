//! The class in rows and columns, and the cell that the cursor is on.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rusqlite::Connection;

use super::SheetArgs;
use crate::base::error::Result;
use crate::base::names;
use crate::store::{self, ChangeId};
use crate::subjects::grades::book::{Book, load_marks};
use crate::subjects::grades::model::{
    Assignment, Course, Score, Student, StudentId, StudentRecord,
};
use crate::subjects::grades::rules::{Basis, Marks};
use crate::subjects::grades::{find, syllabus};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SortBy {
    Roster,
    LastName,
    Column,
    Grade,
}

pub(super) struct ClassGrid<'a> {
    args: &'a SheetArgs,
    pub book: Book,
    pub marks: Marks,
    /// For each of the book's assignments.
    pub labels: Vec<String>,
    /// Indexes into the book's records, as they are shown.
    pub rows: Vec<usize>,
    /// Indexes into the book's assignments, as they are shown.
    pub columns: Vec<usize>,
    /// The cursor's place among those.
    pub row: usize,
    pub column: usize,
    pub hides_names: bool,
    /// The database's latest change when this was read.
    pub read_at: ChangeId,
}

impl<'a> ClassGrid<'a> {
    pub fn load(db: &Connection, course: Course, args: &'a SheetArgs) -> Result<Self> {
        let chosen = args.term.syllabus(db, &course)?.several(&args.assignment)?;
        let marks = load_marks(db, &course)?;
        let book = args.students.book(db, course, &args.term)?;
        let all = &book.policy.assignments;
        let mut columns = book.shown();
        columns.retain(|&index| chosen.is_empty() || chosen.contains(&all[index]));

        let mut grid = Self {
            args,
            marks,
            labels: syllabus::labels(&book.policy.calendar, all),
            rows: (0..book.records.len()).collect(),
            columns,
            row: 0,
            column: 0,
            hides_names: false,
            read_at: store::latest_change(db)?,
            book,
        };
        grid.column = grid.first_column_to_fill();
        if args.hide_names {
            grid.toggle_names();
        }
        Ok(grid)
    }

    /// The first open one with a blank, or else the last.
    fn first_column_to_fill(&self) -> usize {
        let policy = &self.book.policy;
        let first = self.columns.iter().position(|&index| {
            !policy.calendar.is_closed(&policy.assignments[index])
                && self
                    .book
                    .records
                    .iter()
                    .any(|record| record.work[index].given().is_blank())
        });
        first.unwrap_or(self.columns.len().saturating_sub(1))
    }

    /// Reads everything again, and keeps the order and the cursor as far as they still can be.
    pub fn reload(&mut self, db: &Connection) -> Result<()> {
        let mut fresh = Self::load(db, find::course_again(db, &self.book.course)?, self.args)?;
        let mut places: Vec<(StudentId, usize)> = (0..self.rows.len())
            .map(|row| (self.student(row).id, row))
            .collect();
        places.sort_unstable();
        let records = &fresh.book.records;
        fresh.rows.sort_by_key(|&record| {
            let found = places.binary_search_by_key(&records[record].student.id, |&(id, _)| id);
            found.map_or(usize::MAX, |position| places[position].1)
        });
        fresh.hides_names = self.hides_names;
        fresh.row = fresh.row_of(self.student(self.row).id).unwrap_or(0);
        let assignment = fresh.book.policy.index_of(self.assignment(self.column).id);
        fresh.column = fresh
            .columns
            .iter()
            .position(|&index| Some(index) == assignment)
            .unwrap_or(0);
        *self = fresh;
        Ok(())
    }

    /// After a change of ours to some students' scores. If there has been any other, all is read.
    pub fn reload_students(&mut self, db: &Connection, students: &[Student]) -> Result<()> {
        let latest = store::latest_change(db)?;
        if latest.0 > self.read_at.0 + 1 {
            return self.reload(db);
        }
        let fresh = Book::load(db, self.book.course.clone(), students.to_vec())?;
        // A curve that is fitted to the scores has moved with them.
        self.book.policy = fresh.policy;
        for record in fresh.records {
            let found = self
                .book
                .records
                .binary_search_by_key(&record.student.id, |old| old.student.id);
            if let Ok(position) = found {
                self.book.records[position] = record;
            }
        }
        self.read_at = latest;
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.columns.is_empty()
    }

    pub fn record(&self, row: usize) -> &StudentRecord {
        &self.book.records[self.rows[row]]
    }

    pub fn student(&self, row: usize) -> &Student {
        &self.record(row).student
    }

    pub fn assignment(&self, column: usize) -> &Assignment {
        &self.book.policy.assignments[self.columns[column]]
    }

    pub fn row_of(&self, student: StudentId) -> Option<usize> {
        (0..self.rows.len()).find(|&row| self.student(row).id == student)
    }

    pub fn name(&self, row: usize) -> String {
        if self.hides_names {
            return format!("Student {}", row + 1);
        }
        self.student(row).person.name.clone()
    }

    /// It stops at the edges.
    pub fn move_by(&mut self, rows: isize, columns: isize) {
        self.row = self
            .row
            .saturating_add_signed(rows)
            .min(self.rows.len() - 1);
        self.column = self
            .column
            .saturating_add_signed(columns)
            .min(self.columns.len() - 1);
    }

    /// The rows are shuffled too, since a class knows its own order.
    pub fn toggle_names(&mut self) {
        self.hides_names = !self.hides_names;
        if self.hides_names {
            self.rows.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(
                self.read_at.0.cast_unsigned(),
            ));
        } else {
            self.rows.sort_unstable();
        }
        self.row = 0;
    }

    /// Scores go highest first. Rows that are in that order already are turned round.
    pub fn sort(&mut self, by: SortBy) {
        let book = &self.book;
        let mut rows: Vec<usize> = (0..self.rows.len()).collect();
        match by {
            SortBy::Roster => {}
            SortBy::LastName => rows.sort_by_cached_key(|&record| {
                let name = book.records[record].student.person.sortable_name();
                names::without_accents(&names::key(&name))
            }),
            SortBy::Column => rows.sort_by_key(|&record| {
                let score = book.records[record].work[self.columns[self.column]].score;
                Reverse((score.number(), score == Score::Missing))
            }),
            SortBy::Grade => rows.sort_by_cached_key(|&record| {
                Reverse(
                    book.grading(&book.records[record])
                        .percent(book.span, Basis::Current),
                )
            }),
        }
        if rows == self.rows && by != SortBy::Roster {
            rows.reverse();
        }
        self.rows = rows;
        self.row = 0;
    }

    /// Goes to the next student who has that name, or whose name starts so, or else to the next
    /// assignment that has the text. Says whether there was one.
    pub fn find(&mut self, typed: &str) -> bool {
        let whole = find::TypedStudent::new(typed);
        let parts = find::name_words(typed);
        let mut rows = round_from(self.row, self.rows.len());
        let exact = rows
            .clone()
            .find(|&row| whole.means(&self.student(row).person));
        let starts_so = |&row: &usize| find::starts_words_of(&parts, &self.student(row).person);
        if let Some(row) = exact.or_else(|| rows.find(starts_so)) {
            self.row = row;
            return true;
        }
        let key = names::key(typed);
        let column = round_from(self.column, self.columns.len())
            .find(|&column| names::key(&self.labels[self.columns[column]]).contains(&key));
        self.column = column.unwrap_or(self.column);
        column.is_some()
    }
}

/// Every position after this one, and round to itself.
fn round_from(position: usize, count: usize) -> impl Iterator<Item = usize> + Clone {
    (position + 1..count).chain(0..=position)
}
