//! `game review`.

use super::{current, narration};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::rules::replay::Replay;
use crate::subjects::games::rules::review::{ReviewedTurn, review};
use crate::subjects::games::{players, sql};
use crate::subjects::words::commands::LexiconFlag;

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// The game (default: the newest)
    #[arg(value_name = "GAME")]
    game: Option<GameId>,
    /// Only this player's turns
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn run(session: &mut Session, args: &ReviewArgs) -> Result<()> {
    let id = current::to_look_at(session, args.game)?;
    let game = session.read(|db| sql::load(db, id))?;
    check_replayable(&game).map_err(|error| error.within(format!("game {id}")))?;
    let (_, graph) =
        args.lexicon
            .graph_for(session, game.lexicon.as_deref(), Some(game.tile_set))?;

    let mut seats = seats_that_may_be_seen(&game, id)?;
    if let Some(name) = &args.player {
        let wanted = session.read(|db| players::seat_named(db, &game, name))?;
        seats.retain(|&seat| seat == wanted);
    }
    let mut turns = review(&game, &graph)?;
    turns.retain(|reviewed| seats.contains(&reviewed.turn.seat));

    let mut report = empty_report(seats.len());
    for reviewed in &turns {
        report.push(turn_row(&game, reviewed));
    }
    for &seat in &seats {
        report.note(all_that_was_missed(&game, seat, &turns));
    }
    note_bingos_and_gaps(&mut report, &turns);
    session.show(report)
}

fn check_replayable(game: &Game) -> Result<()> {
    game.require_standard_board()?;
    Replay::to_the_end(game)?;
    Ok(())
}

/// While racks are secret, only a person who is alone against the computer may see their own.
fn seats_that_may_be_seen(game: &Game, id: GameId) -> Result<Vec<usize>> {
    let mut seats: Vec<usize> = (0..game.seats.len()).collect();
    if game.has_secret_racks() {
        seats.retain(|&seat| !game.seats[seat].is_computer());
        if seats.len() > 1 {
            let cause = format!("game {id} is not over, and a review would show the racks");
            return Err(Error::new(cause));
        }
    }
    Ok(seats)
}

fn empty_report(seat_count: usize) -> Report {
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
    let player_column = if seat_count == 1 {
        Column::for_programs
    } else {
        Column::if_filled
    };
    Report::new(columns)
        .with("turn", |column| column.headed("#"))
        .with("player", player_column)
        .with("score", Column::for_programs)
        .with("best_score", Column::for_programs)
        .with("missed_bingo", Column::for_programs)
        .when_empty("No turn has been played.")
}

fn turn_row(game: &Game, reviewed: &ReviewedTurn) -> Vec<Cell> {
    let player = game.player_of(reviewed.turn);
    let played = narration::briefly(game, reviewed.turn);
    row![
        reviewed.number,
        Cell::from(player).shown_as(short_name(game, player)),
        &reviewed.turn.rack,
        Cell::from(&played).shown_as(format!("{played} {}", reviewed.scored)),
        reviewed.scored,
        best_play_cell(reviewed),
        reviewed.best.map(|(_, score)| score),
        reviewed.best.map(|_| reviewed.missed_points()),
        reviewed.missed_bingo.map(|play| play.to_string()),
    ]
}

/// The first name, unless another player's name starts the same way.
fn short_name<'a>(game: &Game, player: &'a str) -> &'a str {
    let Some((first, _)) = player.split_once(' ') else {
        return player;
    };
    let alike = game
        .seats
        .iter()
        .filter(|seat| seat.player.starts_with(first));
    if alike.count() == 1 { first } else { player }
}

/// People are shown it only if it is better than what was played.
fn best_play_cell(reviewed: &ReviewedTurn) -> Cell {
    let Some((play, score)) = reviewed.best else {
        return Cell::Null.shown_as("");
    };
    let best = format!("{} {}", play.start(), play.word());
    let shown = if reviewed.missed_points() > 0 {
        format!("{best} {score}")
    } else {
        String::new()
    };
    let tone = if reviewed.missed_bingo.is_some() {
        Tone::Caution
    } else {
        Tone::Plain
    };
    Cell::from(best).shown_as(shown).toned(tone)
}

fn all_that_was_missed(game: &Game, seat: usize, turns: &[ReviewedTurn]) -> String {
    let mut points = 0;
    let mut bingos = 0;
    for reviewed in turns.iter().filter(|reviewed| reviewed.turn.seat == seat) {
        points += reviewed.missed_points();
        if reviewed.missed_bingo.is_some() {
            bingos += 1;
        }
    }
    let player = &game.seats[seat].player;
    let points = counted(points, "point");
    let bingos = counted(bingos, "bingo");
    format!("{player} missed {points} and {bingos}.")
}

fn note_bingos_and_gaps(report: &mut Report, turns: &[ReviewedTurn]) {
    for reviewed in turns {
        if let Some(bingo) = reviewed.missed_bingo {
            report.note(format!("Turn {} had the bingo {bingo}.", reviewed.number));
        }
    }
    let partial = turns.iter().filter(|turn| turn.has_partial_rack).count();
    if partial > 0 {
        let turns = counted(partial, "turn");
        report.note(format!(
            "For {turns} the whole rack is not known, so more may have been missed."
        ));
    }
}
