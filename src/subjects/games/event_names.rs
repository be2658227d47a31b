//! Finding an event by its name, and adding one. Any name that a game is given makes an event.

use rusqlite::Connection;

use super::model::event::Event;
use super::{players, sql};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, quoted};
use crate::store::Tx;

/// Past this, comparing each new name with every known one would be slow, and the hints noise.
const MOST_EVENTS_TO_COMPARE: i64 = 1000;

pub fn named(db: &Connection, name: &str) -> Result<Event> {
    match sql::events::find(db, name)? {
        Some(event) => Ok(event),
        None => Err(names::unknown("event", name, sql::events::names(db)?)),
    }
}

/// The one last added or named.
pub fn latest(db: &Connection) -> Result<Event> {
    sql::events::latest(db)?
        .ok_or_else(|| Error::new("there is no event yet").hint("start one with `event add NAME`"))
}

pub fn find_or_add(tx: &Tx, name: &str, notices: &mut Notices) -> Result<Event> {
    match sql::events::find(tx, name)? {
        Some(event) => Ok(event),
        None => add(tx, name, notices),
    }
}

/// A name close to a known one draws a hint.
pub fn add(tx: &Tx, name: &str, notices: &mut Notices) -> Result<Event> {
    let name = names::given("event", name)?;
    if let Some(taken) = sql::events::find(tx, &name)? {
        let cause = format!("there is already an event named \"{}\"", taken.name);
        return Err(Error::new(cause));
    }
    let event = sql::events::insert(tx, &name)?;
    sql::events::note_named(tx, event.id)?;
    if event.id.0 <= MOST_EVENTS_TO_COMPARE {
        let mut known = sql::events::names(tx)?.into_iter().rev();
        if let Some(known) = known.find(|known| *known != name && players::look_alike(&name, known))
        {
            notices.note(format!(
                "the event {name} is new. Did you mean {known}? If so, `event merge {} {}`",
                quoted(&name),
                quoted(&known)
            ));
        }
    }
    Ok(event)
}
