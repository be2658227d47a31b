//! The commands that walk through a text: `translate`, the `translator` dialog and `dict missing`.

use std::path::{Path, PathBuf};

use super::{Choice, files, listed};
use crate::base::error::Result;
use crate::base::names::{counted, grouped};
use crate::base::progress;
use crate::cli::filters::ReadingFlags;
use crate::cli::import::ImportOptions;
use crate::cli::import::import_for_dialog;
use crate::cli::{AS_TYPED, Session};
use crate::files::{Blocks, Source, stream};
use crate::report::{Cell, Report, row};
use crate::subjects::dict::{Coverage, Gloss, Piece, Translator, library};

const PAGE_WIDTH: usize = 80;

#[derive(clap::Args)]
struct Manner {
    #[command(flatten)]
    choice: Choice,
    /// Set each word over its translation
    #[arg(long, short)]
    gloss: bool,
}

#[derive(clap::Args)]
pub struct MissingArgs {
    /// The text; - is standard input
    #[arg(value_name = "FILE")]
    text: PathBuf,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(clap::Args)]
pub struct TranslateArgs {
    /// Translate this file; - is standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "text")]
    file: Option<PathBuf>,
    #[command(flatten)]
    manner: Manner,
    #[command(flatten)]
    reading: ReadingFlags,
    /// What to translate
    #[arg(value_name = "TEXT", required_unless_present = "file", value_hint = AS_TYPED, allow_negative_numbers = true)]
    text: Vec<String>,
}

#[derive(clap::Args)]
pub struct DialogArgs {
    /// A dictionary, or a file to import as one (default: those in use)
    #[arg(value_name = "DICT|FILE")]
    source: Option<String>,
    #[command(flatten)]
    manner: Manner,
    /// The name to store the file under (default: the file's name)
    #[arg(long, requires = "source")]
    name: Option<String>,
    /// Replace what is stored under that name
    #[arg(long, requires = "source")]
    replace: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

/// Takes a text through the translator a block at a time. The database is let go before each block is `passed_on`, so
/// a slow reader holds no lock.
fn walk<S>(
    session: &mut Session,
    choice: &Choice,
    mut blocks: Blocks,
    state: &mut S,
    take: impl Fn(&mut S, Piece<'_>),
    mut pass_on: impl FnMut(&mut Session, &mut S) -> Result<()>,
) -> Result<()> {
    let mut translator = Translator::new(session.read(|db| choice.shelf(db))?);
    while let Some(block) = blocks.next_block()? {
        session.read(|db| translator.feed(db, block, &mut |piece| take(state, piece)))?;
        pass_on(session, state)?;
    }
    session.read(|db| translator.finish(db, &mut |piece| take(state, piece)))?;
    pass_on(session, state)
}

fn write_out(session: &mut Session, text: &mut String) -> Result<()> {
    session.write_result(|result| Ok(result.write_all(text.as_bytes())?))?;
    text.clear();
    Ok(())
}

fn write_gloss(session: &mut Session, choice: &Choice, blocks: Blocks) -> Result<()> {
    let width = if session.output_file().is_some() {
        PAGE_WIDTH
    } else {
        session.console().size().0
    };
    let mut state = (Gloss::new(width), String::new());
    walk(
        session,
        choice,
        blocks,
        &mut state,
        |(gloss, out), piece| gloss.take(piece, out),
        |session, (_, out)| write_out(session, out),
    )?;
    let (mut gloss, mut out) = state;
    gloss.finish(&mut out);
    write_out(session, &mut out)
}

fn write_translation(
    session: &mut Session,
    Manner { choice, gloss }: &Manner,
    blocks: Blocks,
) -> Result<()> {
    if *gloss {
        return write_gloss(session, choice, blocks);
    }
    let mut is_mid_line = false;
    let pass_on = |session: &mut Session, out: &mut String| {
        is_mid_line = out.chars().last().map_or(is_mid_line, |last| last != '\n');
        write_out(session, out)
    };
    walk(
        session,
        choice,
        blocks,
        &mut String::new(),
        |out, piece| piece.write_to(out),
        pass_on,
    )?;
    // A file keeps its lack of a last line end, but a prompt needs a line of its own.
    if is_mid_line && is_to_a_terminal(session) {
        session.say("")
    } else {
        Ok(())
    }
}

fn is_to_a_terminal(session: &Session) -> bool {
    session.output_file().is_none() && session.console().is_terminal()
}

fn typed(line: &str) -> Result<Blocks> {
    // The mark settles the encoding, so that nothing typed is taken for the start of a binary file.
    Source::from_bytes("the text", format!("\u{feff}{line}\n")).blocks()
}

pub fn translate(session: &mut Session, args: TranslateArgs) -> Result<()> {
    let blocks = match &args.file {
        Some(path) => stream(path, &args.reading.reading(), session.ledger())?,
        None => typed(&args.text.join(" "))?,
    };
    if is_to_a_terminal(session) {
        progress::muted(|| write_translation(session, &args.manner, blocks))
    } else {
        write_translation(session, &args.manner, blocks)
    }
}

pub fn dialog(session: &mut Session, args: DialogArgs) -> Result<()> {
    let mut manner = args.manner;
    if let Some(source) = args.source {
        let is_stored = session.read(|db| library::named(db, &source)).is_ok();
        let path = Path::new(&source);
        let name = if path.is_file() || (!is_stored && path.extension().is_some()) {
            let options = ImportOptions {
                name: args.name,
                replace: args.replace,
                reading: args.reading,
                dry_run: false,
            };
            import_for_dialog(session, &files::DictImporter::default(), path, &options)?.name
        } else {
            source
        };
        manner.choice.names.insert(0, name);
    }
    let dictionaries = session.read(|db| manner.choice.dictionaries(db))?;
    session.tell(format!(
        "Translating word for word with {}. An empty line leaves.",
        listed(&dictionaries, "and")
    ));
    while let Some(line) = session.ask("> ")?.filter(|line| !line.is_empty()) {
        write_translation(session, &manner, typed(&line)?)?;
    }
    Ok(())
}

pub fn missing(session: &mut Session, args: &MissingArgs) -> Result<()> {
    let (blocks, mut coverage) = (
        stream(&args.text, &args.reading.reading(), session.ledger())?,
        Coverage::default(),
    );
    walk(
        session,
        &args.choice,
        blocks,
        &mut coverage,
        Coverage::take,
        |_, _| Ok(()),
    )?;
    let (known, all) = (coverage.known, coverage.known + coverage.unknown);
    let dictionaries = listed(&session.read(|db| args.choice.dictionaries(db))?, "and");
    // Rounded down, so that 100% means every word.
    let summary = match (known * 1000).checked_div(all) {
        Some(share) => format!(
            "Coverage with {dictionaries}: {}.{}% ({} of {}).",
            share / 10,
            share % 10,
            grouped(known),
            counted(all, "word")
        ),
        None => format!("There are no words in {}.", args.text.display()),
    };
    // The empty column is there to be filled in.
    let mut report =
        Report::new(["word", "translation", "frequency"]).when_empty("No word is missing.");
    report.extend(
        coverage
            .into_missing()
            .into_iter()
            .map(|missing| row![missing.word, Cell::Null, missing.frequency]),
    );
    if session.is_showing_tables() {
        report.note(summary);
    } else {
        session.tell(summary);
    }
    session.show(report)
}
