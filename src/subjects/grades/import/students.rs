//! Adding a file's new students to a course, and bringing the others up to date.

use std::collections::HashMap;

use super::remarks::FileRemarks;
use super::request::ImportCounts;
use super::resemblance::{has_no_name, names_may_agree, why_alike};
use super::student_index::StudentIndex;
use super::summary::RosterNews;
use crate::base::error::Result;
use crate::base::names::quoted;
use crate::store::Tx;
use crate::subjects::grades::formats::{Sheet, SheetPerson, System};
use crate::subjects::grades::model::{Course, Handle, Person, Student, StudentId};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::students::IdentityColumns;

/// Each newcomer is compared with every absent student, until this many comparisons have been made.
const MOST_COMPARISONS: usize = 40_000;

/// Gives each of the file's people a student.
pub(super) fn enrol(
    tx: &Tx<'_>,
    course: &Course,
    sheet: &Sheet,
    remarks: &mut FileRemarks<'_>,
) -> Result<(Vec<Student>, ImportCounts, RosterNews)> {
    let index = StudentIndex::load(tx, course)?;
    let matches = index.matches(sheet)?;
    let mut enrolment = Enrolment {
        tx,
        course,
        system: sheet.system,
        index: &index,
        identities: sql::students::identity_columns(tx, course.id, sheet.system.name())?,
        absent: absent_students(&index, &matches),
        counts: ImportCounts::default(),
        news: RosterNews::default(),
    };

    let mut students = Vec::with_capacity(matches.len());
    for (listed, found) in sheet.people.iter().zip(matches) {
        let student = match found {
            Some(known) => enrolment.update(known, &listed.person, remarks)?,
            None => enrolment.add(&listed.person, remarks)?,
        };
        enrolment.remember_system_ids(student.id, listed)?;
        students.push(student);
    }

    // A plain file of scores often has only some of the class.
    if sheet.system != System::Plain || sheet.is_roster() {
        let enrolled = enrolment.absent.iter().filter(|student| !student.withdrawn);
        enrolment.news.absent = enrolled.map(|&student| student.clone()).collect();
    }
    Ok((students, enrolment.counts, enrolment.news))
}

/// Of the absent, those who seem to have left. A file that lacks a whole section, or most of the
/// class, is more likely to be about the rest.
pub(super) fn leavers(absent: &[Student], listed: &[Student]) -> Vec<Student> {
    if absent.len() > listed.len() {
        return Vec::new();
    }
    let mut leavers = absent.to_vec();
    leavers.retain(|student| {
        let section = &student.person.section;
        section.is_none() || listed.iter().any(|other| other.person.section == *section)
    });
    leavers
}

fn absent_students<'a>(index: &'a StudentIndex, matches: &[Option<usize>]) -> Vec<&'a Student> {
    let mut absent: Vec<Option<&Student>> = index.students.iter().map(Some).collect();
    for &student in matches.iter().flatten() {
        absent[student] = None;
    }
    absent.into_iter().flatten().collect()
}

struct Enrolment<'a> {
    tx: &'a Tx<'a>,
    course: &'a Course,
    system: System,
    index: &'a StudentIndex,
    /// What the file's system has called each student before.
    identities: HashMap<StudentId, IdentityColumns>,
    /// In the course and not in the file.
    absent: Vec<&'a Student>,
    counts: ImportCounts,
    news: RosterNews,
}

impl Enrolment<'_> {
    fn add(&mut self, person: &Person, remarks: &mut FileRemarks<'_>) -> Result<Student> {
        if self.counts.added * self.absent.len() < MOST_COMPARISONS {
            warn_if_double(person, &self.absent, remarks);
        }
        self.counts.added += 1;
        if !self.index.students.is_empty() {
            self.news.newcomers.push(person.name.clone());
        }
        let new = Student {
            person: person.clone(),
            imported_section: person.section.clone(),
            ..Student::default()
        };
        sql::students::add(self.tx, self.course.id, new)
    }

    fn update(
        &mut self,
        student: usize,
        listed: &Person,
        remarks: &mut FileRemarks<'_>,
    ) -> Result<Student> {
        let old = &self.index.students[student];
        self.warn_of_other_handle(student, listed, remarks);
        let new = brought_up_to_date(old, listed);
        self.note_new_name(student, &new, listed)?;

        if new.person == old.person {
            self.counts.unchanged += 1;
        } else {
            self.counts.changed += 1;
        }
        if let Some(old_section) = &old.person.section
            && let Some(section) = &new.person.section
            && section != old_section
        {
            self.news
                .section_changes
                .push(format!("{} to {section}", old.person.name));
        }
        if new != *old {
            sql::students::update(self.tx, &new)?;
        }
        Ok(new)
    }

    /// It is told once, and files may go on using it. Scripts may rely on the name that we have.
    fn note_new_name(&mut self, position: usize, student: &Student, listed: &Person) -> Result<()> {
        let known = &student.person;
        let is_new = listed.name != known.name
            && !self
                .index
                .holders(Handle::Name, &listed.name)
                .contains(&position);
        if is_new && !has_no_name(listed) && names_may_agree(listed, known) {
            self.news
                .new_names
                .push(format!("{} is {}", known.name, listed.name));
            sql::students::add_alias(self.tx, student.id, Handle::Name, &listed.name)?;
        }
        Ok(())
    }

    /// The row was matched by one handle, and may contradict the course on another.
    fn warn_of_other_handle(&self, student: usize, listed: &Person, remarks: &mut FileRemarks<'_>) {
        let known = &self.index.students[student].person;
        let differing = listed.handles().find(|&(handle, text)| {
            known.handle(handle).is_some() && !self.index.holders(handle, text).contains(&student)
        });
        let Some((handle, text)) = differing else {
            return;
        };
        if handle == Handle::Name && names_may_agree(listed, known) {
            return;
        }
        remarks.warn(format!(
            "took {} for {}, though it gives the {} as {text}",
            listed.label(),
            known.label(),
            handle.word()
        ));
    }

    /// A file for the system must name the student as the system does.
    fn remember_system_ids(&self, student: StudentId, listed: &SheetPerson) -> Result<()> {
        if let Some(id) = &listed.canvas_id {
            sql::students::add_alias(self.tx, student, Handle::CanvasId, id)?;
        }
        let columns = &listed.echo;
        if !columns.is_empty() && self.identities.get(&student) != Some(columns) {
            sql::students::set_identity_columns(self.tx, student, self.system.name(), columns)?;
        }
        Ok(())
    }
}

fn warn_if_double(new: &Person, absent: &[&Student], remarks: &mut FileRemarks<'_>) {
    for student in absent {
        let old = &student.person;
        if let Some(why) = why_alike(new, old) {
            remarks.warn(format!(
                "{} was added, but may be {}: {why}; if so, `student merge {} {}`",
                new.label(),
                old.label(),
                quoted(new.surest_handle()),
                quoted(old.surest_handle())
            ));
            return;
        }
    }
}

/// Fills in what the course lacks, and follows a change of section unless one was set by hand.
fn brought_up_to_date(old: &Student, listed: &Person) -> Student {
    let mut new = old.clone();
    new.person.complete_from(listed);
    if supplies_the_name(listed, &old.person) {
        new.person.name.clone_from(&listed.name);
        new.person.last_name.clone_from(&listed.last_name);
    }
    if listed.section.is_some() && listed.section != old.imported_section {
        let was_set_by_hand = old.person.section != old.imported_section;
        if !was_set_by_hand {
            new.person.section.clone_from(&listed.section);
        }
        new.imported_section.clone_from(&listed.section);
    }
    new
}

/// Whether the course has an id, login or email in place of a name, and the file has both.
fn supplies_the_name(listed: &Person, known: &Person) -> bool {
    has_no_name(known)
        && !has_no_name(listed)
        && listed.handles().any(|(_, text)| text == known.name)
}
