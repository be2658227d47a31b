//! Erasing a student for good. Where it is in doubt whether some text is about them, it goes.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::{self, Tx};
use crate::subjects::grades::find::{self, CourseChoice, TypedStudent};
use crate::subjects::grades::model::{Course, Handle, Person, Student, StudentId};
use crate::subjects::grades::people::{Enrolment, People};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::history::FormerStudent;
use crate::subjects::grades::wording::file_name;

const ERASED: &str = "(erased)";
/// A shorter id, such as 7, would be found in every score.
const FEWEST_DIGITS_SOUGHT: usize = 4;

/// Everything by which a student has been known.
#[derive(Debug, Clone, Default)]
pub struct StudentTraces {
    pub label: String,
    /// Their records: the present one, and any that were removed or merged.
    records: Vec<StudentId>,
    /// The keys of whole names, either way round, and of ids, logins and emails.
    handles: Vec<String>,
    /// The keys of single words of their names.
    words: Vec<String>,
    /// The courses that a pattern has found them in.
    pub erased_in: Vec<String>,
    /// The other courses that they still seem to be in.
    pub also_in: Vec<String>,
}

impl StudentTraces {
    fn add_handle(&mut self, handle: Handle, text: &str) {
        let key = names::key(text);
        if handle == Handle::Name {
            let words = key
                .split([' ', ','])
                .filter(|word| word.chars().count() > 1);
            self.words.extend(words.map(String::from));
        } else if is_short_number(handle, &key) {
            return;
        }
        self.handles.push(key);
    }

    /// With the removed records that seem to be the same student's.
    fn add_record(&mut self, named: &NamedRecord, removed: &[&FormerStudent]) {
        self.records.push(named.id);
        for record in removed {
            if named.seems_to_be(&record.person) {
                self.records.push(record.student);
            }
        }
        self.add_handle(Handle::Name, &named.person.sortable_name());
        for (handle, text) in named.handles() {
            self.add_handle(handle, text);
        }
    }

    fn is_named_in(&self, text: &str) -> bool {
        let key = names::key(text);
        self.handles.iter().any(|handle| holds_word(&key, handle))
    }

    /// Also by a first or last name alone, as in a line that was mistyped or a comment.
    pub fn is_hinted_at_in(&self, text: &str) -> bool {
        let key = names::key(text);
        let mut sought = self.handles.iter().chain(&self.words);
        sought.any(|word| holds_word(&key, word))
    }
}

fn is_short_number(handle: Handle, text: &str) -> bool {
    handle != Handle::Name
        && text.len() < FEWEST_DIGITS_SOUGHT
        && !text.contains(char::is_alphabetic)
}

fn holds_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(start, _)| {
        let before = text[..start].chars().next_back();
        let after = text[start + word.len()..].chars().next();
        is_edge_of(word, before) && is_edge_of(word, after)
    })
}

fn is_edge_of(word: &str, neighbour: Option<char>) -> bool {
    let Some(neighbour) = neighbour else {
        return true;
    };
    // Some scripts put no space between words.
    !neighbour.is_alphanumeric() || (!neighbour.is_ascii() && !word.is_ascii())
}

/// The record that the user named, with its aliases.
struct NamedRecord {
    id: StudentId,
    person: Person,
    aliases: Vec<(Handle, String)>,
}

impl NamedRecord {
    fn handles(&self) -> impl Iterator<Item = (Handle, &str)> {
        let aliases = self
            .aliases
            .iter()
            .map(|(handle, text)| (*handle, text.as_str()));
        self.person.handles().chain(aliases)
    }

    fn has_handle(&self, handle: Handle, text: &str) -> bool {
        self.handles()
            .any(|(own, known)| own == handle && names::key(known) == names::key(text))
    }

    fn seems_to_be(&self, other: &Person) -> bool {
        // A namesake with another id is someone else.
        if self.person.school_id.is_some()
            && let Some(id) = &other.school_id
            && !self.has_handle(Handle::SchoolId, id)
        {
            return false;
        }
        // Typed files number each class from 1, so a short id says nothing by itself.
        let mut handles = other.handles();
        handles
            .any(|(handle, text)| !is_short_number(handle, text) && self.has_handle(handle, text))
    }
}

/// A student of the course, or one who has been removed from it, or whose course has been removed.
/// With a pattern, it is the person in every course that fits, archived or not.
pub fn identify(db: &Connection, choice: &CourseChoice, typed: &str) -> Result<StudentTraces> {
    let former = sql::history::former_students(db)?;
    let all_courses = sql::courses::all(db)?;
    let is_pattern = choice.is_pattern(db)?;
    let courses = if is_pattern {
        choice.in_every_year(db)?
    } else {
        Vec::from_iter(choice.existing(db)?)
    };

    let removed = removed_students(db, &former, &courses, &all_courses)?;
    let mut traces = StudentTraces::default();
    let mut named = Vec::new();
    if is_pattern {
        let people = People::load(db)?;
        for enrolment in enrolments_of(&people, &courses, typed)? {
            named.push(present_record(db, &enrolment.course, &enrolment.student)?);
            traces.erased_in.push(enrolment.course.label.clone());
        }
    } else if let Some(course) = courses.first()
        && let Some(student) = find::student_if_any(db, course, typed)?
    {
        named.push(present_record(db, course, &student)?);
    }
    if named.is_empty() {
        named.extend(removed_record(&removed, typed));
    }
    let Some(latest) = named.last() else {
        if is_pattern {
            return Err(Error::new(format!(
                "none of those courses has a student named \"{typed}\""
            )));
        }
        return Err(find::unknown_student(db, &choice.course(db)?, typed)?);
    };

    traces.label = latest.person.label();
    for record in &named {
        traces.add_record(record, &removed);
    }
    for record in &former {
        if traces.records.contains(&record.student) {
            for (handle, text) in record.person.handles() {
                traces.add_handle(handle, text);
            }
        }
    }
    for course in all_courses {
        let mut others = sql::students::all(db, course.id)?;
        others.retain(|other| !traces.records.contains(&other.id));
        let is_elsewhere = is_pattern || !courses.contains(&course);
        if is_elsewhere && others.iter().any(|other| latest.seems_to_be(&other.person)) {
            traces.also_in.push(course.label);
        }
    }
    Ok(traces)
}

/// The students of some courses whom the text names, with the same person's other records there.
/// They must not be several people.
fn enrolments_of<'a>(
    people: &'a People,
    courses: &[Course],
    typed: &str,
) -> Result<Vec<&'a Enrolment>> {
    let called = people.called(typed, courses);
    if called.is_empty() {
        return Ok(called);
    }
    people.one_of(typed, &called)?;
    let mut all: Vec<&Enrolment> = called
        .iter()
        .flat_map(|one| people.same_person(one.student.id))
        .filter(|one| courses.contains(&one.course))
        .collect();
    all.sort_by_key(|one| one.student.id);
    all.dedup_by_key(|one| one.student.id);
    Ok(all)
}

/// Those who were removed from these courses, or with a course of their own.
fn removed_students<'a>(
    db: &Connection,
    former: &'a [FormerStudent],
    courses: &[Course],
    all_courses: &[Course],
) -> Result<Vec<&'a FormerStudent>> {
    let mut removed = Vec::new();
    for record in former {
        let was_here = courses.iter().any(|course| course.id == record.course);
        let course_is_gone = all_courses.iter().all(|course| course.id != record.course);
        if (was_here || course_is_gone) && sql::students::with_id(db, record.student)?.is_none() {
            removed.push(record);
        }
    }
    Ok(removed)
}

fn present_record(db: &Connection, course: &Course, student: &Student) -> Result<NamedRecord> {
    let mut aliases = sql::students::aliases(db, course.id)?;
    aliases.retain(|alias| alias.student == student.id);
    Ok(NamedRecord {
        id: student.id,
        person: student.person.clone(),
        aliases: aliases
            .into_iter()
            .map(|alias| (alias.handle, alias.text))
            .collect(),
    })
}

/// The latest of that name. A student's aliases are removed with them.
fn removed_record(removed: &[&FormerStudent], typed: &str) -> Option<NamedRecord> {
    let typed = TypedStudent::new(typed);
    let latest = removed.iter().rfind(|record| typed.means(&record.person))?;
    Some(NamedRecord {
        id: latest.student,
        person: latest.person.clone(),
        aliases: Vec::new(),
    })
}

/// The same student in a backup. If that is not from this database's own past its ids mean other
/// people, and every record goes that bears one of the student's whole names or ids.
pub fn identify_in_backup(
    present: &Connection,
    backup: &Connection,
    traces: &StudentTraces,
) -> Result<StudentTraces> {
    let mut traces = traces.clone();
    if store::shared_past(present, backup)?.is_whole_backup {
        return Ok(traces);
    }

    let mut everyone = Vec::new();
    for former in sql::history::former_students(backup)? {
        everyone.push((former.student, former.person));
    }
    for course in sql::courses::all(backup)? {
        for student in sql::students::all(backup, course.id)? {
            everyone.push((student.id, student.person));
        }
    }
    traces.records.clear();
    for (id, person) in everyone {
        let mut keys = person.handles().map(|(_, text)| names::key(text));
        if keys.any(|key| traces.handles.contains(&key)) {
            traces.records.push(id);
        }
    }
    Ok(traces)
}

pub fn erase(tx: &mut Tx<'_>, traces: &StudentTraces) -> Result<()> {
    tx.make_final()?;
    for &record in &traces.records {
        sql::students::remove(tx, record)?;
        sql::history::erase_student(tx, record)?;
    }
    for path in sql::history::file_paths(tx)? {
        if traces.is_hinted_at_in(&file_name(&path)) {
            sql::history::erase_file_path(tx, &path)?;
        }
    }
    for entry in store::changes(tx)? {
        if gives_them_away(traces, &entry.description) {
            sql::history::reword_log_entry(tx, entry.id, ERASED)?;
        } else if traces.is_hinted_at_in(&entry.command) {
            sql::history::reword_log_entry(tx, entry.id, &entry.description)?;
        }
    }
    Ok(())
}

/// We describe a change by a student's whole name, but an imported file may bear only part of it.
fn gives_them_away(traces: &StudentTraces, description: &str) -> bool {
    if description.starts_with("import") {
        return traces.is_hinted_at_in(description);
    }
    traces.is_named_in(description)
}
