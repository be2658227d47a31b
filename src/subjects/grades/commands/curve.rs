//! `curve`.

use clap::Subcommand;

use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::edit::curves::{self, COURSE_GRADE, CurveChoice};
use crate::subjects::grades::model::{Amount, Assignment, Curve, CurveId, CurveKind, CurveRule};
use crate::subjects::grades::sql;
use crate::subjects::grades::syllabus::Syllabus;
use crate::subjects::grades::wording::some_titles;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CurveVerb {
    /// Curve assignments or the course grade; raw scores stay as they are
    #[command(after_help = "Examples:\n  \
                      curve add Midterm --add 5\n  \
                      curve add Midterm --mean 75%\n  \
                      curve add quiz* --top 100%")]
    Add {
        /// Titles or patterns; with none, --add raises the course percent
        #[arg(value_name = "ASSIGNMENT")]
        titles: Vec<String>,
        #[command(flatten)]
        rule: CurveFlags,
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
pub struct CurveFlags {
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

impl CurveFlags {
    fn rule(&self) -> Result<CurveRule> {
        let (kind, amount) = match (self.add, self.mean, self.top) {
            (Some(amount), _, _) => (CurveKind::Add, amount),
            (_, Some(amount), _) => (CurveKind::Mean, amount),
            (_, _, Some(amount)) => (CurveKind::Top, amount),
            _ => return Err(Error::usage("it needs --add, --mean or --top")),
        };
        Ok(CurveRule { kind, amount })
    }
}

pub fn run(scope: &mut Scope<'_>, verb: CurveVerb) -> Result<()> {
    match verb {
        CurveVerb::Add { titles, rule } => add(scope, &titles, rule.rule()?),
        CurveVerb::List => scope.ask_each(list),
        CurveVerb::Remove { titles, number } => remove(scope, &titles, number.map(CurveId)),
    }
}

fn add(scope: &mut Scope<'_>, titles: &[String], rule: CurveRule) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let curved = if titles.is_empty() {
            curves::add_to_course_grade(tx, course, rule, notices)?;
            COURSE_GRADE.to_owned()
        } else {
            let chosen = Syllabus::load(tx, course, None)?.several_open(titles, notices)?;
            curves::add_to_assignments(tx, course, &chosen, rule, notices)?;
            some_titles(&chosen)
        };
        let what = format!("{curved} in {}: {rule}", course.label);
        Ok(Done::new("curve", "Curved", &what))
    })
}

fn remove(scope: &mut Scope<'_>, titles: &[String], number: Option<CurveId>) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let choice = match number {
            Some(id) => CurveChoice::Numbered(id),
            None if titles.is_empty() => CurveChoice::OnCourseGrade,
            None => {
                let chosen = Syllabus::load(tx, course, None)?
                    .several_open(titles, notices)
                    .map_err(|error| error.hint("--number takes a number from `curve list`"))?;
                CurveChoice::OnAssignments(chosen)
            }
        };
        let removed = curves::remove(tx, course, &choice)?;
        let what = format!("{} from {}", counted(removed, "curve"), course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(scope: &mut Scope<'_>) -> Result<()> {
    let mut report = Report::new([
        Column::new("number"),
        Column::new("assignment"),
        Column::new("rule"),
        Column::new("kind").for_programs(),
        Column::new("amount").for_programs(),
        Column::new("in_percent").for_programs(),
    ])
    .when_empty("There are no curves.");
    scope.read_if_any(|db, course| {
        let assignments = sql::assignments::all(db, course.id)?;
        for curve in sql::curves::all(db, course.id)? {
            report.push(curve_row(curve, &assignments));
        }
        Ok(())
    })?;
    scope.show(report)
}

fn curve_row(curve: Curve, assignments: &[Assignment]) -> Vec<Cell> {
    let curved = assignments
        .iter()
        .find(|assignment| Some(assignment.id) == curve.assignment);
    let title = match curved {
        Some(assignment) => Cell::from(&assignment.title),
        None => Cell::Null.shown_as(format!("({COURSE_GRADE})")),
    };
    let rule = curve.rule;
    row![
        curve.id.0,
        title,
        rule.to_string(),
        rule.kind.word(),
        rule.amount.figure(),
        rule.amount.is_percent()
    ]
}
