//! From the names that people type to the things that they mean. Nothing is taken on a near match.

use rusqlite::Connection;

use super::model::{Assignment, Category, Course, Id, Student};
use super::person::{Handle, Person};
use super::sql;
use crate::base::error::{Error, Result};
use crate::base::names;

/// Which course a command is about.
#[derive(Debug, Clone, Default)]
pub struct CourseChoice {
    pub named: Option<String>,
    /// The one that this window has in use.
    pub held: Option<Id>,
}

impl CourseChoice {
    /// None only if no course was named and none is in use.
    pub fn existing(&self, db: &Connection) -> Result<Option<Course>> {
        if let Some(name) = &self.named {
            return course(db, name).map(Some);
        }
        let mut all = sql::courses::all(db)?;
        let id = match self.held {
            Some(held) if all.iter().any(|course| course.id == held) => Some(held),
            _ if all.len() == 1 => return Ok(all.pop()),
            _ => sql::courses::in_use(db)?,
        };
        Ok(all.into_iter().find(|course| Some(course.id) == id))
    }

    pub fn course(&self, db: &Connection) -> Result<Course> {
        match self.existing(db)? {
            Some(course) => Ok(course),
            None if sql::courses::all(db)?.is_empty() => Err(Error::new("there is no course yet")
                .hint("start one with `course add NAME` or `import FILE`")),
            None => {
                Err(Error::new("no course is in use").hint("choose one with `course use NAME`"))
            }
        }
    }
}

pub fn by_name<'a, T>(all: &'a [T], typed: &str, name: impl Fn(&T) -> &str) -> Option<&'a T> {
    let key = names::key(typed);
    all.iter().find(|it| names::key(name(it)) == key)
}

fn one<T: Clone>(what: &str, all: &[T], typed: &str, name: impl Fn(&T) -> &str) -> Result<T> {
    by_name(all, typed, &name)
        .cloned()
        .ok_or_else(|| names::unknown(what, typed, all.iter().map(&name)))
}

pub fn course(db: &Connection, typed: &str) -> Result<Course> {
    one("course", &sql::courses::all(db)?, typed, |course| {
        &course.name
    })
}

pub fn category(db: &Connection, course: &Course, typed: &str) -> Result<Category> {
    let all = sql::courses::categories(db, course.id)?;
    one("category", &all, typed, |category| &category.name).map_err(|error| match error.hints() {
        [] => error.hint(format!(
            "add it with `category add {}`",
            names::quoted(typed)
        )),
        _ => error,
    })
}

pub fn assignment(db: &Connection, course: &Course, typed: &str) -> Result<Assignment> {
    assignment_among(&sql::assignments::all(db, course.id)?, typed)
}

pub fn assignment_among(all: &[Assignment], typed: &str) -> Result<Assignment> {
    one("assignment", all, typed, |assignment| &assignment.title)
}

/// Titles and patterns, each of which must find something. A title wins over the pattern that it may look like.
pub fn assignments(db: &Connection, course: &Course, typed: &[String]) -> Result<Vec<Assignment>> {
    let (mut all, mut chosen) = (
        sql::assignments::all(db, course.id)?,
        std::collections::HashSet::new(),
    );
    for typed in typed {
        match assignment_among(&all, typed) {
            Ok(assignment) => _ = chosen.insert(assignment.id),
            Err(_) if typed.contains(['*', '?']) => {
                let mut fitting = all
                    .iter()
                    .filter(|it| names::fits(typed, &it.title))
                    .map(|it| it.id)
                    .peekable();
                fitting.peek().ok_or_else(|| {
                    Error::new(format!("no assignment of {} fits {typed}", course.name))
                })?;
                chosen.extend(fitting);
            }
            Err(unknown) => return Err(unknown),
        }
    }
    all.retain(|assignment| chosen.contains(&assignment.id));
    Ok(all)
}

/// Whether typed text is a person's name, either way round, or their id, login or email.
pub fn answers_to(typed: &str) -> impl Fn(&Person) -> bool {
    let (key, turned) = (names::key(typed), names::key(&Person::named(typed).name));
    move |person| {
        person.handles().any(|(handle, text)| {
            let text = names::key(text);
            text == key || (handle == Handle::Name && text == turned)
        })
    }
}

/// None if nobody is called that, and an error if several are.
pub fn student_if_any(db: &Connection, course: &Course, typed: &str) -> Result<Option<Student>> {
    let is_simple = typed.is_ascii() && !typed.contains(['\'', ',']);
    let mut found = if is_simple {
        sql::students::called(db, course.id, &names::tidy(typed))?
    } else {
        Vec::new()
    };
    if found.is_empty() {
        let is_called = answers_to(typed);
        found = sql::students::all(db, course.id)?;
        found.retain(|student| is_called(&student.person));
    }
    if found.len() > 1 {
        let labels: Vec<String> = found.iter().map(|student| student.person.label()).collect();
        return Err(Error::new(format!(
            "\"{typed}\" could be {}",
            names::listed(&labels, "or")
        ))
        .hint("give an id, login or email instead"));
    }
    Ok(found.pop())
}

pub fn student(db: &Connection, course: &Course, typed: &str) -> Result<Student> {
    match student_if_any(db, course, typed)? {
        Some(student) => Ok(student),
        None => {
            let unknown = Error::new(format!(
                "there is no student named \"{typed}\" in {}",
                course.name
            ));
            Err(names::suggest(unknown, typed, student_names(db, course)?))
        }
    }
}

pub fn student_names(db: &Connection, course: &Course) -> Result<Vec<String>> {
    Ok(sql::students::all(db, course.id)?
        .into_iter()
        .map(|student| student.person.name)
        .collect())
}
