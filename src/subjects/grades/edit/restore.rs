//! Bringing one course back from a backup, and leaving the others as they are.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::{self, SharedPast, Tx};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Course, CourseId, StudentId};
use crate::subjects::grades::sql::{self, restoring};

pub struct CourseRestore {
    /// As the backup has it.
    pub course: Course,
    /// The course here whose place it takes.
    pub replaces: Option<Course>,
    pub past: SharedPast,
}

impl CourseRestore {
    /// The course may be named as it was in the backup, or as it is now.
    pub fn plan(present: &Connection, backup: &Connection, typed: &str) -> Result<Self> {
        let past = store::shared_past(present, backup)?;
        let course = match find::course(backup, typed) {
            Ok(course) => course,
            Err(error) => renamed_since(present, backup, past, typed)?
                .ok_or_else(|| error.within("in the backup"))?,
        };

        let namesake = namesake_in(present, &course, backup)?;
        let mut itself = None;
        if past.is_whole_backup {
            itself = with_id(present, course.id)?;
        }
        if let (Some(itself), Some(namesake)) = (&itself, &namesake)
            && itself.id != namesake.id
        {
            return Err(Error::new(format!(
                "the backup's {} is now called {}, and another course has its name",
                course.name, itself.name
            ))
            .hint("rename that other course first"));
        }
        Ok(Self {
            course,
            replaces: itself.or(namesake),
            past,
        })
    }

    /// Takes those who have been purged out of the backup's copy, and returns how many they were.
    pub fn leave_out_purged(&self, present: &Connection, backup: &Connection) -> Result<usize> {
        let mut purged = restoring::purged_since(present, backup, self.past)?;
        purged.retain(|&(_, course)| course == self.course.id);
        for &(student, _) in &purged {
            sql::students::remove(backup, student)?;
        }
        Ok(purged.len())
    }

    /// Returns the course's id here.
    pub fn carry_out(&self, tx: &Tx<'_>, backup: &Connection) -> Result<CourseId> {
        let id = self.course.id;
        let replaced = self.replaces.as_ref().map(|course| course.id);
        self.leave_out_purged(tx, backup)?;
        // It is in use if the one that it replaces was, or if it is new and none is.
        restoring::set_in_use(backup, id, sql::courses::in_use(tx)? == replaced)?;
        self.relink_people(tx, backup)?;
        if self.past.is_whole_backup {
            restoring::carry_import_paths(tx, backup)?;
            restoring::carry_reverts(tx, backup, id)?;
            restoring::note_returning_scores(tx, backup, id)?;
        } else {
            // Reverting one goes by the history of scores, which stays with the other database.
            restoring::forget_imports(backup, id)?;
        }
        restoring::bring_course(tx, backup, self.past, id, replaced)
    }

    /// Who is who is a matter between courses, so what has been said of it since the backup stands.
    /// The backup's numbers may be other people's by now.
    fn relink_people(&self, present: &Connection, backup: &Connection) -> Result<()> {
        let mut links = Vec::new();
        for student in sql::students::all(backup, self.course.id)? {
            let mut person = None;
            if self.past.is_whole_backup {
                person = person_now(present, backup, student.id)?;
            }
            links.push((student.id, person));
        }
        for (student, person) in links {
            restoring::set_person(backup, student, person)?;
        }
        Ok(())
    }
}

fn person_now(
    present: &Connection,
    backup: &Connection,
    student: StudentId,
) -> Result<Option<i64>> {
    if sql::students::with_id(present, student)?.is_some() {
        return restoring::person(present, student);
    }
    let Some(person_then) = restoring::person(backup, student)? else {
        return Ok(None);
    };
    for record in restoring::records_of_person(backup, person_then)? {
        if let Some(person) = restoring::person(present, record)? {
            return Ok(Some(person));
        }
    }
    Ok(Some(restoring::highest_person(present)? + person_then))
}

fn with_id(db: &Connection, id: CourseId) -> Result<Option<Course>> {
    let all = sql::courses::all(db)?;
    Ok(all.into_iter().find(|course| course.id == id))
}

fn renamed_since(
    present: &Connection,
    backup: &Connection,
    past: SharedPast,
    typed: &str,
) -> Result<Option<Course>> {
    match find::course_if_any(present, typed)? {
        Some(course) if past.is_whole_backup => with_id(backup, course.id),
        _ => Ok(None),
    }
}

/// The course of `db` that has the name and the year that `course` has in `its_own`.
pub fn namesake_in(
    db: &Connection,
    course: &Course,
    its_own: &Connection,
) -> Result<Option<Course>> {
    let year = restoring::year(its_own, course.id)?;
    for other in sql::courses::all(db)? {
        let is_named_alike = names::key(&other.name) == names::key(&course.name);
        if is_named_alike && restoring::year(db, other.id)? == year {
            return Ok(Some(other));
        }
    }
    Ok(None)
}
