//! `category`.

use clap::Subcommand;

use super::cells::count_cell;
use super::flags::{NonNegative, OrNone};
use super::scope::{Done, Scope};
use crate::base::error::Result;
use crate::cli::filters::NameFilter;
use crate::report::{Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::categories::{self, CategoryEdit};
use crate::subjects::grades::find;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CategoryVerb {
    /// Add a category; one weight makes the whole course weighted
    #[command(
        after_help = "Example:\n  category add Homework --weight 40 --match hw* --drop-lowest 1"
    )]
    Add {
        /// What to call it
        name: String,
        #[command(flatten)]
        settings: CategorySettings,
    },
    /// Change a category
    #[command(after_help = "Example:\n  category set Homework --weight 35 --within equal")]
    Set {
        /// The category
        category: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        settings: CategorySettings,
    },
    /// List the categories
    #[command(after_help = "Example:\n  category list")]
    List(NameFilter),
    /// Remove a category; its assignments stay, in none
    #[command(after_help = "Example:\n  category remove Homework")]
    Remove {
        /// The category
        category: String,
    },
}

#[derive(clap::Args)]
pub struct CategorySettings {
    /// Its share of the course grade, or none
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    weight: Option<OrNone<NonNegative>>,
    /// Titles that belong in it, now and later: hw*, or several with commas; or none
    #[arg(long = "match", value_name = "PATTERN")]
    pattern: Option<OrNone<String>>,
    /// Drop the N scores that cost a student most
    #[arg(long, value_name = "N")]
    drop_lowest: Option<u32>,
    /// Drop the N that help most
    #[arg(long, value_name = "N")]
    drop_highest: Option<u32>,
    /// Whether its assignments weigh by their points or equally
    #[arg(long, value_parser = ["points", "equal"], ignore_case = true)]
    within: Option<String>,
}

impl From<CategorySettings> for CategoryEdit {
    fn from(settings: CategorySettings) -> Self {
        Self {
            weight: settings
                .weight
                .map(|OrNone(weight)| weight.map(|NonNegative(weight)| weight)),
            pattern: settings.pattern.map(|OrNone(pattern)| pattern),
            drop_lowest: settings.drop_lowest,
            drop_highest: settings.drop_highest,
            within: settings.within.and_then(|word| word.parse().ok()),
        }
    }
}

pub fn run(scope: &mut Scope<'_>, verb: CategoryVerb) -> Result<()> {
    match verb {
        CategoryVerb::Add { name, settings } => add(scope, &name, &settings.into()),
        CategoryVerb::Set {
            category,
            name,
            settings,
        } => set(scope, &category, name.as_deref(), &settings.into()),
        CategoryVerb::List(filter) => scope.ask_each(|scope| list(scope, &filter)),
        CategoryVerb::Remove { category } => remove(scope, &category),
    }
}

fn add(scope: &mut Scope<'_>, name: &str, edit: &CategoryEdit) -> Result<()> {
    scope.set_up_each(|tx, course, notices| {
        let added = categories::add(tx, course, name, edit, notices)?;
        let what = format!("the category {} to {}", added.name, course.label);
        Ok(Done::new("add", "Added", &what))
    })
}

fn set(
    scope: &mut Scope<'_>,
    typed: &str,
    new_name: Option<&str>,
    edit: &CategoryEdit,
) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let old = find::category(tx, course, typed)?;
        let changed = categories::change(tx, course, old, new_name, edit, notices)?;
        let what = format!("the category {} in {}", changed.name, course.label);
        Ok(Done::new("change", "Changed", &what))
    })
}

fn remove(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let category = find::category(tx, course, typed)?;
        categories::remove(tx, course, &category, notices)?;
        let what = format!("the category {} from {}", category.name, course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(scope: &mut Scope<'_>, filter: &NameFilter) -> Result<()> {
    let mut report = Report::new([
        Column::new("name"),
        Column::new("weight").if_filled(),
        Column::new("assignments").headed("Items"),
        Column::new("drop_lowest").if_filled(),
        Column::new("drop_highest").if_filled(),
        Column::new("within"),
        Column::new("match").if_filled(),
        Column::new("late").if_filled(),
    ])
    .when_empty("There are no categories to list.");
    let Some(book) = scope.read_if_any(|db, course| Book::load(db, course, Vec::new()))? else {
        return scope.show(report);
    };
    for group in &book.policy.groups {
        if let Some(category) = &group.category
            && filter.admits(&category.name)
        {
            report.push(row![
                &category.name,
                category.weight,
                group.members.len(),
                count_cell(category.drop_lowest as usize),
                count_cell(category.drop_highest as usize),
                category.within.word(),
                category.pattern.as_ref(),
                category.late.map(|late| late.to_string())
            ]);
        }
    }
    scope.show(report)?;
    scope.warn_of_traps(&book)
}
