//! `scale`, `late` and `curve`.

use clap::Subcommand;

use super::scope::{Done, Scope, Size};
use crate::base::dates;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::report::{Cell, Column, Report, row};
use crate::store::Tx;
use crate::subjects::grades::model::{
    Amount, Assignment, Course, Curve, CurveKind, DAY, HOUR, HUNDRED, LatePolicy,
};
use crate::subjects::grades::rules::{Scale, exact};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{book, find, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ScaleVerb {
    /// Show where each letter starts
    #[command(after_help = "Example:\n  scale show")]
    Show,
    /// Set the letters
    #[command(
        after_help = "Examples:\n  scale set A=90 B=80 C=70 D=60 F=0\n  scale set plus-minus"
    )]
    Set {
        /// Each letter with its lowest percent, down to 0; or canvas, plus-minus, ten-point or pass-fail
        #[arg(value_name = "LETTER=PERCENT", required = true)]
        steps: Vec<String>,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum LateVerb {
    /// Show what late work costs
    #[command(after_help = "Example:\n  late show")]
    Show,
    /// Set what late work costs; whatever is not given stays
    #[command(
        after_help = "Examples:\n  late set --per-day 10 --grace 1h --slip-days 2\n  late set --per-day 0"
    )]
    Set(LateSettings),
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct LateSettings {
    /// The percent of the points possible lost for each day or part of one
    #[arg(long, value_name = "PERCENT")]
    per_day: Option<Size>,
    /// The same for each hour
    #[arg(long, value_name = "PERCENT", conflicts_with = "per_day")]
    per_hour: Option<Size>,
    /// Lateness that is overlooked, such as 15m
    #[arg(long, value_name = "DURATION", value_parser = dates::duration)]
    grace: Option<i64>,
    /// Free days that each student has for the whole course
    #[arg(long, value_name = "N")]
    slip_days: Option<u32>,
    /// A penalty takes no score below this percent
    #[arg(long, value_name = "PERCENT")]
    floor: Option<Size>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CurveVerb {
    /// Curve assignments or the course grade; raw scores stay as they are
    #[command(
        after_help = "Examples:\n  curve add Midterm --add 5\n  curve add Midterm --mean 75%\n  curve add quiz* --top 100%"
    )]
    Add {
        /// Titles or patterns; with none, --add raises the course percent
        #[arg(value_name = "ASSIGNMENT")]
        titles: Vec<String>,
        #[command(flatten)]
        how: How,
    },
    /// List the curves, in the order in which they apply
    #[command(after_help = "Example:\n  curve list")]
    List,
    /// Remove an assignment's curves, or one curve by its number
    #[command(after_help = "Examples:\n  curve remove Midterm\n  curve remove --number 2")]
    Remove {
        /// Titles or patterns; with none, the curves on the course grade
        #[arg(value_name = "ASSIGNMENT")]
        titles: Vec<String>,
        /// Its number in `curve list`
        #[arg(long, value_name = "N", conflicts_with = "titles")]
        number: Option<i64>,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct How {
    /// Add these points, or this percent of the points possible
    #[arg(
        long,
        alias = "points",
        value_name = "AMOUNT",
        allow_hyphen_values = true
    )]
    add: Option<Amount>,
    /// Multiply the scores so that their mean is this many points, or this percent
    #[arg(long, value_name = "AMOUNT")]
    mean: Option<Amount>,
    /// Multiply them so that the best is this (default: 100%)
    #[arg(long, value_name = "AMOUNT", num_args = 0..=1, default_missing_value = "100%")]
    top: Option<Amount>,
}

pub fn scale(scope: &mut Scope<'_>, verb: ScaleVerb) -> Result<()> {
    match verb {
        ScaleVerb::Show => {
            let scale = scope.read(|db, course| sql::courses::scale(db, course.id))?;
            let mut report = Report::new(["letter", "from"]);
            report.extend(scale.steps().iter().map(|(letter, lowest)| row![letter, *lowest]));
            scope.session.show(report)
        }
        ScaleVerb::Set { steps } => scope.change(|tx, course, notices| {
            let scale = Scale::read(&steps.join(" "))?;
            sql::courses::set_scale(tx, course.id, &scale)?;
            if scale.steps().len() > 1 && scale.steps()[0].1 <= Decimal::whole(1) {
                notices
                    .warn("the scale is in percents, so nearly everyone will have the top letter; write 90, not 0.9");
            }
            Ok(Done::new(
                "set",
                "Set",
                format!("a scale of {} in {}", counted(scale.steps().len(), "letter"), course.name),
            ))
        }),
    }
}

pub fn late(scope: &mut Scope<'_>, verb: LateVerb) -> Result<()> {
    let LateVerb::Set(given) = verb else {
        let late = scope.read(|_, course| Ok(course.late))?;
        let per = if late.unit_seconds == DAY {
            "per_day"
        } else {
            "per_hour"
        };
        let mut report = Report::new([per, "grace_seconds", "slip_days", "floor"])
            .with("grace_seconds", |it| it.headed("Grace"));
        let [percent, floor] = [late.percent, late.floor]
            .map(|percent| Cell::from(percent).shown_as(format!("{percent}%")));
        report.push(row![
            percent,
            Cell::from(late.grace_seconds).shown_as(dates::duration_text(late.grace_seconds)),
            late.slip_days,
            floor
        ]);
        return scope.session.show(report);
    };
    scope.change(|tx, course, notices| {
        let (old, rate) = (
            course.late,
            given
                .per_day
                .map(|it| (it.0, DAY))
                .or(given.per_hour.map(|it| (it.0, HOUR))),
        );
        let (percent, unit_seconds) = rate.unwrap_or((old.percent, old.unit_seconds));
        let late = LatePolicy {
            percent,
            unit_seconds,
            grace_seconds: given.grace.unwrap_or(old.grace_seconds),
            floor: given.floor.map_or(old.floor, |it| it.0),
            slip_days: given.slip_days.unwrap_or(old.slip_days),
        };
        if late.percent.max(late.floor) > HUNDRED {
            return Err(Error::new("a percent here is at most 100"));
        }
        if unit_seconds == DAY && percent > Decimal::ZERO && percent < Decimal::whole(1) {
            notices.warn(format!(
                "that is {percent} percent a day; a tenth of the points is written 10"
            ));
        }
        sql::courses::update(
            tx,
            &Course {
                late,
                ..course.clone()
            },
        )?;
        Ok(Done::new(
            "set",
            "Set",
            format!("late work in {} to {late}", course.name),
        ))
    })
}

pub fn curve(scope: &mut Scope<'_>, verb: CurveVerb) -> Result<()> {
    match verb {
        CurveVerb::Add { titles, how } => {
            let given = [
                (CurveKind::Add, how.add),
                (CurveKind::Mean, how.mean),
                (CurveKind::Top, how.top),
            ];
            let given = given.into_iter().find_map(|(kind, amount)| {
                Some(Curve {
                    id: 0,
                    assignment: None,
                    kind,
                    amount: amount?,
                })
            });
            let curve = given.ok_or_else(|| Error::usage("it needs --add, --mean or --top"))?;
            scope.change(|tx, course, notices| add_curves(tx, course, &titles, curve, notices))
        }
        CurveVerb::List => list_curves(scope),
        CurveVerb::Remove { titles, number } => scope.change(|tx, course, _| {
            let chosen = find::assignments(tx, course, &titles)
                .map_err(|error| error.hint("--number takes a number from `curve list`"))?;
            let mut curves = sql::courses::curves(tx, course.id)?;
            curves.retain(|curve| match number {
                Some(number) => curve.id == number,
                None => curve
                    .assignment
                    .map_or(titles.is_empty(), |id| chosen.iter().any(|it| it.id == id)),
            });
            if curves.is_empty() {
                return Err(Error::new(format!("{} has no such curve", course.name))
                    .hint("see `curve list`"));
            }
            curves
                .iter()
                .try_for_each(|curve| sql::courses::remove_curve(tx, curve.id))?;
            Ok(Done::new(
                "remove",
                "Removed",
                format!("{} from {}", counted(curves.len(), "curve"), course.name),
            ))
        }),
    }
}

fn add_curves(
    tx: &Tx<'_>,
    course: &Course,
    titles: &[String],
    curve: Curve,
    notices: &mut Notices,
) -> Result<Done> {
    let (chosen, earlier) = (
        find::assignments(tx, course, titles)?,
        sql::courses::curves(tx, course.id)?,
    );
    if chosen.is_empty() && curve.kind != CurveKind::Add {
        return Err(Error::usage("--mean and --top need an assignment")
            .hint("the course grade takes --add, or another `scale`"));
    }
    let targets: Vec<Option<&Assignment>> = if chosen.is_empty() {
        vec![None]
    } else {
        chosen.iter().map(Some).collect()
    };
    let name =
        |target: &Option<&Assignment>| target.map_or("the course grade", |it| &it.title).to_owned();
    for target in &targets {
        if let Some(it) = target.filter(|_| curve.kind != CurveKind::Add) {
            let aim = curve.amount.of(it.points);
            if aim <= Decimal::ZERO || (aim > it.points && curve.amount == Amount::Points(aim)) {
                return Err(Error::new(format!(
                    "{} is out of {}, so {} is no score to aim at",
                    it.title, it.points, curve.amount
                ))
                .hint("give points, or a percent with its sign, as in 75%"));
            }
        }
        let assignment = target.map(|it| it.id);
        if earlier.iter().any(|other| other.assignment == assignment) {
            notices.warn(format!(
                "{} already had a curve, and this one comes on top of it",
                name(target)
            ));
        }
        sql::courses::add_curve(
            tx,
            course.id,
            Curve {
                assignment,
                ..curve
            },
        )?;
    }
    let policy = book::policy(tx, course)?;
    for (it, fitted) in policy
        .assignments
        .iter()
        .zip(&policy.curves)
        .filter(|(it, _)| chosen.contains(it))
    {
        let Some((mean, fitted)) =
            exact::mean(&sql::scores::numbers(tx, course.id, it.id)?).zip(fitted.as_ref())
        else {
            continue;
        };
        let [raw, curved] = [&mean, &fitted.apply(&mean)].map(|mean| exact::rounded(mean, 2));
        let effect = format!("the mean of {} goes from {raw} to {curved}", it.title);
        if curved < raw {
            notices.warn(format!("this lowers scores: {effect}"))
        } else {
            notices.note(effect)
        }
    }
    let names: Vec<String> = targets.iter().map(name).collect();
    Ok(Done::new(
        "curve",
        "Curved",
        format!("{} in {}: {curve}", some_of(&names), course.name),
    ))
}

fn list_curves(scope: &mut Scope<'_>) -> Result<()> {
    let mut report = Report::new([
        "number",
        "assignment",
        "rule",
        "kind",
        "amount",
        "in_percent",
    ])
    .when_empty("There are no curves.");
    for key in ["kind", "amount", "in_percent"] {
        report = report.with(key, Column::for_programs);
    }
    scope.read_if_any(|db, course| {
        let assignments = sql::assignments::all(db, course.id)?;
        for curve in sql::courses::curves(db, course.id)? {
            let title = assignments
                .iter()
                .find(|it| Some(it.id) == curve.assignment);
            let title = title.map_or(Cell::Null.shown_as("(the course grade)"), |it| {
                Cell::from(&it.title)
            });
            let (Amount::Points(amount) | Amount::Percent(amount)) = curve.amount;
            report.push(row![
                curve.id,
                title,
                curve.to_string(),
                curve.kind.word(),
                amount,
                curve.amount == Amount::Percent(amount)
            ]);
        }
        Ok(())
    })?;
    scope.session.show(report)
}
