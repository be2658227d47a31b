//! `word`: scores, validity and searches.

use std::path::PathBuf;

use clap::Subcommand;

use super::{LexiconFlag, define};
use crate::base::error::{Error, Notices, Result};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::Source;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::marking::TableKey;
use crate::subjects::marking::commands::Against;
use crate::subjects::words::score::{self, Lengths};
use crate::subjects::words::search::{self, Using};
use crate::subjects::words::{list_file, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Add up the tile values of words, a stored list or a file
    #[command(
        after_help = "Examples:\n  word score cat platypus\n  word score --file words.txt -o scores.txt"
    )]
    Score(ScoreArgs),
    /// Say whether words are in the lexicon
    #[command(after_help = "Example:\n  word check qi hammer gh")]
    Check {
        /// The words
        #[arg(value_name = "WORD", required = true)]
        words: Vec<String>,
        #[command(flatten)]
        lexicon: LexiconFlag,
    },
    /// Give a word's meanings, with examples, synonyms and antonyms
    #[command(after_help = "Examples:\n  word define cold\n  word define leaves --all")]
    Define(define::DefineArgs),
    /// Find the words that some letters make
    #[command(after_help = "Examples:\n  word anagram retains\n  word anagram quiz? --sub")]
    Anagram {
        /// The letters, with ? for a blank
        letters: String,
        /// Also words that use only some of them
        #[arg(long)]
        sub: bool,
        #[command(flatten)]
        lexicon: LexiconFlag,
    },
    /// Find the words that fit a pattern
    #[command(after_help = "Examples:\n  word match c?t\n  word match q[^u]*")]
    Match {
        /// ? is any letter, * any letters or none, [aeiou] one of these and [^s] any other
        pattern: String,
        #[command(flatten)]
        lexicon: LexiconFlag,
    },
    /// Find the words made by adding one letter at either end
    #[command(after_help = "Example:\n  word hooks are")]
    Hooks {
        /// The word to add to
        word: String,
        #[command(flatten)]
        lexicon: LexiconFlag,
    },
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("entries").required(true))]
pub struct ScoreArgs {
    /// The words
    #[arg(value_name = "WORD", group = "entries")]
    words: Vec<String>,
    /// Score a stored word list
    #[arg(long, value_name = "LIST", group = "entries")]
    list: Option<String>,
    /// Score a file with an entry a line, without storing it
    #[arg(long, value_name = "FILE", group = "entries")]
    file: Option<PathBuf>,
    /// Also score entries of ten characters or more
    #[arg(long)]
    any_length: bool,
    /// Also say whether each word is in this lexicon
    #[arg(long, value_name = "LEXICON")]
    lexicon: Option<String>,
    #[command(flatten)]
    against: Against,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    let report = match verb {
        Verb::Score(args) => return score(session, args),
        Verb::Define(args) => return define::run(session, &args),
        Verb::Check { words, lexicon } => {
            let mut report = Report::new(["word", "valid"]);
            report.extend(
                validity(session, lexicon.name(), &words)?
                    .into_iter()
                    .zip(words)
                    .map(|(valid, word)| row![word, valid]),
            );
            report
        }
        Verb::Anagram {
            letters,
            sub,
            lexicon,
        } => {
            let using = if sub {
                Using::SomeLetters
            } else {
                Using::AllLetters
            };
            let found = search::anagrams(&lexicon.graph(session)?.1, &letters, using)?;
            let report =
                Report::new(["word", "points", "blanks"]).with("blanks", Column::if_filled);
            let mut report = report.when_empty(format!("No word is made of {letters}."));
            report.extend(
                found
                    .into_iter()
                    .map(|each| row![each.word, each.points, each.blanks]),
            );
            report
        }
        Verb::Match { pattern, lexicon } => {
            let found = search::matching(&lexicon.graph(session)?.1, &pattern)?;
            let mut report =
                Report::new(["word", "points"]).when_empty(format!("No word fits {pattern}."));
            report.extend(found.iter().map(|word| row![word, score::points(word)]));
            report
        }
        Verb::Hooks { word, lexicon } => {
            let found = search::hooks(&lexicon.graph(session)?.1, &playable(&word)?);
            let mut report = Report::new(["word", "points", "side", "letter"])
                .when_empty(format!("{word} has no hooks."));
            report.extend(found.iter().map(|hook| {
                row![
                    &hook.word,
                    score::points(&hook.word),
                    hook.side,
                    hook.letter
                ]
            }));
            report
        }
    };
    session.show(report)
}

pub(super) fn playable(word: &str) -> Result<String> {
    score::in_tiles(word)
        .ok_or_else(|| Error::new(format!("\"{word}\" is not made of the letters A to Z")))
}

fn validity(session: &mut Session, lexicon: Option<&str>, words: &[String]) -> Result<Vec<Cell>> {
    session.read(|db| {
        let lexicon = sql::lexicon(db, lexicon)?;
        let cells = words.iter().map(|word| {
            let valid = score::in_tiles(word.trim())
                .map_or(Ok(false), |word| sql::is_valid(db, &lexicon, &word))?;
            Ok(Cell::from(valid).toned(if valid { Tone::Good } else { Tone::Bad }))
        });
        cells.collect()
    })
}

fn score(session: &mut Session, args: ScoreArgs) -> Result<()> {
    let entries = match (&args.list, &args.file) {
        (Some(name), _) => session.read(|db| sql::list(db, name))?.entries,
        (_, Some(path)) => {
            let mut notices = Notices::default();
            let entries = list_file::read(
                &Source::open(path, &args.reading.reading(), session.ledger())?,
                &mut notices,
            )?;
            session.notify(notices);
            entries
        }
        _ => args.words,
    };
    let lengths = if args.any_length {
        Lengths::Any
    } else {
        Lengths::CourseRule
    };
    if args.against.is_given() {
        let points = |entry| u32::try_from(score::score(entry, lengths).points).unwrap_or(u32::MAX);
        return args.against.mark(
            session,
            &TableKey::scores(entries.iter().map(|entry| (&**entry, points(entry)))),
        );
    }
    let valid = args
        .lexicon
        .map(|name| validity(session, Some(&name), &entries))
        .transpose()?;
    session.show(scores(&entries, lengths, valid))
}

pub(super) fn scores(entries: &[String], lengths: Lengths, valid: Option<Vec<Cell>>) -> Report {
    let columns = ["word", "points"]
        .into_iter()
        .chain(valid.as_ref().map(|_| "valid"))
        .chain(["why"]);
    let mut report = Report::new(columns)
        .with("why", Column::if_filled)
        .when_empty("The list is empty.");
    let (mut total, mut valid) = (0, valid.into_iter().flatten());
    for entry in entries {
        let score = score::score(entry, lengths);
        total += score.points;
        report.push(
            row![entry, score.points]
                .into_iter()
                .chain(valid.next())
                .chain([score.reason.into()])
                .collect(),
        );
    }
    report.total(row!["Total", total]);
    report
}
