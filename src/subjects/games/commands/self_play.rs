//! The computer against itself: `game simulate` and `game learn`.

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::flags::one_of;
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::base::progress::Progress;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::engine::{self, Knowledge, SeatTally};
use crate::subjects::games::model::settings::Level;
use crate::subjects::games::model::tiles::fresh_seed;
use crate::subjects::words::commands::LexiconFlag;

const MOST_THREADS: usize = 256;

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// Two to four levels. They take it in turns to start
    #[arg(value_name = "LEVEL", required = true, num_args = 2..=4)]
    #[arg(value_parser = one_of::<Level>(), ignore_case = true)]
    levels: Vec<Level>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Play the same games as any other run with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play each deal twice, with two levels changing seats, and give the margin of error
    #[arg(long)]
    paired: bool,
    /// How many games to play at once (default: one on each core)
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn simulate(session: &mut Session, args: &SimulateArgs) -> Result<()> {
    let (_, graph) = args.lexicon.graph(session)?;
    let knowledge = Knowledge::of(graph);
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let pool = thread_pool(args.threads)?;
    let progress = Progress::new("playing", Some(args.games.into()));
    let (tallies, margin) = pool.install(|| play_games(&knowledge, args, seed, &progress))?;
    drop(progress);

    let games = f64::from(args.games);
    let columns = [
        "player",
        "wins",
        "ties",
        "mean_score",
        "mean_bingos",
        "share",
        "margin",
    ];
    let mut report = Report::new(columns)
        .with("share", |column| column.headed("Share %").if_filled())
        .with("margin", Column::if_filled);
    for (level, tally) in args.levels.iter().zip(tallies) {
        let share = (tally.wins as f64 + tally.ties as f64 / 2.0) / games;
        report.push(row![
            level.to_string(),
            tally.wins,
            tally.ties,
            Cell::rounded(tally.points as f64 / games, 2),
            Cell::rounded(tally.bingos as f64 / games, 2),
            args.paired.then(|| Cell::rounded(100.0 * share, 1)),
            margin.map(|margin| Cell::rounded(100.0 * margin, 1)),
        ]);
    }
    report.note(format!("{} from seed {seed}.", counted(args.games, "game")));
    if margin.is_some() {
        report.note("A tie is half a win. The margin, either way, gives a 95% interval.");
    }
    session.show(report)
}

/// Each level's totals and, for paired games, the margin of error in its share.
fn play_games(
    knowledge: &Knowledge,
    args: &SimulateArgs,
    seed: u64,
    progress: &Progress,
) -> Result<(Vec<SeatTally>, Option<f64>)> {
    if !args.paired {
        let tallies = engine::simulate(knowledge, &args.levels, args.games, seed, || {
            progress.advance(1)
        })?;
        return Ok((tallies, None));
    }
    let &[first, second] = &args.levels[..] else {
        return Err(Error::usage("--paired is for two levels"));
    };
    if !args.games.is_multiple_of(2) {
        return Err(Error::usage("--paired needs an even number of games"));
    }
    let paired = engine::simulate_pairs(knowledge, [first, second], args.games / 2, seed, || {
        progress.advance(2)
    })?;
    let margin = paired.margin();
    Ok((paired.tallies, margin))
}

fn thread_pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool> {
    let mut builder = ThreadPoolBuilder::new();
    if let Some(threads) = threads {
        builder = builder.num_threads(threads.get().min(MOST_THREADS));
    }
    builder
        .build()
        .map_err(|error| Error::new(format!("the threads could not be started: {error}")))
}

#[derive(clap::Args)]
pub struct LearnArgs {
    /// How many times to play and fit
    #[arg(long, value_name = "N", default_value_t = 4)]
    rounds: u32,
    /// How many games to play in each round
    #[arg(long, value_name = "N", default_value_t = 3000)]
    games: u32,
    /// Learn the chances of winning, from one round
    #[arg(long, conflicts_with = "rounds")]
    chances: bool,
    /// The seed of the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn learn(session: &mut Session, args: &LearnArgs) -> Result<()> {
    let (_, graph) = args.lexicon.graph(session)?;
    let knowledge = Knowledge::of(graph);
    if args.chances {
        let mut report = Report::new(["in_bag", "turn", "scale"]);
        let curves = engine::learn_chances(&knowledge, args.games, args.seed)?;
        for (in_bag, curve) in curves.iter().enumerate() {
            report.push(row![in_bag, curve.turn, curve.scale]);
        }
        return session.show(report);
    }
    let mut report = Report::new(["feature", "tenths"]);
    for (feature, tenths) in engine::learn_leaves(&knowledge, args.rounds, args.games, args.seed)? {
        report.push(row![feature, tenths]);
    }
    session.show(report)
}
