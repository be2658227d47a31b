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

#[derive(Subcommand)]
#[command(defer = true)]
pub enum LateVerb {
    /// Show what late work costs
    #[command(after_help = "Example:\n  late show")]
    Show,
    /// Set what late work costs; whatever is not given stays
    #[command(after_help = "Examples:\n  \
                      late set --per-day 10 --grace 1h --slip-days 2\n  \
                      late set --per-day 0")]
    Set(LateSettings),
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
        late.slip_days = self.slip_days.unwrap_or(late.slip_days);
        late
    }
}

pub fn run(scope: &mut Scope<'_>, verb: LateVerb) -> Result<()> {
    match verb {
        LateVerb::Show => show(scope),
        LateVerb::Set(settings) => set(scope, &settings),
    }
}

fn show(scope: &mut Scope<'_>) -> Result<()> {
    let late = scope.read(|_, course| Ok(course.late))?;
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
        late.slip_days,
        percent_cell(late.floor)
    ]);
    scope.session.show(report)
}

fn percent_cell(percent: Decimal) -> Cell {
    Cell::from(percent).shown_as(format!("{percent}%"))
}

fn set(scope: &mut Scope<'_>, settings: &LateSettings) -> Result<()> {
    scope.change(|tx, course, notices| {
        let late = settings.applied_to(course.late);
        courses::set_late_policy(tx, course, late, notices)?;
        let what = format!("late work in {} to {late}", course.name);
        Ok(Done::new("set", "Set", &what))
    })
}
