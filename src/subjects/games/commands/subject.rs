//! What the rest of the program is told about games.

use clap::Subcommand;

use super::{current, event, game, player, word_dialog};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Subject, sample};
use crate::subjects::games::{check, demo, sql};

/// How many games' numbers Tab offers.
const RECENT_GAMES: u32 = 20;

pub const SUBJECT: Subject = Subject {
    topic: "games",
    title: "Games",
    has_command: Command::has_subcommand,
    names: names_to_offer,
    in_use: game_in_use,
    holdings: sql::holdings,
    faults: check::faults,
    samples: &[sample!("club results.csv"), sample!("club final.gcg")],
    finish_demo: demo::add_word_game,
    ..Subject::BARE
};

fn names_to_offer(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    match value_name {
        "PLAYER" => session.read(sql::players::names),
        "EVENT" => session.read(sql::events::names),
        "GAME" => {
            let ids = session.read(|db| sql::recent_ids(db, RECENT_GAMES))?;
            Ok(ids.iter().map(ToString::to_string).collect())
        }
        _ => Ok(Vec::new()),
    }
}

fn game_in_use(session: &mut Session) -> Result<Option<String>> {
    Ok(current::held_game(session)?.map(|id| format!("game {id}")))
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play the word game: each player in turn types a word and scores its tiles
    #[command(
        after_help = "Examples:\n  scrabble\n  scrabble --event \"Period 3\"\n  \
        scrabble --course Biology --rounds 3 --no-repeats"
    )]
    Scrabble(word_dialog::ScrabbleArgs),
    /// Play on a board, record results and look back over games
    #[command(subcommand)]
    Game(game::GameVerb),
    /// Run a tournament: entrants, pairings, results and standings
    #[command(subcommand)]
    Event(event::EventVerb),
    /// Players' statistics, standings and ratings
    #[command(subcommand)]
    Player(player::PlayerVerb),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Scrabble(args) => word_dialog::start(session, &args),
        Command::Game(verb) => game::run(session, verb),
        Command::Event(verb) => event::run(session, verb),
        Command::Player(verb) => player::run(session, verb),
    }
}
