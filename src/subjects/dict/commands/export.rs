//! `export dict`

use std::io::{self, BufWriter, Seek};

use clap::{Subcommand, ValueEnum};
use rusqlite::Connection;
use tempfile::SpooledTempFile;

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Cell, Format, LongReport, Report};
use crate::subjects::dict::formats::{anki, sheet};
use crate::subjects::dict::library;
use crate::subjects::dict::model::Dictionary;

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

/// By way of a temporary file, since the reader may be slow while the database is locked.
fn write_cards(session: &mut Session, name: Option<&str>) -> Result<()> {
    const MOST_BYTES_IN_MEMORY: usize = 4 << 20;
    let mut cards = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
    session.read(|db| {
        let dictionary = library::named_or_first_in_use(db, name)?;
        anki::write_head(&dictionary.name, &mut cards)?;
        library::each_word(db, &dictionary, |pairs| anki::write_card(pairs, &mut cards))
    })?;
    cards.rewind()?;
    session.write_result(|out| {
        io::copy(cards.get_mut(), out)?;
        Ok(())
    })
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
