//! Storing a file's byes, each once.

use std::collections::HashMap;

use super::request::ImportRequest;
use crate::base::error::Result;
use crate::subjects::games::model::event::Bye;
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::summary::GameSummary;
use crate::subjects::games::rules::reconcile::Setting;
use crate::subjects::games::sql;

fn setting_of(bye: &Bye) -> Setting<'_> {
    Setting {
        event: bye.event.as_deref(),
        round: bye.round,
        played_on: bye.played_on.as_deref(),
    }
}

/// A stored bye goes if the file has a game for that player in that round of the event.
pub fn store_byes(request: &ImportRequest, byes: &[Bye], games: &[Game]) -> Result<()> {
    let tx = request.tx;
    let mut stored = sql::byes::all(tx, None)?;
    if !byes.is_empty() {
        stored.extend(sql::summaries(tx)?.iter().filter_map(GameSummary::as_bye));
    }
    let mut unclaimed: HashMap<&str, Vec<&Bye>> = HashMap::new();
    for bye in &stored {
        unclaimed.entry(&bye.player).or_default().push(bye);
    }

    for bye in byes {
        let own = unclaimed.entry(&bye.player).or_default();
        let Some(known) = claim(own, bye) else {
            sql::byes::insert(tx, bye)?;
            continue;
        };
        let updated = Bye {
            player: bye.player.clone(),
            event: known.event.clone().or(bye.event.clone()),
            round: known.round.or(bye.round),
            played_on: known.played_on.clone().or(bye.played_on.clone()),
            spread: bye.spread,
        };
        if updated != *known && sql::byes::delete(tx, known)? {
            sql::byes::insert(tx, &updated)?;
        }
    }

    for game in games {
        for seat in &game.seats {
            for bye in unclaimed.get(seat.player.as_str()).into_iter().flatten() {
                if is_same_round(setting_of(bye), Setting::of(game)) {
                    sql::byes::delete(tx, bye)?;
                }
            }
        }
    }
    Ok(())
}

/// A league may have a round 1 every week.
fn is_same_round(one: Setting, other: Setting) -> bool {
    one.is_same_round_as(other) && one.may_be(other)
}

/// Takes out of a player's stored byes the one that this is.
fn claim<'a>(stored: &mut Vec<&'a Bye>, bye: &Bye) -> Option<&'a Bye> {
    let setting = setting_of(bye);
    let same = stored.iter().position(|known| setting_of(known) == setting);
    let index = same.or_else(|| {
        stored
            .iter()
            .position(|known| setting_of(known).may_be(setting))
    })?;
    Some(stored.remove(index))
}
