//! `category`.

use clap::Subcommand;

use super::scope::{Done, OrNone, Scope, Size};
use crate::base::error::{Notices, Result};
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::store::Tx;
use crate::subjects::grades::edit::{courses, coursework};
use crate::subjects::grades::model::{Category, Course, HUNDRED, Within};
use crate::subjects::grades::rules::traps;
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{book, find, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Add a category; one weight makes the whole course weighted
    #[command(
        after_help = "Example:\n  category add Homework --weight 40 --match hw* --drop-lowest 1"
    )]
    Add {
        /// What to call it
        name: String,
        #[command(flatten)]
        settings: Settings,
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
        settings: Settings,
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
pub struct Settings {
    /// Its share of the course grade, or none
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    weight: Option<OrNone<Size>>,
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

pub fn run(scope: &mut Scope<'_>, verb: Verb) -> Result<()> {
    match verb {
        Verb::Add { name, settings } => {
            let choice = scope.choice.clone();
            scope.change_any(|tx, notices| {
                let course = courses::chosen_or_first(tx, &choice)?;
                let name = save(
                    tx,
                    &course,
                    Category {
                        name,
                        ..Category::default()
                    },
                    settings,
                    notices,
                )?;
                Ok(Done::new(
                    "add",
                    "Added",
                    format!("the category {name} to {}", course.name),
                ))
            })
        }
        Verb::Set {
            category,
            name,
            settings,
        } => scope.change(|tx, course, notices| {
            let old = find::category(tx, course, &category)?;
            let name = save(
                tx,
                course,
                Category {
                    name: name.unwrap_or_else(|| old.name.clone()),
                    ..old
                },
                settings,
                notices,
            )?;
            Ok(Done::new(
                "change",
                "Changed",
                format!("the category {name} in {}", course.name),
            ))
        }),
        Verb::List(filter) => list(scope, &filter),
        Verb::Remove { category } => scope.change(|tx, course, notices| {
            let category = find::category(tx, course, &category)?;
            sql::courses::remove_category(tx, category.id)?;
            let policy = book::policy(tx, course)?;
            [
                traps::outside_warning(&policy),
                traps::weights_warning(&policy),
            ]
            .into_iter()
            .flatten()
            .for_each(|it| notices.warn(it));
            Ok(Done::new(
                "remove",
                "Removed",
                format!("the category {} from {}", category.name, course.name),
            ))
        }),
    }
}

fn save(
    tx: &Tx<'_>,
    course: &Course,
    old: Category,
    settings: Settings,
    notices: &mut Notices,
) -> Result<String> {
    let (is_new, has_new_pattern, has_new_weight) = (
        old.id == 0,
        settings.pattern.is_some(),
        settings.weight.is_some(),
    );
    let within = settings.within.map(|word| {
        if word.eq_ignore_ascii_case("equal") {
            Within::Equal
        } else {
            Within::Points
        }
    });
    let category = Category {
        weight: settings.weight.map_or(old.weight, |OrNone(weight)| {
            weight.map(|Size(weight)| weight)
        }),
        pattern: settings
            .pattern
            .map_or(old.pattern, |OrNone(pattern)| pattern),
        drop_lowest: settings.drop_lowest.unwrap_or(old.drop_lowest),
        drop_highest: settings.drop_highest.unwrap_or(old.drop_highest),
        within: within.unwrap_or(old.within),
        ..old
    };
    let category = coursework::save_category(tx, course, category)?;
    if has_new_pattern && category.pattern.is_some() {
        match &coursework::gather(tx, course, &category, notices)?[..] {
            [] => notices.note("the pattern takes in no assignment yet"),
            titles => notices.note(format!("{} takes in {}", category.name, some_of(titles))),
        }
    }
    let policy = book::policy(tx, course)?;
    match traps::total_weight(&policy) {
        // More categories are probably on their way.
        total if is_new && has_new_weight && total < HUNDRED => {
            notices.note(format!(
                "the weights total {total} so far; less than 100 is scaled up"
            ));
        }
        _ if has_new_weight => traps::weights_warning(&policy)
            .into_iter()
            .for_each(|warning| notices.warn(warning)),
        _ => {}
    }
    let own = policy
        .groups
        .iter()
        .filter(|group| group.category.as_ref() == Some(&category));
    own.flat_map(|group| traps::category_warnings(&policy, group))
        .for_each(|warning| notices.warn(warning));
    Ok(category.name)
}

fn list(scope: &mut Scope<'_>, filter: &NameFilter) -> Result<()> {
    let mut report = Report::new([
        "name",
        "weight",
        "assignments",
        "drop_lowest",
        "drop_highest",
        "within",
        "match",
    ])
    .with("assignments", |column| column.headed("Items"))
    .when_empty("There are no categories to list.");
    for key in ["weight", "drop_lowest", "drop_highest", "match"] {
        report = report.with(key, Column::if_filled);
    }
    let Some(book) = scope.read_if_any(|db, course| book::Book::of(db, course, Vec::new()))? else {
        return scope.session.show(report);
    };
    for group in &book.policy.groups {
        let Some(it) = group.category.as_ref().filter(|it| filter.admits(&it.name)) else {
            continue;
        };
        let [lowest, highest] = [it.drop_lowest, it.drop_highest].map(|count| {
            if count == 0 {
                Cell::from(0).shown_as("")
            } else {
                count.into()
            }
        });
        let within = if it.within == Within::Equal {
            "equal"
        } else {
            "points"
        };
        report.push(row![
            &it.name,
            it.weight,
            group.members.len(),
            lowest,
            highest,
            within,
            it.pattern.as_ref()
        ]);
    }
    scope.session.show(report)?;
    scope.warn_of_traps(&book)
}
