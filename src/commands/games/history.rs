//! Stored games taken together: lists, best plays and records, and adding, changing and removing results.

use super::narration::{self, numbered};
use super::selection::GameFilter;
use crate::commands::Session;
use crate::commands::filters::NameFilter;
use crate::error::Result;
use crate::games::named::Named;
use crate::games::record::Outcome;
use crate::games::stats::Summary;
use crate::games::store;
use crate::report::{Cell, Column, Report, row};

pub fn remove(session: &mut Session, mut ids: Vec<i64>) -> Result<()> {
    ids.sort_unstable();
    ids.dedup();
    session
        .transact(&format!("remove {}", numbered(&ids)), |tx| ids.iter().try_for_each(|&id| store::remove(tx, id)))?;
    session.tell(format!("Removed {}.", numbered(&ids)));
    Ok(())
}

pub fn list(session: &mut Session, names: &NameFilter, filter: &GameFilter, unfinished: bool) -> Result<()> {
    let selection = session.read(|db| filter.select(db))?;
    let mut report = Report::new(["game_id", "kind", "played_on", "event", "players", "scores", "winners", "finished"])
        .with("game_id", |column| column.headed("Game").also_called("id"))
        .with("played_on", |column| column.headed("Date").also_called("date").if_filled())
        .with("event", Column::if_filled)
        .with("scores", Column::for_programs)
        .with("winners", |column| column.headed("Winner"))
        .with("finished", Column::for_programs)
        .when_empty(if selection.all.is_empty() { "There are no games yet." } else { "There are no such games." });
    let is_named =
        |game: &Summary| game.seats.iter().map(|seat| &seat.player).chain(&game.event).any(|name| names.admits(name));
    for game in selection.games().filter(|game| is_named(game) && !(unfinished && game.finished)) {
        let (players, scores): (Vec<_>, Vec<_>) = game.seats.iter().map(|seat| (&seat.player, seat.score)).unzip();
        let players =
            Cell::from(players).shown_as(narration::scores(game.seats.iter().map(|seat| (&seat.player, seat.score))));
        let winners = game.seats.iter().filter(|seat| matches!(seat.outcome, Some(Outcome::Win | Outcome::Tie)));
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
