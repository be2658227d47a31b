//! `game record`, `game set` and `game remove`.

use super::narration::{numbered, score_line};
use crate::base::error::{Error, Notices, Result};
use crate::cli::Session;
use crate::subjects::games::edit::{self, Occasion};
use crate::subjects::games::formats::slips;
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
    let id = session.transact(&format!("record {}", score_line(&slip)), |tx| {
        edit::add_slip(tx, &mut slip, &mut notices)
    })?;
    session.tell(format!("Recorded game {id}: {}.", score_line(&slip)));
    session.notify(notices);
    Ok(())
}

pub fn set(session: &mut Session, ids: &[GameId], occasion: &Occasion) -> Result<()> {
    if occasion.date.is_none() && occasion.event.is_none() {
        return Err(Error::usage("give --date, --event or both"));
    }
    session.transact(&format!("change {}", numbered(ids)), |tx| {
        for &id in ids {
            edit::set_occasion(tx, id, occasion)?;
        }
        Ok(())
    })?;
    session.tell(format!("Changed {}.", numbered(ids)));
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
