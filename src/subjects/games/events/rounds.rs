//! Pairing a round, by a system or by hand, and taking the pairings back.

use crate::base::error::{Error, Notices, Result};
use crate::base::interrupt;
use crate::base::names::{counted, listed};
use crate::store::Tx;
use crate::subjects::games::model::event::{DIVISION_SIZE, Pairing, Round};
use crate::subjects::games::rules::event_book::{EventBook, Match};
use crate::subjects::games::rules::pairing::{Draw, Field, PairingSystem};
use crate::subjects::games::sql;

use super::round_edits::{check_round, free, give_bye, next_board};

/// Pairs the next round, and returns its number.
pub fn pair(
    tx: &Tx,
    book: &EventBook,
    system: PairingSystem,
    notices: &mut Notices,
) -> Result<Round> {
    let round = book.last_round() + 1;
    check_round(book, round)?;
    let to_pair = book.to_pair_in(round);
    if to_pair.len() < 2 {
        let players = counted(to_pair.len(), "player");
        let cause = format!("{} has {players} to pair", book.event.name);
        return Err(Error::new(cause).hint("add some with `event enter Ann Bo`"));
    }
    // A round robin goes by the order of entry, so those who came in by playing must keep theirs.
    for entrant in &book.entrants {
        sql::entrants::store(tx, book.event.id, entrant)?;
    }

    let cards = book.cards();
    let mut board = 0;
    for division in book.standings() {
        interrupt::check()?;
        DIVISION_SIZE.check(division.places.len())?;
        let field = Field::of(book, &division, &cards, &to_pair);
        let draw = system.draw(&field);
        for pair in &draw.pairs {
            board += 1;
            let players = pair.map(|player| field.players[player].name.to_owned());
            let pairing = Pairing {
                round,
                board,
                players,
                is_start_known: true,
            };
            sql::pairings::insert(tx, book.event.id, &pairing)?;
        }
        for &player in &draw.byes {
            give_bye(
                tx,
                book,
                field.players[player].name,
                round,
                book.event.rules.bye,
            )?;
        }
        if system.avoids_repeats() {
            warn_of_repeats(&field, &draw, notices);
        }
    }
    Ok(round)
}

fn warn_of_repeats(field: &Field, draw: &Draw, notices: &mut Notices) {
    let mut repeats = Vec::new();
    for &[first, second] in &draw.pairs {
        if field.meetings[first][second] > 0 {
            repeats.push(format!(
                "{} v {}",
                field.players[first].name, field.players[second].name
            ));
        }
    }
    if !repeats.is_empty() {
        notices.warn(format!(
            "no pairing avoids a repeat; these have met before: {}",
            listed(&repeats, "and")
        ));
    }
}

/// Takes back the last round's pairings and byes, and returns its number.
pub fn unpair(tx: &Tx, book: &EventBook) -> Result<Round> {
    let round = book.last_round();
    if round == 0 {
        return Err(Error::new(format!(
            "no round of {} is paired",
            book.event.name
        )));
    }
    let matches = book.matches_in(round);
    let games: Vec<String> = matches
        .iter()
        .filter_map(|one| Some(one.game?.id.to_string()))
        .collect();
    if !games.is_empty() {
        let cause = format!(
            "round {round} already has {}",
            counted(games.len(), "result")
        );
        return Err(
            Error::new(cause).hint(format!("`game remove {}` removes them", games.join(" ")))
        );
    }
    for one in matches {
        sql::pairings::delete(tx, book.event.id, round, one.players[0])?;
    }
    for bye in book.byes_in(round) {
        sql::byes::delete(tx, bye)?;
    }
    Ok(round)
}

/// Pairs two players, of whom the first starts. Those whom they were to play now play each other,
/// and one who is left alone has a bye.
pub fn pair_by_hand(tx: &Tx, book: &EventBook, players: [&str; 2], round: Round) -> Result<()> {
    check_round(book, round)?;
    let [first, second] = players;
    if first == second {
        return Err(Error::new(format!("{first} is named twice")));
    }
    if book.entrant(first).map(|one| &one.division) != book.entrant(second).map(|one| &one.division)
    {
        return Err(Error::new(format!(
            "{first} and {second} are in different divisions"
        )));
    }
    let matches = book.matches_in(round);
    if let Some(same) = matches.iter().find(|one| one.has(first) && one.has(second)) {
        // Only the start changes, so any result stands.
        sql::pairings::delete(tx, book.event.id, round, first)?;
        return seat(
            tx,
            book,
            round,
            same.board.unwrap_or(next_board(book, round)),
            players,
        );
    }

    let broken: Vec<Match> = [
        free(tx, book, first, round)?,
        free(tx, book, second, round)?,
    ]
    .into_iter()
    .flatten()
    .collect();
    let mut boards = broken.iter().filter_map(|old| old.board);
    seat(
        tx,
        book,
        round,
        boards.next().unwrap_or(next_board(book, round)),
        players,
    )?;

    let mut left: Vec<&str> = broken.iter().flat_map(|old| old.players).collect();
    left.retain(|player| !players.contains(player));
    match left[..] {
        [one, other] => seat(
            tx,
            book,
            round,
            boards.next().unwrap_or(next_board(book, round)),
            [one, other],
        ),
        [alone] => give_bye(tx, book, alone, round, book.event.rules.bye),
        _ => Ok(()),
    }
}

fn seat(tx: &Tx, book: &EventBook, round: Round, board: u32, players: [&str; 2]) -> Result<()> {
    // Someone who came in by playing must stay in the event if that game is removed.
    for entrant in players.iter().filter_map(|player| book.entrant(player)) {
        sql::entrants::store(tx, book.event.id, entrant)?;
    }
    let pairing = Pairing {
        round,
        board,
        players: players.map(String::from),
        is_start_known: true,
    };
    sql::pairings::insert(tx, book.event.id, &pairing)
}
