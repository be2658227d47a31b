//! `word define`.

use super::lexicon_flag::LexiconFlag;
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::report::{Cell, Column, Report, Styled, Tone, row, wrapped};
use crate::subjects::words::lexicons;
use crate::subjects::words::meanings::{self, Meanings};
use crate::subjects::words::wordnet::{Offensive, Sense};

/// Longer lines are hard to read, however wide the window.
const WIDEST_PAGE: usize = 100;
const INDENT: &str = "    ";

#[derive(clap::Args)]
pub struct DefineArgs {
    /// A word in any of its forms, or a phrase
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    /// Every sense, example, synonym and antonym
    #[arg(long)]
    all: bool,
    /// How many senses to show for each part of speech
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "all")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    senses: u16,
    /// Also slurs and obscenities
    #[arg(long)]
    offensive: bool,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn define(session: &mut Session, args: &DefineArgs) -> Result<()> {
    let word = names::tidy(&args.words.join(" "));
    let offensive = if args.offensive {
        Offensive::Show
    } else {
        Offensive::Hide
    };
    let mut meanings = session.read(|db| {
        let lexicon = lexicons::named_or_in_use(db, args.lexicon.name())?;
        meanings::look_up(db, &lexicon, &word, offensive)
    })?;

    let mut note = None;
    if session.format().is_for_people() && !args.all {
        let left_out = meanings.shorten(args.senses.into());
        if left_out > 0 {
            note = Some(format!(
                "Add --all for {}.",
                counted(left_out, "more sense")
            ));
        }
    }
    // `--limit` counts rows, so it asks for a table.
    if session.is_showing_tables() && session.row_limit().is_none() {
        show_page(session, &meanings, note)
    } else {
        session.show(meanings_report(meanings, note))
    }
}

fn meanings_report(meanings: Meanings, note: Option<String>) -> Report {
    let columns = [
        Column::new("word"),
        Column::new("pos").headed("Part"),
        Column::new("definition"),
        Column::new("examples").toned(Tone::Accent).for_programs(),
        Column::new("synonyms").toned(Tone::Good).if_filled(),
        Column::new("antonyms").toned(Tone::Bad).if_filled(),
    ];
    let mut report = Report::new(columns);
    if let Some(own) = meanings.own {
        let mut cells = row![own.word, Cell::Null, own.text];
        // It has no examples, synonyms or antonyms.
        cells.extend(vec![Cell::List(Vec::new()); 3]);
        report.push(cells);
    }
    for sense in meanings.senses {
        report.push(row![
            sense.word,
            sense.part.name(),
            sense.definition,
            sense.examples,
            sense.synonyms,
            sense.antonyms
        ]);
    }
    if let Some(note) = note {
        report.note(note);
    }
    report
}

/// Sets meanings out as a dictionary does, which suits a narrow window better than columns do.
fn show_page(session: &mut Session, meanings: &Meanings, note: Option<String>) -> Result<()> {
    let (columns, _) = session.console().size();
    let mut page = DictionaryPage {
        width: columns.min(WIDEST_PAGE),
        lines: Vec::new(),
    };
    if let Some(own) = &meanings.own {
        page.add_heading(&own.word, &own.lexicon_name);
        page.add_paragraph(INDENT, &own.text, Tone::Plain);
    }
    for senses in meanings.senses.chunk_by(Sense::has_same_heading) {
        page.add_heading(&senses[0].word, senses[0].part.name());
        for (number, sense) in (1..).zip(senses) {
            page.add_sense(number, sense);
        }
    }
    if let Some(note) = note {
        page.lines.push(Styled::new(Tone::Faint, note));
    }
    for line in page.lines {
        session.say(line)?;
    }
    Ok(())
}

struct DictionaryPage {
    width: usize,
    lines: Vec<Styled>,
}

impl DictionaryPage {
    fn add_heading(&mut self, word: &str, detail: &str) {
        let heading =
            Styled::new(Tone::Strong, word).followed_by(Tone::Plain, format!(" ({detail})"));
        self.lines.push(heading);
    }

    fn add_sense(&mut self, number: usize, sense: &Sense) {
        self.add_paragraph(&format!("{number:>2}. "), &sense.definition, Tone::Plain);
        for example in &sense.examples {
            self.add_paragraph(INDENT, &format!("\"{example}\""), Tone::Accent);
        }
        self.add_paragraph("    Synonyms: ", &sense.synonyms.join(", "), Tone::Good);
        self.add_paragraph("    Antonyms: ", &sense.antonyms.join(", "), Tone::Bad);
    }

    /// Adds text that hangs from a label. Empty text adds nothing, not even the label.
    fn add_paragraph(&mut self, label: &str, text: &str, tone: Tone) {
        let mut margin = label.to_owned();
        for line in wrapped(text, self.width.saturating_sub(label.len())) {
            self.lines
                .push(Styled::from(margin).followed_by(tone, line));
            margin = " ".repeat(label.len());
        }
    }
}
