//! Changing, renaming, merging and removing whole events.

use crate::base::error::{Error, Result};
use crate::base::names::{counted, quoted};
use crate::store::Tx;
use crate::subjects::games::model::event::{Bye, Event, EventRules, RuleChanges};
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::{edit, players, sql};

/// Byes and forfeits that had the old spread get the new one.
pub fn change_rules(tx: &Tx, book: &EventBook, changes: &RuleChanges) -> Result<EventRules> {
    let old = &book.event.rules;
    let mut rules = old.clone();
    changes.apply_to(&mut rules);
    if changes.rounds.is_some()
        && rules
            .rounds
            .is_some_and(|rounds| rounds < book.last_round())
    {
        let rounds = counted(book.last_round(), "round");
        return Err(Error::new(format!(
            "{} already has {rounds}",
            book.event.name
        )));
    }
    for bye in &book.byes {
        if rules.bye != old.bye && bye.spread.abs() == old.bye && sql::byes::delete(tx, bye)? {
            let spread = bye.spread.signum() * rules.bye;
            sql::byes::insert(
                tx,
                &Bye {
                    spread,
                    ..bye.clone()
                },
            )?;
        }
    }
    sql::events::set_rules(tx, book.event.id, &rules)?;
    Ok(rules)
}

pub fn rename(tx: &Tx, event: &Event, name: &str) -> Result<()> {
    if let Some(other) = sql::events::find(tx, name)?
        && other.id != event.id
    {
        let merge = format!(
            "`event merge {} {}`",
            quoted(&event.name),
            quoted(&other.name)
        );
        let cause = format!("there is already an event named \"{}\"", other.name);
        return Err(Error::new(cause).hint(format!("if they are one event, {merge}")));
    }
    sql::events::rename(tx, event, name)
}

pub fn merge(tx: &Tx, from: &EventBook, into: &EventBook) -> Result<()> {
    if from.event.id == into.event.id {
        return Err(Error::new(format!(
            "both names already mean {}",
            into.event.name
        )));
    }
    for pairing in &from.pairings {
        let others = into
            .pairings
            .iter()
            .filter(|other| other.round == pairing.round);
        let mut others = others.flat_map(|other| &other.players);
        if let Some(player) = others.find(|player| pairing.players.contains(player)) {
            return Err(Error::new(format!(
                "{player} is paired in round {} of both, so they are two events",
                pairing.round
            )));
        }
    }
    sql::events::hand_over(tx, &from.event, &into.event)?;
    sql::events::delete(tx, &from.event)?;
    sql::events::note_named(tx, into.event.id)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItsGames {
    /// They stay, in no event.
    Keep,
    Remove,
}

/// Returns how many games it had.
pub fn remove(tx: &Tx, book: &EventBook, its_games: ItsGames) -> Result<usize> {
    let games = sql::summaries_of_event(tx, &book.event.name)?;
    let mut entrants = Vec::new();
    for entrant in &book.entrants {
        entrants.push(players::named(tx, &entrant.player)?.id);
    }
    sql::events::delete(tx, &book.event)?;
    if its_games == ItsGames::Remove {
        for game in &games {
            edit::remove(tx, game.id)?;
        }
    }
    for player in entrants {
        sql::players::delete_if_unused(tx, player)?;
    }
    Ok(games.len())
}
