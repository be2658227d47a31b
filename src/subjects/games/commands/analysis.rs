//! What the engine can tell: hints, reviews, the plays in a position, and self-play.

use std::num::NonZeroUsize;

use super::playing::{Sitting, fresh_seed, seat_named};
use super::selection::{self, GameFlag};
use super::{narration, one_of};
use crate::base::error::{Error, Result};
use crate::base::names::{counted, grouped};
use crate::base::progress::Progress;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::games::cgp::Cgp;
use crate::subjects::games::engine::{self, Knowledge, Level};
use crate::subjects::games::named::Named;
use crate::subjects::games::record::Kind;
use crate::subjects::games::referee::Referee;
use crate::subjects::games::review::{self, Reviewed};
use crate::subjects::games::tiles::Tiles;
use crate::subjects::games::{simulate, sql};
use crate::subjects::words::commands::LexiconFlag;

#[derive(clap::Args)]
pub struct HintArgs {
    /// How many moves to give
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// The player's tiles, in a game whose racks are not known
    #[arg(long, value_name = "TILES")]
    rack: Option<String>,
    #[command(flatten)]
    game: GameFlag,
}

pub fn hint(session: &mut Session, args: &HintArgs) -> Result<()> {
    let sitting = selection::under_way(session, args.game.id, Some(Kind::Board))
        .and_then(|id| Sitting::open(session, id))?;
    session.show(hints(&sitting, args.rack.as_deref(), args.top)?)
}

/// The expert's first choices.
pub fn hints(sitting: &Sitting, typed: Option<&str>, top: usize) -> Result<Report> {
    let referee = sitting.referee()?;
    let rack = Tiles::parse_rack(typed.unwrap_or(&sitting.game.seats[referee.mover()?].rack))?;
    if rack.is_empty() {
        return Err(Error::new("the rack is not known")
            .hint("give it: `game hint --rack AEINRST`, or in the dialog `hint AEINRST`"));
    }
    let excess = rack.without(&referee.replay.off_board());
    if !excess.is_empty() {
        return Err(Error::new(format!(
            "that is more tiles than the set has left: {excess}"
        )));
    }
    let mut report = Report::new(["move", "score", "keeps", "value"])
        .when_empty("There is no play; you can only pass.");
    for advice in engine::advice(referee.view(rack), sitting.knowledge.graph())
        .iter()
        .take(top)
    {
        report.push(row![
            advice.choice.to_string(),
            advice.score,
            advice.keeps.to_string(),
            Cell::rounded(advice.value, 1)
        ]);
    }
    report.note("Value is the score and what the kept tiles are worth later.");
    Ok(report)
}

#[derive(clap::Args)]
pub struct AnalyzeArgs {
    /// The board, the racks and, if you like, the scores
    #[arg(value_name = "CGP", required = true)]
    position: Vec<String>,
    /// How many plays to give
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Every play
    #[arg(long, conflicts_with = "top")]
    all: bool,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn analyze(session: &mut Session, args: &AnalyzeArgs) -> Result<()> {
    let position = Cgp::parse(&args.position.join(" "))?;
    let (rack, (_, graph)) = (
        position.racks[0],
        args.lexicon
            .graph_or(session, position.lexicon.as_deref())?,
    );
    if rack.is_empty() {
        return Err(Error::new("the player to move has no rack")
            .hint("their rack comes first after the board, as in `AEINRS?/`"));
    }
    let excess = position.board.tiles().with(&rack).without(&Tiles::FULL_SET);
    if !excess.is_empty() {
        session.warn(format!(
            "the position has more tiles than the set: {excess}"
        ));
    }
    let plays = engine::all_plays(&position.board, rack, &graph);
    let mut report = Report::new(["move", "score", "keeps"]).when_empty("There is no play.");
    let shown = plays
        .iter()
        .take(if args.all { usize::MAX } else { args.top });
    report.extend(shown.map(|(play, score)| {
        row![
            play.to_string(),
            *score,
            rack.without(&play.tiles()).to_string()
        ]
    }));
    if report.row_count() < plays.len() {
        report.note(format!(
            "There are {} plays. Add --all to see them.",
            grouped(plays.len())
        ));
    }
    session.show(report)
}

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// The game (default: the newest)
    #[arg(value_name = "GAME")]
    game: Option<i64>,
    /// Only this player's turns
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn review(session: &mut Session, args: &ReviewArgs) -> Result<()> {
    let id = selection::to_look_at(session, args.game)?;
    let game = session.read(|db| sql::load(db, id))?;
    let knowledge = Knowledge::of(args.lexicon.graph_or(session, game.lexicon.as_deref())?.1);
    Referee::of(game.clone(), &knowledge).map_err(|error| error.within(format!("game {id}")))?;
    let mut seats: Vec<usize> = (0..game.seats.len()).collect();
    if narration::keeps_secrets(&game) {
        seats.retain(|&seat| game.seats[seat].level.is_none());
        if seats.len() > 1 {
            return Err(Error::new(format!(
                "game {id} is not over, and a review would show the racks"
            )));
        }
    }
    if let Some(name) = &args.player {
        let wanted = seat_named(session, &game, name)?;
        seats.retain(|&seat| seat == wanted);
    }
    let mut turns = review::review(&game, knowledge.graph())?;
    turns.retain(|each| seats.contains(&each.turn.seat));
    let columns = [
        "turn",
        "player",
        "rack",
        "played",
        "score",
        "best",
        "best_score",
        "missed",
        "missed_bingo",
    ];
    let mut report = Report::new(columns)
        .with("turn", |column| column.headed("#"))
        .with(
            "player",
            if seats.len() == 1 {
                Column::for_programs
            } else {
                Column::if_filled
            },
        )
        .with("score", Column::for_programs)
        .with("best_score", Column::for_programs)
        .with("missed_bingo", Column::for_programs)
        .when_empty("No turn has been played.");
    for each in &turns {
        let player = &game.seats[each.turn.seat].player;
        let short_name = player.split(' ').next().filter(|first| {
            game.seats
                .iter()
                .filter(|seat| seat.player.starts_with(first))
                .count()
                == 1
        });
        let player = Cell::from(player).shown_as(short_name.unwrap_or(player));
        report.push(reviewed_row(
            each,
            player,
            &narration::briefly(&game, each.turn),
        ));
    }
    for &seat in &seats {
        let own = || turns.iter().filter(|each| each.turn.seat == seat);
        let (points, bingos) = (
            own().map(Reviewed::missed).sum::<i64>(),
            own().filter(|each| each.missed_bingo.is_some()).count(),
        );
        report.note(format!(
            "{} missed {} and {}.",
            game.seats[seat].player,
            counted(points, "point"),
            counted(bingos, "bingo")
        ));
    }
    for (each, bingo) in turns
        .iter()
        .filter_map(|each| Some((each, each.missed_bingo?)))
    {
        report.note(format!("Turn {} had the bingo {bingo}.", each.index + 1));
    }
    if let partial @ 1.. = turns.iter().filter(|each| each.partial_rack).count() {
        report.note(format!(
            "For {} the whole rack is not known, so more may have been missed.",
            counted(partial, "turn")
        ));
    }
    session.show(report)
}

fn reviewed_row(each: &Reviewed, player: Cell, played: &str) -> Vec<Cell> {
    let (best, best_score) = each
        .best
        .map(|(play, score)| (format!("{} {}", play.start(), play.word()), score))
        .unzip();
    let better = best
        .as_ref()
        .zip(best_score)
        .filter(|_| each.missed() > 0)
        .map(|(play, score)| format!("{play} {score}"));
    let tone = if each.missed_bingo.is_some() {
        Tone::Caution
    } else {
        Tone::Plain
    };
    row![
        each.index + 1,
        player,
        &each.turn.rack,
        Cell::from(played).shown_as(format!("{played} {}", each.scored)),
        each.scored,
        Cell::from(best)
            .shown_as(better.unwrap_or_default())
            .toned(tone),
        best_score,
        each.best.map(|_| each.missed()),
        each.missed_bingo.map(|play| play.to_string()),
    ]
}

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// Two to four levels. They take it in turns to start
    #[arg(value_name = "LEVEL", required = true, num_args = 2..=4, value_parser = one_of::<Level>(), ignore_case = true)]
    levels: Vec<Level>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Play the same games as any other run with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once (default: one on each core)
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

const MOST_THREADS: usize = 256;

pub fn simulate(session: &mut Session, args: &SimulateArgs) -> Result<()> {
    let (knowledge, seed) = (
        Knowledge::of(args.lexicon.graph(session)?.1),
        args.seed.unwrap_or_else(fresh_seed),
    );
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(
            args.threads
                .map_or(0, |threads| threads.get().min(MOST_THREADS)),
        )
        .build();
    let pool =
        pool.map_err(|error| Error::new(format!("the threads could not be started: {error}")))?;
    let progress = Progress::new("playing", Some(args.games.into()));
    let tallies = pool.install(|| {
        simulate::simulate(&knowledge, &args.levels, args.games, seed, || {
            progress.advance(1)
        })
    })?;
    drop(progress);
    let mut report = Report::new(["player", "wins", "ties", "mean_score", "mean_bingos"]);
    let mean = |sum: f64| Cell::rounded(sum / f64::from(args.games), 2);
    for (level, tally) in args.levels.iter().zip(tallies) {
        report.push(row![
            level.name(),
            tally.wins,
            tally.ties,
            mean(tally.points as f64),
            mean(tally.bingos as f64)
        ]);
    }
    report.note(format!("{} from seed {seed}.", counted(args.games, "game")));
    session.show(report)
}

#[derive(clap::Args)]
pub struct LearnArgs {
    /// How many times to play and fit
    #[arg(long, value_name = "N", default_value_t = 4)]
    rounds: u32,
    /// How many games to play in each round
    #[arg(long, value_name = "N", default_value_t = 3000)]
    games: u32,
    /// The seed of the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn learn(session: &mut Session, args: &LearnArgs) -> Result<()> {
    let knowledge = Knowledge::of(args.lexicon.graph(session)?.1);
    let mut report = Report::new(["feature", "tenths"]);
    report.extend(
        engine::learn::learn(&knowledge, args.rounds, args.games, args.seed)?
            .into_iter()
            .map(|(name, tenths)| row![name, tenths]),
    );
    session.show(report)
}
