//! Finding, adding, renaming and merging players. A player exists only while they are in a game or
//! an event, or have a starting rating.

use std::collections::HashSet;

use rusqlite::Connection;

use super::model::game::{Game, Player, PlayerId, named_twice};
use super::sql;
use crate::base::error::{Error, Notices, Result};
use crate::base::interrupt;
use crate::base::names::{self, quoted};
use crate::store::Tx;
use crate::subjects::grades::class_list::class_list;

/// Up to this length, one changed letter makes another name if it is the first: Ann and Nan.
const SHORT_NAME: usize = 4;
/// From this length on, a name may have two slips in it.
const LONG_NAME: usize = 8;
/// Comparing takes time in the square of the length.
const TOO_LONG_TO_COMPARE: usize = 100;

pub fn named(db: &Connection, name: &str) -> Result<Player> {
    match sql::players::find(db, name)? {
        Some(player) => Ok(player),
        None => Err(names::unknown("player", name, sql::players::names(db)?)),
    }
}

/// The names that some players go by now.
pub fn stored_names(db: &Connection, typed: &[String]) -> Result<Vec<String>> {
    typed.iter().map(|name| Ok(named(db, name)?.name)).collect()
}

/// Takes any of the player's spellings.
pub fn seat_named(db: &Connection, game: &Game, name: &str) -> Result<usize> {
    if let Some(player) = sql::players::find(db, name)?
        && let Some(seat) = game
            .seats
            .iter()
            .position(|seat| seat.player == player.name)
    {
        return Ok(seat);
    }
    let error = Error::new(format!("{name} is not in this game"));
    let players = game.seats.iter().map(|seat| &seat.player);
    Err(names::suggest(error, name, players))
}

/// A course's students, under the names that they play by. Namesakes are numbered: `Ann Lee (2)`.
pub fn of_course(db: &Connection, course: &str) -> Result<Vec<String>> {
    let mut players: Vec<String> = Vec::new();
    for student in class_list(db, course)? {
        let name = sql::players::find(db, &student)?.map_or(student, |known| known.name);
        let mut distinct = name.clone();
        let mut number = 1;
        while players
            .iter()
            .any(|other| names::key(other) == names::key(&distinct))
        {
            number += 1;
            distinct = format!("{name} ({number})");
        }
        players.push(distinct);
    }
    if players.is_empty() {
        return Err(Error::new(format!("{course} has no students")));
    }
    Ok(players)
}

pub fn find_or_add(tx: &Tx, name: &str) -> Result<Player> {
    match sql::players::find(tx, name)? {
        Some(player) => Ok(player),
        None => sql::players::insert(tx, &names::given("player", name)?),
    }
}

/// The id of each seat's player, who is added if new. The seat takes the name as it is stored.
pub fn enrol(tx: &Tx, game: &mut Game) -> Result<Vec<PlayerId>> {
    let mut ids = Vec::new();
    for seat in &mut game.seats {
        let player = find_or_add(tx, &seat.player)?;
        if ids.contains(&player.id) {
            return Err(named_twice(&player.name));
        }
        ids.push(player.id);
        seat.player = player.name;
    }
    Ok(ids)
}

/// Points out each new name that may be a known player misspelt. Call it before [`enrol`].
pub fn note_look_alikes(db: &Connection, game: &Game, notices: &mut Notices) -> Result<()> {
    let people = game.seats.iter().filter(|seat| !seat.is_computer());
    let people: Vec<&str> = people.map(|seat| seat.player.as_str()).collect();
    note_look_alikes_among(db, &people, notices)
}

/// The same for any names that are given together, and so are of different people.
pub fn note_look_alikes_among(
    db: &Connection,
    people: &[&str],
    notices: &mut Notices,
) -> Result<()> {
    let mut new_names = Vec::new();
    for &name in people {
        if sql::players::find(db, name)?.is_none() {
            new_names.push(name);
        }
    }
    if new_names.is_empty() {
        return Ok(());
    }
    let keys: HashSet<String> = people.iter().map(|name| names::key(name)).collect();
    let mut known_names = sql::players::names(db)?;
    known_names.retain(|known| !keys.contains(&names::key(known)));
    for name in new_names {
        if let Some(known) = known_names.iter().find(|known| look_alike(name, known)) {
            let merge = merge_command(name, known);
            notices.note(format!(
                "{name} is new. Did you mean {known}? If so, {merge}"
            ));
        }
    }
    Ok(())
}

pub fn look_alike(new: &str, known: &str) -> bool {
    // Student 1 is not Student 2.
    if !new
        .matches(char::is_numeric)
        .eq(known.matches(char::is_numeric))
    {
        return false;
    }
    let is_short = new.len() <= SHORT_NAME;
    let new = names::without_accents(&names::key(new));
    let known = names::without_accents(&names::key(known));
    if is_short && new.chars().next() != known.chars().next() {
        return false;
    }
    if is_first_name_of(&new, &known) || is_first_name_of(&known, &new) {
        return true;
    }
    let slips = if new.len().min(known.len()) >= LONG_NAME {
        2
    } else {
        1
    };
    new.len() < TOO_LONG_TO_COMPARE && strsim::osa_distance(&new, &known) <= slips
}

fn is_first_name_of(name: &str, full_name: &str) -> bool {
    full_name.split(' ').next() == Some(name)
}

fn merge_command(from: &str, into: &str) -> String {
    format!("`player merge {} {}`", quoted(from), quoted(into))
}

/// The old spelling still finds the player.
pub fn rename(tx: &Tx, player: &Player, name: &str) -> Result<()> {
    match sql::players::find(tx, name)? {
        None => sql::players::add_spelling(tx, player.id, name)?,
        Some(same) if same.id == player.id => {}
        Some(other) => {
            let cause = format!("there is already a player named \"{name}\"");
            let merge = merge_command(&player.name, &other.name);
            return Err(Error::new(cause).hint(format!("if they are one person, {merge}")));
        }
    }
    sql::players::set_name(tx, player.id, name)
}

/// Gives one player's games and spellings to another, and returns how many games there were.
pub fn merge(tx: &Tx, from: &Player, into: &Player) -> Result<usize> {
    if from == into {
        return Err(Error::new(format!("both names already mean {}", into.name)));
    }
    let moved = sql::players::games_of(tx, from.id)?;
    let staying = sql::players::games_of(tx, into.id)?;
    if let Some(id) = moved.iter().find(|id| staying.binary_search(id).is_ok()) {
        return Err(Error::new(format!(
            "{} and {} played each other in game {id}, so they are two people",
            from.name, into.name
        )));
    }
    if let Some(event) = sql::pairings::event_with_both(tx, from.id, into.id)? {
        return Err(Error::new(format!(
            "{} and {} are both paired in one round of {event}, so they are two people",
            from.name, into.name
        )));
    }

    sql::players::hand_over(tx, from.id, into.id)?;
    // Once the old name finds the other player, storing a game again moves it, hash and all.
    sql::players::move_spellings(tx, from.id, into.id)?;
    for &id in &moved {
        interrupt::check()?;
        let mut game = sql::load(tx, id)?;
        let players = enrol(tx, &mut game)?;
        sql::replace(tx, id, &game, &players, game.turns.len())?;
    }
    sql::players::delete_if_unused(tx, from.id)?;
    Ok(moved.len())
}
