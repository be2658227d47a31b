//! Storing a list of ratings: as an event's entrants, or else as the players' starting ratings.

use super::request::{Arrival, ImportRequest};
use crate::base::error::{Notices, Result};
use crate::base::names::counted;
use crate::files::BadLines;
use crate::subjects::games::formats::rating_list::{self, RatedName};
use crate::subjects::games::model::event::Entrant;
use crate::subjects::games::{event_names, events, players, sql};

pub fn import_ratings(
    request: &ImportRequest,
    bad: &mut BadLines,
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    let list = rating_list::read(request.source, bad)?;
    let people: Vec<&str> = list.iter().map(|rated| rated.name.as_str()).collect();
    request.note_look_alikes(&people, notices)?;
    match request.occasion.event_name() {
        Some(event) => enter(request, &event, &list, notices),
        None => set_start_ratings(request, &list, notices),
    }
}

fn enter(
    request: &ImportRequest,
    event: &str,
    list: &[RatedName],
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    let tx = request.tx;
    let event = event_names::find_or_add(tx, event, notices)?;
    let book = events::load(tx, &event.name)?;
    let mut arrivals = Vec::new();
    for RatedName { name, rating } in list {
        let player = players::find_or_add(tx, name)?.name;
        let before = book.entrant(&player);
        let mut entrant = before.cloned().unwrap_or_else(|| Entrant {
            division: book.only_division().map(String::from),
            ..Entrant::named(&player)
        });
        entrant.rating = rating.or(entrant.rating);
        sql::entrants::store(tx, event.id, &entrant)?;
        arrivals.push(match before {
            None => Arrival::New,
            Some(before) if *before == entrant => Arrival::Known,
            Some(_) => Arrival::Changed,
        });
    }
    Ok(arrivals)
}

fn set_start_ratings(
    request: &ImportRequest,
    list: &[RatedName],
    notices: &mut Notices,
) -> Result<Vec<Arrival>> {
    let mut arrivals = Vec::new();
    let mut kept = 0;
    for RatedName { name, rating } in list.iter().filter(|rated| rated.rating.is_some()) {
        let player = players::find_or_add(request.tx, name)?;
        let arrival = match sql::players::start_rating(request.tx, player.id)? {
            None => Arrival::New,
            old if old == *rating => Arrival::Known,
            _ if request.replaces => Arrival::Changed,
            _ => {
                kept += 1;
                Arrival::Known
            }
        };
        if arrival != Arrival::Known {
            sql::players::set_start_rating(request.tx, player.id, *rating)?;
        }
        arrivals.push(arrival);
    }
    if kept > 0 {
        notices.note(format!(
            "{}: kept the starting rating that {} already had; --replace takes the file's",
            request.source.name(),
            counted(kept, "player")
        ));
    }
    Ok(arrivals)
}
