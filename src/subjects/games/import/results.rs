//! Storing results with no moves, as new games or as corrections.

use std::collections::HashSet;

use super::byes::store_byes;
use super::request::{Arrival, ImportRequest};
use crate::base::error::{Notices, Result};
use crate::base::interrupt;
use crate::base::names::{counted, listed};
use crate::files::BadLines;
use crate::subjects::games::formats::slips::{self, ResultsSheet, SheetResult};
use crate::subjects::games::model::event::Entrant;
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::summary::GameSummary;
use crate::subjects::games::rules::reconcile::{Finding, Reconciler};
use crate::subjects::games::{edit, event_names, players, sql};

/// Of each kind of warning, one file gives at most this many.
const MOST_WARNINGS: usize = 10;

pub fn import_sheet(
    request: &ImportRequest,
    bad: &mut BadLines,
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    let ResultsSheet {
        mut results,
        mut byes,
    } = slips::read(request.source, request.occasion.date, bad, notices)?;
    for SheetResult {
        line,
        game,
        division,
    } in &mut results
    {
        interrupt::check()?;
        request.occasion.fill_in(game);
        let people: Vec<&str> = game.seats.iter().map(|seat| seat.player.as_str()).collect();
        request.note_look_alikes(&people, notices)?;
        players::enrol(request.tx, game).map_err(|error| error.at_line(*line))?;
        if let Some(name) = &game.event {
            game.event = Some(event_names::find_or_add(request.tx, name, notices)?.name);
        }
        if let Some(division) = division {
            put_in_division(request, game, division)?;
        }
    }
    for bye in &mut byes {
        request.note_look_alikes(&[&bye.player], notices)?;
        bye.player = players::find_or_add(request.tx, &bye.player)?.name;
        bye.played_on = bye
            .played_on
            .take()
            .or(request.occasion.date.map(|date| date.to_string()));
        if let Some(name) = bye.event.take().or(request.occasion.event_name()) {
            bye.event = Some(event_names::find_or_add(request.tx, &name, notices)?.name);
        }
    }

    let games: Vec<Game> = results.into_iter().map(|result| result.game).collect();
    store_byes(request, &byes, &games)?;
    store_results(request, games, notices)
}

fn put_in_division(request: &ImportRequest, game: &Game, division: &str) -> Result<()> {
    let Some(name) = &game.event else {
        return Ok(());
    };
    let event = event_names::named(request.tx, name)?;
    for seat in &game.seats {
        let entrant = Entrant {
            division: Some(division.to_owned()),
            ..Entrant::named(&seat.player)
        };
        sql::entrants::add_if_new(request.tx, event.id, &entrant)?;
    }
    Ok(())
}

/// Players and events must be named as they are stored.
pub(super) fn store_results(
    request: &ImportRequest,
    games: Vec<Game>,
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    let stored = sql::summaries(request.tx)?;
    let file = request.file_name();
    let reconciler = Reconciler {
        stored: &stored,
        sources: &sql::sources::all(request.tx)?,
        file: &file,
        replaces: request.replaces,
    };
    let mut reconciliation = reconciler.reconcile(&games);
    // A file of one division drops nothing of another's.
    let in_file: HashSet<&str> = games
        .iter()
        .flat_map(|game| &game.seats)
        .map(|seat| seat.player.as_str())
        .collect();
    reconciliation.dropped.retain(|game| {
        let is_from_this_file = reconciler
            .sources
            .get(&game.id)
            .is_some_and(|source| source.file == file);
        is_from_this_file
            || game
                .seats
                .iter()
                .any(|seat| in_file.contains(seat.player.as_str()))
    });

    let mut arrivals = Vec::new();
    let mut corrections = Vec::new();
    let mut doubts = Vec::new();
    for (mut game, finding) in games.into_iter().zip(reconciliation.findings) {
        interrupt::check()?;
        arrivals.push(match finding {
            Finding::Known(known) => fill_in(request, known, &game)?,
            Finding::Corrects(wrong) => {
                corrections.push(correct(request, wrong.id, &game)?);
                Arrival::Changed
            }
            Finding::New | Finding::NewBeside(_) => {
                let id = add(request, &mut game, notices)?;
                if let Finding::NewBeside(other) = finding {
                    doubts.push(format!(
                        "game {id}, {}, was added beside game {}, which has the same players; \
                         if it is a correction, `undo` and import it with --replace",
                        game.score_line(),
                        other.id
                    ));
                }
                Arrival::New
            }
        });
    }
    warn_of_some(request, &corrections, notices);
    warn_of_some(request, &doubts, notices);
    arrivals.extend(drop_or_warn(request, &reconciliation.dropped, notices)?);
    Ok(arrivals)
}

pub(super) fn warn_of_some(request: &ImportRequest, warnings: &[String], notices: &mut Notices) {
    let file = request.source.name();
    for warning in warnings.iter().take(MOST_WARNINGS) {
        notices.warn(format!("{file}: {warning}"));
    }
    if warnings.len() > MOST_WARNINGS {
        let more = counted(warnings.len() - MOST_WARNINGS, "more game");
        notices.warn(format!("{file}: the same goes for {more}"));
    }
}

fn add(request: &ImportRequest, game: &mut Game, notices: &mut Notices) -> Result<GameId> {
    let players = players::enrol(request.tx, game)?;
    edit::place_in_event(request.tx, game, &players, notices)?;
    let id = sql::insert(request.tx, game, &players)?;
    sql::sources::store(request.tx, id, game, &request.file_name())?;
    Ok(id)
}

/// Gives a known game any date, event or round that it lacked.
fn fill_in(request: &ImportRequest, known: &GameSummary, result: &Game) -> Result<Arrival> {
    let has_news = (known.played_on.is_none() && result.played_on.is_some())
        || (known.event.is_none() && result.event.is_some())
        || (known.round.is_none() && result.round.is_some());
    if !has_news {
        return Ok(Arrival::Known);
    }
    let stored = sql::load(request.tx, known.id)?;
    edit::fill_in(request.tx, known.id, &stored, result)?;
    Ok(Arrival::Changed)
}

/// Returns what was done, in words.
pub(super) fn correct(request: &ImportRequest, id: GameId, result: &Game) -> Result<String> {
    let tx = request.tx;
    let before = sql::load(tx, id)?;
    let after = if before.is_slip() {
        let former_players = sql::players::in_game(tx, id)?;
        let after = Game {
            played_on: result.played_on.clone().or(before.played_on.clone()),
            event: result.event.clone().or(before.event.clone()),
            round: result.round.or(before.round),
            ..result.clone()
        };
        edit::update(tx, id, &before, &after)?;
        for player in former_players {
            sql::players::delete_if_unused(tx, player)?;
        }
        after
    } else {
        edit::correct_scores(tx, id, &result.seats)?
    };
    sql::sources::store(tx, id, &after, &request.file_name())?;

    if let Some(round) = after.round
        && before.score_line() == after.score_line()
    {
        return Ok(format!("game {id} is corrected to round {round}"));
    }
    Ok(format!(
        "game {id} is corrected from {} to {}",
        before.score_line(),
        after.score_line()
    ))
}

fn drop_or_warn(
    request: &ImportRequest,
    dropped: &[&GameSummary],
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    if dropped.is_empty() {
        return Ok(Vec::new());
    }
    let file = request.source.name();
    let count = counted(dropped.len(), "game");
    let mut ids: Vec<String> = dropped
        .iter()
        .take(MOST_WARNINGS)
        .map(|game| game.id.to_string())
        .collect();
    if dropped.len() > MOST_WARNINGS {
        ids.push("more".into());
    }
    let ids = listed(&ids, "and");
    if !request.replaces {
        notices.warn(format!(
            "{file} lacks {count} that an earlier version of it had ({ids}); --replace removes what it lacks"
        ));
        return Ok(Vec::new());
    }
    for game in dropped {
        edit::remove(request.tx, game.id)?;
    }
    notices.warn(format!("removed {count} that {file} no longer has ({ids})"));
    Ok(vec![Arrival::Changed; dropped.len()])
}
