//! The verbs of `game`.

use clap::Subcommand;

use super::flags::{GameFilter, GameFlag, OccasionFlags, one_of, round_number};
use super::sitting::Order;
use super::{analysis, editing, history, new, playing, review, self_play, show, solve};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::model::settings::GameKind;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum GameVerb {
    /// Start a board game for two to four people or computers
    #[command(after_help = "Examples:\n  \
        game new Ann medium\n  \
        game new Ann Bo Cy --challenge double\n  \
        game new Ann Bo --score-keeper")]
    New(new::NewArgs),
    /// Play on in a dialog, where a move is just 8D WORD
    #[command(after_help = "Examples:\n  game resume\n  game resume 3")]
    Resume {
        /// The game (default: the one under way)
        #[arg(value_name = "GAME")]
        game: Option<GameId>,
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
        /// For a score-keeper, each player's leftover tiles in order, with - for none. Without
        /// them the scores stand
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
        #[arg(long, value_parser = one_of::<GameKind>(), ignore_case = true)]
        #[arg(default_value = "board")]
        kind: GameKind,
        #[command(flatten)]
        occasion: OccasionFlags,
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
    /// Say what each move of a game cost, or follow a player over many games
    #[command(after_help = "Examples:\n  game review 3 --player Ann\n  \
        game review 3 -o course.svg\n  \
        game review --player Ann --since 3m --save study")]
    Review(review::ReviewArgs),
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
    /// Change the date, the event or the round of games
    #[command(after_help = "Example:\n  game set 3 4 --event Autumn --date yesterday")]
    Set {
        /// The games
        #[arg(value_name = "GAME", required = true)]
        games: Vec<GameId>,
        #[command(flatten)]
        occasion: OccasionFlags,
        /// The round of the event
        #[arg(long, value_name = "N", value_parser = round_number())]
        round: Option<u32>,
    },
    /// Correct the scores of a finished game
    #[command(after_help = "Example:\n  game correct 3 Ann 321")]
    Correct {
        /// The game
        #[arg(value_name = "GAME")]
        game: GameId,
        /// One or more of its players, each with their right score
        #[arg(
            value_name = "PLAYER|SCORE",
            required = true,
            allow_negative_numbers = true
        )]
        scores: Vec<String>,
    },
    /// Remove games
    #[command(after_help = "Example:\n  game remove 3")]
    Remove {
        /// The games
        #[arg(value_name = "GAME", required = true)]
        games: Vec<GameId>,
    },
    /// Find the plays in a position written in CGP
    #[command(
        alias = "analyse",
        after_help = "Example:\n  game analyze \
            15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15 AEINRS?/ 0/46 0 --top 5"
    )]
    Analyze(analysis::AnalyzeArgs),
    /// Find the best move: exactly in an endgame, and by simulation before it
    #[command(after_help = "Examples:\n  game solve 3 --turn 21\n  game solve \
        15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15 AEINRS?/ 0/46 0 --seconds 10")]
    Solve(solve::SolveArgs),
    /// Have the computer play itself, storing nothing
    #[command(
        after_help = "Examples:\n  game simulate expert greedy --games 1000 --seed 7\n  \
        game simulate champion expert --games 20 --paired"
    )]
    Simulate(self_play::SimulateArgs),
    /// Learn the values of kept tiles, or the chances of winning, again
    #[command(
        hide = true,
        after_help = "Example:\n  game learn --rounds 2 --games 500"
    )]
    Learn(self_play::LearnArgs),
}

pub fn run(session: &mut Session, verb: GameVerb) -> Result<()> {
    match verb {
        GameVerb::New(args) => new::run(session, &args),
        GameVerb::Resume { game } => playing::resume(session, game),
        GameVerb::Play { square, word, game } => {
            playing::order(session, game, &Order::Play { square, word })
        }
        GameVerb::Exchange { tiles, game } => {
            playing::order(session, game, &Order::Exchange(tiles.concat()))
        }
        GameVerb::Pass(game) => playing::order(session, game, &Order::Pass),
        GameVerb::Challenge(game) => playing::order(session, game, &Order::Challenge),
        GameVerb::Takeback(game) => playing::order(session, game, &Order::TakeBack),
        GameVerb::Resign { player, game } => playing::order(session, game, &Order::Resign(player)),
        GameVerb::Finish { racks, game } => playing::order(session, game, &Order::Finish(racks)),
        GameVerb::Hint(args) => analysis::hint(session, &args),
        GameVerb::Record {
            slip,
            kind,
            occasion,
        } => editing::record(session, &slip, kind, &occasion.given()),
        GameVerb::List {
            names,
            filter,
            unfinished,
        } => history::list(session, &names, &filter, unfinished),
        GameVerb::Show(args) => show::run(session, &args),
        GameVerb::Review(args) => review::run(session, &args),
        GameVerb::Plays { filter, bingos } => history::plays(session, &filter, bingos),
        GameVerb::Records(filter) => history::records(session, &filter),
        GameVerb::Set {
            games,
            occasion,
            round,
        } => editing::set(session, &games, &occasion.given(), round),
        GameVerb::Correct { game, scores } => editing::correct(session, game, &scores),
        GameVerb::Remove { games } => editing::remove(session, games),
        GameVerb::Analyze(args) => analysis::analyze(session, &args),
        GameVerb::Solve(args) => solve::run(session, &args),
        GameVerb::Simulate(args) => self_play::simulate(session, &args),
        GameVerb::Learn(args) => self_play::learn(session, &args),
    }
}
