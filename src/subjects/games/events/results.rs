//! Results, byes and forfeits. Any of them, given again, corrects what was there.

use super::book::entrant_called;
use super::round_edits::{check_round, check_within_event, free, give_bye};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::quoted;
use crate::store::Tx;
use crate::subjects::games::edit::{self, Occasion};
use crate::subjects::games::model::event::Round;
use crate::subjects::games::model::game::{Game, Seat, named_twice};
use crate::subjects::games::model::settings::{GameKind, GameOrigin};
use crate::subjects::games::rules::event_book::{EventBook, Match};

pub struct RecordedResult {
    pub round: Option<Round>,
    pub game: Game,
    /// The scores that it had, in the order of its seats, if this was a correction.
    pub was: Option<Vec<i64>>,
}

/// With no round, it is the first in which the two are still to play, or else the last in which
/// they met.
pub fn record(
    tx: &Tx,
    book: &EventBook,
    mut seats: [Seat; 2],
    round: Option<Round>,
    notices: &mut Notices,
) -> Result<RecordedResult> {
    for seat in &mut seats {
        seat.player = entrant_called(tx, book, &seat.player)?.player.clone();
    }
    let players = seats.each_ref().map(|seat| seat.player.as_str());
    if players[0] == players[1] {
        return Err(named_twice(players[0]));
    }

    let found = match_between(book, players, round);
    if let Some(played) = found.and_then(|one| one.game) {
        return Ok(RecordedResult {
            round: played.round,
            game: edit::correct_scores(tx, played.id, &seats)?,
            was: Some(played.seats.iter().map(|seat| seat.score).collect()),
        });
    }
    let round = match found {
        Some(paired) => {
            seats.sort_by_key(|seat| seat.player != paired.players[0]);
            paired.round
        }
        None => Some(make_room(tx, book, players, round)?),
    };
    let mut game = Game::new(GameKind::Board, GameOrigin::Slip, seats.into())?;
    Occasion {
        date: None,
        event: Some(&book.event.name),
    }
    .apply_to_new(&mut game);
    game.round = round;
    edit::add_slip(tx, &mut game, notices)?;
    Ok(RecordedResult {
        round,
        game,
        was: None,
    })
}

fn match_between<'a>(
    book: &'a EventBook,
    [one, other]: [&str; 2],
    round: Option<Round>,
) -> Option<Match<'a>> {
    let mut matches = book.matches();
    matches.retain(|both| {
        both.has(one) && both.has(other) && (round.is_none() || both.round == round)
    });
    let open = matches.iter().find(|both| both.game.is_none());
    open.or(matches.iter().max_by_key(|both| both.round))
        .copied()
}

/// Two who were not paired may play if neither has an opponent. Any byes that they had go.
fn make_room(tx: &Tx, book: &EventBook, players: [&str; 2], round: Option<Round>) -> Result<Round> {
    let round = round.unwrap_or(book.last_round().max(1));
    check_round(book, round)?;
    for player in players {
        if let Some(other) = book.matches_in(round).iter().find(|one| one.has(player)) {
            let cause = format!(
                "in round {round}, {player}'s opponent is {}",
                other.opponent_of(player)
            );
            let hint = match other.game {
                Some(_) => format!("for a new round, add --round {}", book.last_round() + 1),
                None => format!(
                    "`event match {} {}` pairs these two",
                    quoted(players[0]),
                    quoted(players[1])
                ),
            };
            return Err(Error::new(cause).hint(hint));
        }
        free(tx, book, player, round)?;
    }
    Ok(round)
}

/// The first round in which a player is still to play or, if there is none, the next to be paired.
pub fn round_due(book: &EventBook, player: &str) -> Round {
    let open = book
        .open_matches()
        .into_iter()
        .find(|open| open.has(player));
    open.and_then(|open| open.round)
        .unwrap_or(book.last_round() + 1)
}

/// Gives a player no game in a round, and this spread. Returns whoever was to play them, who gets a
/// bye.
pub fn sit_out(
    tx: &Tx,
    book: &EventBook,
    player: &str,
    round: Round,
    spread: i64,
) -> Result<Option<String>> {
    check_within_event(book, round)?;
    let pairing = free(tx, book, player, round)?;
    give_bye(tx, book, player, round, spread)?;
    let Some(opponent) = pairing.map(|pairing| pairing.opponent_of(player)) else {
        return Ok(None);
    };
    give_bye(tx, book, opponent, round, book.event.rules.bye)?;
    Ok(Some(opponent.to_owned()))
}
