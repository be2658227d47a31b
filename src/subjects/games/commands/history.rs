//! Stored games taken together: `game list`, `game plays` and `game records`.

use std::collections::HashMap;

use super::flags::GameFilter;
use super::tables::{kind_column, text_cell};
use crate::base::error::Result;
use crate::base::names::grouped;
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::model::game::{GameId, Outcome, score_line};
use crate::subjects::games::model::summary::{GameSummary, StoredPlay};
use crate::subjects::games::rules::stats;
use crate::subjects::games::select::{GameSelection, GamesOfKind};
use crate::subjects::games::sql;

/// How many plays people are shown unless they ask for more.
const BEST_PLAYS: usize = 20;

pub fn list(
    session: &mut Session,
    names: &NameFilter,
    filter: &GameFilter,
    only_unfinished: bool,
) -> Result<()> {
    let mut selection = session.read(|db| filter.select(db))?;
    selection.retain(|game| has_player_or_event_named(game, names));
    if only_unfinished {
        selection.retain(|game| !game.finished);
    }

    let when_empty = if selection.all.is_empty() {
        "There are no games yet."
    } else {
        "There are no such games."
    };
    let columns = [
        "game_id",
        "kind",
        "played_on",
        "event",
        "players",
        "scores",
        "winners",
        "finished",
        "round",
    ];
    let mut report = Report::new(columns)
        .with("game_id", |column| column.headed("Game").also_called("id"))
        .with("played_on", |column| {
            column.headed("Date").also_called("date").if_filled()
        })
        .with("event", Column::if_filled)
        .with("round", Column::for_programs)
        .with("scores", Column::for_programs)
        .with("winners", |column| column.headed("Winner"))
        .with("finished", Column::for_programs)
        .when_empty(when_empty);
    for game in selection.games() {
        report.push(game_row(game));
    }
    session.show(report)
}

fn has_player_or_event_named(game: &GameSummary, names: &NameFilter) -> bool {
    game.seats.iter().any(|seat| names.admits(&seat.player))
        || game.event.as_ref().is_some_and(|event| names.admits(event))
}

fn game_row(game: &GameSummary) -> Vec<Cell> {
    let results = game.seats.iter().map(|seat| (&seat.player, seat.score));
    let players: Vec<&String> = game.seats.iter().map(|seat| &seat.player).collect();
    let scores: Vec<i64> = game.seats.iter().map(|seat| seat.score).collect();
    row![
        game.id.0,
        game.kind.as_ref(),
        game.played_on.as_ref(),
        game.event.as_ref(),
        Cell::from(players).shown_as(score_line(results)),
        scores,
        winners_cell(game),
        game.finished,
        game.round,
    ]
}

fn winners_cell(game: &GameSummary) -> Cell {
    let winners: Vec<&String> = game
        .seats
        .iter()
        .filter(|seat| matches!(seat.outcome, Some(Outcome::Win | Outcome::Tie)))
        .map(|seat| &seat.player)
        .collect();
    if !game.finished {
        Cell::from(winners).shown_as("(not over)")
    } else if winners.len() > 1 {
        Cell::from(winners).shown_as("(tie)")
    } else {
        Cell::from(winners)
    }
}

struct ListedPlay<'a> {
    play: &'a StoredPlay,
    game: &'a GameSummary,
    player: &'a String,
}

pub fn plays(session: &mut Session, filter: &GameFilter, only_bingos: bool) -> Result<()> {
    let pattern = filter.word.as_deref().unwrap_or("*");
    let (selection, stored) =
        session.read(|db| Ok((filter.select(db)?, sql::plays(db, pattern)?)))?;
    let mut plays = selected_plays(&stored, &selection);
    if only_bingos {
        plays.retain(|listed| listed.play.turn.is_bingo());
    }
    plays.sort_by_key(|listed| -listed.play.turn.score);

    let columns = [
        "word",
        "score",
        "square",
        "player",
        "game_id",
        "turn",
        "kind",
        "played_on",
    ];
    let mut report = Report::new(columns)
        .with("square", Column::if_filled)
        .with("game_id", |column| column.headed("Game"))
        .with("kind", Column::for_programs)
        .with("played_on", |column| column.headed("Date").if_filled())
        .when_empty("There are no such plays.");
    let may_cut = session.row_limit().is_none() && session.format().is_for_people();
    if may_cut && plays.len() > BEST_PLAYS {
        let all = grouped(plays.len());
        report.note(format!(
            "The best {BEST_PLAYS} of {all}. Add --limit for more."
        ));
        plays.truncate(BEST_PLAYS);
    }
    for ListedPlay { play, game, player } in plays {
        report.push(row![
            &play.turn.word,
            play.turn.score,
            text_cell(&play.turn.square),
            player,
            game.id.0,
            play.turn_number,
            game.kind.as_ref(),
            game.played_on.as_ref(),
        ]);
    }
    session.show(report)
}

/// Those in the chosen games and, if players were asked for, by the first of them.
fn selected_plays<'a>(
    plays: &'a [StoredPlay],
    selection: &'a GameSelection,
) -> Vec<ListedPlay<'a>> {
    let games: HashMap<GameId, &GameSummary> =
        selection.games().map(|game| (game.id, game)).collect();
    let wanted = selection.players.first();
    let mut listed = Vec::new();
    for play in plays {
        if let Some(&game) = games.get(&play.game)
            && let Some(seat) = game.seats.get(play.turn.seat)
            && wanted.is_none_or(|wanted| *wanted == seat.player)
        {
            let player = &seat.player;
            listed.push(ListedPlay { play, game, player });
        }
    }
    listed
}

pub fn records(session: &mut Session, filter: &GameFilter) -> Result<()> {
    let selection = session.read(|db| filter.select(db))?;
    let player = selection.players.first().map(String::as_str);
    let kinds = selection.by_kind();
    let mut report = Report::new(["kind", "record", "value", "holder", "game_id", "played_on"])
        .with("kind", kind_column(&kinds))
        .with("game_id", |column| column.headed("Game"))
        .with("played_on", |column| column.headed("Date").if_filled())
        .when_empty("There are no finished games to set any.");
    for GamesOfKind { kind, games } in kinds {
        for record in stats::records(&games, player) {
            report.push(row![
                kind.as_ref(),
                record.feat.as_ref(),
                record.value,
                record.holder,
                record.game.id.0,
                record.game.played_on.as_ref(),
            ]);
        }
    }
    session.show(report)
}
