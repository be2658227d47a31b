//! The verbs of `game`.

use clap::Subcommand;

use super::files::Occasion;
use super::playing::{self, Order, Sitting};
use super::selection::{self, GameFilter, GameFlag};
use super::{analysis, board_dialog, history, one_of, show, word_dialog};
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::subjects::games::record::Kind;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Start a board game for two to four people or computers
    #[command(
        after_help = "Examples:\n  game new Ann medium\n  game new Ann Bo Cy --challenge double\n  game new Ann Bo --score-keeper"
    )]
    New(playing::NewArgs),
    /// Play on in a dialog, where a move is just 8D WORD
    #[command(after_help = "Examples:\n  game resume\n  game resume 3")]
    Resume {
        /// The game (default: the one under way)
        #[arg(value_name = "GAME")]
        game: Option<i64>,
    },
    /// Lay a word on the board
    #[command(after_help = "Examples:\n  game play 8D RETAINS\n  game play H4 QUIeT")]
    Play {
        /// Where it starts: row first runs across (8D), column first runs down (D8)
        square: String,
        /// The whole word. A small letter among capitals is a blank
        word: String,
        #[command(flatten)]
        game: GameFlag,
    },
    /// Swap tiles with the bag
    #[command(after_help = "Example:\n  game exchange QUV")]
    Exchange {
        /// The tiles, with ? for a blank; a score-keeper may give just their number
        #[arg(required = true)]
        tiles: Vec<String>,
        #[command(flatten)]
        game: GameFlag,
    },
    /// Let the turn go by, or accept a play that went out
    #[command(after_help = "Example:\n  game pass")]
    Pass(GameFlag),
    /// Challenge the play just made
    #[command(after_help = "Example:\n  game challenge")]
    Challenge(GameFlag),
    /// Suggest moves for the player whose turn it is
    #[command(after_help = "Examples:\n  game hint\n  game hint --top 10")]
    Hint(analysis::HintArgs),
    /// Take back the last move that a person made
    #[command(visible_alias = "take-back", after_help = "Example:\n  game takeback")]
    Takeback(GameFlag),
    /// Give the game up
    #[command(after_help = "Example:\n  game resign")]
    Resign {
        /// Who resigns (default: the player whose turn it is)
        #[arg(value_name = "PLAYER")]
        player: Option<String>,
        #[command(flatten)]
        game: GameFlag,
    },
    /// End a game now
    #[command(after_help = "Examples:\n  game finish\n  game finish QI - EE")]
    Finish {
        /// For a score-keeper, each player's leftover tiles in order, with - for none. Without them the scores stand
        #[arg(value_name = "TILES")]
        racks: Vec<String>,
        #[command(flatten)]
        game: GameFlag,
    },
    /// Store a result from a score slip
    #[command(
        after_help = "Example:\n  game record Ann 312 Bo 287 --date 2026-10-01 --event Autumn"
    )]
    Record {
        /// Each player's name and then their score
        #[arg(
            value_name = "PLAYER|SCORE",
            required = true,
            allow_negative_numbers = true
        )]
        slip: Vec<String>,
        /// The kind of game
        #[arg(long, value_parser = one_of::<Kind>(), ignore_case = true, default_value = "board")]
        kind: Kind,
        #[command(flatten)]
        occasion: Occasion,
    },
    /// List games
    #[command(
        after_help = "Examples:\n  game list --player Ann --since 30d\n  game list --word quiz"
    )]
    List {
        #[command(flatten)]
        names: NameFilter,
        #[command(flatten)]
        filter: GameFilter,
        /// Only games that are not over
        #[arg(long)]
        unfinished: bool,
    },
    /// Show a game's turns and its board, at the end or after any turn
    #[command(
        visible_alias = "replay",
        after_help = "Examples:\n  game show 3\n  game show 3 --turn 10 -o board.svg"
    )]
    Show(show::ShowArgs),
    /// Set each turn beside the best play that its rack had
    #[command(after_help = "Example:\n  game review 3 --player Ann")]
    Review(analysis::ReviewArgs),
    /// List the best plays, or every time that a word was played
    #[command(after_help = "Examples:\n  game plays --player Ann --bingos\n  game plays --word q*")]
    Plays {
        #[command(flatten)]
        filter: GameFilter,
        /// Only plays of all seven tiles
        #[arg(long)]
        bingos: bool,
    },
    /// Show the club's records, or one player's
    #[command(after_help = "Examples:\n  game records\n  game records --player Ann")]
    Records(GameFilter),
    /// Change the date or the event of games
    #[command(after_help = "Example:\n  game set 3 4 --event Autumn --date yesterday")]
    Set {
        /// The games
        #[arg(value_name = "GAME", required = true)]
        games: Vec<i64>,
        #[command(flatten)]
        occasion: Occasion,
    },
    /// Remove games
    #[command(after_help = "Example:\n  game remove 3")]
    Remove {
        /// The games
        #[arg(value_name = "GAME", required = true)]
        games: Vec<i64>,
    },
    /// Find the plays in a position written in CGP
    #[command(
        alias = "analyse",
        after_help = "Example:\n  game analyze 15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15 AEINRS?/ 0/46 0 --top 5"
    )]
    Analyze(analysis::AnalyzeArgs),
    /// Have the computer play itself, storing nothing
    #[command(after_help = "Example:\n  game simulate expert greedy --games 1000 --seed 7")]
    Simulate(analysis::SimulateArgs),
    /// Learn the expert's values for kept tiles again
    #[command(
        hide = true,
        after_help = "Example:\n  game learn --rounds 2 --games 500"
    )]
    Learn(analysis::LearnArgs),
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    match verb {
        Verb::New(args) => playing::new(session, &args),
        Verb::Resume { game } => resume(session, game),
        Verb::Play { square, word, game } => {
            playing::order(session, game, &Order::Play { square, word })
        }
        Verb::Exchange { tiles, game } => {
            playing::order(session, game, &Order::Exchange(tiles.concat()))
        }
        Verb::Pass(game) => playing::order(session, game, &Order::Pass),
        Verb::Challenge(game) => playing::order(session, game, &Order::Challenge),
        Verb::Takeback(game) => playing::order(session, game, &Order::TakeBack),
        Verb::Resign { player, game } => playing::order(session, game, &Order::Resign(player)),
        Verb::Finish { racks, game } => playing::order(session, game, &Order::Finish(racks)),
        Verb::Hint(args) => analysis::hint(session, &args),
        Verb::Record {
            slip,
            kind,
            occasion,
        } => history::record(session, &slip, kind, &occasion),
        Verb::List {
            names,
            filter,
            unfinished,
        } => history::list(session, &names, &filter, unfinished),
        Verb::Show(args) => show::run(session, &args),
        Verb::Review(args) => analysis::review(session, &args),
        Verb::Plays { filter, bingos } => history::plays(session, &filter, bingos),
        Verb::Records(filter) => history::records(session, &filter),
        Verb::Set { games, occasion } => history::set(session, &games, &occasion),
        Verb::Remove { games } => history::remove(session, games),
        Verb::Analyze(args) => analysis::analyze(session, &args),
        Verb::Simulate(args) => analysis::simulate(session, &args),
        Verb::Learn(args) => analysis::learn(session, &args),
    }
}

fn resume(session: &mut Session, id: Option<i64>) -> Result<()> {
    let sitting =
        selection::under_way(session, id, None).and_then(|id| Sitting::open(session, id))?;
    match sitting.game.kind {
        _ if sitting.game.finished => Err(Error::new(format!("game {} is over", sitting.id))
            .hint(format!("see it with `game show {}`", sitting.id))),
        Kind::Word => word_dialog::resume(session, sitting),
        Kind::Board => board_dialog::run(session, sitting),
    }
}
