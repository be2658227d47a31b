//! Reading all of one event, and finding its entrants.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::subjects::games::model::event::Entrant;
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::{event_names, sql};

pub fn load(db: &Connection, name: &str) -> Result<EventBook> {
    let event = event_names::named(db, name)?;
    let entrants = sql::entrants::of_event(db, event.id)?;
    let pairings = sql::pairings::of_event(db, &event)?;
    let byes = sql::byes::all(db, Some(&event.name))?;
    let games = sql::summaries_of_event(db, &event.name)?;
    Ok(EventBook::new(event, entrants, pairings, byes, games))
}

/// Takes a whole name, an earlier spelling, or a first or last name that only one entrant has.
pub fn entrant_called<'a>(
    db: &Connection,
    book: &'a EventBook,
    typed: &str,
) -> Result<&'a Entrant> {
    if let Some(player) = sql::players::find(db, typed)?
        && let Some(entrant) = book.entrant(&player.name)
    {
        return Ok(entrant);
    }
    book.entrant_called(typed)
}
