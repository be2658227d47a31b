//! Storing a GCG record, which may continue a known one or be the game of a known slip.

use super::request::{Arrival, ImportRequest};
use crate::base::error::{Notices, Result};
use crate::store::Tx;
use crate::subjects::games::formats::gcg;
use crate::subjects::games::model::game::{Game, GameId, PlayerId};
use crate::subjects::games::model::settings::GameOrigin;
use crate::subjects::games::model::turn::Turn;
use crate::subjects::games::rules::reconcile::Setting;
use crate::subjects::games::{edit, event_names, players, sql};

pub fn import_gcg(request: &ImportRequest, notices: &mut Notices) -> Result<(GameId, Arrival)> {
    let ImportRequest { tx, source, .. } = *request;
    source.expect_latin_1();
    let mut game = gcg::read(source.name(), &source.text()?, notices)?;
    request.occasion.fill_in(&mut game);
    let people: Vec<&str> = game.seats.iter().map(|seat| seat.player.as_str()).collect();
    request.note_look_alikes(&people, notices)?;
    let players = players::enrol(tx, &mut game)?;
    if let Some(name) = &game.event {
        game.event = Some(event_names::find_or_add(tx, name, notices)?.name);
    }

    let slip = find_slip(tx, &game, &players)?;
    let Some((id, stored)) = find_record(tx, &game, &players)? else {
        return match slip {
            Some((id, slip)) => {
                game.played_on = slip.played_on.clone().or(game.played_on);
                game.event = slip.event.clone().or(game.event);
                game.round = slip.round;
                edit::update(tx, id, &slip, &game)?;
                Ok((id, Arrival::Changed))
            }
            None => {
                edit::place_in_event(tx, &mut game, &players, notices)?;
                let id = sql::insert(tx, &game, &players)?;
                warn_of_a_slip_with_other_scores(request, id, notices)?;
                Ok((id, Arrival::New))
            }
        };
    };

    let mut combined = combine(&stored, game);
    // Half a record was stored, and then its slip.
    if !stored.finished
        && combined.finished
        && let Some((slip_id, slip)) = slip
    {
        combined.played_on = combined.played_on.or(slip.played_on);
        combined.event = combined.event.or(slip.event);
        combined.round = slip.round.or(combined.round);
        edit::remove(tx, slip_id)?;
    }
    if combined == stored {
        return Ok((id, Arrival::Known));
    }
    edit::update(tx, id, &stored, &combined)?;
    Ok((id, Arrival::Changed))
}

fn find_record(tx: &Tx, game: &Game, players: &[PlayerId]) -> Result<Option<(GameId, Game)>> {
    for id in sql::with_opening_of(tx, game, players)? {
        let stored = sql::load(tx, id)?;
        // Either may go on further than the other.
        let has_same_turns = stored
            .turns_as_played()
            .zip(game.turns_as_played())
            .all(|(old, new)| old.identity() == new.identity());
        if stored.kind == game.kind && !stored.is_slip() && has_same_turns {
            return Ok(Some((id, stored)));
        }
    }
    Ok(None)
}

/// The slip that has a finished record's players and scores, and no other date or event.
fn find_slip(tx: &Tx, game: &Game, players: &[PlayerId]) -> Result<Option<(GameId, Game)>> {
    if !game.finished {
        return Ok(None);
    }
    for id in sql::slips_with_result_of(tx, game, players)? {
        let slip = sql::load(tx, id)?;
        if Setting::of(&slip).may_be(Setting::of(game)) {
            return Ok(Some((id, slip)));
        }
    }
    Ok(None)
}

/// A time penalty or a recount is often on the slip alone.
fn warn_of_a_slip_with_other_scores(
    request: &ImportRequest,
    id: GameId,
    notices: &mut Notices,
) -> Result<()> {
    if let Some(slip) = sql::slip_beside(request.tx, id)? {
        notices.warn(format!(
            "{}: the slip of game {slip} has the same players, event and date, but other scores; \
             if they are one game, remove game {slip} or game {id}",
            request.source.name()
        ));
    }
    Ok(())
}

/// What is stored, with whatever more the new record knows.
fn combine(stored: &Game, mut new: Game) -> Game {
    let played_on = new.played_on.take().or(stored.played_on.clone());
    let event = new.event.take().or(stored.event.clone());
    let round = if event == stored.event {
        stored.round
    } else {
        None
    };
    // A game that was played here keeps its own turns.
    let keeps_turns = stored.origin != GameOrigin::Imported || new.turns.len() < stored.turns.len();
    let game = if keeps_turns {
        stored.clone()
    } else {
        combine_records(stored, new)
    };
    Game {
        played_on,
        event,
        round,
        ..game
    }
}

/// The new record, which is no shorter, with whatever only the stored one knows.
fn combine_records(stored: &Game, mut new: Game) -> Game {
    if new.lexicon.is_none() {
        new.lexicon.clone_from(&stored.lexicon);
    }
    if stored.finished && new.turns.len() == stored.turns.len() {
        new.finished = true;
    }
    for (turn, old) in new.turns.iter_mut().zip(&stored.turns) {
        keep_rack_and_note(turn, old);
    }
    new.tags.retain(|tag| !stored.tags.contains(tag));
    new.tags = [stored.tags.as_slice(), &new.tags].concat();
    new
}

fn keep_rack_and_note(turn: &mut Turn, old: &Turn) {
    if old.rack.len() > turn.rack.len() {
        turn.rack.clone_from(&old.rack);
    }
    if old.note.contains(&turn.note) {
        turn.note.clone_from(&old.note);
    } else if !turn.note.contains(&old.note) {
        turn.note = format!("{}\n{}", old.note, turn.note);
    }
}
