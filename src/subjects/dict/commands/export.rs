//! `export dict`

use clap::{Subcommand, ValueEnum};
use rusqlite::Connection;

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Cell, Format, LongReport, Report};
use crate::subjects::dict::formats::{anki, sheet};
use crate::subjects::dict::library;
use crate::subjects::dict::model::Dictionary;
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
    let format = match system {
        Some(ExportTarget::Anki) => return write_cards(session, name.as_deref()),
        Some(ExportTarget::Csv) => Format::Csv,
        Some(ExportTarget::Tsv) => Format::Tsv,
        None => match session.format() {
            // An export must read back, and these two would not.
            Format::Table | Format::Plain => Format::Tsv,
            format => format,
        },
    };
    let sheet = session.read(|db| {
        let dictionary = library::named_or_first_in_use(db, name.as_deref())?;
        sheet_of(db, &dictionary, format)
    })?;
    session.write_result(|out| sheet.write(out))
}

fn write_cards(session: &mut Session, name: Option<&str>) -> Result<()> {
    let (dictionary, pairs) = session.read(|db| {
        let dictionary = library::named_or_first_in_use(db, name)?;
        let pairs = library::pairs_where(db, &dictionary, |_| true)?;
        Ok((dictionary, pairs))
    })?;
    let pairs = order::grouped_by_word(pairs);
    session.write_result(|out| anki::write(&dictionary.name, &pairs, out))
}

/// The pairs are read twice and never held, as there may be a million.
fn sheet_of(db: &Connection, dictionary: &Dictionary, format: Format) -> Result<LongReport> {
    let mut headings = sheet::LEAST_HEADINGS;
    library::each_pair(db, dictionary, |pair| {
        let needed = sheet::headings_for(&pair);
        if needed.len() > headings.len() {
            headings = needed;
        }
        Ok(())
    })?;

    let mut report = LongReport::new(Report::new(headings.iter().copied()), format);
    library::each_pair(db, dictionary, |pair| {
        let cells = sheet::row(pair.owned()).into_iter().take(headings.len());
        report.push(cells.map(Cell::from).collect())
    })?;
    Ok(report)
}
