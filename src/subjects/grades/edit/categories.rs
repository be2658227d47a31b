//! Adding, changing and removing categories.

use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, quoted};
use crate::store::Tx;
use crate::subjects::grades::book::{load_calendar, load_policy};
use crate::subjects::grades::model::{Category, CategoryId, Course, HUNDRED, Within};
use crate::subjects::grades::rules::{Policy, traps};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{find, sql};

/// What to set. Whatever is `None` stays as it is, and `Some(None)` clears it.
#[derive(Debug, Clone)]
pub struct CategoryEdit {
    pub weight: Option<Option<Decimal>>,
    pub pattern: Option<Option<String>>,
    pub drop_lowest: Option<u32>,
    pub drop_highest: Option<u32>,
    pub within: Option<Within>,
}

impl CategoryEdit {
    fn applied_to(&self, old: Category) -> Category {
        Category {
            weight: self.weight.unwrap_or(old.weight),
            pattern: self.pattern.clone().unwrap_or(old.pattern),
            drop_lowest: self.drop_lowest.unwrap_or(old.drop_lowest),
            drop_highest: self.drop_highest.unwrap_or(old.drop_highest),
            within: self.within.unwrap_or(old.within),
            ..old
        }
    }

    fn gives_a_pattern(&self) -> bool {
        matches!(self.pattern, Some(Some(_)))
    }
}

/// The first category whose pattern fits a title.
pub fn home_for(categories: &[Category], title: &str, notices: &mut Notices) -> Option<CategoryId> {
    let mut claimants = categories.iter().filter(|category| category.claims(title));
    let first = claimants.next()?;
    if let Some(second) = claimants.next() {
        notices.warn(format!(
            "{title} fits both {0} and {1}, and went into {0}",
            first.name, second.name
        ));
    }
    Some(first.id)
}

pub fn add(
    tx: &Tx<'_>,
    course: &Course,
    name: &str,
    edit: &CategoryEdit,
    notices: &mut Notices,
) -> Result<Category> {
    let mut new = edit.applied_to(Category::default());
    new.name = free_name(tx, course, name, None)?;
    let category = sql::categories::add(tx, course.id, new)?;
    if edit.gives_a_pattern() {
        gather(tx, course, &category, notices)?;
    }

    let policy = load_policy(tx, course)?;
    if edit.weight.is_some() {
        let total = policy.total_weight();
        // More categories are probably on their way, so a low total is no cause for a warning.
        if total < HUNDRED {
            notices.note(format!(
                "the weights total {total} so far; less than 100 is scaled up"
            ));
        } else {
            warn_of_weights(&policy, notices);
        }
    }
    warn_of_own_traps(&policy, &category, notices);
    Ok(category)
}

pub fn change(
    tx: &Tx<'_>,
    course: &Course,
    old: Category,
    new_name: Option<&str>,
    edit: &CategoryEdit,
    notices: &mut Notices,
) -> Result<Category> {
    let name = free_name(tx, course, new_name.unwrap_or(&old.name), Some(old.id))?;
    let mut category = edit.applied_to(old);
    category.name = name;
    sql::categories::update(tx, &category)?;
    if edit.gives_a_pattern() {
        gather(tx, course, &category, notices)?;
    }

    let policy = load_policy(tx, course)?;
    if edit.weight.is_some() {
        warn_of_weights(&policy, notices);
    }
    warn_of_own_traps(&policy, &category, notices);
    Ok(category)
}

pub fn remove(
    db: &Connection,
    course: &Course,
    category: &Category,
    notices: &mut Notices,
) -> Result<()> {
    sql::categories::remove(db, category.id)?;
    let policy = load_policy(db, course)?;
    if let Some(warning) = traps::outside_warning(&policy) {
        notices.warn(warning);
    }
    warn_of_weights(&policy, notices);
    Ok(())
}

/// The name, tidied, unless a category other than `own` has it.
fn free_name(
    db: &Connection,
    course: &Course,
    name: &str,
    own: Option<CategoryId>,
) -> Result<String> {
    let name = names::given("category", name)?;
    let all = sql::categories::all(db, course.id)?;
    if let Some(other) = find::by_name(&all, &name)
        && Some(other.id) != own
    {
        let cause = format!(
            "{} already has a category named {}",
            course.label, other.name
        );
        let hint = format!("change it with `category set {}`", quoted(&other.name));
        return Err(Error::new(cause).hint(hint));
    }
    Ok(name)
}

/// Puts into a category the assignments that fit its pattern and are in none.
fn gather(
    db: &Connection,
    course: &Course,
    category: &Category,
    notices: &mut Notices,
) -> Result<()> {
    let mut gathered = Vec::new();
    let mut elsewhere = Vec::new();
    let calendar = load_calendar(db, course)?;
    for mut assignment in sql::assignments::all(db, course.id)? {
        if !category.claims(&assignment.title) || calendar.is_closed(&assignment) {
            continue;
        }
        if assignment.category.is_none() {
            assignment.category = Some(category.id);
            sql::assignments::update(db, &assignment)?;
            gathered.push(assignment.title);
        } else if assignment.category != Some(category.id) {
            elsewhere.push(assignment.title);
        }
    }

    if !elsewhere.is_empty() {
        notices.warn(format!(
            "the pattern also fits work in another category, which stays there: {}; \
             `assignment set` moves it",
            some_of(&elsewhere)
        ));
    }
    if gathered.is_empty() {
        notices.note("the pattern takes in no assignment yet");
    } else {
        notices.note(format!("{} takes in {}", category.name, some_of(&gathered)));
    }
    Ok(())
}

fn warn_of_weights(policy: &Policy, notices: &mut Notices) {
    if let Some(warning) = traps::weights_warning(policy) {
        notices.warn(warning);
    }
}

fn warn_of_own_traps(policy: &Policy, category: &Category, notices: &mut Notices) {
    for group in &policy.groups {
        if group.category.as_ref() == Some(category) {
            for warning in traps::category_warnings(policy, group) {
                notices.warn(warning);
            }
        }
    }
}
