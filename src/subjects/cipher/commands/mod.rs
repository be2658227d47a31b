//! Ciphers: the commands.

mod args;
mod convert;
mod crack;
mod explain;

use clap::Subcommand;

use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::Subject;

pub const SUBJECT: Subject = Subject {
    topic: "texts",
    title: "Frequencies, ciphers and joined files",
    has_command: Command::has_subcommand,
    ..Subject::BARE
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Set a puzzle in cipher, or break one
    #[command(subcommand)]
    Cipher(CipherCommand),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum CipherCommand {
    /// Put a message into cipher, keeping its case and spacing
    #[command(after_help = "Examples:
  cipher encrypt Meet me at noon --kind caesar --key 3
  cipher encrypt --file riddle.txt --kind substitution --groups -o puzzle.txt")]
    Encrypt(convert::EncryptArgs),
    /// Read a message with its key
    #[command(after_help = "Example:\n  cipher decrypt Phhw ph dw qrrq --kind caesar --key 3")]
    Decrypt(convert::DecryptArgs),
    /// Read an English message without its key
    #[command(after_help = "Examples:
  cipher crack Phhw ph dw qrrq
  cipher crack --file puzzle.txt --clue X=T --explain")]
    Crack(crack::CrackArgs),
}

pub fn run(session: &mut Session, Command::Cipher(command): Command) -> Result<()> {
    match command {
        CipherCommand::Encrypt(args) => convert::encrypt(session, &args),
        CipherCommand::Decrypt(args) => convert::decrypt(session, &args),
        CipherCommand::Crack(args) => crack::run(session, &args),
    }
}
