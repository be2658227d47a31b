//! Stored games taken together: lists, best plays and records, and adding, changing and removing results.

use std::collections::HashMap;

use super::files::{Occasion, note_look_alikes};
use super::narration::{self, numbered};
use super::selection::GameFilter;
use crate::base::error::{Error, Notices, Result};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::named::Named;
use crate::subjects::games::record::{Kind, Outcome};
use crate::subjects::games::stats::{self, Summary};
use crate::subjects::games::{slips, sql};

const BEST_PLAYS: usize = 20;

pub fn record(
    session: &mut Session,
    slip: &[String],
    kind: Kind,
    occasion: &Occasion,
) -> Result<()> {
    let (mut game, mut notices) = (slips::typed(slip, kind)?, Notices::default());
    occasion.apply_to_new(&mut game);
    let id = session.transact(&format!("record {}", narration::score_line(&game)), |tx| {
        note_look_alikes(tx, &game, &mut notices)?;
        let id = sql::insert(tx, &mut game)?;
        if let Some(twin) = sql::twin_of(tx, id)? {
            notices.warn(format!(
                "game {twin} has the same players, scores and date; `undo` if this is the same slip"
            ));
        }
        Ok(id)
    })?;
    session.tell(format!(
        "Recorded game {id}: {}.",
        narration::score_line(&game)
    ));
    session.notify(notices);
    Ok(())
}

pub fn set(session: &mut Session, ids: &[i64], occasion: &Occasion) -> Result<()> {
    if occasion.date.is_none() && occasion.event.is_none() {
        return Err(Error::usage("give --date, --event or both"));
    }
    session.transact(&format!("change {}", numbered(ids)), |tx| {
        ids.iter().try_for_each(|&id| {
            let before = sql::load(tx, id)?;
            let mut after = before.clone();
            occasion.apply_to(&mut after);
            sql::update(tx, id, &before, &after)
        })
    })?;
    session.tell(format!("Changed {}.", numbered(ids)));
    Ok(())
}

pub fn remove(session: &mut Session, mut ids: Vec<i64>) -> Result<()> {
    ids.sort_unstable();
    ids.dedup();
    session.transact(&format!("remove {}", numbered(&ids)), |tx| {
        ids.iter().try_for_each(|&id| sql::remove(tx, id))
    })?;
    session.tell(format!("Removed {}.", numbered(&ids)));
    Ok(())
}

pub fn list(
    session: &mut Session,
    names: &NameFilter,
    filter: &GameFilter,
    unfinished: bool,
) -> Result<()> {
    let selection = session.read(|db| filter.select(db))?;
    let mut report = Report::new([
        "game_id",
        "kind",
        "played_on",
        "event",
        "players",
        "scores",
        "winners",
        "finished",
    ])
    .with("game_id", |column| column.headed("Game").also_called("id"))
    .with("played_on", |column| {
        column.headed("Date").also_called("date").if_filled()
    })
    .with("event", Column::if_filled)
    .with("scores", Column::for_programs)
    .with("winners", |column| column.headed("Winner"))
    .with("finished", Column::for_programs)
    .when_empty(if selection.all.is_empty() {
        "There are no games yet."
    } else {
        "There are no such games."
    });
    let is_named = |game: &Summary| {
        game.seats
            .iter()
            .map(|seat| &seat.player)
            .chain(&game.event)
            .any(|name| names.admits(name))
    };
    for game in selection
        .games()
        .filter(|game| is_named(game) && !(unfinished && game.finished))
    {
        let (players, scores): (Vec<_>, Vec<_>) = game
            .seats
            .iter()
            .map(|seat| (&seat.player, seat.score))
            .unzip();
        let players = Cell::from(players).shown_as(narration::scores(
            game.seats.iter().map(|seat| (&seat.player, seat.score)),
        ));
        let winners = game
            .seats
            .iter()
            .filter(|seat| matches!(seat.outcome, Some(Outcome::Win | Outcome::Tie)));
        let winners: Vec<_> = winners.map(|seat| &seat.player).collect();
        let winners = match winners.len() {
            _ if !game.finished => Cell::from(winners).shown_as("(not over)"),
            2.. => Cell::from(winners).shown_as("(tie)"),
            _ => winners.into(),
        };
        report.push(row![
            game.id,
            game.kind.name(),
            game.played_on.as_ref(),
            game.event.as_ref(),
            players,
            scores,
            winners,
            game.finished
        ]);
    }
    session.show(report)
}

pub fn plays(session: &mut Session, filter: &GameFilter, bingos: bool) -> Result<()> {
    let (selection, mut plays) = session.read(|db| {
        Ok((
            filter.select(db)?,
            sql::plays(db, filter.word.as_deref().unwrap_or("*"))?,
        ))
    })?;
    let games: HashMap<i64, &Summary> = selection.games().map(|game| (game.id, game)).collect();
    let player_of =
        |play: &sql::Played| Some(&games.get(&play.game)?.seats.get(play.turn.seat)?.player);
    let is_wanted = |player: &String| {
        selection
            .players
            .first()
            .is_none_or(|wanted| wanted == player)
    };
    plays
        .retain(|play| player_of(play).is_some_and(is_wanted) && (!bingos || play.turn.is_bingo()));
    plays.sort_by_key(|play| -play.turn.score);
    let mut report = Report::new([
        "word",
        "score",
        "square",
        "player",
        "game_id",
        "turn",
        "kind",
        "played_on",
    ])
    .with("square", Column::if_filled)
    .with("game_id", |column| column.headed("Game"))
    .with("kind", Column::for_programs)
    .with("played_on", |column| column.headed("Date").if_filled())
    .when_empty("There are no such plays.");
    let is_cut = session.row_limit().is_none()
        && session.format().is_for_people()
        && plays.len() > BEST_PLAYS;
    for play in plays
        .iter()
        .take(if is_cut { BEST_PLAYS } else { usize::MAX })
    {
        let (turn, game) = (&play.turn, games[&play.game]);
        let square = Some(&turn.square).filter(|square| !square.is_empty());
        report.push(row![
            &turn.word,
            turn.score,
            square,
            player_of(play),
            game.id,
            play.number,
            game.kind.name(),
            game.played_on.as_ref()
        ]);
    }
    if is_cut {
        report.note(format!(
            "The best {BEST_PLAYS} of {}. Add --limit for more.",
            crate::base::names::grouped(plays.len())
        ));
    }
    session.show(report)
}

/// People are told the kind of game only when there is more than one.
pub fn kind_column<T>(kinds: &[T]) -> fn(Column) -> Column {
    if kinds.len() > 1 {
        Column::if_filled
    } else {
        Column::for_programs
    }
}

pub fn records(session: &mut Session, filter: &GameFilter) -> Result<()> {
    let selection = session.read(|db| filter.select(db))?;
    let kinds = selection.by_kind();
    let mut report = Report::new(["kind", "record", "value", "holder", "game_id", "played_on"])
        .with("kind", kind_column(&kinds))
        .with("game_id", |column| column.headed("Game"))
        .with("played_on", |column| column.headed("Date").if_filled())
        .when_empty("There are no finished games to set any.");
    for (kind, games) in kinds {
        for record in stats::records(games, selection.players.first().map(String::as_str)) {
            report.push(row![
                kind.name(),
                record.name,
                record.value,
                record.holder,
                record.game.id,
                record.game.played_on.as_ref()
            ]);
        }
    }
    session.show(report)
}
