//! Starting, renaming, archiving and removing courses, and setting their letters and late policy.

use chrono::Datelike;
use rusqlite::Connection;

use super::marks;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::book::{load_calendar, load_marks};
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::model::{Category, Course, CourseId, HUNDRED, LatePolicy, SchoolYear};
use crate::subjects::grades::rules::Scale;
use crate::subjects::grades::sql;

/// What a course is called when a grade is added before there is one.
pub const FIRST_COURSE: &str = "gradebook";

const ONE_PERCENT: Decimal = Decimal::whole(1);

/// The name, tidied, unless a course other than `own` has it in that year. Only courses with years
/// may share a name.
fn free_name(
    db: &Connection,
    name: &str,
    year: Option<SchoolYear>,
    own: Option<CourseId>,
) -> Result<String> {
    let name = names::given("course", name)?;
    for other in namesakes(db, &name)? {
        let are_apart = year.is_some() && other.year.is_some() && year != other.year;
        if Some(other.id) == own || are_apart {
            continue;
        }
        let mut cause = format!("there is already a course named \"{}\"", other.name);
        if let Some(year) = other.year {
            cause += &format!(" in {year}");
        }
        return Err(Error::new(cause).hint("the name may come back with another --year"));
    }
    Ok(name)
}

fn namesakes(db: &Connection, name: &str) -> Result<Vec<Course>> {
    let mut all = sql::courses::all(db)?;
    all.retain(|course| names::key(&course.name) == names::key(name));
    Ok(all)
}

pub fn add(db: &Connection, name: &str) -> Result<Course> {
    add_in_year(db, name, None)
}

pub fn add_in_year(db: &Connection, name: &str, year: Option<SchoolYear>) -> Result<Course> {
    let id = sql::courses::add(db, &free_name(db, name, year, None)?, year)?;
    CourseChoice::unnamed(Some(id)).course(db)
}

/// Before a name comes back: a course that has it and no year is given one, to be known by.
pub fn date_namesake(
    db: &Connection,
    name: &str,
    new_year: SchoolYear,
    notices: &mut Notices,
) -> Result<()> {
    for mut course in namesakes(db, name)? {
        if course.year.is_none() {
            let year = known_year(db, &course)?.unwrap_or(SchoolYear(new_year.0 - 1));
            course.year = Some(year);
            sql::courses::update(db, &course)?;
            notices.note(format!(
                "the earlier {} had no year, and now has {year}; `course set {} --year` corrects that",
                course.name,
                names::quoted(&course.name_and_year())
            ));
        }
    }
    Ok(())
}

/// Its own, or else the one in which its first period starts.
pub fn known_year(db: &Connection, course: &Course) -> Result<Option<SchoolYear>> {
    let first_day = load_calendar(db, course)?.first_day();
    Ok(course.year.or(first_day.map(|day| SchoolYear(day.year()))))
}

pub fn set_year(db: &Connection, course: &Course, year: Option<SchoolYear>) -> Result<()> {
    free_name(db, &course.name, year, Some(course.id))?;
    sql::courses::update(
        db,
        &Course {
            year,
            ..course.clone()
        },
    )
}

pub fn set_archived(db: &Connection, course: &Course, archived: bool) -> Result<()> {
    if archived {
        sql::courses::take_out_of_use(db, course.id)?;
    }
    sql::courses::update(
        db,
        &Course {
            archived,
            ..course.clone()
        },
    )
}

/// The chosen course, or a new one if there is no course at all.
pub fn chosen_or_first(db: &Connection, choice: &CourseChoice) -> Result<Course> {
    if sql::courses::all(db)?.is_empty() {
        let name = choice.named.as_deref().unwrap_or(FIRST_COURSE);
        return add_in_year(db, name, choice.year);
    }
    choice.course(db)
}

pub fn named_or_new(db: &Connection, name: &str) -> Result<Course> {
    match find::course_if_any(db, name)? {
        Some(course) => Ok(course),
        None => add(db, name),
    }
}

pub fn put_in_use(db: &Connection, course: &Course) -> Result<()> {
    sql::courses::put_in_use(db, course.id)
}

/// Returns the name as it was stored.
pub fn rename(db: &Connection, course: &Course, name: &str) -> Result<String> {
    let mut renamed = course.clone();
    renamed.name = free_name(db, name, course.year, Some(course.id))?;
    sql::courses::update(db, &renamed)?;
    Ok(renamed.name)
}

pub fn remove(db: &Connection, course: &Course) -> Result<()> {
    sql::courses::remove(db, course.id)
}

pub fn set_scale(tx: &Tx<'_>, course: &Course, scale: &Scale, notices: &mut Notices) -> Result<()> {
    if let [best, _, ..] = scale.steps()
        && best.lowest <= ONE_PERCENT
    {
        notices.warn(
            "the scale is in percents, so nearly everyone will have the top letter; \
             write 90, not 0.9",
        );
    }
    let before = load_marks(tx, course)?;
    sql::courses::set_scale(tx, course.id, scale)?;
    marks::keep_lost_letters(tx, course, &before, notices)?;
    marks::regrade(tx, course, notices)
}

/// Stores the course's late policy and slip days.
pub fn set_late_policy(db: &Connection, changed: &Course, notices: &mut Notices) -> Result<()> {
    check_late_policy(changed.late, notices)?;
    sql::courses::update(db, changed)
}

/// With no policy, the category goes back to the course's.
pub fn set_category_late_policy(
    db: &Connection,
    mut category: Category,
    late: Option<LatePolicy>,
    notices: &mut Notices,
) -> Result<()> {
    if let Some(late) = late {
        check_late_policy(late, notices)?;
    }
    category.late = late;
    sql::categories::update(db, &category)
}

fn check_late_policy(late: LatePolicy, notices: &mut Notices) -> Result<()> {
    let percent = late.percent;
    if percent > HUNDRED || late.floor > HUNDRED {
        return Err(Error::new("a percent here is at most 100"));
    }
    if late.is_daily() && percent > Decimal::ZERO && percent < ONE_PERCENT {
        notices.warn(format!(
            "that is {percent} percent a day; a tenth of the points is written 10"
        ));
    }
    Ok(())
}
