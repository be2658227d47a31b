//! `cipher encrypt` and `cipher decrypt`.

use rand::SeedableRng;
use rand::rngs::{SysRng, Xoshiro256PlusPlus};

use super::args::{MessageArgs, kind_parser};
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::subjects::cipher::formats::{Grouper, parse_key};
use crate::subjects::cipher::model::{CipherDirection, CipherKind, CipherMachine};
use crate::subjects::cipher::rules::random_key::random_key;

/// Only in lower case does it ask for a key to be drawn. In capitals it is a keyword.
const RANDOM_KEY: &str = "random";

#[derive(clap::Args)]
pub struct EncryptArgs {
    #[command(flatten)]
    message: MessageArgs,
    /// The kind of cipher
    #[arg(long, ignore_case = true, value_parser = kind_parser())]
    kind: CipherKind,
    /// Caesar: 3. Affine: 5,8. Vigenère: LEMON. Substitution: 26 letters, or a keyword
    #[arg(long, allow_negative_numbers = true, default_value = RANDOM_KEY)]
    key: String,
    /// Draw the same random key each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write capitals in groups of five, which makes a harder puzzle
    #[arg(long)]
    groups: bool,
}

#[derive(clap::Args)]
pub struct DecryptArgs {
    #[command(flatten)]
    message: MessageArgs,
    /// The kind of cipher
    #[arg(long, ignore_case = true, value_parser = kind_parser())]
    kind: CipherKind,
    /// The key that it was encrypted with
    #[arg(long, allow_negative_numbers = true)]
    key: String,
}

pub fn encrypt(session: &mut Session, args: &EncryptArgs) -> Result<()> {
    let is_random = args.key == RANDOM_KEY;
    let key = if is_random {
        random_key(args.kind, &mut generator(args.seed)?)
    } else {
        parse_key(args.kind, &args.key)?
    };

    let mut machine = CipherMachine::new(&key, CipherDirection::Encrypt);
    let mut grouper = Grouper::default();
    write_converted(session, &args.message, |text| {
        let encrypted = machine.convert_text(text);
        if args.groups {
            grouper.regroup(&encrypted)
        } else {
            encrypted
        }
    })?;

    if is_random {
        session.tell(format!("The key is {key}"));
    }
    Ok(())
}

fn generator(seed: Option<u64>) -> Result<Xoshiro256PlusPlus> {
    if let Some(seed) = seed {
        return Ok(Xoshiro256PlusPlus::seed_from_u64(seed));
    }
    Xoshiro256PlusPlus::try_from_rng(&mut SysRng).map_err(|error| Error::new(error.to_string()))
}

pub fn decrypt(session: &mut Session, args: &DecryptArgs) -> Result<()> {
    if args.key == RANDOM_KEY {
        return Err(Error::new("a message cannot be read with a random key")
            .hint("give the key that `cipher encrypt` drew, or try `cipher crack`")
            .hint("for the keyword itself, write RANDOM"));
    }
    let key = parse_key(args.kind, &args.key)?;
    let mut machine = CipherMachine::new(&key, CipherDirection::Decrypt);
    write_converted(session, &args.message, |text| machine.convert_text(text))
}

fn write_converted(
    session: &mut Session,
    message: &MessageArgs,
    mut convert: impl FnMut(&str) -> String,
) -> Result<()> {
    let mut blocks = message.open(session)?;
    let is_for_a_screen = session.output_file().is_none() && session.console().is_terminal();
    session.write_result(|out| {
        let mut needs_line_end = false;
        while let Some(block) = blocks.next_block()? {
            let converted = convert(block);
            out.write_all(converted.as_bytes())?;
            // Grouping drops the message's own line end. And on a screen, the prompt would be
            // drawn over a last line that has none.
            let should_end_line = block.ends_with('\n') || is_for_a_screen;
            needs_line_end = should_end_line && !converted.ends_with('\n');
        }
        if needs_line_end {
            out.write_all(b"\n")?;
        }
        Ok(())
    })
}
