//! `mark`.

use clap::Subcommand;

use super::scope::{Done, Scope};
use crate::base::error::Result;
use crate::base::names;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::load_marks;
use crate::subjects::grades::edit::marks;
use crate::subjects::grades::model::{HUNDRED, ScoreMark};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum MarkVerb {
    /// Add marks, or change what they are worth; open terms are regraded
    #[command(after_help = "Examples:\n  \
                      mark set check+=100 check=85 abs=missing\n  \
                      mark set L4=100 L3=85 L2=70 L1=55")]
    Set {
        /// Each mark with its percent, or with missing, excused or ungraded
        #[arg(value_name = "MARK=VALUE", required = true)]
        settings: Vec<String>,
    },
    /// List the marks, and then the scale's letters
    #[command(after_help = "Example:\n  mark list")]
    List,
    /// Remove marks that no score has
    #[command(after_help = "Example:\n  mark remove check+")]
    Remove {
        /// The marks
        #[arg(value_name = "MARK", required = true)]
        marks: Vec<String>,
    },
}

pub fn run(scope: &mut Scope<'_>, verb: MarkVerb) -> Result<()> {
    match verb {
        MarkVerb::Set { settings } => set(scope, &settings),
        MarkVerb::List => scope.ask_each(list),
        MarkVerb::Remove { marks } => remove(scope, &marks),
    }
}

fn set(scope: &mut Scope<'_>, settings: &[String]) -> Result<()> {
    let read = settings.iter().map(|typed| marks::read_setting(typed));
    let new = read.collect::<Result<Vec<_>>>()?;
    let values: Vec<String> = new
        .iter()
        .map(|mark| format!("{} to {}", mark.text, mark.value))
        .collect();
    scope.watching_grades().set_up_each(|tx, course, notices| {
        marks::set(tx, course, &new, notices)?;
        let what = format!("{} in {}", names::listed(&values, "and"), course.label);
        Ok(Done::new("set", "Set", &what))
    })
}

fn remove(scope: &mut Scope<'_>, typed: &[String]) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let mut removed = Vec::new();
        for text in typed {
            removed.push(marks::remove(tx, course, text, notices)?);
        }
        let removed = names::listed(&removed, "and");
        let what = format!("{removed} from the marks of {}", course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(scope: &mut Scope<'_>) -> Result<()> {
    let marks = scope.read(|db, course| load_marks(db, &course))?;
    let mut report = Report::new([
        Column::new("mark"),
        Column::new("percent").headed("Counts as"),
        Column::new("status").for_programs(),
        Column::new("from"),
    ]);
    for mark in marks.own() {
        report.push(mark_row(mark, "mark set"));
    }
    for letter in marks.letters() {
        report.push(mark_row(letter, "the scale"));
    }
    scope.show(report)
}

fn mark_row(mark: &ScoreMark, origin: &str) -> Vec<Cell> {
    let score = mark.value.score(HUNDRED);
    row![
        mark.text.as_str(),
        Cell::from(score.number()).shown_as(mark.value.to_string()),
        score.status(),
        origin
    ]
}
