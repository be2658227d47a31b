//! Adding, changing and removing assignments.

use std::collections::HashSet;

use rusqlite::Connection;

use super::categories;
use crate::base::clock;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::model::{Assignment, AssignmentId, Course, Term, TermId, free_title};
use crate::subjects::grades::rules::{Calendar, Policy, reopen_hint, traps};
use crate::subjects::grades::sql::assignments::AssignmentAlias;
use crate::subjects::grades::wording::some_titles;
use crate::subjects::grades::{find, sql};

pub fn add(
    tx: &Tx<'_>,
    course: &Course,
    mut new: Assignment,
    notices: &mut Notices,
) -> Result<Assignment> {
    let asked = names::given("assignment", &new.title)?;
    let calendar = load_calendar(tx, course)?;
    calendar.place_new(&mut new, clock::today());
    calendar.check_open(&new)?;
    let taken = TakenTitles::of(&calendar, &sql::assignments::all(tx, course.id)?);
    new.title = taken.free(&asked, calendar.period_id(&new));
    if new.title != asked {
        let place = calendar.period_name(&new).unwrap_or(&course.label);
        notices.warn(format!(
            "{place} already has {asked}, so this one is {}",
            new.title
        ));
    }
    if new.category.is_none() {
        let all = sql::categories::all(tx, course.id)?;
        new.category = categories::home_for(&all, &new.title, notices);
    }

    let added = sql::assignments::add(tx, course.id, new)?;
    if added.due.is_some() {
        excuse_late_joiners(tx, course, notices)?;
    }
    Ok(added)
}

/// The titles that each period has, and that the work in no period has.
pub struct TakenTitles(HashSet<(Option<TermId>, String)>);

impl TakenTitles {
    pub fn of(calendar: &Calendar, assignments: &[Assignment]) -> Self {
        let mut taken = Self(HashSet::new());
        for assignment in assignments {
            taken.add(&assignment.title, calendar.period_id(assignment));
        }
        taken
    }

    pub fn add(&mut self, title: &str, period: Option<TermId>) {
        self.0.insert((period, names::key(title)));
    }

    /// The title, or `Quiz (2)` and so on if the period has it.
    pub fn free(&self, title: &str, period: Option<TermId>) -> String {
        free_title(title, |key| self.0.contains(&(period, key.to_owned())))
    }
}

/// Warns if any of these is left out of a grade without having been told to be.
pub fn warn_if_left_out(policy: &Policy, touched: &[Assignment], notices: &mut Notices) {
    if share_any(&traps::outside_weights(policy), touched)
        && let Some(warning) = traps::outside_warning(policy)
    {
        notices.warn(warning);
    }
    warn_if_unplaced(policy, touched, notices);
}

pub fn warn_if_unplaced(policy: &Policy, touched: &[Assignment], notices: &mut Notices) {
    if share_any(&policy.unplaced(), touched)
        && let Some(warning) = traps::unplaced_warning(policy)
    {
        notices.warn(warning);
    }
}

fn share_any(some: &[&Assignment], others: &[Assignment]) -> bool {
    some.iter()
        .any(|one| others.iter().any(|other| other.id == one.id))
}

/// Stores anything but a new title, which is for [`rename`]. The caller checks the titles once all
/// is changed.
pub fn change(
    db: &Connection,
    calendar: &Calendar,
    old: &Assignment,
    new: &Assignment,
    notices: &mut Notices,
) -> Result<()> {
    calendar.check_open(old)?;
    if let Some(closed) = calendar.closed_period_of(new) {
        let cause = format!(
            "that would put {} in {}, which is closed",
            new.title, closed.name
        );
        return Err(Error::new(cause).hint(reopen_hint(closed)));
    }
    if let Some(period) = calendar.period_of(new) {
        if calendar.period_of(old) != Some(period) {
            notices.note(format!("{} is now in {}", new.title, period.name));
        } else if new.due != old.due && is_due_outside(new, period) {
            notices.note(format!(
                "{} stays in {}, where it was put; --term none leaves that to its due day",
                new.title, period.name
            ));
        }
    }
    sql::assignments::update(db, new)
}

fn is_due_outside(assignment: &Assignment, period: &Term) -> bool {
    let dates = assignment.due.zip(period.days());
    dates.is_some_and(|(due, days)| !days.holds(due.0.date))
}

/// Makes these the assignments that `replacer` stands in for, and no others.
pub fn set_replaced(
    db: &Connection,
    course: &Course,
    replacer: &Assignment,
    replaced: &[Assignment],
    notices: &mut Notices,
) -> Result<()> {
    let calendar = load_calendar(db, course)?;
    if !replaced.is_empty() && replacer.points == Decimal::ZERO {
        let cause = format!(
            "{} is out of 0, so it has no percent to give",
            replacer.title
        );
        return Err(Error::new(cause));
    }
    let mut taken_over = Vec::new();
    for mut assignment in sql::assignments::all(db, course.id)? {
        let is_chosen = replaced.iter().any(|one| one.id == assignment.id);
        if is_chosen == (assignment.replaced_by == Some(replacer.id)) {
            continue;
        }
        if assignment.id == replacer.id {
            return Err(Error::new(format!(
                "{} cannot replace itself",
                replacer.title
            )));
        }
        calendar.check_open(&assignment)?;
        if is_chosen && assignment.replaced_by.is_some() {
            taken_over.push(assignment.clone());
        }
        assignment.replaced_by = is_chosen.then_some(replacer.id);
        sql::assignments::update(db, &assignment)?;
    }
    if !taken_over.is_empty() {
        notices.warn(format!(
            "other work no longer replaces {}",
            some_titles(&taken_over)
        ));
    }
    Ok(())
}

/// Call it whenever an assignment may have gained a due date.
pub fn excuse_late_joiners(tx: &Tx<'_>, course: &Course, notices: &mut Notices) -> Result<()> {
    let excused = sql::scores::excuse_late_joiners(tx, course.id)?;
    if excused > 0 {
        let scores = counted(excused, "score");
        notices.note(format!("excused {scores} due before a late joiner came"));
    }
    Ok(())
}

/// Returns the title as it was stored.
pub fn rename(tx: &Tx<'_>, course: &Course, old: &Assignment, title: &str) -> Result<String> {
    let title = names::given("assignment", title)?;
    let calendar = load_calendar(tx, course)?;
    let mut beside_it = sql::assignments::all(tx, course.id)?;
    beside_it.retain(|other| calendar.period_of(other) == calendar.period_of(old));
    if let Some(other) = find::by_name(&beside_it, &title)
        && other.id != old.id
    {
        let place = calendar.period_name(old).unwrap_or(&course.label);
        let cause = format!("{place} already has {}", other.title);
        return Err(Error::new(cause).hint("`assignment merge` makes two one"));
    }
    if title != old.title {
        let mut renamed = old.clone();
        renamed.title.clone_from(&title);
        sql::assignments::update(tx, &renamed)?;
        remember_title(tx, old.id, &old.title)?;
    }
    Ok(title)
}

/// Files may go on using a former title.
pub(super) fn remember_title(tx: &Tx<'_>, assignment: AssignmentId, title: &str) -> Result<()> {
    let alias = AssignmentAlias {
        assignment,
        title: title.to_owned(),
        ..AssignmentAlias::default()
    };
    sql::assignments::add_alias(tx, &alias)
}

pub fn remove(db: &Connection, assignments: &[Assignment]) -> Result<()> {
    for assignment in assignments {
        sql::assignments::remove(db, assignment.id)?;
    }
    Ok(())
}
