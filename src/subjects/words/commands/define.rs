//! `word define`, and the short meanings that games show.

use rusqlite::Connection;

use super::LexiconFlag;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::report::{Cell, Column, Report, Styled, Tone, row};
use crate::subjects::words::lexicon::Lexicon;
use crate::subjects::words::wordnet::{self, Offensive, Sense};
use crate::subjects::words::{everyday, score, sql};

const MOST_EXAMPLES: usize = 2;
const MOST_RELATED_WORDS: usize = 6;

#[derive(clap::Args)]
pub struct DefineArgs {
    /// A word in any of its forms, or a phrase
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    /// Every sense, example, synonym and antonym
    #[arg(long)]
    all: bool,
    /// How many senses to show for each part of speech
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..), conflicts_with = "all")]
    senses: u16,
    /// Also slurs and obscenities
    #[arg(long)]
    offensive: bool,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn run(session: &mut Session, args: &DefineArgs) -> Result<()> {
    let word = names::tidy(&args.words.join(" "));
    let tiles = score::in_tiles(&word).unwrap_or_default();
    let (lexicon, own, valid) = session.read(|db| {
        let lexicon = sql::lexicon(db, args.lexicon.name())?;
        let (own, valid) = (
            sql::definition(db, &lexicon, &tiles)?,
            sql::is_valid(db, &lexicon, &tiles)?,
        );
        Ok((lexicon.name, own, valid))
    })?;
    let mut senses: Vec<_> = wordnet::senses(
        &word,
        if args.offensive {
            Offensive::Show
        } else {
            Offensive::Hide
        },
    )
    .collect();
    if senses.is_empty() && own.is_none() {
        return Err(no_meaning(&word, valid));
    }
    let left_out = if session.format().is_for_people() && !args.all {
        shorten(&mut senses, args.senses.into())
    } else {
        0
    };
    let more =
        (left_out > 0).then(|| format!("Add --all for {}.", counted(left_out, "more sense")));
    if session.is_showing_tables() && session.row_limit().is_none() {
        let width = session.console().size().0.min(100);
        let own = own.iter().flat_map(|text| {
            [heading(&tiles, &lexicon)].into_iter().chain(paragraph(
                "    ",
                text,
                Tone::Plain,
                width,
            ))
        });
        let mut lines = own
            .chain(page(&senses, width))
            .chain(more.map(|more| Styled::new(Tone::Faint, more)));
        return lines.try_for_each(|line| session.say(line));
    }
    let mut report = Report::new([
        "word",
        "pos",
        "definition",
        "examples",
        "synonyms",
        "antonyms",
    ])
    .with("examples", |column| {
        column.toned(Tone::Accent).for_programs()
    })
    .with("synonyms", |column| column.toned(Tone::Good).if_filled())
    .with("antonyms", |column| column.toned(Tone::Bad).if_filled())
    .with("pos", |column: Column| column.headed("Part"));
    let none = || Cell::List(Vec::new());
    report.extend(own.map(|text| row![&tiles, Cell::Null, text, none(), none(), none()]));
    report.extend(senses.into_iter().map(|sense| {
        row![
            sense.word,
            sense.part.name(),
            sense.definition,
            sense.examples,
            sense.synonyms,
            sense.antonyms
        ]
    }));
    more.into_iter().for_each(|more| report.note(more));
    session.show(report)
}

fn no_meaning(word: &str, valid: bool) -> Error {
    if wordnet::senses(word, Offensive::Show).next().is_some() {
        return Error::new(format!("\"{word}\" has only offensive meanings"))
            .hint("add --offensive to see them");
    }
    let error = Error::new(format!("there is no meaning for \"{word}\" in WordNet"));
    if valid {
        return error.hint("it is a good word to play all the same");
    }
    let near_in_length = everyday::words()
        .map(|(known, _)| known)
        .filter(|known| known.len().abs_diff(word.len()) <= 1);
    names::suggest(error, word, near_in_length.filter(|_| word.len() > 3))
}

fn same_entry(one: &Sense, other: &Sense) -> bool {
    (&one.word, one.part) == (&other.word, other.part)
}

/// Keeps the first few of everything, and returns how many senses went.
fn shorten(senses: &mut Vec<Sense>, most: usize) -> usize {
    let all = std::mem::take(senses);
    senses.extend(
        all.chunk_by(same_entry)
            .flat_map(|entry| entry.iter().take(most))
            .cloned(),
    );
    for sense in &mut *senses {
        sense.examples.truncate(MOST_EXAMPLES);
        sense.synonyms.truncate(MOST_RELATED_WORDS);
        sense.antonyms.truncate(MOST_RELATED_WORDS);
    }
    all.len() - senses.len()
}

fn heading(word: &str, detail: &str) -> Styled {
    Styled::new(Tone::Strong, word).then(Tone::Plain, format!(" ({detail})"))
}

/// Senses as a dictionary sets them out, which suits a narrow window better than columns do.
fn page(senses: &[Sense], width: usize) -> Vec<Styled> {
    let mut lines = Vec::new();
    for entry in senses.chunk_by(same_entry) {
        lines.push(heading(&entry[0].word, entry[0].part.name()));
        for (sense, number) in entry.iter().zip(1..) {
            lines.extend(paragraph(
                &format!("{number:>2}. "),
                &sense.definition,
                Tone::Plain,
                width,
            ));
            lines.extend(
                sense.examples.iter().flat_map(|text| {
                    paragraph("    ", &format!("\"{text}\""), Tone::Accent, width)
                }),
            );
            for (label, words, tone) in [
                ("    Synonyms: ", &sense.synonyms, Tone::Good),
                ("    Antonyms: ", &sense.antonyms, Tone::Bad),
            ] {
                lines.extend(paragraph(label, &words.join(", "), tone, width));
            }
        }
    }
    lines
}

/// Text that hangs from a label. Empty text gives no lines.
fn paragraph(label: &str, text: &str, tone: Tone, width: usize) -> Vec<Styled> {
    let labels = [label.to_owned()]
        .into_iter()
        .chain(std::iter::repeat(" ".repeat(label.len())));
    let lines = wrapped(text, width.saturating_sub(label.len()));
    labels
        .zip(lines)
        .map(|(label, line)| Styled::from(label).then(tone, line))
        .collect()
}

/// A text's lines at some width, for a caller that indents or cuts them.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    Styled::from(text)
        .wrapped(width)
        .render(false)
        .lines()
        .map(str::to_owned)
        .collect()
}

/// The lexicon's own definition of a word, or else the start of its likeliest one in WordNet.
pub fn short_meaning(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<Option<String>> {
    let word = word.to_lowercase();
    let from_wordnet = || {
        let sense = wordnet::likeliest_sense(&word)?;
        let base = if sense.word == word {
            String::new()
        } else {
            format!("{}: ", sense.word)
        };
        let is_whole = |clause: &&str| clause.matches('(').count() == clause.matches(')').count();
        Some(
            base + sense
                .definition
                .split("; ")
                .next()
                .filter(is_whole)
                .unwrap_or(&sense.definition),
        )
    };
    Ok(sql::definition(db, lexicon, &word)?.or_else(from_wordnet))
}
