//! `game solve`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::analysis::{moves_table, possible_rack, read_position};
use super::current;
use super::review::seats_that_may_be_seen;
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield};
use crate::base::names::counted;
use crate::base::progress::Progress;
use crate::cli::Session;
use crate::report::Report;
use crate::subjects::games::engine::{Effort, Judge, Knowledge, Situation, Stage};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::rules::referee::Referee;
use crate::subjects::games::rules::replay::Replay;
use crate::subjects::games::rules::situation::{TurnAhead, TypedPosition};
use crate::subjects::games::sql;
use crate::subjects::words::commands::LexiconFlag;

const TIME_FOR_AN_ENDGAME: Duration = Duration::from_secs(20);
const TIME_OTHERWISE: Duration = Duration::from_secs(3);
const MOST_SECONDS: f64 = 86_400.0;

#[derive(clap::Args)]
pub struct SolveArgs {
    /// A position, or the number of a stored game (default: the one under way)
    #[arg(value_name = "CGP|GAME")]
    position: Vec<String>,
    #[arg(long, value_name = "GAME", hide = true, conflicts_with = "position")]
    game: Option<GameId>,
    /// The turn of a stored game, as a review numbers it (default: the one to come)
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// The player's tiles, in a stored game whose racks are not known
    #[arg(long, value_name = "TILES")]
    rack: Option<String>,
    /// How many moves to give
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// Think for up to this long (default: 20 for an endgame, and otherwise 3)
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MOST_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(Error::new(format!(
            "give a number of seconds above 0, and up to {MOST_SECONDS}"
        ))),
    }
}

pub fn run(session: &mut Session, args: &SolveArgs) -> Result<()> {
    let text = args.position.join(" ");
    let report = match text.parse() {
        Ok(id) => solve_turn(session, Some(id), args)?,
        Err(_) if text.is_empty() => solve_turn(session, args.game, args)?,
        Err(_) => solve_position(session, &text, args)?,
    };
    session.show(report)
}

fn solve_position(session: &mut Session, text: &str, args: &SolveArgs) -> Result<Report> {
    if args.turn.is_some() || args.rack.is_some() {
        return Err(Error::usage(
            "--turn and --rack are for a stored game, not a position",
        ));
    }
    let (position, graph) = read_position(session, text, &args.lexicon)?;
    let typed = TypedPosition {
        board: &position.board,
        racks: &position.racks,
        scores: &position.scores,
        scoreless: position.scoreless,
    };
    let situation = typed.situation()?;
    let mut report = think(&Knowledge::of(graph), &situation, args);

    if position.scores.is_empty() {
        report.note("The position gives no scores, so they are taken to be level.");
    }
    let given = position.racks.get(1).copied().unwrap_or_default();
    match situation.stage() {
        Stage::Endgame(endgame) if !given.is_empty() && given != endgame.racks[1] => {
            let held = endgame.racks[1].written(position.board.tile_set());
            session.warn(format!(
                "the opponent must hold all that is not in sight: {held}"
            ));
        }
        Stage::Drawing if !given.is_empty() => {
            report.note("The opponent's rack is not used, since the player cannot see it.");
        }
        _ => {}
    }
    Ok(report)
}

fn solve_turn(session: &mut Session, given: Option<GameId>, args: &SolveArgs) -> Result<Report> {
    let id = current::to_look_at(session, given)?;
    let game = session.read(|db| sql::load(db, id))?;
    let within_game = |error: Error| error.within(format!("game {id}"));
    game.require_standard_board().map_err(within_game)?;
    let (_, graph) =
        args.lexicon
            .graph_for(session, game.lexicon.as_deref(), Some(game.tile_set))?;
    let knowledge = Knowledge::of(graph);

    let turn_count = turns_before(&game, id, args.turn)?;
    let replay = Replay::after(&game, turn_count).map_err(within_game)?;
    let (seat, known_rack) = match game.turns.get(turn_count) {
        Some(turn) => (turn.seat, &turn.rack),
        None => {
            let seat = Referee::of(game.clone(), &knowledge)?.mover()?;
            (seat, &game.seats[seat].rack)
        }
    };
    let rack = possible_rack(args.rack.as_deref().unwrap_or(known_rack), &replay)?;
    let held = replay.table.held[seat];
    if rack.is_empty() || rack.len() != held {
        let player = &game.seats[seat].player;
        let tiles = counted(held, "tile");
        return Err(Error::new(format!(
            "{player} holds {tiles} then, and {} are known",
            rack.len()
        ))
        .hint("give the whole rack, as in `--rack AEINRST`"));
    }
    let ahead = TurnAhead {
        game: &game,
        turn_count,
        replay: &replay,
        seat,
    };
    let situation = ahead.situation(rack);
    let title = format!(
        "Game {id}, turn {}: {} holds {}, {}",
        turn_count + 1,
        game.seats[seat].player,
        rack.written(game.tile_set),
        standing(&situation),
    );
    Ok(think(&knowledge, &situation, args).titled(title))
}

/// How many turns come before the one that is asked for, which must be a move that may be seen.
fn turns_before(game: &Game, id: GameId, number: Option<usize>) -> Result<usize> {
    let turn_count = game.turns.len();
    let number = number.unwrap_or(turn_count + 1);
    if number == turn_count + 1 {
        if game.finished {
            return Err(Error::new(format!("game {id} is over")).hint(format!(
                "`game solve {id} --turn N` takes one of the turns that `game show {id}` lists"
            )));
        }
        return Ok(turn_count);
    }

    let Some(turn) = number
        .checked_sub(1)
        .and_then(|index| game.turns.get(index))
    else {
        let turns = counted(turn_count, "turn");
        return Err(Error::new(format!(
            "game {id} has {turns}, and no turn {number}"
        )));
    };
    if !turn.action.is_a_move() {
        return Err(Error::new(format!(
            "turn {number} of game {id} is not a move"
        )));
    }
    if !seats_that_may_be_seen(game, id).is_ok_and(|seats| seats.contains(&turn.seat)) {
        let cause = format!("game {id} is not over, and that would show a rack");
        return Err(Error::new(cause));
    }
    Ok(number - 1)
}

fn standing(situation: &Situation) -> String {
    let lead = match situation.lead {
        0 => "level".to_owned(),
        lead @ 1.. => format!("{lead} ahead"),
        lead => format!("{} behind", -lead),
    };
    format!("{lead} with {} in the bag", situation.view.in_bag)
}

/// The time limit or Ctrl-C gives the best so far.
fn think(knowledge: &Knowledge, situation: &Situation, args: &SolveArgs) -> Report {
    let is_endgame = matches!(situation.stage(), Stage::Endgame(_));
    let usual_time = if is_endgame {
        TIME_FOR_AN_ENDGAME
    } else {
        TIME_OTHERWISE
    };
    let clock = Clock::start(args.seconds.unwrap_or(usual_time));
    let effort = Effort {
        // Unless it is given time, it does a hint's work and so gives a hint's answer.
        work: args.seconds.map_or(Effort::USUAL.work, |_| u64::MAX),
        insists_on_proof: true,
        ..Effort::USUAL
    };
    let judge = Judge {
        knowledge,
        effort,
        should_stop: &|| interrupt::requested() || clock.has_run_out(),
    };

    let _shield = Shield::raise();
    let moves = judge.judge(situation, args.top, None).moves;
    let mut report = moves_table(situation, moves.iter().take(args.top));
    if interrupt::requested() {
        interrupt::clear();
        report.note("Stopped early, so this is the best so far.");
    } else if clock.has_run_out() {
        report.note("The time ran out, so this is the best so far. --seconds gives it longer.");
    }
    report
}

/// Shows how much of the time is gone, whenever it is consulted.
struct Clock {
    started: Instant,
    limit: Duration,
    progress: Progress,
    millis_shown: AtomicU64,
}

impl Clock {
    fn start(limit: Duration) -> Self {
        let label = "thinking; Ctrl-C gives the best so far";
        Self {
            started: Instant::now(),
            limit,
            progress: Progress::new(label, Some(limit.as_millis() as u64)),
            millis_shown: AtomicU64::new(0),
        }
    }

    fn has_run_out(&self) -> bool {
        let elapsed = self.started.elapsed();
        let millis = elapsed.as_millis() as u64;
        let shown = self.millis_shown.fetch_max(millis, Relaxed);
        if millis > shown {
            self.progress.advance(millis - shown);
        }
        elapsed >= self.limit
    }
}
