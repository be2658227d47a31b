//! Erasing a student for good. Where it is in doubt whether some text is about them, it goes.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::{self, Tx};
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::Id;
use crate::subjects::grades::person::{Handle, Person};
use crate::subjects::grades::sql;

const ERASED: &str = "(erased)";

/// Everything by which a student has been known.
#[derive(Debug, Clone, Default)]
pub struct Doomed {
    pub label: String,
    /// Their records: the present one, and any that were removed or merged.
    records: Vec<Id>,
    /// The keys of whole names, either way round, and of ids, logins and emails.
    handles: Vec<String>,
    /// The keys of single words of their names.
    words: Vec<String>,
    /// The other courses that they still seem to be in.
    pub also_in: Vec<String>,
}

/// A student of the course, or one who has been removed from it, or whose course has.
pub fn identify(db: &Connection, choice: &CourseChoice, typed: &str) -> Result<Doomed> {
    let (courses, former, course) = (
        sql::courses::all(db)?,
        sql::history::former_selves(db)?,
        choice.existing(db)?,
    );
    let mut gone = Vec::new();
    for it in &former {
        let is_near = course.as_ref().is_some_and(|course| course.id == it.course)
            || !courses.iter().any(|course| course.id == it.course);
        if is_near && sql::students::with_id(db, it.student)?.is_none() {
            gone.push(it);
        }
    }
    let present = course
        .as_ref()
        .map(|course| find::student_if_any(db, course, typed))
        .transpose()?
        .flatten();
    let is_called = find::answers_to(typed);
    let (first, person) = match (&present, gone.iter().rev().find(|it| is_called(&it.person))) {
        (Some(student), _) => (student.id, student.person.clone()),
        (None, Some(it)) => (it.student, it.person.clone()),
        (None, None) => {
            return Err(find::student(db, &choice.course(db)?, typed)
                .err()
                .unwrap_or_else(|| Error::new("try again")));
        }
    };
    let mut known: Vec<(Handle, String)> = person
        .handles()
        .map(|(handle, text)| (handle, text.to_owned()))
        .collect();
    let aliases = course
        .iter()
        .map(|course| sql::students::aliases(db, course.id))
        .collect::<Result<Vec<_>>>()?
        .concat();
    known.extend(
        aliases
            .into_iter()
            .filter(|(owner, ..)| *owner == first)
            .map(|(_, handle, text)| (handle, text)),
    );
    let is_them = |other: &Person| {
        let shares = |(handle, text): (Handle, &str)| {
            known
                .iter()
                .any(|(own, known)| *own == handle && names::key(known) == names::key(text))
        };
        other.handles().any(shares)
            && other
                .school_id
                .as_deref()
                .is_none_or(|id| person.school_id.is_none() || shares((Handle::SchoolId, id)))
    };
    let mut doomed = Doomed {
        label: person.label(),
        records: vec![first],
        ..Doomed::default()
    };
    doomed.records.extend(
        gone.iter()
            .filter(|it| is_them(&it.person))
            .map(|it| it.student),
    );
    for other in courses
        .iter()
        .filter(|other| Some(*other) != course.as_ref())
    {
        let is_there = sql::students::all(db, other.id)?
            .iter()
            .any(|student| is_them(&student.person));
        doomed.also_in.extend(is_there.then(|| other.name.clone()));
    }
    let selves = former
        .iter()
        .filter(|it| doomed.records.contains(&it.student))
        .flat_map(|it| it.person.handles());
    known.extend(selves.map(|(handle, text)| (handle, text.to_owned())));
    known.push((Handle::Name, person.sortable_name()));
    for (handle, text) in known {
        let key = names::key(&text);
        if handle == Handle::Name {
            doomed.words.extend(
                key.split([' ', ','])
                    .filter(|word| word.chars().count() > 1)
                    .map(String::from),
            );
        }
        // An id such as 7 would be found in every score.
        if handle == Handle::Name || key.len() > 3 || key.contains(char::is_alphabetic) {
            doomed.handles.push(key);
        }
    }
    Ok(doomed)
}

fn holds_word(text: &str, word: &str) -> bool {
    let is_edge = |next: Option<char>| {
        next.is_none_or(|c| !c.is_alphanumeric() || !c.is_ascii() && !word.is_ascii())
    };
    text.match_indices(word).any(|(at, _)| {
        is_edge(text[..at].chars().next_back()) && is_edge(text[at + word.len()..].chars().next())
    })
}

impl Doomed {
    pub fn is_named_in(&self, text: &str) -> bool {
        let text = names::key(text);
        self.handles.iter().any(|handle| holds_word(&text, handle))
    }

    /// Also by a first or last name alone, as in a line that was mistyped or a comment.
    pub fn is_hinted_at_in(&self, text: &str) -> bool {
        let key = names::key(text);
        self.is_named_in(text) || self.words.iter().any(|word| holds_word(&key, word))
    }
}

pub fn purge(tx: &mut Tx<'_>, doomed: &Doomed) -> Result<()> {
    tx.make_final()?;
    for &record in &doomed.records {
        sql::students::remove(tx, record)?;
        sql::history::erase_student(tx, record)?;
    }
    let file_name = |path: &str| {
        std::path::Path::new(path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    sql::history::erase_file_names(tx, |path| doomed.is_hinted_at_in(&file_name(path)))?;
    for entry in store::changes(tx)? {
        let is_an_import = entry.description.starts_with("import");
        if doomed.is_named_in(&entry.description)
            || (is_an_import && doomed.is_hinted_at_in(&entry.description))
        {
            sql::history::reword_log_entry(tx, entry.id, ERASED)?;
        } else if doomed.is_hinted_at_in(&entry.command) {
            sql::history::reword_log_entry(tx, entry.id, &entry.description)?;
        }
    }
    Ok(())
}
