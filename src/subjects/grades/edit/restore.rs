//! Bringing one course back from a backup, and leaving the others as they are.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::{self, SharedPast, Tx};
use crate::subjects::grades::find::CourseChoice;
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
    pub fn plan(present: &Connection, backup: &Connection, choice: &CourseChoice) -> Result<Self> {
        let past = store::shared_past(present, backup)?;
        let mut course = chosen_in_backup(present, backup, past, choice)?;
        let all = sql::courses::all(present)?;
        let itself = same_course(&all, &course, past);
        // It may have been given its year since, to tell it from the next year's.
        if let Some(itself) = itself {
            course.year = course.year.or(itself.year);
        }

        let namesake = namesake(&all, &course);
        if let (Some(itself), Some(namesake)) = (itself, namesake)
            && itself.id != namesake.id
        {
            return Err(Error::new(format!(
                "the backup's {} is now called {}, and another course has its name",
                course.label, itself.label
            ))
            .hint("rename that other course first"));
        }
        Ok(Self {
            course,
            replaces: itself.or(namesake).cloned(),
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
        sql::courses::update(backup, &self.course)?;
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

/// The course may be named as it was in the backup, or as it is now. A name that several years
/// have, there or here, is refused: last year's course must not be put back in place of this year's.
fn chosen_in_backup(
    present: &Connection,
    backup: &Connection,
    past: SharedPast,
    choice: &CourseChoice,
) -> Result<Course> {
    let mut now = None;
    if choice.in_every_year(present).is_ok() {
        now = Some(choice.surely_one(present)?);
    }
    let error = match choice.surely_one(backup) {
        Ok(course) => return Ok(course),
        Err(error) => error.within("in the backup"),
    };

    let is_in_backup_by_name = choice.in_every_year(backup).is_ok();
    match now {
        Some(now) if !is_in_backup_by_name => {
            let all = sql::courses::all(backup)?;
            same_course(&all, &now, past).cloned().ok_or(error)
        }
        _ => Err(error),
    }
}

/// Among one side's courses, the very one that the other side has, whatever it is called.
pub fn same_course<'a>(all: &'a [Course], course: &Course, past: SharedPast) -> Option<&'a Course> {
    if !past.is_whole_backup {
        return None;
    }
    all.iter().find(|other| other.id == course.id)
}

pub fn namesake<'a>(all: &'a [Course], course: &Course) -> Option<&'a Course> {
    let key = names::key(&course.name);
    all.iter()
        .find(|other| names::key(&other.name) == key && other.year == course.year)
}
