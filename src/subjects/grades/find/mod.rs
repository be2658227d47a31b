//! From the names that people type to the things that they mean. Nothing is taken on a near match.

mod courses;

use rusqlite::Connection;

pub use self::courses::{CourseChoice, course, course_again, course_if_any};
use super::model::{Assignment, Category, Course, Handle, Person, Span, Student, Term};
use super::rules::Calendar;
use super::sql;
use super::wording::some_of;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names;

/// Something that people ask for by its name or title.
pub trait Named {
    /// What such a thing is called in a message.
    const NOUN: &str;

    fn name(&self) -> &str;
}

impl Named for Course {
    const NOUN: &str = "course";

    #[expect(clippy::misnamed_getters, reason = "its label is what people type")]
    fn name(&self) -> &str {
        &self.label
    }
}

impl Named for Term {
    const NOUN: &str = "term";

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
    let cause = format!("there is no {} named \"{typed}\"", T::NOUN);
    let error = Error::of(ErrorKind::NoSuchName, cause);
    names::suggest(error, typed, all.iter().map(T::name))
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

pub fn term<'a>(calendar: &'a Calendar, typed: &str) -> Result<&'a Term> {
    let names: Vec<&String> = calendar.terms().iter().map(|term| &term.name).collect();
    let hint = if names.is_empty() {
        "the course has no terms; `term add` starts one".to_owned()
    } else {
        format!("there are {}", names::listed(&names, "and"))
    };
    among_or_hint(calendar.terms(), typed, &hint)
}

/// The term that was typed, or else the one in use. `all` and `none` mean the whole course, unless
/// a term has that name.
pub fn span(calendar: &Calendar, typed: Option<&str>) -> Result<Span> {
    let Some(typed) = typed else {
        return Ok(calendar.span_in_use());
    };
    let means_no_term = matches!(names::key(typed).as_str(), "all" | "none");
    if means_no_term && by_name(calendar.terms(), typed).is_none() {
        return Ok(Span::Course);
    }
    Ok(Span::Term(term(calendar, typed)?.id))
}

/// A term that work can be put in.
pub fn period_or_none<'a>(calendar: &'a Calendar, typed: &str) -> Result<Option<&'a Term>> {
    if span(calendar, Some(typed))? == Span::Course {
        return Ok(None);
    }
    let term = term(calendar, typed)?;
    if !term.is_period() {
        let periods = calendar.periods_in(term.id).iter();
        let names: Vec<&str> = periods.map(|&period| calendar.name(period)).collect();
        let cause = format!(
            "{} is made of other terms, and holds no work itself",
            term.name
        );
        return Err(Error::new(cause).hint(format!("choose {}", names::listed(&names, "or"))));
    }
    Ok(Some(term))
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
    let cause = format!("there is no student named \"{typed}\" in {}", course.label);
    let candidates = student_names(db, course)?;
    Ok(names::suggest(
        Error::of(ErrorKind::NoSuchName, cause),
        typed,
        candidates,
    ))
}

pub fn student_names(db: &Connection, course: &Course) -> Result<Vec<String>> {
    let students = sql::students::all(db, course.id)?;
    Ok(students
        .into_iter()
        .map(|student| student.person.name)
        .collect())
}

/// A student as they are now. Another window may have changed them while a dialog waited.
pub fn student_again(db: &Connection, known: &Student) -> Result<Student> {
    sql::students::with_id(db, known.id)?
        .ok_or_else(|| Error::new(format!("{} has just been removed", known.person.name)))
}

/// The same, for an assignment.
pub fn assignment_again(
    db: &Connection,
    course: &Course,
    known: &Assignment,
) -> Result<Assignment> {
    let all = sql::assignments::all(db, course.id)?;
    all.into_iter()
        .find(|assignment| assignment.id == known.id)
        .ok_or_else(|| Error::new(format!("{} has just been removed", known.title)))
}

/// The position of the one student whom part of a name fits. A whole name or an id comes first, and
/// then the starts of a name's words.
pub fn by_part_of_name(students: &[Student], typed: &str) -> Result<usize> {
    let whole = TypedStudent::new(typed);
    let parts = name_words(typed);
    let mut fitting = positions_where(students, |student| whole.means(&student.person));
    if fitting.is_empty() {
        fitting = positions_where(students, |student| starts_words_of(&parts, &student.person));
    }
    match fitting[..] {
        [only] => Ok(only),
        [] => Err(names::unknown(
            "student",
            typed,
            students.iter().map(|one| &one.person.name),
        )),
        _ => {
            let labels: Vec<String> = fitting
                .iter()
                .map(|&one| students[one].person.label())
                .collect();
            Err(Error::new(format!("that fits {}", some_of(&labels))))
        }
    }
}

pub fn name_words(name: &str) -> Vec<String> {
    let plain = names::without_accents(&names::key(name));
    let words = plain.split([' ', ',', '-']).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// Whether each part starts a different word of the name.
pub fn starts_words_of(parts: &[String], person: &Person) -> bool {
    let mut words = name_words(&person.name);
    for part in parts {
        match words.iter().position(|word| word.starts_with(part)) {
            Some(position) => words.remove(position),
            None => return false,
        };
    }
    !parts.is_empty()
}

fn positions_where(students: &[Student], fits: impl Fn(&Student) -> bool) -> Vec<usize> {
    (0..students.len())
        .filter(|&position| fits(&students[position]))
        .collect()
}
