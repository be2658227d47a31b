//! `dict missing`

use std::path::PathBuf;

use super::text::{PieceReceiver, TextFlags, walk_text};
use crate::base::error::Result;
use crate::base::names::{counted, grouped};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::stream;
use crate::report::{Cell, Report, row};
use crate::subjects::dict::translate::{Coverage, Piece};

#[derive(clap::Args)]
pub struct DictMissingArgs {
    /// The text; - is standard input
    #[arg(value_name = "FILE")]
    text: PathBuf,
    #[command(flatten)]
    flags: TextFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl PieceReceiver for Coverage {
    fn receive(&mut self, piece: Piece<'_>) {
        self.add(piece);
    }
}

pub fn missing(session: &mut Session, args: &DictMissingArgs) -> Result<()> {
    let blocks = stream(&args.text, &args.reading.reading(), session.ledger())?;
    let mut coverage = Coverage::default();
    walk_text(session, &args.flags, blocks, &mut coverage)?;

    let summary = if coverage.all_words == 0 {
        format!("There are no words in {}.", args.text.display())
    } else {
        let dictionaries = session.read(|db| args.flags.dictionaries.listed(db, "and"))?;
        coverage_sentence(&coverage, &dictionaries)
    };

    // The translations are left for the user to fill in.
    let mut report =
        Report::new(["word", "translation", "frequency"]).when_empty("No word is missing.");
    for missing in coverage.into_missing_words() {
        report.push(row![missing.word, Cell::Null, missing.frequency]);
    }
    if session.is_showing_tables() {
        report.note(summary);
    } else {
        session.tell(summary);
    }
    session.show(report)
}

/// For a text that has some words.
fn coverage_sentence(coverage: &Coverage, dictionaries: &str) -> String {
    // Rounded down, so that 100% means every word.
    let thousandths = coverage.known_words * 1000 / coverage.all_words;
    let percent = format!("{}.{}%", thousandths / 10, thousandths % 10);
    let known = grouped(coverage.known_words);
    let all = counted(coverage.all_words, "word");
    format!("Coverage with {dictionaries}: {percent} ({known} of {all}).")
}
