//! Which course, or courses, a command is about. A name may come back each year.

use rusqlite::Connection;

use super::unknown;
use crate::base::error::{Error, Result};
use crate::base::names::{self, quoted};
use crate::subjects::grades::model::{Course, CourseId, SchoolYear};
use crate::subjects::grades::sql;
use crate::subjects::grades::wording::some_of;

#[derive(Debug, Clone)]
pub struct CourseChoice {
    /// A name or a pattern.
    pub named: Option<String>,
    pub year: Option<SchoolYear>,
    /// The one that this window has in use.
    pub held: Option<CourseId>,
}

impl CourseChoice {
    /// Whichever is in use.
    pub fn unnamed(held: Option<CourseId>) -> Self {
        Self {
            named: None,
            year: None,
            held,
        }
    }

    /// None only if no course was named and none is in use.
    pub fn existing(&self, db: &Connection) -> Result<Option<Course>> {
        let all = sql::courses::all(db)?;
        if let Some(fitting) = self.fitting_among(&all)? {
            return only_one(fitting).map(Some);
        }
        let in_use = self.in_use(db, &all)?;
        let typed = match (&self.named, in_use) {
            (Some(typed), _) => typed,
            (None, Some(in_use)) if self.year.is_some() => &in_use.name,
            (None, _) => return Ok(in_use.cloned()),
        };
        match likeliest(self.bearers(&all, typed), in_use) {
            Some(course) => Ok(Some(course.clone())),
            None => Err(self.unknown(&all, typed)),
        }
    }

    pub fn course(&self, db: &Connection) -> Result<Course> {
        if let Some(course) = self.existing(db)? {
            return Ok(course);
        }
        if sql::courses::all(db)?.is_empty() {
            return Err(Error::new("there is no course yet")
                .hint("start one with `course add NAME` or `import FILE`"));
        }
        Err(Error::new("no course is in use").hint("choose one with `course use NAME`"))
    }

    /// The courses that a pattern fits, or None if no pattern was given. Archived ones fit only
    /// when their year is asked for.
    pub fn fitting(&self, db: &Connection) -> Result<Option<Vec<Course>>> {
        if !self.is_pattern(db)? {
            return Ok(None);
        }
        self.fitting_among(&sql::courses::all(db)?)
    }

    /// Those that a pattern fits, or else the one course.
    pub fn each(&self, db: &Connection) -> Result<Vec<Course>> {
        match self.fitting(db)? {
            Some(fitting) => Ok(fitting),
            None => Ok(vec![self.course(db)?]),
        }
    }

    /// The same, but with archived courses too, and a name gives all of its years.
    pub fn in_every_year(&self, db: &Connection) -> Result<Vec<Course>> {
        let Some(typed) = &self.named else {
            return self.each(db);
        };
        let all = sql::courses::all(db)?;
        let found = match self.pattern(&all) {
            Some(pattern) => self.fitted_by(&all, pattern),
            None => self.bearers(&all, typed),
        };
        if found.is_empty() {
            return Err(self.unknown(&all, typed));
        }
        Ok(found.into_iter().cloned().collect())
    }

    /// For what must not fall on the wrong year: a name that several years have is refused.
    pub fn surely_one(&self, db: &Connection) -> Result<Course> {
        only_one(self.in_every_year(db)?)
    }

    /// The courses to archive, or to bring back. A name must mean one course, among those that it
    /// could be done to.
    pub fn to_be_archived(&self, db: &Connection, archived: bool) -> Result<Vec<Course>> {
        let mut found = self.in_every_year(db)?;
        found.retain(|course| course.archived != archived);
        if found.is_empty() {
            let state = if archived { "already" } else { "not" };
            let typed = self.named.as_deref().unwrap_or("it");
            return Err(Error::new(format!("{typed} is {state} archived")));
        }
        if self.is_pattern(db)? {
            return Ok(found);
        }
        Ok(vec![only_one(found)?])
    }

    pub fn is_pattern(&self, db: &Connection) -> Result<bool> {
        let may_be_one = self.named.as_deref().is_some_and(has_wildcards);
        Ok(may_be_one && self.pattern(&sql::courses::all(db)?).is_some())
    }

    /// A name wins over the pattern that it may look like.
    fn pattern(&self, all: &[Course]) -> Option<&str> {
        let typed = self.named.as_deref()?;
        (has_wildcards(typed) && self.bearers(all, typed).is_empty()).then_some(typed)
    }

    fn fitting_among(&self, all: &[Course]) -> Result<Option<Vec<Course>>> {
        let Some(pattern) = self.pattern(all) else {
            return Ok(None);
        };
        let mut fitting = self.fitted_by(all, pattern);
        fitting.retain(|course| !course.archived || self.year.is_some());
        if fitting.is_empty() {
            return Err(self.unknown(all, pattern));
        }
        Ok(Some(fitting.into_iter().cloned().collect()))
    }

    fn fitted_by<'a>(&self, all: &'a [Course], pattern: &str) -> Vec<&'a Course> {
        let of_year = all.iter().filter(|course| self.has_year_of(course));
        of_year
            .filter(|course| names::fits(pattern, &course.name))
            .collect()
    }

    /// The courses with this name, or else with this name and year.
    fn bearers<'a>(&self, all: &'a [Course], typed: &str) -> Vec<&'a Course> {
        let key = names::key(typed);
        let of_year = all.iter().filter(|course| self.has_year_of(course));
        let named: Vec<&Course> = of_year
            .clone()
            .filter(|course| names::key(&course.name) == key)
            .collect();
        if !named.is_empty() {
            return named;
        }
        of_year
            .filter(|course| names::key(&course.name_and_year()) == key)
            .collect()
    }

    fn has_year_of(&self, course: &Course) -> bool {
        self.year.is_none() || course.year == self.year
    }

    fn in_use<'a>(&self, db: &Connection, all: &'a [Course]) -> Result<Option<&'a Course>> {
        if let Some(held) = all.iter().find(|course| Some(course.id) == self.held) {
            return Ok(Some(held));
        }
        if let [only] = all
            && !only.archived
        {
            return Ok(Some(only));
        }
        let marked = sql::courses::in_use(db)?;
        if let Some(marked) = all.iter().find(|course| Some(course.id) == marked) {
            return Ok(Some(marked));
        }
        let mut active = all.iter().filter(|course| !course.archived);
        Ok(active.next().filter(|_| active.next().is_none()))
    }

    fn unknown(&self, all: &[Course], typed: &str) -> Error {
        let of_year = self.year.map(|year| format!(" of {year}"));
        match (has_wildcards(typed), of_year) {
            (true, of_year) => Error::new(format!(
                "no course{} fits {typed}",
                of_year.unwrap_or_default()
            )),
            (false, Some(of_year)) => {
                Error::new(format!("there is no course{of_year} named \"{typed}\""))
                    .hint("`course list --all` shows each course's year")
            }
            (false, None) => unknown(all, typed),
        }
    }
}

fn has_wildcards(typed: &str) -> bool {
    typed.contains(['*', '?'])
}

/// Of courses with one name: the one in use, or else the latest that is not archived.
fn likeliest<'a>(bearers: Vec<&'a Course>, in_use: Option<&Course>) -> Option<&'a Course> {
    let bearers = bearers.into_iter();
    bearers.max_by_key(|&course| (Some(course) == in_use, !course.archived, course.year))
}

fn only_one(mut courses: Vec<Course>) -> Result<Course> {
    if courses.len() == 1 {
        return Ok(courses.remove(0));
    }
    let labels: Vec<String> = courses.iter().map(|course| quoted(&course.label)).collect();
    Err(Error::new(format!("that fits {}", some_of(&labels)))
        .hint("this command takes one course, so name one"))
}

/// By its name, which is no pattern. A name that several years have is the one in use, or else the
/// latest.
pub fn course_if_any(db: &Connection, typed: &str) -> Result<Option<Course>> {
    let all = sql::courses::all(db)?;
    let choice = CourseChoice::unnamed(None);
    Ok(likeliest(choice.bearers(&all, typed), choice.in_use(db, &all)?).cloned())
}

pub fn course(db: &Connection, typed: &str) -> Result<Course> {
    match course_if_any(db, typed)? {
        Some(course) => Ok(course),
        None => Err(unknown(&sql::courses::all(db)?, typed)),
    }
}

/// A course as it is now. Another window may have renamed or removed it while a dialog waited.
pub fn course_again(db: &Connection, known: &Course) -> Result<Course> {
    let all = sql::courses::all(db)?;
    all.into_iter()
        .find(|course| course.id == known.id)
        .ok_or_else(|| Error::new(format!("the course {} has been removed", known.label)))
}
