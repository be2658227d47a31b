//! The verbs of `game`.

use clap::Subcommand;

use super::playing::Sitting;
use super::selection::{self, GameFilter};
use super::{history, show, word_dialog};
use crate::commands::Session;
use crate::commands::filters::NameFilter;
use crate::error::{Error, Result};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Play on in an unfinished game
    #[command(after_help = "Examples:\n  game resume\n  game resume 3")]
    Resume {
        /// The game (default: the one under way)
        #[arg(value_name = "GAME")]
        game: Option<i64>,
    },
    /// List games
    #[command(after_help = "Examples:\n  game list --player Ann --since 30d\n  game list --word quiz")]
    List {
        #[command(flatten)]
        names: NameFilter,
        #[command(flatten)]
        filter: GameFilter,
        /// Only games that are not over
        #[arg(long)]
        unfinished: bool,
    },
    /// Show a game's turns
    #[command(visible_alias = "replay", after_help = "Example:\n  game show 3")]
    Show(show::ShowArgs),
    /// Remove games
    #[command(after_help = "Example:\n  game remove 3")]
    Remove {
        /// The games
        #[arg(value_name = "GAME", required = true)]
        games: Vec<i64>,
    },
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    match verb {
        Verb::Resume { game } => resume(session, game),
        Verb::List { names, filter, unfinished } => history::list(session, &names, &filter, unfinished),
        Verb::Show(args) => show::run(session, &args),
        Verb::Remove { games } => history::remove(session, games),
    }
}

fn resume(session: &mut Session, id: Option<i64>) -> Result<()> {
    let sitting = selection::under_way(session, id, None).and_then(|id| Sitting::open(session, id))?;
    match sitting.game.kind {
        _ if sitting.game.finished => {
            Err(Error::new(format!("game {} is over", sitting.id))
                .hint(format!("see it with `game show {}`", sitting.id)))
        }
        _ => word_dialog::resume(session, sitting),
    }
}
