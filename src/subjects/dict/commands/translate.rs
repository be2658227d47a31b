//! `translate` and the `translator` dialog.

use std::path::{Path, PathBuf};

use super::handout::write_handout;
use super::import::DictImporter;
use super::text::{PieceReceiver, TextFlags, walk_text, writes_html};
use crate::base::error::Result;
use crate::base::{paths, progress};
use crate::cli::filters::ReadingFlags;
use crate::cli::import::{ImportOptions, import_for_dialog};
use crate::cli::{AS_TYPED, Session};
use crate::files::{Blocks, Source, stream};
use crate::subjects::dict::library;
use crate::subjects::dict::translate::{Gloss, Piece};

/// The width of a gloss that goes to a file.
const PAGE_WIDTH: usize = 80;

#[derive(clap::Args)]
struct TranslationFlags {
    #[command(flatten)]
    text: TextFlags,
    /// Set each word over its translation; with -o FILE.html, as a page to print
    #[arg(long, short)]
    gloss: bool,
}

#[derive(clap::Args)]
pub struct TranslateArgs {
    /// Translate this file; - is standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "text")]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: TranslationFlags,
    /// The heading of a page to print (default: the file's name)
    #[arg(long, requires = "gloss")]
    title: Option<String>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// What to translate
    #[arg(value_name = "TEXT", required_unless_present = "file")]
    #[arg(value_hint = AS_TYPED, allow_negative_numbers = true)]
    text: Vec<String>,
}

#[derive(clap::Args)]
pub struct TranslatorArgs {
    /// A dictionary, or a file to import as one (default: those in use)
    #[arg(value_name = "DICT|FILE")]
    source: Option<String>,
    #[command(flatten)]
    flags: TranslationFlags,
    /// The name to store the file under (default: the file's name)
    #[arg(long, requires = "source")]
    name: Option<String>,
    /// Replace what is stored under that name
    #[arg(long, requires = "source")]
    replace: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn translate(session: &mut Session, args: &TranslateArgs) -> Result<()> {
    let blocks = match &args.file {
        Some(path) => stream(path, &args.reading.reading(), session.ledger())?,
        None => typed_line(&args.text.join(" "))?,
    };
    if args.flags.gloss && writes_html(session) {
        let named_file = args
            .file
            .as_deref()
            .filter(|path| !paths::is_standard_input(path));
        let title = args.title.clone().or(named_file.map(paths::stem));
        let dictionaries = &args.flags.text.dictionaries;
        return write_handout(session, dictionaries, &title.unwrap_or_default(), blocks);
    }
    // A progress bar would be drawn over the translation.
    if writes_to_a_terminal(session) {
        return progress::muted(|| write_translation(session, &args.flags, blocks));
    }
    write_translation(session, &args.flags, blocks)
}

pub fn dialog(session: &mut Session, args: TranslatorArgs) -> Result<()> {
    let mut flags = args.flags;
    if let Some(source) = &args.source {
        let options = ImportOptions {
            name: args.name,
            replace: args.replace,
            reading: args.reading,
            dry_run: false,
            skip_bad: false,
        };
        let name = import_if_file(session, source, &options)?;
        flags.text.dictionaries.names.insert(0, name);
    }

    let names = session.read(|db| flags.text.dictionaries.listed(db, "and"))?;
    session.tell(format!(
        "Translating word for word with {names}. An empty line leaves."
    ));
    while let Some(line) = session.ask("> ")?
        && !line.is_empty()
    {
        write_translation(session, &flags, typed_line(&line)?)?;
    }
    Ok(())
}

/// Takes a file or a dictionary's name, and returns the dictionary's name.
fn import_if_file(session: &mut Session, source: &str, options: &ImportOptions) -> Result<String> {
    let path = Path::new(source);
    let is_a_dictionary = session.read(|db| library::named(db, source)).is_ok();
    // A mistyped `words.txt` should be reported as a missing file.
    let is_meant_as_a_file = !is_a_dictionary && path.extension().is_some();
    if !path.is_file() && !is_meant_as_a_file {
        return Ok(source.to_owned());
    }
    let imported = import_for_dialog(session, &DictImporter::default(), path, options)?;
    Ok(imported.name)
}

fn typed_line(line: &str) -> Result<Blocks> {
    // With this in front, nothing that is typed can be taken for the start of a binary file.
    const BYTE_ORDER_MARK: char = '\u{feff}';
    Source::from_bytes("the text", format!("{BYTE_ORDER_MARK}{line}\n")).blocks()
}

fn writes_to_a_terminal(session: &Session) -> bool {
    session.output_file().is_none() && session.console().is_terminal()
}

fn write_translation(
    session: &mut Session,
    flags: &TranslationFlags,
    blocks: Blocks,
) -> Result<()> {
    if flags.gloss {
        return write_gloss(session, &flags.text, blocks);
    }
    let mut writer = TranslationWriter::default();
    walk_text(session, &flags.text, blocks, &mut writer)?;
    // A file keeps its lack of a last line end, but a prompt needs a line of its own.
    if writer.is_mid_line && writes_to_a_terminal(session) {
        session.say("")?;
    }
    Ok(())
}

fn write_gloss(session: &mut Session, flags: &TextFlags, blocks: Blocks) -> Result<()> {
    let width = if session.output_file().is_some() {
        PAGE_WIDTH
    } else {
        let (columns, _rows) = session.console().size();
        columns
    };
    let mut writer = GlossWriter {
        gloss: Gloss::new(width),
        unwritten: String::new(),
    };
    walk_text(session, flags, blocks, &mut writer)?;
    writer.gloss.finish(&mut writer.unwritten);
    writer.flush(session)
}

#[derive(Default)]
struct TranslationWriter {
    unwritten: String,
    /// What has been written does not end with a line end.
    is_mid_line: bool,
}

impl PieceReceiver for TranslationWriter {
    #[inline(always)]
    fn receive(&mut self, piece: Piece<'_>) {
        piece.write_to(&mut self.unwritten);
    }

    fn flush(&mut self, session: &mut Session) -> Result<()> {
        if !self.unwritten.is_empty() {
            self.is_mid_line = !self.unwritten.ends_with('\n');
        }
        write_and_clear(session, &mut self.unwritten)
    }
}

struct GlossWriter {
    gloss: Gloss,
    unwritten: String,
}

impl PieceReceiver for GlossWriter {
    fn receive(&mut self, piece: Piece<'_>) {
        self.gloss.add(piece, &mut self.unwritten);
    }

    fn flush(&mut self, session: &mut Session) -> Result<()> {
        write_and_clear(session, &mut self.unwritten)
    }
}

fn write_and_clear(session: &mut Session, text: &mut String) -> Result<()> {
    session.write_result(|out| Ok(out.write_all(text.as_bytes())?))?;
    text.clear();
    Ok(())
}
