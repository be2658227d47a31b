//! The moves in one position: `game hint` and `game analyze`.

use super::current;
use super::flags::GameFlag;
use super::sitting::Sitting;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::names::grouped;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::engine::{self, Appraisal, Effort, Situation, Stage};
use crate::subjects::games::formats::cgp::{Cgp, CgpOptions};
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::games::rules::replay::Replay;
use crate::subjects::games::rules::situation::no_rack_to_move;
use crate::subjects::words::commands::LexiconFlag;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::TileSet;

#[derive(clap::Args)]
pub struct QuickFlag {
    /// Go by value, with no simulation and only a glance at the endgame
    #[arg(long)]
    quick: bool,
}

impl QuickFlag {
    pub fn effort(&self) -> Effort {
        if self.quick {
            Effort::QUICK
        } else {
            Effort::USUAL
        }
    }
}

#[derive(clap::Args)]
pub struct HintArgs {
    /// How many moves to give
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// The player's tiles, in a game whose racks are not known
    #[arg(long, value_name = "TILES")]
    rack: Option<String>,
    #[command(flatten)]
    quick: QuickFlag,
    #[command(flatten)]
    game: GameFlag,
}

pub fn hint(session: &mut Session, args: &HintArgs) -> Result<()> {
    let id = current::to_play(session, args.game.id, Some(GameKind::Board))?;
    let sitting = Sitting::open(session, id)?;
    session.show(hints_with(
        args.quick.effort(),
        &sitting,
        args.rack.as_deref(),
        args.top,
    )?)
}

/// The champion's first choices.
pub fn hints(sitting: &Sitting, typed_rack: Option<&str>, top: usize) -> Result<Report> {
    hints_with(Effort::USUAL, sitting, typed_rack, top)
}

fn hints_with(
    effort: Effort,
    sitting: &Sitting,
    typed_rack: Option<&str>,
    top: usize,
) -> Result<Report> {
    let referee = sitting.referee()?;
    let known_rack = &sitting.game.seats[referee.mover()?].rack;
    if typed_rack.unwrap_or(known_rack).is_empty() {
        return Err(Error::new("the rack is not known")
            .hint("give it: `game hint --rack AEINRST`, or in the dialog `hint AEINRST`"));
    }
    let situation = referee.situation(possible_rack(
        typed_rack.unwrap_or(known_rack),
        &referee.replay,
    )?);

    // One more than is wanted, since a pass is listed only if it is better than some play.
    let judge = sitting.knowledge.judge(effort);
    let mut moves = judge.judge(&situation, top.saturating_add(1), None).moves;
    interrupt::check()?;
    moves.pop_if(|last| last.choice == Move::Pass);
    let report = moves_table(&situation, moves.iter().take(top));
    Ok(report.when_empty("There is no play; you can only pass."))
}

/// Refuses tiles that are not all off the board.
pub fn possible_rack(text: &str, replay: &Replay) -> Result<Tiles> {
    let rack = Tiles::parse_rack(text, replay.table.board.tile_set())?;
    replay.check_off_board(&rack)?;
    Ok(rack)
}

/// The table of `game hint` and `game solve`.
pub fn moves_table<'a>(
    situation: &Situation,
    moves: impl Iterator<Item = &'a Appraisal>,
) -> Report {
    let tile_set = situation.view.tile_set();
    let stage = situation.stage();
    let is_endgame = matches!(stage, Stage::Endgame(_));
    let mut report = Report::new(["move", "score", "keeps", "value", "win", "exact", "line"])
        .with("win", |column| column.headed("Win %").if_filled())
        .with("line", |column| column.headed("Then").if_filled());
    let hidden: &[&str] = if is_endgame {
        &["keeps", "win"]
    } else {
        &["exact"]
    };
    for column in hidden {
        report = report.with(column, Column::for_programs);
    }

    for appraisal in moves {
        report.push(row![
            appraisal.choice.written(tile_set),
            appraisal.score,
            appraisal.keeps.written(tile_set),
            Cell::rounded(appraisal.value, if is_endgame { 0 } else { 1 }),
            appraisal.win.map(|win| Cell::rounded(win, 1)),
            appraisal.is_exact,
            line_of_play(appraisal, tile_set),
        ]);
    }
    if report.row_count() > 0 {
        report.note(match stage {
            Stage::Endgame(_) => "Value is the spread gained from here to the end, with best play.",
            _ => "Value is the score and what the kept tiles are worth later.",
        });
    }
    report
}

fn line_of_play(appraisal: &Appraisal, tile_set: TileSet) -> String {
    let mut moves = Vec::new();
    for (choice, score) in &appraisal.line {
        moves.push(match choice {
            Move::Play(play) => format!("{play} {score}"),
            other => other.written(tile_set),
        });
    }
    moves.join(", ")
}

/// A position in CGP, and the lexicon that goes with it.
pub fn read_position(
    session: &mut Session,
    text: &str,
    lexicon: &LexiconFlag,
) -> Result<(Cgp, WordGraph)> {
    let options = CgpOptions::of(text)?;
    let (_, graph) = lexicon.graph_for(session, options.lexicon.as_deref(), options.tile_set)?;
    Ok((Cgp::parse(text, graph.tile_set())?, graph))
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
    let (position, graph) = read_position(session, &args.position.join(" "), &args.lexicon)?;
    let tile_set = graph.tile_set();
    let rack = position.racks[0];
    if rack.is_empty() {
        return Err(no_rack_to_move());
    }
    let excess = position
        .board
        .tiles()
        .with(&rack)
        .without(&Tiles::full_set(tile_set));
    if !excess.is_empty() {
        let excess = excess.written(tile_set);
        session.warn(format!(
            "the position has more tiles than the set: {excess}"
        ));
    }

    let mut plays = engine::all_plays(&position.board, rack, &graph);
    let mut report = Report::new(["move", "score", "keeps"]).when_empty("There is no play.");
    if !args.all && plays.len() > args.top {
        let all = grouped(plays.len());
        report.note(format!("There are {all} plays. Add --all to see them."));
        plays.truncate(args.top);
    }
    for (play, score) in plays {
        let keeps = rack.without(&play.tiles());
        report.push(row![play.to_string(), score, keeps.written(tile_set)]);
    }
    session.show(report)
}
