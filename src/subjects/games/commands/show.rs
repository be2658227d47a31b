//! `game show`: a game's turns, and its board after any of them.

use super::{drawing, files, narration, selection};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::picture::{self, Sheet};
use crate::report::{Cell, Column, Report, Styled, Tone, row};
use crate::subjects::games::cgp::Cgp;
use crate::subjects::games::diagram::Diagram;
use crate::subjects::games::named::Named;
use crate::subjects::games::record::{Equipment, Game, Kind, Origin};
use crate::subjects::games::replay::Replay;
use crate::subjects::games::sql;
use crate::subjects::games::tiles::Tiles;
use crate::subjects::words::commands::wrapped;

#[derive(clap::Args)]
pub struct ShowArgs {
    /// The game (default: the one under way, or the newest)
    #[arg(value_name = "GAME")]
    game: Option<i64>,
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
    let id = selection::to_look_at(session, args.game)?;
    let game = session.read(|db| sql::load(db, id))?;
    let upto = args.turn.unwrap_or(game.turns.len());
    if upto > game.turns.len() {
        return Err(Error::new(format!(
            "game {id} has only {}",
            counted(game.turns.len(), "turn")
        )));
    }
    let has_board = game.kind == Kind::Board && game.origin != Origin::Slip;
    let picture = session
        .output_extension()
        .filter(|extension| ["svg", "png"].contains(&&**extension));
    if !has_board && (picture.is_some() || args.cgp || args.step) {
        return Err(Error::new(format!("game {id} has no moves on a board")));
    }
    if let Some(extension) = picture {
        let totals = |seat| {
            game.with_totals()
                .take(upto)
                .filter(|(turn, _)| turn.seat == seat)
                .last()
                .map_or(0, |(_, total)| total)
        };
        let caption = narration::scores(
            game.seats
                .iter()
                .enumerate()
                .map(|(index, seat)| (&seat.player, totals(index))),
        );
        let scene = Diagram::after(&game, upto).scene(&caption, game.equipment);
        let bytes = if extension == "svg" {
            picture::svg(&scene, Sheet::default())?.into_bytes()
        } else {
            picture::png(&scene, Sheet::default())?
        };
        return session.write_result(|out| Ok(out.write_all(&bytes)?));
    }
    if args.cgp {
        let position = position(&game, upto)?;
        return session.write_result(|out| Ok(writeln!(out, "{position}")?));
    }
    if args.step {
        return step_through(
            session,
            id,
            &game,
            args.turn.unwrap_or(1).min(game.turns.len()),
        );
    }
    let mut report = match game.origin {
        Origin::Slip => {
            let result = files::results(
                session
                    .read(sql::summaries)?
                    .iter()
                    .filter(|summary| summary.id == id),
            );
            // The title and the note give these.
            let repeated = ["game_id", "kind", "played_on", "event", "finished"];
            repeated.into_iter().fold(result, |result, column| {
                result.with(column, Column::for_programs)
            })
        }
        _ => turns(&game, upto),
    };
    if upto == game.turns.len() {
        let state = if game.finished {
            narration::verdict(&game)
        } else {
            "The game is not over.".into()
        };
        report.note(format!("{}. {state}", narration::score_line(&game)));
    }
    session.show(report.titled(title(id, &game)))?;
    if has_board && session.is_showing_tables() {
        drawing::board(
            session,
            &Diagram::after(&game, upto),
            drawing::score_panel(&game, upto, None),
        )?;
    }
    Ok(())
}

fn title(id: i64, game: &Game) -> String {
    let tagged = game
        .tags
        .iter()
        .filter(|(name, _)| name == "title")
        .map(|(_, title)| title.clone());
    let details = [&game.played_on, &game.event, &game.lexicon]
        .into_iter()
        .flatten()
        .cloned();
    // The seed would give the racks away.
    let seed = game
        .seed
        .filter(|_| game.finished)
        .map(|seed| format!("seed {}", seed.cast_unsigned()));
    [format!("Game {id}: {} game", game.kind)]
        .into_iter()
        .chain(tagged)
        .chain(details)
        .chain(seed)
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn turns(game: &Game, upto: usize) -> Report {
    let mut report = Report::new([
        "turn", "player", "rack", "move", "action", "word", "score", "total", "note",
    ])
    .with("rack", Column::if_filled)
    .with("action", Column::for_programs)
    .with("word", Column::for_programs)
    .with("note", Column::for_programs)
    .when_empty("No turn has been played.");
    let filled = |text: &String| (!text.is_empty()).then(|| text.clone());
    for ((turn, total), number) in game.with_totals().take(upto).zip(1..) {
        let rack = filled(&turn.rack).filter(|_| !narration::keeps_secrets(game));
        let what = Cell::from(narration::briefly(game, turn)).toned(if turn.is_bingo() {
            Tone::Good
        } else {
            Tone::Plain
        });
        let (player, word, note) = (
            &game.seats[turn.seat].player,
            filled(&turn.word),
            filled(&turn.note),
        );
        report.push(row![
            number,
            player,
            rack,
            what,
            turn.action.name(),
            word,
            turn.score,
            total,
            note
        ]);
        if !turn.note.is_empty() {
            report.note(format!(
                "Turn {number}: {}",
                crate::base::names::tidy(&turn.note)
            ));
        }
    }
    report
}

/// With the rack of the player to move and no other.
fn position(game: &Game, upto: usize) -> Result<Cgp> {
    if game.equipment == Equipment::Other {
        return Err(Error::new(
            "that game was played with other tiles or on another board",
        ));
    }
    let replay = Replay::after(game, upto)?;
    let next = game.turns[upto..]
        .iter()
        .find(|turn| turn.action.is_a_move());
    let (first, rack) = match next {
        Some(turn) if narration::keeps_secrets(game) => (turn.seat, ""),
        Some(turn) => (turn.seat, &*turn.rack),
        None => (replay.to_move, &*game.seats[replay.to_move].rack),
    };
    let order = (0..game.seats.len()).map(|ahead| (first + ahead) % game.seats.len());
    let scores = order
        .map(|seat| {
            game.turns[..upto]
                .iter()
                .filter(|turn| turn.seat == seat)
                .map(|turn| turn.score)
                .sum()
        })
        .collect();
    let mut racks = vec![Tiles::default(); game.seats.len()];
    racks[0] = Tiles::parse_rack(rack)?;
    Ok(Cgp {
        board: replay.state.board,
        racks,
        scores,
        scoreless: replay.state.scoreless,
        lexicon: game.lexicon.clone(),
    })
}

fn step_through(session: &mut Session, id: i64, game: &Game, mut upto: usize) -> Result<()> {
    let last = game.turns.len();
    loop {
        let mut panel = vec![(Tone::Faint, format!("  Game {id}, turn {upto} of {last}"))];
        panel.extend(drawing::score_panel(game, upto, None));
        drawing::board(session, &Diagram::after(game, upto), panel)?;
        if let Some(turn) = game.turns[..upto].last() {
            let rack = if turn.rack.is_empty() || narration::keeps_secrets(game) {
                String::new()
            } else {
                format!(" Rack: {}.", turn.rack)
            };
            session.say(narration::sentence(game, turn) + &rack)?;
            let width = session.console().size().0;
            wrapped(&turn.note, width)
                .into_iter()
                .try_for_each(|line| session.say(Styled::new(Tone::Accent, line)))?;
        }
        let Some(answer) =
            session.ask("Enter for the next turn, b for back, a turn's number, or q: ")?
        else {
            return Ok(());
        };
        upto = match (&*answer.to_lowercase(), answer.parse::<usize>()) {
            ("", _) if upto < last => upto + 1,
            ("" | "q" | "quit", _) => return Ok(()),
            ("b" | "back", _) => upto.saturating_sub(1),
            (_, number) => number.unwrap_or(upto).min(last),
        };
    }
}
