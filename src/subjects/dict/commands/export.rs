//! `export dict`

use clap::{Subcommand, ValueEnum};

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Cell, Format, Look, Report};
use crate::subjects::dict::formats::{anki, sheet};
use crate::subjects::dict::library;
use crate::subjects::dict::model::Pair;
use crate::subjects::dict::rules::order;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Write a dictionary as TSV, CSV or a workbook, or for Anki
    #[command(alias = "dictionary")]
    #[command(after_help = "Examples:\n  \
        export dict engSpan -o words.csv\n  \
        export dict engSpan --for anki -o cards.txt")]
    Dict {
        /// Which one (default: the first in use)
        #[arg(value_name = "DICT")]
        name: Option<String>,
        /// The program that will read it
        #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
        system: Option<ExportTarget>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportTarget {
    Anki,
    Csv,
    Tsv,
}

pub fn export(session: &mut Session, Export::Dict { name, system }: Export) -> Result<()> {
    let (dictionary, pairs) = session.read(|db| {
        let dictionary = library::named_or_first_in_use(db, name.as_deref())?;
        let pairs = library::pairs_where(db, &dictionary, |_| true)?;
        Ok((dictionary, pairs))
    })?;

    match system {
        Some(ExportTarget::Anki) => {
            let pairs = order::grouped_by_word(pairs);
            session.write_result(|out| anki::write(&dictionary.name, &pairs, out))
        }
        Some(ExportTarget::Csv) => write_sheet(session, pairs, Format::Csv),
        Some(ExportTarget::Tsv) => write_sheet(session, pairs, Format::Tsv),
        None => match session.format() {
            // An export must read back, and these two would not.
            Format::Table | Format::Plain => write_sheet(session, pairs, Format::Tsv),
            format => write_sheet(session, pairs, format),
        },
    }
}

fn write_sheet(session: &mut Session, pairs: Vec<Pair>, format: Format) -> Result<()> {
    let headings = sheet::headings_for(&pairs);
    let mut report = Report::new(headings.iter().copied());
    for pair in pairs {
        let cells = sheet::row(pair).into_iter().take(headings.len());
        report.push(cells.map(Cell::from).collect());
    }
    session.write_result(|out| report.write(format, Look::default(), out))
}
