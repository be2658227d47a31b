//! Tables that more than one command shows.

use super::narration;
use crate::base::names;
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::summary::GameSummary;
use crate::subjects::games::select::GamesOfKind;

/// People are told the kind of game only when there is more than one.
pub fn kind_column(kinds: &[GamesOfKind]) -> fn(Column) -> Column {
    if kinds.len() > 1 {
        Column::if_filled
    } else {
        Column::for_programs
    }
}

pub fn signed_cell(spread: i64) -> Cell {
    Cell::from(spread).shown_as(format!("{spread:+}"))
}

/// A turn's empty text means that there is none.
pub fn text_cell(text: &str) -> Cell {
    if text.is_empty() {
        Cell::Null
    } else {
        text.into()
    }
}

/// A row a seat, as in the view `game_results`.
pub fn results<'a>(games: impl Iterator<Item = &'a GameSummary>) -> Report {
    let columns = [
        "game_id",
        "kind",
        "played_on",
        "event",
        "seat",
        "player",
        "score",
        "finished",
        "round",
        "result",
    ];
    let mut report = Report::new(columns)
        .with("round", Column::if_filled)
        .with("result", Column::for_programs)
        .when_empty("There are no such games.");
    for game in games {
        for (seat, number) in game.seats.iter().zip(1..) {
            report.push(row![
                game.id.0,
                game.kind.as_ref(),
                game.played_on.as_ref(),
                game.event.as_ref(),
                number,
                &seat.player,
                seat.score,
                game.finished,
                game.round,
                seat.outcome.map(|outcome| outcome.to_string()),
            ]);
        }
    }
    report
}

/// A game's first `turn_count` turns.
pub fn turns(game: &Game, turn_count: usize) -> Report {
    let columns = [
        "turn", "player", "rack", "move", "action", "word", "score", "total", "note",
    ];
    let mut report = Report::new(columns)
        .with("rack", Column::if_filled)
        .with("action", Column::for_programs)
        .with("word", Column::for_programs)
        .with("note", Column::for_programs)
        .when_empty("No turn has been played.");
    for ((turn, total), number) in game.turns_with_totals().take(turn_count).zip(1..) {
        let tone = if turn.is_bingo() {
            Tone::Good
        } else {
            Tone::Plain
        };
        report.push(row![
            number,
            game.player_of(turn),
            text_cell(game.visible_rack(turn)),
            Cell::from(narration::briefly(game, turn)).toned(tone),
            turn.action.as_ref(),
            text_cell(&turn.word),
            turn.score,
            total,
            text_cell(&turn.note),
        ]);
        if !turn.note.is_empty() {
            report.note(format!("Turn {number}: {}", names::tidy(&turn.note)));
        }
    }
    report
}
