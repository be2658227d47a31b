//! A round under way: pairings, results, byes and forfeits.

use super::choice::{self, EventFlag, EventName};
use super::tables;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::cli::session::Unattended;
use crate::store::Tx;
use crate::subjects::games::commands::flags::round_number;
use crate::subjects::games::events::{self, results, rounds};
use crate::subjects::games::formats::slips;
use crate::subjects::games::model::event::Round;
use crate::subjects::games::model::game::Seat;
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::rules::pairing::PairingSystem;

#[derive(clap::Args)]
pub struct AbsenceArgs {
    /// The player
    #[arg(value_name = "PLAYER")]
    player: String,
    /// The round (default: the first in which they are still to play, or else the next)
    #[arg(long, value_name = "N", value_parser = round_number())]
    round: Option<Round>,
    #[command(flatten)]
    event: EventFlag,
}

pub fn pair(session: &mut Session, event: &EventFlag, system: PairingSystem) -> Result<()> {
    let event = event.chosen(session)?;
    let book = choice::read(session, &event)?;
    let open = book.open_matches();
    let has_a_round_left = event
        .rules
        .rounds
        .is_none_or(|rounds| book.last_round() < rounds);
    if system.goes_by_standings() && has_a_round_left && !open.is_empty() {
        let situation = format!(
            "{} still awaits {}",
            event.name,
            counted(open.len(), "result")
        );
        session.confirm(
            &situation,
            "Pair the next round on the standings so far?",
            Unattended::Refuse,
        )?;
    }

    let mut notices = Notices::default();
    let report = session.transact("pair a round", |tx| {
        let round = rounds::pair(tx, &events::load(tx, &event.name)?, system, &mut notices)?;
        tx.describe(format!("pair round {round} of {}", event.name));
        Ok(tables::round(&events::load(tx, &event.name)?, round))
    })?;
    session.show(report)?;
    session.notify(notices);
    Ok(())
}

pub fn pair_by_hand(
    session: &mut Session,
    event: &EventFlag,
    typed: [&str; 2],
    round: Option<Round>,
) -> Result<()> {
    let event = event.chosen(session)?;
    let description = format!("pair {} with {} in {}", typed[0], typed[1], event.name);
    let report = session.transact(&description, |tx| {
        let book = events::load(tx, &event.name)?;
        let first = events::entrant_called(tx, &book, typed[0])?;
        let second = events::entrant_called(tx, &book, typed[1])?;
        let round = round.unwrap_or(book.last_round().max(1));
        rounds::pair_by_hand(tx, &book, [&first.player, &second.player], round)?;
        Ok(tables::round(&events::load(tx, &event.name)?, round))
    })?;
    session.show(report)
}

pub fn unpair(session: &mut Session, event: &EventName) -> Result<()> {
    let event = event.chosen(session)?;
    choice::change(
        session,
        &event,
        &format!("unpair a round of {}", event.name),
        |tx, book, _| {
            let round = rounds::unpair(tx, book)?;
            Ok(format!(
                "Round {round} of {} is no longer paired.",
                event.name
            ))
        },
    )
}

pub fn two_seats(words: &[String]) -> Result<[Seat; 2]> {
    let example = "give each name and then its score, as in `event result Ann 312 Bo 287`";
    let seats = slips::parse_seats(words).map_err(|error| error.hint(example))?;
    seats
        .try_into()
        .map_err(|_| Error::new("a result has two players").hint(example))
}

pub fn result(
    session: &mut Session,
    event: &EventFlag,
    words: &[String],
    round: Option<Round>,
) -> Result<()> {
    let seats = two_seats(words)?;
    let event = event.chosen(session)?;
    let description = format!("record {} in {}", words.join(" "), event.name);
    choice::change(session, &event, &description, |tx, book, notices| {
        record(tx, book, seats, round, notices)
    })
}

/// Returns what was done, in words.
pub fn record(
    tx: &Tx,
    book: &EventBook,
    seats: [Seat; 2],
    round: Option<Round>,
    notices: &mut Notices,
) -> Result<String> {
    let recorded = results::record(tx, book, seats, round, notices)?;
    let name = &book.event.name;
    let place = recorded
        .round
        .map_or(name.clone(), |round| format!("{name}, round {round}"));
    let scores = recorded.game.score_line();
    Ok(match recorded.was.as_deref() {
        Some([first, second]) => format!("{place}: {scores}. It was {first} to {second}."),
        _ => format!("{place}: {scores}."),
    })
}

pub fn bye(session: &mut Session, args: &AbsenceArgs, spread: Option<i64>) -> Result<()> {
    let event = args.event.chosen(session)?;
    let description = format!("give {} a bye in {}", args.player, event.name);
    choice::change(session, &event, &description, |tx, book, _| {
        sit_out(
            tx,
            book,
            &args.player,
            args.round,
            spread.unwrap_or(book.event.rules.bye),
        )
    })
}

pub fn forfeit(session: &mut Session, args: &AbsenceArgs) -> Result<()> {
    let event = args.event.chosen(session)?;
    let description = format!("give {} a forfeit in {}", args.player, event.name);
    choice::change(session, &event, &description, |tx, book, _| {
        sit_out(tx, book, &args.player, args.round, -book.event.rules.bye)
    })
}

/// Returns what was done, in words.
pub fn sit_out(
    tx: &Tx,
    book: &EventBook,
    typed: &str,
    round: Option<Round>,
    spread: i64,
) -> Result<String> {
    let player = &events::entrant_called(tx, book, typed)?.player;
    let round = round.unwrap_or_else(|| results::round_due(book, player));
    let opponent = results::sit_out(tx, book, player, round, spread)?;
    let what = match spread {
        1.. => format!("has a bye ({spread:+})"),
        0 => "sits out".to_owned(),
        ..0 => format!("forfeits ({spread})"),
    };
    let name = &book.event.name;
    Ok(match opponent {
        Some(opponent) => {
            format!("{name}, round {round}: {player} {what}, and {opponent} has a bye.")
        }
        None => format!("{name}, round {round}: {player} {what}."),
    })
}
