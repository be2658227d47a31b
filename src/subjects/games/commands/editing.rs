//! `game record`, `game set`, `game correct` and `game remove`.

use super::narration::numbered;
use crate::base::error::{Error, Notices, Result};
use crate::cli::Session;
use crate::subjects::games::edit::{self, Occasion};
use crate::subjects::games::formats::slips;
use crate::subjects::games::model::event::Round;
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::model::settings::GameKind;

pub fn record(
    session: &mut Session,
    words: &[String],
    kind: GameKind,
    occasion: &Occasion,
) -> Result<()> {
    let mut slip = slips::parse_typed(words, kind)?;
    occasion.apply_to_new(&mut slip);
    let mut notices = Notices::default();
    let id = session.transact(&format!("record {}", slip.score_line()), |tx| {
        edit::add_slip(tx, &mut slip, &mut notices)
    })?;
    session.tell(format!("Recorded game {id}: {}.", slip.score_line()));
    session.notify(notices);
    Ok(())
}

pub fn set(
    session: &mut Session,
    ids: &[GameId],
    occasion: &Occasion,
    round: Option<Round>,
) -> Result<()> {
    if occasion.date.is_none() && occasion.event.is_none() && round.is_none() {
        return Err(Error::usage("give --date, --event or --round"));
    }
    let mut notices = Notices::default();
    session.transact(&format!("change {}", numbered(ids)), |tx| {
        for &id in ids {
            edit::set_occasion(tx, id, occasion, round, &mut notices)?;
        }
        Ok(())
    })?;
    session.tell(format!("Changed {}.", numbered(ids)));
    session.notify(notices);
    Ok(())
}

pub fn correct(session: &mut Session, id: GameId, words: &[String]) -> Result<()> {
    let example = format!("give each name and then its score, as in `game correct {id} Ann 312`");
    let scores = slips::parse_seats(words).map_err(|error| error.hint(example))?;
    let game = session.transact(&format!("correct game {id}"), |tx| {
        edit::correct_scores(tx, id, &scores)
    })?;
    session.tell(format!("Game {id} is now {}.", game.score_line()));
    Ok(())
}

pub fn remove(session: &mut Session, mut ids: Vec<GameId>) -> Result<()> {
    ids.sort_unstable();
    ids.dedup();
    session.transact(&format!("remove {}", numbered(&ids)), |tx| {
        for &id in &ids {
            edit::remove(tx, id)?;
        }
        Ok(())
    })?;
    session.tell(format!("Removed {}.", numbered(&ids)));
    Ok(())
}
