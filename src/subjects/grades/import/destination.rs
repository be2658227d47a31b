//! Which course a file goes into.

use rusqlite::Connection;

use super::assignment_index::AssignmentIndex;
use super::incoming::IncomingFile;
use super::request::{ImportRequest, Repeat};
use super::student_index::StudentIndex;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::formats::{Sheet, System};
use crate::subjects::grades::model::Course;
use crate::subjects::grades::sql::imports::KnownFile;
use crate::subjects::grades::{find, sql};

pub(super) struct Destination {
    pub course: Course,
    /// The course was there before, and has never had a file from this path.
    pub is_stranger: bool,
}

impl Destination {
    fn new_course(db: &Connection, name: &str) -> Result<Self> {
        Ok(Self {
            course: courses::add(db, name)?,
            is_stranger: false,
        })
    }

    fn existing(course: &Course, file: &IncomingFile, known: &[KnownFile]) -> Self {
        let is_linked = known
            .iter()
            .any(|earlier| earlier.course == course.id && file.has_path_of(earlier));
        Self {
            course: course.clone(),
            is_stranger: !is_linked,
        }
    }
}

pub(super) fn choose(
    db: &Connection,
    file: &IncomingFile,
    sheet: &Sheet,
    known: &[KnownFile],
    request: &ImportRequest,
) -> Result<Destination> {
    let all = sql::courses::all(db)?;
    if let Some(typed) = &request.course {
        if all.is_empty() {
            return Destination::new_course(db, typed);
        }
        let course =
            find::course(db, typed).map_err(|error| error.hint("--name starts a new course"))?;
        return Ok(Destination::existing(&course, file, known));
    }

    let name = names::given("course", request.name.as_deref().unwrap_or(&file.stem))?;
    let mut sightings = known
        .iter()
        .filter(|earlier| is_same_file(file, sheet, earlier, request.repeat));
    if let Some(course) = &find::course_if_any(db, &name)? {
        if !sightings.any(|earlier| earlier.course == course.id) {
            check_may_take_name(db, course, sheet, request.repeat)?;
        }
        return Ok(Destination::existing(course, file, known));
    }

    if request.name.is_none() {
        // The file's course may have been renamed, or the dialog's file moved.
        for earlier in sightings {
            if (file.has_path_of(earlier) || earlier.is_written())
                && let Some(course) = all.iter().find(|course| course.id == earlier.course)
            {
                return Ok(Destination::existing(course, file, known));
            }
        }
        for course in all.iter().filter(|course| !course.archived) {
            check_is_another_class(db, course, sheet)?;
        }
    }
    Destination::new_course(db, &name)
}

fn is_same_file(file: &IncomingFile, sheet: &Sheet, earlier: &KnownFile, repeat: Repeat) -> bool {
    // All empty files have one fingerprint.
    if file.has_contents_of(earlier) && !sheet.people.is_empty() {
        return true;
    }
    file.has_path_of(earlier) && repeat != Repeat::Careful
}

/// A file goes into a course that merely has its name only if no two classes can get mixed.
fn check_may_take_name(
    db: &Connection,
    course: &Course,
    sheet: &Sheet,
    repeat: Repeat,
) -> Result<()> {
    if repeat == Repeat::Replace
        || sheet.people.is_empty()
        || sql::students::all(db, course.id)?.is_empty()
    {
        return Ok(());
    }
    let cause = format!(
        "there is already a different course named \"{}\"",
        course.label
    );
    let error = Error::new(cause).hint(update_or_start(course));
    // The dialog has no --replace.
    if repeat == Repeat::Follow {
        return Err(error);
    }
    Err(error.hint("--replace puts this file in place of its students and scores"))
}

/// A file with most of a course's students is more likely meant for it than for a new course.
fn check_is_another_class(db: &Connection, course: &Course, sheet: &Sheet) -> Result<()> {
    let shared = StudentIndex::load(db, course)?.count_known(sheet);
    if shared * 2 <= sheet.people.len() || is_another_subject(db, course, sheet)? {
        return Ok(());
    }
    let students = counted(sheet.people.len(), "student");
    let cause = format!("{} already has {shared} of its {students}", course.label);
    Err(Error::new(cause).hint(update_or_start(course)))
}

/// A system exports a course's work whole. If the course has had such an export, and this one has
/// none of that work, it is the same students' other course.
fn is_another_subject(db: &Connection, course: &Course, sheet: &Sheet) -> Result<bool> {
    if sheet.system == System::Plain || sheet.columns.len() < 2 {
        return Ok(false);
    }
    let index = AssignmentIndex::load(db, course, None)?;
    let mut aliases = index.aliases.iter();
    let has_had_one = aliases.any(|alias| alias.system == sheet.system.name());
    Ok(has_had_one && index.matches(sheet).iter().all(Option::is_none))
}

fn update_or_start(course: &Course) -> String {
    let name = names::quoted(&course.label);
    format!("add --course {name} to update that course, or --name for a new one")
}
