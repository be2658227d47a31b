//! The moves in one position: `game hint` and `game analyze`.

use super::current;
use super::flags::GameFlag;
use super::sitting::Sitting;
use crate::base::error::{Error, Result};
use crate::base::names::grouped;
use crate::cli::Session;
use crate::report::{Cell, Report, row};
use crate::subjects::games::engine;
use crate::subjects::games::formats::cgp::{Cgp, CgpOptions};
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::tiles::Tiles;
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
    let id = current::to_play(session, args.game.id, Some(GameKind::Board))?;
    let sitting = Sitting::open(session, id)?;
    session.show(hints(&sitting, args.rack.as_deref(), args.top)?)
}

/// The expert's first choices.
pub fn hints(sitting: &Sitting, typed_rack: Option<&str>, top: usize) -> Result<Report> {
    let referee = sitting.referee()?;
    let known_rack = &sitting.game.seats[referee.mover()?].rack;
    let tile_set = sitting.game.tile_set;
    let rack = Tiles::parse_rack(typed_rack.unwrap_or(known_rack), tile_set)?;
    if rack.is_empty() {
        return Err(Error::new("the rack is not known")
            .hint("give it: `game hint --rack AEINRST`, or in the dialog `hint AEINRST`"));
    }
    referee.replay.check_off_board(&rack)?;

    let moves = engine::advice(referee.view(rack), sitting.knowledge.graph());
    let mut report = Report::new(["move", "score", "keeps", "value"])
        .when_empty("There is no play; you can only pass.");
    for advice in moves.iter().take(top) {
        report.push(row![
            advice.choice.written(tile_set),
            advice.score,
            advice.keeps.written(tile_set),
            Cell::rounded(advice.value(), 1),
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
    let text = args.position.join(" ");
    let options = CgpOptions::of(&text)?;
    let (_, graph) =
        args.lexicon
            .graph_for(session, options.lexicon.as_deref(), options.tile_set)?;
    let tile_set = graph.tile_set();
    let position = Cgp::parse(&text, tile_set)?;
    let rack = position.racks[0];
    if rack.is_empty() {
        return Err(Error::new("the player to move has no rack")
            .hint("their rack comes first after the board, as in `AEINRS?/`"));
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
