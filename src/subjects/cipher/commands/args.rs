//! The arguments that all three commands take: the message, and the kind of cipher.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::error::Result;
use crate::cli::filters::ReadingFlags;
use crate::cli::{AS_TYPED, Session};
use crate::files::{self, Blocks, Source};
use crate::subjects::cipher::model::CipherKind;

#[derive(clap::Args)]
pub struct MessageArgs {
    /// The message
    #[arg(
        value_name = "TEXT",
        value_hint = AS_TYPED,
        required_unless_present = "file",
        conflicts_with = "file"
    )]
    words: Vec<String>,
    /// Read the message from a file; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl MessageArgs {
    /// Warns if what was typed for the message is the name of a file.
    pub fn open(&self, session: &mut Session) -> Result<Blocks> {
        if let Some(path) = &self.file {
            return files::stream(path, &self.reading.reading(), session.ledger());
        }
        let typed = self.words.join(" ");
        if typed.contains('.') && Path::new(&typed).is_file() {
            session.warn(format!(
                "{typed}: these words were taken as the message; --file reads the file"
            ));
        }
        Source::from_bytes("the message", typed + "\n").blocks()
    }
}

pub fn kind_parser() -> impl TypedValueParser<Value = CipherKind> {
    PossibleValuesParser::new(CipherKind::ALL.map(kind_value)).try_map(kind_named)
}

fn kind_value(kind: CipherKind) -> PossibleValue {
    let value = PossibleValue::new(kind.name());
    match kind {
        CipherKind::Vigenere => value.alias("vigenère"),
        _ => value,
    }
}

fn kind_named(name: String) -> Result<CipherKind, &'static str> {
    let ignore_case = true;
    CipherKind::ALL
        .into_iter()
        .find(|&kind| kind_value(kind).matches(&name, ignore_case))
        .ok_or("it is not a kind of cipher")
}
