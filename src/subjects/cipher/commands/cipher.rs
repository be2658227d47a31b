//! `cipher encrypt` and `cipher decrypt`, and the arguments that they share with `cipher crack`.

use std::path::PathBuf;

use clap::Subcommand;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rand::SeedableRng;
use rand::rngs::{SysRng, Xoshiro256PlusPlus};

use super::crack;
use crate::base::error::{Error, Result};
use crate::cli::filters::ReadingFlags;
use crate::cli::{AS_TYPED, Session};
use crate::files::{self, Blocks, Source};
use crate::subjects::cipher::{Direction, Grouper, Key, Kind};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Put a message into cipher, keeping its case and spacing
    #[command(
        after_help = "Examples:\n  cipher encrypt Meet me at noon --kind caesar --key 3\n  \
                            cipher encrypt --file riddle.txt --kind substitution --groups -o puzzle.txt"
    )]
    Encrypt(Encrypt),
    /// Read a message with its key
    #[command(after_help = "Example:\n  cipher decrypt Phhw ph dw qrrq --kind caesar --key 3")]
    Decrypt {
        #[command(flatten)]
        text: Text,
        /// The kind of cipher
        #[arg(long, ignore_case = true, value_parser = kind_parser())]
        kind: Kind,
        /// The key that it was encrypted with
        #[arg(long, allow_negative_numbers = true)]
        key: String,
    },
    /// Read an English message without its key
    #[command(after_help = "Examples:\n  cipher crack Phhw ph dw qrrq\n  \
                            cipher crack --file puzzle.txt --clue X=T --explain")]
    Crack(crack::Crack),
}

#[derive(clap::Args)]
pub struct Encrypt {
    #[command(flatten)]
    text: Text,
    /// The kind of cipher
    #[arg(long, ignore_case = true, value_parser = kind_parser())]
    kind: Kind,
    /// Caesar: 3. Affine: 5,8. Vigenère: LEMON. Substitution: 26 letters, or a keyword
    #[arg(long, allow_negative_numbers = true, default_value = RANDOM)]
    key: String,
    /// Draw the same random key each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write capitals in groups of five, which makes a harder puzzle
    #[arg(long)]
    groups: bool,
}

/// In lower case it asks for a key. `RANDOM` is the keyword.
const RANDOM: &str = "random";

#[derive(clap::Args)]
pub struct Text {
    /// The message
    #[arg(value_name = "TEXT", value_hint = AS_TYPED, required_unless_present = "file", conflicts_with = "file")]
    words: Vec<String>,
    /// Read the message from a file; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Text {
    pub fn blocks(&self, ledger: &crate::files::Ledger) -> Result<Blocks> {
        match &self.file {
            Some(path) => files::stream(path, &self.reading.reading(), ledger),
            None => Source::from_bytes("the message", self.words.join(" ") + "\n").blocks(),
        }
    }

    /// A file's name where its contents were meant would be taken for the message.
    pub fn warn_if_it_names_a_file(&self, session: &mut Session) {
        let typed = self.words.join(" ");
        if typed.contains('.') && std::path::Path::new(&typed).is_file() {
            session.warn(format!(
                "{typed}: these words were taken as the message; --file reads the file"
            ));
        }
    }
}

pub fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let value = |kind: Kind| {
        PossibleValue::new(kind.name()).aliases((kind == Kind::Vigenere).then_some("vigenère"))
    };
    let named = move |name: String| {
        Kind::ALL
            .into_iter()
            .find(|&kind| value(kind).matches(&name, true))
    };
    PossibleValuesParser::new(Kind::ALL.map(value))
        .try_map(move |name| named(name).ok_or("it is not a kind of cipher"))
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Encrypt(args) => encrypt(session, &args),
        Command::Decrypt { key, .. } if key == RANDOM => {
            Err(Error::new("a message cannot be read with a random key")
                .hint("give the key that `cipher encrypt` drew, or try `cipher crack`")
                .hint("for the keyword itself, write RANDOM"))
        }
        Command::Decrypt { text, kind, key } => convert(
            session,
            &text,
            Key::parse(kind, &key)?.converter(Direction::Decrypt),
        ),
        Command::Crack(args) => crack::run(session, &args),
    }
}

fn encrypt(session: &mut Session, args: &Encrypt) -> Result<()> {
    let key = if args.key == RANDOM {
        let mut random = match args.seed {
            Some(seed) => Xoshiro256PlusPlus::seed_from_u64(seed),
            None => Xoshiro256PlusPlus::try_from_rng(&mut SysRng)
                .map_err(|error| Error::new(error.to_string()))?,
        };
        Key::random(args.kind, &mut random)
    } else {
        Key::parse(args.kind, &args.key)?
    };
    let mut encrypt = key.converter(Direction::Encrypt);
    let mut grouper = args.groups.then(Grouper::default);
    convert(session, &args.text, |text| match &mut grouper {
        Some(grouper) => grouper.regroup(&encrypt(text)),
        None => encrypt(text),
    })?;
    if args.key == RANDOM {
        session.tell(format!("The key is {key}"));
    }
    Ok(())
}

fn convert(
    session: &mut Session,
    text: &Text,
    mut change: impl FnMut(&str) -> String,
) -> Result<()> {
    text.warn_if_it_names_a_file(session);
    let mut blocks = text.blocks(session.ledger())?;
    let is_for_a_screen = session.output_file().is_none() && session.console().is_terminal();
    session.write_result(|out| {
        let (mut had_line_end, mut has_line_end) = (false, true);
        while let Some(block) = blocks.next_block()? {
            let changed = change(block);
            (had_line_end, has_line_end) = (block.ends_with('\n'), changed.ends_with('\n'));
            out.write_all(changed.as_bytes())?;
        }
        // The prompt would be drawn over a last line that has no end.
        Ok(
            out.write_all(if !has_line_end && (had_line_end || is_for_a_screen) {
                b"\n"
            } else {
                b""
            })?,
        )
    })
}
