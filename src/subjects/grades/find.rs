//! From the names that people type to the things that they mean. Nothing is taken on a near match.

use std::collections::HashSet;

use rusqlite::Connection;

use super::model::{Assignment, Category, Course, CourseId, Handle, Person, Student};
use super::sql;
use crate::base::error::{Error, Result};
use crate::base::names;

/// Something that people ask for by its name or title.
pub trait Named {
    /// What such a thing is called in a message.
    const NOUN: &str;

    fn name(&self) -> &str;
}

impl Named for Course {
    const NOUN: &str = "course";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Category {
    const NOUN: &str = "category";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Assignment {
    const NOUN: &str = "assignment";

    fn name(&self) -> &str {
        &self.title
    }
}

pub fn index_by_name<T: Named>(all: &[T], typed: &str) -> Option<usize> {
    let key = names::key(typed);
    all.iter().position(|one| names::key(one.name()) == key)
}

pub fn by_name<'a, T: Named>(all: &'a [T], typed: &str) -> Option<&'a T> {
    index_by_name(all, typed).map(|index| &all[index])
}

/// The error for a name that none of them has. It suggests any names that are near.
pub fn unknown<T: Named>(all: &[T], typed: &str) -> Error {
    names::unknown(T::NOUN, typed, all.iter().map(T::name))
}

pub fn has_near_name<T: Named>(all: &[T], typed: &str) -> bool {
    !names::nearest(typed, all.iter().map(T::name)).is_empty()
}

pub fn among<'a, T: Named>(all: &'a [T], typed: &str) -> Result<&'a T> {
    by_name(all, typed).ok_or_else(|| unknown(all, typed))
}

/// Like [`among`], with a hint to give when there is no near name to suggest.
pub fn among_or_hint<'a, T: Named>(all: &'a [T], typed: &str, hint: &str) -> Result<&'a T> {
    match by_name(all, typed) {
        Some(found) => Ok(found),
        None if has_near_name(all, typed) => Err(unknown(all, typed)),
        None => Err(unknown(all, typed).hint(hint)),
    }
}

/// Which course a command is about.
#[derive(Debug, Clone)]
pub struct CourseChoice {
    pub named: Option<String>,
    /// The one that this window has in use.
    pub held: Option<CourseId>,
}

impl CourseChoice {
    /// Whichever is in use.
    pub fn unnamed(held: Option<CourseId>) -> Self {
        Self { named: None, held }
    }

    /// None only if no course was named and none is in use.
    pub fn existing(&self, db: &Connection) -> Result<Option<Course>> {
        if let Some(name) = &self.named {
            return course(db, name).map(Some);
        }
        let mut all = sql::courses::all(db)?;
        if all.len() == 1 {
            return Ok(all.pop());
        }
        if let Some(held) = all.iter().find(|course| Some(course.id) == self.held) {
            return Ok(Some(held.clone()));
        }
        let in_use = sql::courses::in_use(db)?;
        Ok(all.into_iter().find(|course| Some(course.id) == in_use))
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
}

pub fn course(db: &Connection, typed: &str) -> Result<Course> {
    among(&sql::courses::all(db)?, typed).cloned()
}

pub fn course_if_any(db: &Connection, typed: &str) -> Result<Option<Course>> {
    Ok(by_name(&sql::courses::all(db)?, typed).cloned())
}

pub fn category(db: &Connection, course: &Course, typed: &str) -> Result<Category> {
    let all = sql::categories::all(db, course.id)?;
    let hint = format!("add it with `category add {}`", names::quoted(typed));
    among_or_hint(&all, typed, &hint).cloned()
}

/// Like [`category`], but `none` means no category, unless one has that name.
pub fn category_or_none(db: &Connection, course: &Course, typed: &str) -> Result<Option<Category>> {
    if typed.eq_ignore_ascii_case("none") {
        return Ok(by_name(&sql::categories::all(db, course.id)?, typed).cloned());
    }
    category(db, course, typed).map(Some)
}

pub fn assignment(db: &Connection, course: &Course, typed: &str) -> Result<Assignment> {
    among(&sql::assignments::all(db, course.id)?, typed).cloned()
}

/// Takes titles and patterns, each of which must find something. A title wins over the pattern that
/// it may look like.
pub fn assignments(db: &Connection, course: &Course, typed: &[String]) -> Result<Vec<Assignment>> {
    let mut all = sql::assignments::all(db, course.id)?;
    let mut chosen = HashSet::new();
    for text in typed {
        if let Some(titled) = by_name(&all, text) {
            chosen.insert(titled.id);
            continue;
        }
        if !text.contains(['*', '?']) {
            return Err(unknown(&all, text));
        }
        let fitting: Vec<_> = all
            .iter()
            .filter(|assignment| names::fits(text, &assignment.title))
            .map(|assignment| assignment.id)
            .collect();
        if fitting.is_empty() {
            let cause = format!("no assignment of {} fits {text}", course.name);
            return Err(Error::new(cause));
        }
        chosen.extend(fitting);
    }
    all.retain(|assignment| chosen.contains(&assignment.id));
    Ok(all)
}

/// Text that was typed for a student, ready to be tried on many people.
pub struct TypedStudent {
    key: String,
    /// The same, with "Last, First" turned round.
    name_key: String,
}

impl TypedStudent {
    pub fn new(typed: &str) -> Self {
        Self {
            key: names::key(typed),
            name_key: names::key(&Person::named(typed).name),
        }
    }

    /// Whether it is the person's name, either way round, or their id, login or email.
    pub fn means(&self, person: &Person) -> bool {
        person.handles().any(|(handle, text)| {
            let key = names::key(text);
            key == self.key || (handle == Handle::Name && key == self.name_key)
        })
    }
}

fn students_called(db: &Connection, course: &Course, typed: &str) -> Result<Vec<Student>> {
    // SQLite can compare plain ASCII itself, which is much faster in a large course.
    if typed.is_ascii() && !typed.contains(['\'', ',']) {
        let found = sql::students::called(db, course.id, &names::tidy(typed))?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let typed = TypedStudent::new(typed);
    let mut students = sql::students::all(db, course.id)?;
    students.retain(|student| typed.means(&student.person));
    Ok(students)
}

/// None if nobody is called that, and an error if several are.
pub fn student_if_any(db: &Connection, course: &Course, typed: &str) -> Result<Option<Student>> {
    let mut found = students_called(db, course, typed)?;
    if found.len() > 1 {
        let labels: Vec<String> = found.iter().map(|student| student.person.label()).collect();
        let cause = format!("\"{typed}\" could be {}", names::listed(&labels, "or"));
        return Err(Error::new(cause).hint("give an id, login or email instead"));
    }
    Ok(found.pop())
}

pub fn student(db: &Connection, course: &Course, typed: &str) -> Result<Student> {
    match student_if_any(db, course, typed)? {
        Some(student) => Ok(student),
        None => Err(unknown_student(db, course, typed)?),
    }
}

/// The error for a name that nobody in the course has.
pub fn unknown_student(db: &Connection, course: &Course, typed: &str) -> Result<Error> {
    let cause = format!("there is no student named \"{typed}\" in {}", course.name);
    let candidates = student_names(db, course)?;
    Ok(names::suggest(Error::new(cause), typed, candidates))
}

pub fn student_names(db: &Connection, course: &Course) -> Result<Vec<String>> {
    let students = sql::students::all(db, course.id)?;
    Ok(students
        .into_iter()
        .map(|student| student.person.name)
        .collect())
}

/// A course as it is now. Another window may have renamed or removed it while a dialog waited.
pub fn course_again(db: &Connection, known: &Course) -> Result<Course> {
    let all = sql::courses::all(db)?;
    all.into_iter()
        .find(|course| course.id == known.id)
        .ok_or_else(|| Error::new(format!("the course {} has been removed", known.name)))
}

/// The same, for a student.
pub fn student_again(db: &Connection, known: &Student) -> Result<Student> {
    sql::students::with_id(db, known.id)?
        .ok_or_else(|| Error::new(format!("{} has just been removed", known.person.name)))
}
