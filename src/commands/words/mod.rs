//! Words: the commands.

use clap::Subcommand;

use super::Session;
use super::subject::Subject;
use crate::error::Result;

pub const SUBJECT: Subject =
    Subject { topic: "words", title: "Words", has_command: Command::has_subcommand, ..Subject::BARE };

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {}

pub fn run(_session: &mut Session, command: Command) -> Result<()> {
    match command {}
}

pub fn export(_session: &mut Session, command: Export) -> Result<()> {
    match command {}
}
