//! Games: the commands.

mod analysis;
mod board_dialog;
mod drawing;
mod files;
mod game;
mod history;
mod narration;
mod player;
mod playing;
mod selection;
mod show;
mod word_dialog;

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use files::{Export, GameImporter, export};

use super::named::Named;
use super::sql;
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::Subject;
use crate::cli::subject::sample;

/// How many games' numbers Tab offers.
const RECENT_GAMES: u32 = 20;

pub const SUBJECT: Subject = Subject {
    topic: "games",
    title: "Games",
    has_command: Command::has_subcommand,
    names: |session, kind| match kind {
        "PLAYER" => session.read(sql::players::names),
        "EVENT" => session.read(sql::events),
        "GAME" => Ok(session
            .read(|db| sql::recent_ids(db, RECENT_GAMES))?
            .iter()
            .map(i64::to_string)
            .collect()),
        _ => Ok(Vec::new()),
    },
    in_use: |session| Ok(selection::held_game(session)?.map(|id| format!("game {id}"))),
    holdings: sql::holdings,
    faults: sql::faults,
    samples: &[sample!("club results.csv"), sample!("club final.gcg")],
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play the word game: each player in turn types a word and scores its tiles
    #[command(after_help = "Examples:\n  scrabble\n  scrabble --event \"Period 3\"")]
    Scrabble(word_dialog::ScrabbleArgs),
    /// Play on a board, record results and look back over games
    #[command(subcommand)]
    Game(game::Verb),
    /// Players' statistics, standings and ratings
    #[command(subcommand)]
    Player(player::Verb),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Scrabble(args) => word_dialog::start(session, &args),
        Command::Game(verb) => game::run(session, verb),
        Command::Player(verb) => player::run(session, verb),
    }
}

/// Lets clap list, complete and check the names of one of the subject's enums.
fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES).try_map(|name| name.parse::<T>())
}
