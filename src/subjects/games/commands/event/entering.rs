//! `event enter` and `event withdraw`.

use super::choice::{self, EventFlag};
use crate::base::error::Result;
use crate::base::names::{counted, listed, quoted};
use crate::cli::Session;
use crate::subjects::games::commands::flags::rating_number;
use crate::subjects::games::events::entrants::{self, EntryTerms, Withdrawal};
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::{events, players};

/// More than this many are only counted.
const MOST_NAMED: usize = 6;

#[derive(clap::Args)]
pub struct EnterArgs {
    /// The players, who may be new; put quotes round a name of several words
    #[arg(value_name = "PLAYER", required_unless_present = "course")]
    players: Vec<String>,
    /// Enter all of this course's students
    #[arg(long, value_name = "COURSE")]
    course: Option<String>,
    /// The division that they play in
    #[arg(long, value_name = "NAME")]
    division: Option<String>,
    /// The rating that they are seeded by (default: the one that they have here)
    #[arg(long, value_name = "N", value_parser = rating_number())]
    rating: Option<i64>,
    /// They lose each round that they missed; otherwise it counts for nothing
    #[arg(long)]
    forfeit: bool,
    #[command(flatten)]
    event: EventFlag,
}

pub fn enter(session: &mut Session, args: &EnterArgs) -> Result<()> {
    let event = args.event.chosen(session)?;
    let terms = EntryTerms {
        division: args.division.as_deref(),
        rating: args.rating,
        forfeits_missed_rounds: args.forfeit,
    };
    let name = &event.name;
    choice::change(
        session,
        &event,
        &format!("enter players in {name}"),
        |tx, book, notices| {
            let mut people = Vec::new();
            if let Some(course) = &args.course {
                people = players::of_course(tx, course)?;
            }
            people.extend(
                args.players
                    .iter()
                    .map(|name| name.trim_end_matches(',').to_owned()),
            );
            let entered = entrants::enter(tx, book, &people, &terms, notices)?;
            if let Some(tip) = tip_for_a_late_arrival(book, &entered) {
                notices.note(tip);
            }
            let total = counted(events::load(tx, name)?.entrants.len(), "player");
            Ok(match entered.len() {
                0 => format!("They are already in {name}, which has {total}."),
                1..=MOST_NAMED => format!(
                    "Entered {} in {name}, which has {total}.",
                    listed(&entered, "and")
                ),
                count => format!("Entered {count} in {name}, which has {total}."),
            })
        },
    )
}

/// While a round is being played, whoever has its bye could have a game after all.
fn tip_for_a_late_arrival(book: &EventBook, entered: &[String]) -> Option<String> {
    let round = book.last_round();
    let late = entered
        .first()
        .filter(|player| book.entrant(player).is_none())?;
    let idle = book.byes_in(round).find(|bye| bye.spread > 0)?;
    book.open_matches()
        .iter()
        .find(|open| open.round == Some(round))?;
    Some(format!(
        "{} has the bye in round {round}; `event match {} {}` gives them a game",
        idle.player,
        quoted(&idle.player),
        quoted(late)
    ))
}

pub fn withdraw(session: &mut Session, event: &EventFlag, typed: &str) -> Result<()> {
    let event = event.chosen(session)?;
    let name = &event.name;
    choice::change(
        session,
        &event,
        &format!("withdraw {typed} from {name}"),
        |tx, book, _| {
            let entrant = events::entrant_called(tx, book, typed)?;
            let player = &entrant.player;
            Ok(match entrants::withdraw(tx, book, entrant)? {
                Withdrawal::Removed => format!("Took {player} out of {name}."),
                Withdrawal::Withdrawn { forfeited } if forfeited.is_empty() => {
                    format!("{player} has withdrawn from {name}.")
                }
                Withdrawal::Withdrawn { forfeited } => {
                    let noun = if forfeited.len() == 1 {
                        "round"
                    } else {
                        "rounds"
                    };
                    format!(
                        "{player} has withdrawn from {name}, and forfeits {noun} {}.",
                        listed(&forfeited, "and")
                    )
                }
            })
        },
    )
}
