//! `student move`, `link` and `unlink`.

use chrono::NaiveDate;

use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::base::{clock, dates};
use crate::subjects::grades::edit::{moving, people};
use crate::subjects::grades::find;
use crate::subjects::grades::wording::some_of;

#[derive(clap::Args)]
pub struct MoveArgs {
    /// A name, id, login or email
    student: String,
    /// The class that they join
    #[arg(value_name = "COURSE")]
    to: String,
    /// Their first day there; earlier work that the old class lacks is excused (default: today)
    #[arg(long, value_name = "DATE", value_parser = dates::typed_date)]
    on: Option<NaiveDate>,
}

#[derive(clap::Args)]
pub struct LinkArgs {
    /// A name, id, login or email
    student: String,
    /// The other course
    #[arg(value_name = "COURSE")]
    other_course: String,
    /// What they are called there (default: the same name)
    #[arg(value_name = "NAME")]
    other_name: Option<String>,
}

pub fn move_student(scope: &mut Scope<'_>, args: &MoveArgs) -> Result<()> {
    let day = args.on.unwrap_or_else(clock::today);
    scope.change(|tx, course, notices| {
        let student = find::student(tx, course, &args.student)?;
        let to = find::course(tx, &args.to)?;
        if to.archived {
            return Err(Error::new(format!("{} is archived", to.label)));
        }
        let carried = moving::move_student(tx, course, &student, &to, day, notices)?;
        let what = format!(
            "{} from {} to {}, with {}",
            student.person.name,
            course.label,
            to.label,
            counted(carried, "score")
        );
        Ok(Done::new("move", "Moved", &what))
    })
}

pub fn link(scope: &mut Scope<'_>, args: &LinkArgs) -> Result<()> {
    scope.change(|tx, course, _| {
        let student = find::student(tx, course, &args.student)?;
        let other_course = find::course(tx, &args.other_course)?;
        let other_name = args.other_name.as_ref().unwrap_or(&student.person.name);
        let other = find::student(tx, &other_course, other_name)?;
        people::link(tx, student.id, other.id)?;
        let what = format!(
            "{} in {} with {} in {}",
            student.person.name, course.label, other.person.name, other_course.label
        );
        Ok(Done::new("link", "Linked", &what))
    })
}

pub fn unlink(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.change(|tx, course, _| {
        let student = find::student(tx, course, typed)?;
        let others = some_of(&people::unlink(tx, student.id)?);
        let what = format!("{} in {} from {others}", student.person.name, course.label);
        Ok(Done::new("unlink", "Unlinked", &what))
    })
}
