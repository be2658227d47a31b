//! Frequencies: the commands.

mod chart;
mod compare;
mod count;
mod drawing;
mod export;
pub mod import;
mod stored;
mod table;
mod view;

use clap::Subcommand;
use rusqlite::Connection;

pub use table::percent_cell;

use super::rules::language::Language;
use super::{reports, sql};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::cli::subject::{Holdings, Subject, sample};
use view::TallyView;

pub const SUBJECT: Subject = Subject {
    topic: "texts",
    title: "Frequencies, ciphers and joined files",
    has_command: Command::has_subcommand,
    names,
    holdings,
    faults: sql::faults,
    samples: &[sample!("1030 Project 04 02 Sentences.txt")],
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count the letters or words of a text
    #[command(subcommand)]
    Freq(FreqCommand),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum FreqCommand {
    /// Print a text and its counts, and store them as a report
    #[command(after_help = "Examples:
  freq count speech.txt -o counts.txt
  freq count novels --by words --top 20 --quiet
  freq count speech.txt --against handed-in")]
    Count(count::CountArgs),
    /// List the stored reports
    #[command(after_help = "Example:\n  freq list --since 7d")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// Show a stored report
    #[command(after_help = "Examples:
  freq show speech --sort count
  freq show speech -o chart.svg
  freq show speech@1 --by words --top 10")]
    Show {
        /// Its name; NAME@1 is its first version
        #[arg(value_name = "REPORT")]
        name: String,
        #[command(flatten)]
        view: TallyView,
    },
    /// Set a report beside another or beside a language, and name its nearest language
    #[command(after_help = "Examples:
  freq compare speech
  freq compare speech speech@1 --by words --top 10
  freq compare speech French -o chart.png")]
    Compare(compare::CompareArgs),
    /// Remove a report with all its versions, or one version
    #[command(after_help = "Examples:\n  freq remove speech\n  freq remove speech@1")]
    Remove {
        /// Its name; NAME@1 is its first version
        #[arg(value_name = "REPORT")]
        name: String,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Write frequency reports as one table, with every unit that was counted
    #[command(after_help = "Examples:
  export freq speech -o speech.csv
  export freq -o reports.xlsx")]
    Freq {
        /// The report (default: all of them)
        #[arg(value_name = "REPORT")]
        name: Option<String>,
    },
}

pub fn run(session: &mut Session, Command::Freq(command): Command) -> Result<()> {
    match command {
        FreqCommand::Count(args) => count::run(session, args),
        FreqCommand::List { filter, period } => stored::list(session, &filter, period),
        FreqCommand::Show { name, view } => stored::show(session, &name, &view),
        FreqCommand::Compare(args) => compare::run(session, &args),
        FreqCommand::Remove { name } => stored::remove(session, &name),
    }
}

pub fn export(session: &mut Session, Export::Freq { name }: Export) -> Result<()> {
    export::run(session, name.as_deref())
}

fn names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    match value_name {
        "REPORT" => session.read(reports::labels),
        "LANGUAGE" => {
            let names = Language::ALL.map(|language| language.name().to_owned());
            Ok(names.into())
        }
        _ => Ok(Vec::new()),
    }
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let reports = sql::all(db)?.len();
    Ok(vec![("frequency reports", reports as i64)])
}
