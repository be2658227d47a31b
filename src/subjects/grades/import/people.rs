//! Which of a course's students a file's people are.
//!
//! A wrong match overwrites one student's scores with another's, whereas a missed one is a visible double that
//! `student merge` mends. So a doubtful match is reported and not made.

use foldhash::HashMap;
use rusqlite::Connection;

use super::{Counts, Remarks};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::model::{Course, Student};
use crate::subjects::grades::person::{Handle, Person};
use crate::subjects::grades::sheet::{Listed, Sheet, System};
use crate::subjects::grades::sql;
use crate::subjects::grades::wording::some_of;

pub struct Roster {
    pub students: Vec<Student>,
    index: HashMap<(Handle, String), Vec<usize>>,
    has_canvas_id: Vec<bool>,
}

fn handles(listed: &Listed) -> impl Iterator<Item = (Handle, &str)> {
    listed
        .canvas_id
        .as_deref()
        .map(|id| (Handle::CanvasId, id))
        .into_iter()
        .chain(listed.person.handles())
}

impl Roster {
    pub fn of(db: &Connection, course: &Course) -> Result<Self> {
        let students = sql::students::all(db, course.id)?;
        let mut index: HashMap<_, Vec<usize>> = HashMap::default();
        let mut add = |at: usize, handle: Handle, text: &str| {
            let holders = index.entry((handle, names::key(text))).or_default();
            holders.extend((holders.last() != Some(&at)).then_some(at));
        };
        let mut aliases = sql::students::aliases(db, course.id)?;
        aliases.sort_by_key(|(student, ..)| *student);
        let mut aliases = aliases.iter().peekable();
        for (at, student) in students.iter().enumerate() {
            student
                .person
                .handles()
                .for_each(|(handle, text)| add(at, handle, text));
            while let Some((_, handle, text)) = aliases.next_if(|(owner, ..)| *owner == student.id)
            {
                add(at, *handle, text);
            }
        }
        let mut has_canvas_id = vec![false; students.len()];
        index
            .iter()
            .filter(|((handle, _), _)| *handle == Handle::CanvasId)
            .flat_map(|(_, holders)| holders)
            .for_each(|&at| has_canvas_id[at] = true);
        Ok(Self {
            students,
            index,
            has_canvas_id,
        })
    }

    fn holders(&self, handle: Handle, text: &str) -> &[usize] {
        self.index
            .get(&(handle, names::key(text)))
            .map_or(&[], |holders| holders)
    }

    /// The one student with this id, login or email. A column of names may hold those too.
    fn by_handle(&self, listed: &Listed, handle: Handle) -> Option<usize> {
        let own = handles(listed)
            .find(|(own, _)| *own == handle)
            .map(|(_, text)| text);
        let is_bare = handles(listed).count() == 1
            && handle != Handle::CanvasId
            && self.holders(Handle::Name, &listed.person.name).is_empty();
        match self.holders(handle, own.or(is_bare.then_some(&*listed.person.name))?) {
            [only] => Some(*only),
            _ => None,
        }
    }

    /// Those of that name whom a different id does not rule out.
    fn namesakes(&self, listed: &Listed) -> impl Iterator<Item = usize> {
        let person = &listed.person;
        let may_be = move |&at: &usize| {
            (person.school_id.is_none() || self.students[at].person.school_id.is_none())
                && (listed.canvas_id.is_none() || !self.has_canvas_id[at])
        };
        self.holders(Handle::Name, &person.name)
            .iter()
            .copied()
            .filter(may_be)
    }

    /// For each of the file's people, their student. Everyone is tried by id before anyone is tried by login, and so on.
    pub fn matches(&self, sheet: &Sheet) -> Result<Vec<Option<usize>>> {
        let (mut found, mut claimants) = (
            vec![None; sheet.people.len()],
            vec![None::<usize>; self.students.len()],
        );
        if self.students.is_empty() {
            return Ok(found);
        }
        let twice = |one: usize, other: usize, student: usize| {
            let (first, second) = (&sheet.people[one.min(other)], &sheet.people[one.max(other)]);
            let cause = format!(
                "this row and line {} could both be {}",
                first.line,
                self.students[student].person.label()
            );
            Error::new(cause)
                .at_line(second.line)
                .hint("give each student their own id, in the file and with `student set`")
        };
        for handle in [
            Handle::CanvasId,
            Handle::SchoolId,
            Handle::Login,
            Handle::Email,
        ] {
            for (at, listed) in sheet.people.iter().enumerate() {
                let Some(student) = found[at]
                    .is_none()
                    .then(|| self.by_handle(listed, handle))
                    .flatten()
                else {
                    continue;
                };
                let (theirs, ours) = (&listed.person, &self.students[student].person);
                let has_another_name = !self.holders(Handle::Name, &theirs.name).contains(&student);
                // Siblings may share a parent's email.
                if handle == Handle::Email
                    && has_another_name
                    && bare_id(theirs)
                        .zip(bare_id(ours))
                        .is_some_and(|(a, b)| a != b)
                {
                    continue;
                }
                if let (true, [other, ..]) = (
                    has_another_name && !has_no_name(theirs),
                    self.holders(Handle::Name, &theirs.name),
                ) {
                    let (other, what) = (self.students[*other].person.label(), handle.word());
                    let cause = format!(
                        "the name here is that of {other}, but the {what} is that of {}",
                        ours.label()
                    );
                    return Err(Error::new(cause)
                        .at_line(listed.line)
                        .hint("correct the file, or the course with `student set`"));
                }
                match claimants[student].replace(at) {
                    None => found[at] = Some(student),
                    Some(other) => return Err(twice(at, other, student)),
                }
            }
        }
        let is_free: Vec<bool> = claimants.iter().map(Option::is_none).collect();
        for (at, listed) in sheet.people.iter().enumerate() {
            match self
                .namesakes(listed)
                .filter(|&student| is_free[student] && found[at].is_none())
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [student] => match claimants[student].replace(at) {
                    None => found[at] = Some(student),
                    Some(other) => return Err(twice(at, other, student)),
                },
                ref several => {
                    let labels: Vec<String> = several
                        .iter()
                        .map(|&student| self.students[student].person.label())
                        .collect();
                    return Err(Error::new(format!(
                        "\"{}\" could be {}",
                        listed.person.name,
                        names::listed(&labels, "or")
                    ))
                    .at_line(listed.line)
                    .hint("add a column of ids to the file"));
                }
            }
        }
        Ok(found)
    }
}

/// How many of a file's people seem to be in a course.
pub(super) fn count_known(db: &Connection, course: &Course, sheet: &Sheet) -> Result<usize> {
    let roster = Roster::of(db, course)?;
    let is_known = |listed: &&Listed| {
        // Small ids such as 101 recur from one class list to the next.
        let by_handle = Handle::ALL
            .into_iter()
            .filter(|it| *it != Handle::Name)
            .find_map(|handle| roster.by_handle(listed, handle));
        by_handle.is_some_and(|at| may_be_one(&listed.person, &roster.students[at].person))
            || !roster.holders(Handle::Name, &listed.person.name).is_empty()
    };
    Ok(sheet.people.iter().filter(is_known).count())
}

fn bare_id(person: &Person) -> Option<&str> {
    person
        .school_id
        .as_deref()
        .map(|id| id.trim_start_matches('0'))
}

fn name_words(person: &Person) -> Vec<String> {
    let plain = names::without_accents(&names::key(&person.name));
    let mut words: Vec<String> = plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect();
    words.sort();
    words
}

fn has_no_name(person: &Person) -> bool {
    person
        .handles()
        .any(|(handle, text)| handle != Handle::Name && text == person.name)
        || person
            .name
            .contains(|c: char| c.is_ascii_digit() || c == '@')
}

/// Whether the names have a word in common, or one of them is only an id.
fn may_be_one(a: &Person, b: &Person) -> bool {
    a.name == b.name
        || has_no_name(a)
        || has_no_name(b)
        || name_words(a)
            .iter()
            .any(|word| name_words(b).contains(word))
}

/// What makes a new student look like one who is in the course and not in the file.
fn resemblance(new: &Person, old: &Person) -> Option<&'static str> {
    let (ours, theirs) = (name_words(old), name_words(new));
    let is_within =
        |part: &[String], whole: &[String]| part.iter().all(|word| whole.contains(word));
    match () {
        () if bare_id(new).is_some() && bare_id(new) == bare_id(old) => {
            Some("the ids differ only in leading zeros, which a spreadsheet strips")
        }
        () if ours == theirs && new.school_id.is_some() && old.school_id.is_some() => {
            Some("the name is the same, though the id is not")
        }
        () if has_no_name(new) || has_no_name(old) => None,
        () if is_within(&ours, &theirs)
            || is_within(&theirs, &ours)
            || strsim::osa_distance(&ours.concat(), &theirs.concat()) <= 1 =>
        {
            Some("the names are alike")
        }
        () => None,
    }
}

/// Gives each of the file's people a student, adding those who are new.
pub(super) fn enrol(
    tx: &Tx<'_>,
    course: &Course,
    sheet: &Sheet,
    remarks: &mut Remarks<'_>,
) -> Result<(Vec<Student>, Counts)> {
    const MOST_COMPARISONS: usize = 40_000;
    let roster = Roster::of(tx, course)?;
    let (matches, mut counts) = (roster.matches(sheet)?, Counts::default());
    let echoes = sql::students::columns(tx, course.id, sheet.system.name())?;
    let mut is_absent = vec![true; roster.students.len()];
    matches
        .iter()
        .flatten()
        .for_each(|&at| is_absent[at] = false);
    let absent: Vec<&Student> = roster
        .students
        .iter()
        .zip(is_absent)
        .filter(|(_, is_absent)| *is_absent)
        .map(|(it, _)| it)
        .collect();
    let (mut students, mut newcomers, mut moved) =
        (Vec::with_capacity(matches.len()), Vec::new(), Vec::new());
    for (listed, found) in sheet.people.iter().zip(matches) {
        let person = &listed.person;
        let student = match found.map(|at| &roster.students[at]) {
            Some(old) => {
                let new = brought_up_to_date(old, person, &roster, remarks);
                *(if new.person == old.person {
                    &mut counts.unchanged
                } else {
                    &mut counts.changed
                }) += 1;
                if let Some(section) = new.person.section.as_ref().filter(|_| {
                    old.person.section.is_some() && old.person.section != new.person.section
                }) {
                    moved.push(format!("{} to {section}", old.person.name));
                }
                if new != *old {
                    sql::students::update(tx, &new)?;
                }
                new
            }
            None => {
                let to_compare =
                    absent
                        .iter()
                        .take(if newcomers.len() * absent.len() < MOST_COMPARISONS {
                            usize::MAX
                        } else {
                            0
                        });
                if let Some((old, why)) = to_compare
                    .into_iter()
                    .find_map(|old| Some((&old.person, resemblance(person, &old.person)?)))
                {
                    let [new_handle, old_handle] =
                        [person, old].map(|it| names::quoted(it.surest_handle()));
                    let (new, old) = (person.label(), old.label());
                    remarks.warn(format!(
                        "{new} was added, but may be {old}: {why}; if so, `student merge {new_handle} {old_handle}`"
                    ));
                }
                newcomers.push(&person.name);
                sql::students::add(
                    tx,
                    course.id,
                    Student {
                        person: person.clone(),
                        imported_section: person.section.clone(),
                        ..Student::default()
                    },
                )?
            }
        };
        listed
            .canvas_id
            .iter()
            .try_for_each(|id| sql::students::add_alias(tx, student.id, Handle::CanvasId, id))?;
        if !listed.echo.is_empty() && echoes.get(&student.id) != Some(&listed.echo) {
            sql::students::set_columns(tx, student.id, sheet.system.name(), &listed.echo)?;
        }
        students.push(student);
    }
    counts.added = newcomers.len();
    if !moved.is_empty() {
        remarks.note(format!("changes of section: {}", some_of(&moved)));
    }
    if !newcomers.is_empty() && !roster.students.is_empty() {
        remarks.note(format!(
            "{}: {}",
            counted(newcomers.len(), "new student"),
            names::listed(&newcomers, "and")
        ));
    }
    let absent: Vec<&String> = absent
        .iter()
        .filter(|it| !it.withdrawn)
        .map(|it| &it.person.name)
        .collect();
    if !absent.is_empty() && (sheet.system != System::Plain || sheet.entries.is_empty()) {
        remarks.note(format!(
            "not in the file, and left as they are: {}",
            some_of(&absent)
        ));
    }
    Ok((students, counts))
}

/// Fills in what the course lacks, and follows a change of section unless one was set by hand.
fn brought_up_to_date(
    old: &Student,
    listed: &Person,
    roster: &Roster,
    remarks: &mut Remarks<'_>,
) -> Student {
    let mut new = old.clone();
    new.person.complete_from(listed);
    if has_no_name(&old.person)
        && !has_no_name(listed)
        && listed.handles().any(|(_, text)| text == old.person.name)
    {
        (new.person.name, new.person.last_name) = (listed.name.clone(), listed.last_name.clone());
    }
    let is_other = |&(handle, text): &(Handle, &str)| {
        old.person.handle(handle).is_some()
            && !roster
                .holders(handle, text)
                .iter()
                .any(|&at| roster.students[at].id == old.id)
    };
    match listed.handles().find(is_other) {
        Some((Handle::Name, _)) if may_be_one(listed, &old.person) => {}
        Some((handle, text)) => {
            remarks.warn(format!(
                "took {} for {}, though it gives the {} as {text}",
                listed.label(),
                old.person.label(),
                handle.word()
            ));
        }
        None => {}
    }
    if let Some(section) = listed
        .section
        .as_ref()
        .filter(|_| listed.section != old.imported_section)
    {
        if old.person.section.is_some() && old.person.section == old.imported_section {
            new.person.section = Some(section.clone());
        }
        new.imported_section = Some(section.clone());
    }
    new
}
