//! Ciphers: the commands.

mod cipher;
mod crack;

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
    Cipher(cipher::Command),
}

pub fn run(session: &mut Session, Command::Cipher(command): Command) -> Result<()> {
    cipher::run(session, command)
}
