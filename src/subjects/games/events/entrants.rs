//! Entering an event, late or not, and withdrawing from it.

use super::round_edits::give_bye;
use super::{book, results};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, listed};
use crate::store::Tx;
use crate::subjects::games::model::event::{DIVISION_SIZE, Entrant, Round, is_nobody};
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::select::{GameCriteria, GameSelection};
use crate::subjects::games::{players, sql};

/// What is said of some players as they enter.
pub struct EntryTerms<'a> {
    pub division: Option<&'a str>,
    /// Without one, a player who has a rating here enters with that.
    pub rating: Option<i64>,
    /// The rounds that they missed are lost. Otherwise they count for nothing.
    pub forfeits_missed_rounds: bool,
}

/// Someone who had withdrawn is back. Returns the names of those for whom anything changed.
pub fn enter(
    tx: &Tx,
    book: &EventBook,
    people: &[String],
    terms: &EntryTerms,
    notices: &mut Notices,
) -> Result<Vec<String>> {
    DIVISION_SIZE.check(people.len())?;
    let people: Vec<&str> = people.iter().map(String::as_str).collect();
    players::note_look_alikes_among(tx, &people, notices)?;
    let history = GameSelection::find(tx, &GameCriteria::default())?;
    let ratings = history.ratings(GameKind::Board);

    let mut changed = Vec::new();
    for name in people {
        if is_nobody(name) {
            return Err(Error::new(format!("{name} is no player"))
                .hint("an odd player out gets a bye when the round is paired"));
        }
        let player = players::find_or_add(tx, name)?.name;
        let before = book.entrant(&player);
        let mut entrant = before.cloned().unwrap_or_else(|| Entrant::named(&player));
        if before.is_none() && ratings.is_rated(&player) {
            entrant.rating = Some(ratings.of(&player).round() as i64);
        }
        if before.is_none() || terms.division.is_some() {
            entrant.division = division_for(book, terms.division)?;
        }
        entrant.rating = terms.rating.or(entrant.rating);
        entrant.withdrawn = false;
        if before != Some(&entrant) && !changed.contains(&player) {
            sql::entrants::store(tx, book.event.id, &entrant)?;
            changed.push(player);
        }
    }
    if terms.forfeits_missed_rounds {
        forfeit_missed_rounds(tx, book, &changed)?;
    }
    Ok(changed)
}

/// As it is spelled in the event, if it is there.
fn division_for(book: &EventBook, typed: Option<&str>) -> Result<Option<String>> {
    let divisions = book.divisions();
    if let Some(typed) = typed {
        let mut known = divisions.iter().flatten();
        let known = known.find(|known| names::key(known) == names::key(typed));
        return names::given("division", known.unwrap_or(&typed)).map(Some);
    }
    if divisions.len() > 1 && !divisions.contains(&None) {
        let divisions: Vec<&str> = divisions.into_iter().flatten().collect();
        let cause = format!(
            "{} has the divisions {}",
            book.event.name,
            listed(&divisions, "and")
        );
        return Err(Error::new(cause).hint("say which with --division"));
    }
    Ok(book.only_division().map(String::from))
}

fn forfeit_missed_rounds(tx: &Tx, book: &EventBook, late: &[String]) -> Result<()> {
    let cards = book.cards();
    for player in late {
        let card = cards.get(player.as_str()).map_or(&[][..], Vec::as_slice);
        for round in 1..=book.last_round() {
            if card.iter().all(|entry| entry.round() != Some(round)) {
                give_bye(tx, book, player, round, -book.event.rules.bye)?;
            }
        }
    }
    Ok(())
}

pub enum Withdrawal {
    /// They had no game or bye, so it is as if they had never entered.
    Removed,
    /// They stay in the standings. These are the rounds in which they were still to play.
    Withdrawn { forfeited: Vec<Round> },
}

pub fn withdraw(tx: &Tx, book: &EventBook, entrant: &Entrant) -> Result<Withdrawal> {
    let player = entrant.player.as_str();
    // Taking someone out of a round robin under way would move everyone else's place in it.
    if book.last_round() == 0 && book.cards()[player].is_empty() {
        sql::entrants::delete(tx, book.event.id, player)?;
        sql::players::delete_if_unused(tx, players::named(tx, player)?.id)?;
        return Ok(Withdrawal::Removed);
    }
    let withdrawn = Entrant {
        withdrawn: true,
        ..entrant.clone()
    };
    sql::entrants::store(tx, book.event.id, &withdrawn)?;

    let open = book
        .open_matches()
        .into_iter()
        .filter(|open| open.has(player));
    let forfeited: Vec<Round> = open.filter_map(|open| open.round).collect();
    for &round in &forfeited {
        let book = book::load(tx, &book.event.name)?;
        results::sit_out(tx, &book, player, round, -book.event.rules.bye)?;
    }
    Ok(Withdrawal::Withdrawn { forfeited })
}
