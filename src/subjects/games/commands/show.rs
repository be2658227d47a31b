//! `game show`: a game's turns, and its board after any of them.

use super::drawing::{self, Panel};
use super::{current, narration, tables};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::picture::{self, Sheet};
use crate::report::{Column, Report, Styled, Tone, wrapped};
use crate::subjects::games::formats::cgp::Cgp;
use crate::subjects::games::formats::picture::board_scene;
use crate::subjects::games::model::diagram::Diagram;
use crate::subjects::games::model::game::{Game, GameId, score_line};
use crate::subjects::games::model::settings::Equipment;
use crate::subjects::games::model::turn::Turn;
use crate::subjects::games::sql;

#[derive(clap::Args)]
pub struct ShowArgs {
    /// The game (default: the one under way, or the newest)
    #[arg(value_name = "GAME")]
    game: Option<GameId>,
    /// Stop after this turn; 0 is the empty board
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Go through the turns one at a time
    #[arg(long, conflicts_with = "cgp")]
    step: bool,
    /// Give the position in CGP, for `game analyze` or another program
    #[arg(long)]
    cgp: bool,
}

pub fn run(session: &mut Session, args: &ShowArgs) -> Result<()> {
    let id = current::to_look_at(session, args.game)?;
    let game = session.read(|db| sql::load(db, id))?;
    let turn_count = args.turn.unwrap_or(game.turns.len());
    if turn_count > game.turns.len() {
        let turns = counted(game.turns.len(), "turn");
        return Err(Error::new(format!("game {id} has only {turns}")));
    }
    let extension = session.output_extension().unwrap_or_default();
    let wants_picture = extension == "svg" || extension == "png";
    if !game.has_board_moves() && (wants_picture || args.cgp || args.step) {
        return Err(Error::new(format!("game {id} has no moves on a board")));
    }

    if wants_picture {
        let bytes = picture_file(&game, turn_count, &extension)?;
        return session.write_result(|out| Ok(out.write_all(&bytes)?));
    }
    if args.cgp {
        let position = Cgp::of_game(&game, turn_count)?;
        return session.write_result(|out| Ok(writeln!(out, "{position}")?));
    }
    if args.step {
        let first = args.turn.unwrap_or(1).min(game.turns.len());
        return step_through(session, id, &game, first);
    }
    show_turns_and_board(session, id, &game, turn_count)
}

fn picture_file(game: &Game, turn_count: usize, extension: &str) -> Result<Vec<u8>> {
    let seats = game.seats.iter().enumerate();
    let scores = seats.map(|(index, seat)| (&seat.player, game.score_after(index, turn_count)));
    let diagram = Diagram::after(game, turn_count);
    let tile_set = match game.equipment {
        Equipment::Standard => Some(game.tile_set),
        Equipment::Other => None,
    };
    let scene = board_scene(&diagram, &score_line(scores), tile_set);
    if extension == "svg" {
        Ok(picture::svg(&scene, Sheet::default())?.into_bytes())
    } else {
        picture::png(&scene, Sheet::default())
    }
}

fn show_turns_and_board(
    session: &mut Session,
    id: GameId,
    game: &Game,
    turn_count: usize,
) -> Result<()> {
    let mut report = if game.is_slip() {
        slip_table(session, id)?
    } else {
        tables::turns(game, turn_count)
    };
    if turn_count == game.turns.len() {
        let state = if game.finished {
            narration::verdict(game)
        } else {
            "The game is not over.".into()
        };
        report.note(format!("{}. {state}", game.score_line()));
    }
    session.show(report.titled(title(id, game)))?;

    if game.has_board_moves() && session.is_showing_tables() {
        let mut panel = Panel::default();
        panel.add_scores(game, turn_count, None);
        drawing::board(session, &Diagram::after(game, turn_count), panel)?;
    }
    Ok(())
}

fn slip_table(session: &mut Session, id: GameId) -> Result<Report> {
    let summaries = session.read(sql::summaries)?;
    let mut report = tables::results(summaries.iter().filter(|summary| summary.id == id));
    // People have these in the title and the note.
    for column in [
        "game_id",
        "kind",
        "played_on",
        "event",
        "finished",
        "round",
        "result",
    ] {
        report = report.with(column, Column::for_programs);
    }
    Ok(report)
}

fn title(id: GameId, game: &Game) -> String {
    let mut parts = vec![format!("Game {id}: {} game", game.kind)];
    for tag in &game.tags {
        if tag.name == "title" {
            parts.push(tag.value.clone());
        }
    }
    let details = [&game.played_on, &game.event, &game.lexicon];
    parts.extend(details.into_iter().flatten().cloned());
    if let Some(round) = game.round {
        parts.push(format!("round {round}"));
    }
    // Before the end, the seed would give the racks away.
    if game.finished
        && let Some(seed) = game.seed
    {
        parts.push(format!("seed {}", seed.cast_unsigned()));
    }
    parts.join(", ")
}

fn step_through(session: &mut Session, id: GameId, game: &Game, mut shown: usize) -> Result<()> {
    let last = game.turns.len();
    loop {
        let mut panel = Panel::headed(&format!("Game {id}, turn {shown} of {last}"));
        panel.add_scores(game, shown, None);
        drawing::board(session, &Diagram::after(game, shown), panel)?;
        if let Some(turn) = game.turns[..shown].last() {
            describe_turn(session, game, turn)?;
        }

        let prompt = "Enter for the next turn, b for back, a turn's number, or q: ";
        let Some(answer) = session.ask(prompt)? else {
            return Ok(());
        };
        shown = match answer.to_lowercase().as_str() {
            "" if shown < last => shown + 1,
            "" | "q" | "quit" => return Ok(()),
            "b" | "back" => shown.saturating_sub(1),
            number => number.parse().unwrap_or(shown).min(last),
        };
    }
}

fn describe_turn(session: &mut Session, game: &Game, turn: &Turn) -> Result<()> {
    let mut text = narration::sentence(game, turn);
    let rack = game.visible_rack(turn);
    if !rack.is_empty() {
        text += &format!(" Rack: {rack}.");
    }
    session.say(text)?;

    let (width, _) = session.console().size();
    for line in wrapped(&turn.note, width) {
        session.say(Styled::new(Tone::Accent, line))?;
    }
    Ok(())
}
