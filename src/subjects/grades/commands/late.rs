//! `late`.

use clap::Subcommand;

use super::flags::NonNegative;
use super::scope::{Done, Scope};
use crate::base::dates;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::report::{Cell, Report, row};
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::model::{DAY, HOUR, LatePolicy};
use crate::subjects::grades::{find, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum LateVerb {
    /// Show what late work costs
    #[command(after_help = "Example:\n  late show")]
    Show {
        /// In this category
        #[arg(long, value_name = "CATEGORY")]
        category: Option<String>,
    },
    /// Set what late work costs; whatever is not given stays
    #[command(after_help = "Examples:\n  \
                      late set --per-day 10 --grace 1h --slip-days 2\n  \
                      late set --category Homework --per-day 5")]
    Set {
        /// For this category alone, in place of the course's policy
        #[arg(long, value_name = "CATEGORY", conflicts_with = "slip_days")]
        category: Option<String>,
        #[command(flatten)]
        settings: LateSettings,
    },
    /// Put a category back under the course's policy
    #[command(after_help = "Example:\n  late remove --category Homework")]
    Remove {
        /// The category
        #[arg(long, value_name = "CATEGORY")]
        category: String,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct LateSettings {
    /// The percent of the points possible lost for each day or part of one
    #[arg(long, value_name = "PERCENT")]
    per_day: Option<NonNegative>,
    /// The same for each hour
    #[arg(long, value_name = "PERCENT", conflicts_with = "per_day")]
    per_hour: Option<NonNegative>,
    /// Lateness that is overlooked, such as 15m
    #[arg(long, value_name = "DURATION", value_parser = dates::duration)]
    grace: Option<i64>,
    /// Free days that each student has for the whole course
    #[arg(long, value_name = "N")]
    slip_days: Option<u32>,
    /// A penalty takes no score below this percent
    #[arg(long, value_name = "PERCENT")]
    floor: Option<NonNegative>,
}

impl LateSettings {
    fn applied_to(&self, mut late: LatePolicy) -> LatePolicy {
        if let Some(NonNegative(percent)) = self.per_day {
            late.percent = percent;
            late.unit_seconds = DAY;
        }
        if let Some(NonNegative(percent)) = self.per_hour {
            late.percent = percent;
            late.unit_seconds = HOUR;
        }
        if let Some(NonNegative(floor)) = self.floor {
            late.floor = floor;
        }
        late.grace_seconds = self.grace.unwrap_or(late.grace_seconds);
        late
    }
}

pub fn run(scope: &mut Scope<'_>, verb: LateVerb) -> Result<()> {
    match verb {
        LateVerb::Show { category } => scope.ask_each(|scope| show(scope, category.as_deref())),
        LateVerb::Set {
            category: None,
            settings,
        } => set(scope, &settings),
        LateVerb::Set {
            category: Some(name),
            settings,
        } => set_category(scope, &name, Some(&settings)),
        LateVerb::Remove { category } => set_category(scope, &category, None),
    }
}

fn show(scope: &mut Scope<'_>, category: Option<&str>) -> Result<()> {
    let (course, categories) = scope.read(|db, course| {
        let categories = sql::categories::all(db, course.id)?;
        Ok((course, categories))
    })?;
    let late = match category {
        Some(name) => find::among(&categories, name)?.late.unwrap_or(course.late),
        None => course.late,
    };
    let rate = if late.is_daily() {
        "per_day"
    } else {
        "per_hour"
    };
    let mut report = Report::new([rate, "grace_seconds", "slip_days", "floor"])
        .with("grace_seconds", |column| column.headed("Grace"));
    let grace = Cell::from(late.grace_seconds).shown_as(dates::duration_text(late.grace_seconds));
    report.push(row![
        percent_cell(late.percent),
        grace,
        course.slip_days,
        percent_cell(late.floor)
    ]);
    for other in &categories {
        if let (None, Some(own)) = (category, other.late) {
            report.note(format!("In {}: {own}.", other.name));
        }
    }
    scope.show(report)
}

fn percent_cell(percent: Decimal) -> Cell {
    Cell::from(percent).shown_as(format!("{percent}%"))
}

fn set(scope: &mut Scope<'_>, settings: &LateSettings) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let mut changed = course.clone();
        changed.late = settings.applied_to(course.late);
        changed.slip_days = settings.slip_days.unwrap_or(course.slip_days);
        courses::set_late_policy(tx, &changed, notices)?;
        let what = format!("late work in {} to {}", course.label, changed.late_text());
        Ok(Done::new("set", "Set", &what))
    })
}

/// A category's own policy starts as a copy of the course's. With no settings, it has none.
fn set_category(scope: &mut Scope<'_>, name: &str, settings: Option<&LateSettings>) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let category = find::category(tx, course, name)?;
        let late =
            settings.map(|settings| settings.applied_to(category.late.unwrap_or(course.late)));
        let policy = match late {
            Some(late) => late.to_string(),
            None => format!("the course's, {}", course.late),
        };
        let what = format!("late {} in {} to {policy}", category.name, course.label);
        courses::set_category_late_policy(tx, category, late, notices)?;
        Ok(Done::new("set", "Set", &what))
    })
}
