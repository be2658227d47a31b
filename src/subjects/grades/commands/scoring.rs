//! The changes that `grade` and the dialogs make to scores, each with what there is to say of it.

use super::scope::{Done, Who};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::edit::scores::{self, Entry};
use crate::subjects::grades::model::{Assignment, Course, Extension, Override, Score, Student};
use crate::subjects::grades::person::filled;
use crate::subjects::grades::sql::scores::Place;
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{find, sql};

pub fn add_numbered(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    typed: &str,
    notices: &mut Notices,
) -> Result<Done> {
    let assignment = scores::next_numbered(tx, course, student, notices)?;
    let score = assignment.read_score(typed)?;
    if score == Score::Ungraded {
        return Err(
            Error::new("there is no grade to add").hint("give a number, or excused or missing")
        );
    }
    set(tx, course, student, &assignment, score.into(), notices)?;
    Ok(Done::new(
        "add",
        "Added",
        format!(
            "{score} as {}'s grade {} in {}",
            student.person.name, assignment.title, course.name
        ),
    ))
}

pub fn set(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    assignment: &Assignment,
    entry: Entry,
    notices: &mut Notices,
) -> Result<Done> {
    let name = &student.person.name;
    if let Some(doubt) = entry.score.and_then(|score| assignment.doubt_about(score)) {
        notices.warn(doubt);
    }
    if student.withdrawn {
        notices.warn(format!("{name} has withdrawn, and is in no report"));
    }
    let with = if entry
        .comment
        .as_ref()
        .is_some_and(|it| !it.trim().is_empty())
    {
        " with a comment"
    } else {
        ""
    };
    let (old, new) = scores::set(
        tx,
        Place {
            student: student.id,
            assignment: assignment.id,
        },
        entry,
    )?;
    let from = if old.score == new.score || old.score == Score::Ungraded {
        String::new()
    } else {
        format!(" from {old}")
    };
    let title = assignment.number().map_or_else(
        || assignment.title.clone(),
        |number| format!("grade {number}"),
    );
    Ok(Done::new(
        "set",
        "Set",
        format!("{name}'s {title}{from} to {new}{with} in {}", course.name),
    ))
}

pub fn fill(
    tx: &Tx<'_>,
    course: &Course,
    titles: String,
    typed: &str,
    section: Option<String>,
    notices: &mut Notices,
) -> Result<Done> {
    let (assignments, students) = (
        find::assignments(tx, course, &[titles])?,
        Who {
            section,
            ..Who::default()
        }
        .enrolled(tx, course)?,
    );
    let mut count = 0;
    for assignment in &assignments {
        let score = assignment.read_score(typed)?;
        if score == Score::Ungraded {
            return Err(Error::new(
                "only ungraded scores are filled, so that would change nothing",
            ));
        }
        assignment
            .doubt_about(score)
            .into_iter()
            .for_each(|doubt| notices.warn(doubt));
        count += scores::fill(tx, &students, assignment, score, notices)?;
    }
    let titles: Vec<&String> = assignments.iter().map(|it| &it.title).collect();
    Ok(Done::new(
        "fill",
        "Filled",
        format!(
            "{} of {} with {typed} in {}",
            counted(count, "ungraded score"),
            some_of(&titles),
            course.name
        ),
    ))
}

pub fn extend(
    tx: &Tx<'_>,
    course: &Course,
    student: &Student,
    assignment: &Assignment,
    extension: Option<Extension>,
) -> Result<Done> {
    let title = &assignment.title;
    match (extension, assignment.due) {
        (Some(Extension::Until(_)), None) => {
            return Err(Error::new(format!(
                "{title} has no due date to measure the extension from"
            ))
            .hint(format!(
                "set one with `assignment set {} --due DATE`, or give a length with --by 2d",
                names::quoted(title)
            )));
        }
        (Some(Extension::Until(until)), Some(due)) if until.deadline() <= due.deadline() => {
            return Err(Error::new(format!(
                "{title} is due {due}, so {until} is no extension"
            )));
        }
        _ => sql::scores::set_extension(
            tx,
            Place {
                student: student.id,
                assignment: assignment.id,
            },
            extension,
        )?,
    }
    let whose = format!("{}'s {title}", student.person.name);
    Ok(match extension {
        Some(extension) => Done::new(
            "extend",
            "Extended",
            format!("{whose} {extension} in {}", course.name),
        ),
        None => Done::new(
            "remove",
            "Removed",
            format!("the extension on {whose} in {}", course.name),
        ),
    })
}

pub fn overrule(
    tx: &Tx<'_>,
    course: &Course,
    student: Student,
    letter: &str,
    reason: Option<String>,
    notices: &mut Notices,
) -> Result<Done> {
    let whose = format!("{}'s letter in {}", student.person.name, course.name);
    if letter.eq_ignore_ascii_case("none") {
        sql::students::update(
            tx,
            &Student {
                overridden: None,
                ..student
            },
        )?;
        return Ok(Done::new(
            "remove",
            "Removed",
            format!("the override of {whose}"),
        ));
    }
    let reason = reason
        .as_deref()
        .and_then(filled)
        .ok_or_else(|| Error::usage("an override needs a --reason"))?;
    let letter = match sql::courses::scale(tx, course.id)?.step(letter) {
        Ok((letter, _)) => letter.clone(),
        Err(unknown)
            if !(1..=3).contains(&letter.trim().chars().count())
                || !letter.starts_with(char::is_alphabetic) =>
        {
            return Err(unknown);
        }
        Err(unknown) => {
            notices.warn(format!(
                "{unknown}; it stands as a mark such as I or W would"
            ));
            letter.trim().to_uppercase()
        }
    };
    let done = Done::new("override", "Overrode", format!("{whose} to {letter}"));
    sql::students::update(
        tx,
        &Student {
            overridden: Some(Override { letter, reason }),
            ..student
        },
    )
    .map(|()| done)
}
