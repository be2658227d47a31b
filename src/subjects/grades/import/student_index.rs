//! Which of a course's students a file's people are.
//!
//! A wrong match overwrites one student's scores with another's, whereas a missed one is a visible
//! double that `student merge` mends. So a doubtful match is reported and not made.

use foldhash::HashMap;
use rusqlite::Connection;

use super::resemblance::{has_no_name, id_without_zeros, names_may_agree};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::formats::{Sheet, SheetPerson};
use crate::subjects::grades::model::{Course, Handle, Person, Student};
use crate::subjects::grades::sql;

/// A course's students, by every name and id that they are known by. Here a student is an index
/// into `students`, and a row is an index into a sheet's people.
pub struct StudentIndex {
    pub students: Vec<Student>,
    holders: HashMap<(Handle, String), Vec<usize>>,
    has_canvas_id: Vec<bool>,
}

/// The pairs that have been made so far.
struct Pairings {
    student_of_row: Vec<Option<usize>>,
    row_of_student: Vec<Option<usize>>,
}

impl StudentIndex {
    pub fn load(db: &Connection, course: &Course) -> Result<Self> {
        let students = sql::students::all(db, course.id)?;
        let mut aliases = sql::students::aliases(db, course.id)?;
        aliases.sort_by_key(|alias| alias.student);
        let mut aliases = aliases.iter().peekable();

        let mut index = Self {
            students: Vec::new(),
            holders: HashMap::default(),
            has_canvas_id: vec![false; students.len()],
        };
        for (position, student) in students.iter().enumerate() {
            for (handle, text) in student.person.handles() {
                index.add(position, handle, text);
            }
            // Both lists are in the order of the students' ids.
            while let Some(alias) = aliases.next_if(|alias| alias.student == student.id) {
                index.add(position, alias.handle, &alias.text);
            }
        }
        index.students = students;
        Ok(index)
    }

    fn add(&mut self, student: usize, handle: Handle, text: &str) {
        let holders = self.holders.entry((handle, names::key(text))).or_default();
        if holders.last() != Some(&student) {
            holders.push(student);
        }
        if handle == Handle::CanvasId {
            self.has_canvas_id[student] = true;
        }
    }

    /// The students who have this name or id, or have had it.
    pub(super) fn holders(&self, handle: Handle, text: &str) -> &[usize] {
        let holders = self.holders.get(&(handle, names::key(text)));
        holders.map_or(&[], Vec::as_slice)
    }

    fn person(&self, student: usize) -> &Person {
        &self.students[student].person
    }

    /// For each of the file's people, their student. Everyone is tried by id before anyone is tried
    /// by login, and so on down to the name.
    pub fn matches(&self, sheet: &Sheet) -> Result<Vec<Option<usize>>> {
        let mut pairings = Pairings {
            student_of_row: vec![None; sheet.people.len()],
            row_of_student: vec![None; self.students.len()],
        };
        if !self.students.is_empty() {
            for handle in Handle::UNIQUE {
                self.match_by_handle(sheet, handle, &mut pairings)?;
            }
            self.match_by_name(sheet, &mut pairings)?;
        }
        Ok(pairings.student_of_row)
    }

    fn match_by_handle(
        &self,
        sheet: &Sheet,
        handle: Handle,
        pairings: &mut Pairings,
    ) -> Result<()> {
        for (row, listed) in sheet.people.iter().enumerate() {
            if pairings.student_of_row[row].is_some() {
                continue;
            }
            let Some(student) = self.only_holder(listed, handle) else {
                continue;
            };
            let of_that_name = self.holders(Handle::Name, &listed.person.name);
            if !of_that_name.contains(&student) {
                // Siblings may share a parent's email.
                if handle == Handle::Email
                    && have_different_ids(&listed.person, self.person(student))
                {
                    continue;
                }
                if let Some(&named) = of_that_name.first()
                    && !has_no_name(&listed.person)
                {
                    return Err(self
                        .contradiction(named, handle, student)
                        .at_line(listed.line));
                }
            }
            self.pair(sheet, row, student, pairings)?;
        }
        Ok(())
    }

    fn match_by_name(&self, sheet: &Sheet, pairings: &mut Pairings) -> Result<()> {
        // Taken before this round, so that two rows with one name clash and the first does not win.
        let is_free: Vec<bool> = pairings
            .row_of_student
            .iter()
            .map(Option::is_none)
            .collect();
        for (row, listed) in sheet.people.iter().enumerate() {
            if pairings.student_of_row[row].is_some() {
                continue;
            }
            let of_that_name = self.holders(Handle::Name, &listed.person.name);
            let candidates: Vec<usize> = of_that_name
                .iter()
                .copied()
                .filter(|&student| is_free[student] && !self.is_ruled_out_by_id(listed, student))
                .collect();
            match candidates[..] {
                [] => {}
                [student] => self.pair(sheet, row, student, pairings)?,
                _ => return Err(self.ambiguity(listed, &candidates)),
            }
        }
        Ok(())
    }

    /// The one student with the row's id, login or email.
    fn only_holder(&self, listed: &SheetPerson, handle: Handle) -> Option<usize> {
        match self.holders(handle, self.text_to_try(listed, handle)?) {
            [only] => Some(*only),
            _ => None,
        }
    }

    fn text_to_try<'a>(&self, listed: &'a SheetPerson, handle: Handle) -> Option<&'a str> {
        if handle == Handle::CanvasId {
            return listed.canvas_id.as_deref();
        }
        // A column of names may really hold ids, logins or emails.
        let person = &listed.person;
        let is_bare = listed.canvas_id.is_none() && person.has_only_a_name();
        if is_bare && self.holders(Handle::Name, &person.name).is_empty() {
            return Some(&person.name);
        }
        person.handle(handle)
    }

    /// If both have an id and that did not pair them, they are different people.
    fn is_ruled_out_by_id(&self, listed: &SheetPerson, student: usize) -> bool {
        (listed.person.school_id.is_some() && self.person(student).school_id.is_some())
            || (listed.canvas_id.is_some() && self.has_canvas_id[student])
    }

    fn pair(
        &self,
        sheet: &Sheet,
        row: usize,
        student: usize,
        pairings: &mut Pairings,
    ) -> Result<()> {
        if let Some(other_row) = pairings.row_of_student[student] {
            let first_line = sheet.people[row.min(other_row)].line;
            let second_line = sheet.people[row.max(other_row)].line;
            let label = self.person(student).label();
            let cause = format!("this row and line {first_line} could both be {label}");
            let hint = "give each student their own id, in the file and with `student set`";
            return Err(Error::new(cause).at_line(second_line).hint(hint));
        }
        pairings.row_of_student[student] = Some(row);
        pairings.student_of_row[row] = Some(student);
        Ok(())
    }

    fn contradiction(&self, by_name: usize, handle: Handle, by_handle: usize) -> Error {
        let cause = format!(
            "the name here is that of {}, but the {} is that of {}",
            self.person(by_name).label(),
            handle.word(),
            self.person(by_handle).label()
        );
        Error::new(cause)
            .hint("correct the file, or the course with `student set`")
            .hint("if that column only numbers the rows, --column HEADING=skip goes by the names")
    }

    fn ambiguity(&self, listed: &SheetPerson, candidates: &[usize]) -> Error {
        let labels: Vec<String> = candidates
            .iter()
            .map(|&student| self.person(student).label())
            .collect();
        let name = &listed.person.name;
        let cause = format!("\"{name}\" could be {}", names::listed(&labels, "or"));
        Error::new(cause)
            .at_line(listed.line)
            .hint("add a column of ids to the file")
    }

    /// How many of a file's people seem to be in the course.
    pub(super) fn count_known(&self, sheet: &Sheet) -> usize {
        sheet
            .people
            .iter()
            .filter(|listed| self.seems_known(listed))
            .count()
    }

    fn seems_known(&self, listed: &SheetPerson) -> bool {
        let by_handle = Handle::UNIQUE
            .into_iter()
            .find_map(|handle| self.only_holder(listed, handle));
        // Small ids such as 101 recur from one class list to the next, so the name must agree too.
        if let Some(student) = by_handle
            && names_may_agree(&listed.person, self.person(student))
        {
            return true;
        }
        !self.holders(Handle::Name, &listed.person.name).is_empty()
    }
}

fn have_different_ids(one: &Person, other: &Person) -> bool {
    match (id_without_zeros(one), id_without_zeros(other)) {
        (Some(one), Some(other)) => one != other,
        _ => false,
    }
}
