//! Categories and assignments.

use rusqlite::Connection;

use super::Keep;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::model::{Assignment, Category, Course, Id};
use crate::subjects::grades::sql::assignments::Alias;
use crate::subjects::grades::sql::scores::{Place, Stored};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{find, sql};

/// The first category whose pattern fits a title.
pub fn home_for(categories: &[Category], title: &str, notices: &mut Notices) -> Option<Id> {
    let mut claimants = categories.iter().filter(|category| category.claims(title));
    let first = claimants.next()?;
    if let Some(second) = claimants.next() {
        notices.warn(format!(
            "{title} fits both {} and {}, and went into {0}",
            first.name, second.name
        ));
    }
    Some(first.id)
}

/// The title, or `Quiz (2)` and so on if it is taken.
pub fn free_title(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let candidates =
        std::iter::once(title.to_owned()).chain((2_u32..).map(|copy| format!("{title} ({copy})")));
    candidates
        .into_iter()
        .find(|candidate| !is_taken(&names::key(candidate)))
        .unwrap_or_default()
}

pub fn add_assignment(
    tx: &Tx<'_>,
    course: &Course,
    mut new: Assignment,
    notices: &mut Notices,
) -> Result<Assignment> {
    let asked = names::given("assignment", &new.title)?;
    let taken: Vec<String> = sql::assignments::all(tx, course.id)?
        .iter()
        .map(|it| names::key(&it.title))
        .collect();
    new.title = free_title(&asked, |key| taken.iter().any(|taken| taken == key));
    if new.title != asked {
        notices.warn(format!(
            "{} already has {asked}, so this one is {}",
            course.name, new.title
        ));
    }
    if new.category.is_none() {
        new.category = home_for(
            &sql::courses::categories(tx, course.id)?,
            &new.title,
            notices,
        );
    }
    let added = sql::assignments::add(tx, course.id, new)?;
    if added.due.is_some() {
        excuse_late_joiners(tx, course, notices)?;
    }
    Ok(added)
}

pub fn excuse_late_joiners(tx: &Tx<'_>, course: &Course, notices: &mut Notices) -> Result<()> {
    match sql::scores::excuse_late_joiners(tx, course.id)? {
        0 => {}
        count => notices.note(format!(
            "excused {} due before a late joiner came",
            names::counted(count, "score")
        )),
    }
    Ok(())
}

fn remember_title(tx: &Tx<'_>, assignment: Id, title: &str) -> Result<()> {
    sql::assignments::add_alias(
        tx,
        &Alias {
            assignment,
            title: title.to_owned(),
            ..Alias::default()
        },
    )
}

pub fn rename_assignment(
    tx: &Tx<'_>,
    course: &Course,
    old: &Assignment,
    title: &str,
) -> Result<String> {
    let title = names::given("assignment", title)?;
    if let Some(other) = find::assignment(tx, course, &title)
        .ok()
        .filter(|other| other.id != old.id)
    {
        return Err(
            Error::new(format!("{} already has {}", course.name, other.title))
                .hint("`assignment merge` makes two one"),
        );
    }
    if title != old.title {
        sql::assignments::update(
            tx,
            &Assignment {
                title: title.clone(),
                ..old.clone()
            },
        )?;
        remember_title(tx, old.id, &old.title)?;
    }
    Ok(title)
}

/// Makes two assignments one, with the second's title and settings. Returns how many scores moved.
pub fn merge_assignments(
    tx: &Tx<'_>,
    course: &Course,
    from: &Assignment,
    into: &Assignment,
    keep: Option<Keep>,
) -> Result<usize> {
    if from.id == into.id {
        return Err(Error::new(format!("both titles mean {}", into.title)));
    }
    if from.points != into.points && !from.points_assumed {
        return Err(Error::new(format!(
            "{} is out of {} and {} out of {}",
            from.title, from.points, into.title, into.points
        ))
        .hint("scores are moved as they stand, so first make the two agree with `assignment set TITLE --points P`"));
    }
    let students = sql::students::all(tx, course.id)?;
    let name = |score: &Stored| {
        students
            .iter()
            .find(|it| it.id == score.place.student)
            .map(|it| it.person.name.clone())
            .unwrap_or_default()
    };
    let moved = |score: Stored| Stored {
        place: Place {
            assignment: into.id,
            ..score.place
        },
        ..score
    };
    let count = super::merge_scores(
        tx,
        sql::scores::of_assignment(tx, course.id, from.id)?
            .into_iter()
            .map(moved),
        keep,
        name,
    )?;
    sql::assignments::hand_over(tx, from.id, into.id)?;
    remember_title(tx, into.id, &from.title)?;
    sql::assignments::remove(tx, from.id)?;
    Ok(count)
}

/// Stores a new or changed category.
pub fn save_category(tx: &Tx<'_>, course: &Course, mut category: Category) -> Result<Category> {
    category.name = names::given("category", &category.name)?;
    match find::category(tx, course, &category.name) {
        Ok(other) if other.id != category.id => Err(Error::new(format!(
            "{} already has a category named {}",
            course.name, other.name
        ))
        .hint(format!(
            "change it with `category set {}`",
            names::quoted(&other.name)
        ))),
        _ if category.id == 0 => sql::courses::add_category(tx, course.id, category),
        _ => sql::courses::update_category(tx, &category).map(|()| category),
    }
}

/// Puts into a category the assignments that fit its pattern and have none. Returns their titles.
pub fn gather(
    db: &Connection,
    course: &Course,
    category: &Category,
    notices: &mut Notices,
) -> Result<Vec<String>> {
    let (mut gathered, mut elsewhere) = (Vec::new(), Vec::new());
    for assignment in sql::assignments::all(db, course.id)?
        .into_iter()
        .filter(|it| category.claims(&it.title))
    {
        match assignment.category {
            None => {
                sql::assignments::update(
                    db,
                    &Assignment {
                        category: Some(category.id),
                        ..assignment.clone()
                    },
                )?;
                gathered.push(assignment.title);
            }
            Some(other) if other != category.id => elsewhere.push(assignment.title),
            Some(_) => {}
        }
    }
    if !elsewhere.is_empty() {
        notices.warn(format!(
            "the pattern also fits work in another category, which stays there: {}; `assignment set` moves it",
            some_of(&elsewhere)
        ));
    }
    Ok(gathered)
}
