//! Erasing a student for good. Where it is in doubt whether some text is about them, it goes.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::base::names;
use crate::store::{self, Tx};
use crate::subjects::grades::find::{self, CourseChoice, TypedStudent};
use crate::subjects::grades::model::{Course, Handle, Person, StudentId};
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
        } else if key.len() < FEWEST_DIGITS_SOUGHT && !key.contains(char::is_alphabetic) {
            return;
        }
        self.handles.push(key);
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
        other
            .handles()
            .any(|(handle, text)| self.has_handle(handle, text))
    }
}

/// A student of the course, or one who has been removed from it, or whose course has been removed.
pub fn identify(db: &Connection, choice: &CourseChoice, typed: &str) -> Result<StudentTraces> {
    let course = choice.existing(db)?;
    let all_courses = sql::courses::all(db)?;
    let former = sql::history::former_students(db)?;
    let removed = removed_students(db, &former, course.as_ref(), &all_courses)?;
    let Some(named) = named_record(db, course.as_ref(), &removed, typed)? else {
        return Err(find::unknown_student(db, &choice.course(db)?, typed)?);
    };

    let mut traces = StudentTraces {
        label: named.person.label(),
        records: vec![named.id],
        ..StudentTraces::default()
    };
    for record in removed {
        if named.seems_to_be(&record.person) {
            traces.records.push(record.student);
        }
    }
    for other in all_courses {
        if Some(&other) != course.as_ref() && seems_enrolled(db, &named, &other)? {
            traces.also_in.push(other.name);
        }
    }

    traces.add_handle(Handle::Name, &named.person.sortable_name());
    for (handle, text) in named.handles() {
        traces.add_handle(handle, text);
    }
    for record in &former {
        if traces.records.contains(&record.student) {
            for (handle, text) in record.person.handles() {
                traces.add_handle(handle, text);
            }
        }
    }
    Ok(traces)
}

/// Those who were removed from this course, or with a course of their own.
fn removed_students<'a>(
    db: &Connection,
    former: &'a [FormerStudent],
    course: Option<&Course>,
    all_courses: &[Course],
) -> Result<Vec<&'a FormerStudent>> {
    let mut removed = Vec::new();
    for record in former {
        let was_here = course.is_some_and(|course| course.id == record.course);
        let course_is_gone = all_courses.iter().all(|course| course.id != record.course);
        if (was_here || course_is_gone) && sql::students::with_id(db, record.student)?.is_none() {
            removed.push(record);
        }
    }
    Ok(removed)
}

fn named_record(
    db: &Connection,
    course: Option<&Course>,
    removed: &[&FormerStudent],
    typed: &str,
) -> Result<Option<NamedRecord>> {
    if let Some(course) = course
        && let Some(student) = find::student_if_any(db, course, typed)?
    {
        let mut aliases = sql::students::aliases(db, course.id)?;
        aliases.retain(|alias| alias.student == student.id);
        return Ok(Some(NamedRecord {
            id: student.id,
            person: student.person,
            aliases: aliases
                .into_iter()
                .map(|alias| (alias.handle, alias.text))
                .collect(),
        }));
    }
    let typed = TypedStudent::new(typed);
    let latest = removed.iter().rfind(|record| typed.means(&record.person));
    // A student's aliases are removed with them.
    Ok(latest.map(|record| NamedRecord {
        id: record.student,
        person: record.person.clone(),
        aliases: Vec::new(),
    }))
}

fn seems_enrolled(db: &Connection, named: &NamedRecord, course: &Course) -> Result<bool> {
    let students = sql::students::all(db, course.id)?;
    Ok(students
        .iter()
        .any(|student| named.seems_to_be(&student.person)))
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
