//! The small changes to one round that pairings and results are made of.

use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::store::Tx;
use crate::subjects::games::model::event::{Bye, ROUNDS, Round};
use crate::subjects::games::rules::event_book::{EventBook, Match};
use crate::subjects::games::sql;

/// Refuses a round that is past the event's end.
pub fn check_within_event(book: &EventBook, round: Round) -> Result<()> {
    if let Some(rounds) = book.event.rules.rounds
        && round > rounds
    {
        let cause = format!("{} has only {}", book.event.name, counted(rounds, "round"));
        return Err(Error::new(cause).hint(format!("`event set --rounds {round}` makes it longer")));
    }
    ROUNDS.check(round as usize)
}

/// The same, and one that would leave a round out.
pub fn check_round(book: &EventBook, round: Round) -> Result<()> {
    check_within_event(book, round)?;
    let next = book.last_round() + 1;
    if round > next {
        return Err(Error::new(format!(
            "round {next} comes before round {round}, and is not paired"
        )));
    }
    Ok(())
}

pub fn next_board(book: &EventBook, round: Round) -> u32 {
    let in_round = book
        .pairings
        .iter()
        .filter(|pairing| pairing.round == round);
    in_round.map(|pairing| pairing.board).max().unwrap_or(0) + 1
}

/// Takes away a player's bye or pairing in a round, and returns the pairing. A game is never lost.
pub fn free<'a>(
    tx: &Tx,
    book: &'a EventBook,
    player: &str,
    round: Round,
) -> Result<Option<Match<'a>>> {
    let pairing = book
        .matches_in(round)
        .into_iter()
        .find(|one| one.has(player));
    if let Some(played) = pairing
        && let Some(game) = played.game
    {
        let cause = format!(
            "{player} has played {} in round {round}",
            played.opponent_of(player)
        );
        return Err(Error::new(cause).hint(format!("if that is wrong, `game remove {}`", game.id)));
    }
    sql::pairings::delete(tx, book.event.id, round, player)?;
    for bye in book.byes_in(round).filter(|bye| bye.player == player) {
        sql::byes::delete(tx, bye)?;
    }
    Ok(pairing)
}

/// To a player who has nothing in that round.
pub fn give_bye(tx: &Tx, book: &EventBook, player: &str, round: Round, spread: i64) -> Result<()> {
    let bye = Bye {
        player: player.to_owned(),
        event: Some(book.event.name.clone()),
        round: Some(round),
        played_on: Some(clock::today().to_string()),
        spread,
    };
    sql::byes::insert(tx, &bye)
}
