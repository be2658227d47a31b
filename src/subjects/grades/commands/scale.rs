//! `scale`.

use clap::Subcommand;

use super::scope::{Done, Scope};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::report::{Report, row};
use crate::subjects::grades::edit::courses;
use crate::subjects::grades::rules::Scale;
use crate::subjects::grades::sql;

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
        /// Each letter with its lowest percent, down to 0; or canvas, plus-minus, ten-point or
        /// pass-fail
        #[arg(value_name = "LETTER=PERCENT", required = true)]
        steps: Vec<String>,
    },
}

pub fn run(scope: &mut Scope<'_>, verb: ScaleVerb) -> Result<()> {
    match verb {
        ScaleVerb::Show => scope.ask_each(show),
        ScaleVerb::Set { steps } => set(scope, &steps.join(" ")),
    }
}

fn show(scope: &mut Scope<'_>) -> Result<()> {
    let scale = scope.read(|db, course| sql::courses::scale(db, course.id))?;
    let mut report = Report::new(["letter", "from"]);
    for step in scale.steps() {
        report.push(row![&step.letter, step.lowest]);
    }
    scope.show(report)
}

fn set(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let scale = Scale::read(typed)?;
        courses::set_scale(tx, course, &scale, notices)?;
        let letters = counted(scale.steps().len(), "letter");
        let what = format!("a scale of {letters} in {}", course.label);
        Ok(Done::new("set", "Set", &what))
    })
}
