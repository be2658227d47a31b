//! The verbs of `event`.

use clap::Subcommand;

use super::choice::{self, EventFlag, EventName};
use super::managing::RuleFlags;
use super::{dialog, entering, managing, running, tables};
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::subjects::games::commands::flags::{one_of, round_number};
use crate::subjects::games::events;
use crate::subjects::games::formats::event_page;
use crate::subjects::games::model::event::Round;
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::rules::pairing::PairingSystem;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum EventVerb {
    /// Start a tournament, a term or a club night
    #[command(after_help = "Example:\n  event add \"Autumn Cup\" --rounds 5 --cap 150")]
    Add {
        /// Its name
        #[arg(required = true)]
        name: Vec<String>,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Enter players, before the first round or after it
    #[command(after_help = "Examples:\n  event enter Ann Bo \"Cy Park\"\n  \
        event enter --course Biology\n  \
        event enter Di --forfeit")]
    Enter(entering::EnterArgs),
    /// Take a player out of later rounds
    #[command(after_help = "Example:\n  event withdraw Ann")]
    Withdraw {
        /// The player
        #[arg(value_name = "PLAYER")]
        player: String,
        #[command(flatten)]
        event: EventFlag,
    },
    /// Pair the next round
    #[command(after_help = "Examples:\n  event pair swiss\n  event pair round-robin")]
    Pair {
        /// swiss pairs like records, round-robin everyone with everyone, and koth first with second
        #[arg(value_name = "SYSTEM", value_parser = one_of::<PairingSystem>(), ignore_case = true)]
        system: PairingSystem,
        #[command(flatten)]
        event: EventFlag,
    },
    /// Pair two players by hand; those whom they were to play then play each other
    #[command(after_help = "Example:\n  event match Ann Bo")]
    Match {
        /// Who starts
        #[arg(value_name = "PLAYER")]
        first: String,
        /// Who goes second
        #[arg(value_name = "PLAYER")]
        second: String,
        /// The round (default: the latest)
        #[arg(long, value_name = "N", value_parser = round_number())]
        round: Option<Round>,
        #[command(flatten)]
        event: EventFlag,
    },
    /// Take back the latest round's pairings and byes
    #[command(after_help = "Example:\n  event unpair")]
    Unpair(EventName),
    /// Give a game's result, or correct it
    #[command(
        after_help = "Examples:\n  event result Ann 312 Bo 287\n  event result Ann 321 Bo 287 --round 2"
    )]
    Result {
        /// Each player's name and then their score
        #[arg(
            value_name = "PLAYER|SCORE",
            required = true,
            allow_negative_numbers = true
        )]
        slip: Vec<String>,
        /// The round (default: the first in which they are still to play, or else the last in which
        /// they met)
        #[arg(long, value_name = "N", value_parser = round_number())]
        round: Option<Round>,
        #[command(flatten)]
        event: EventFlag,
    },
    /// Type a round's results in a dialog, a board at a time
    #[command(after_help = "Example:\n  event results")]
    Results {
        /// Go through every board of this round (default: the boards that have no result)
        #[arg(long, value_name = "N", value_parser = round_number())]
        round: Option<Round>,
        #[command(flatten)]
        event: EventName,
    },
    /// Give a player a bye, now or in a later round
    #[command(after_help = "Examples:\n  event bye Ann\n  event bye Ann --round 3 --spread 0")]
    Bye {
        #[command(flatten)]
        absence: running::AbsenceArgs,
        /// The spread, where 0 is neither a win nor a loss (default: the event's)
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        #[arg(value_parser = clap::value_parser!(i64).range(-999..=999))]
        spread: Option<i64>,
    },
    /// Give a player a loss for not playing, and their opponent a bye
    #[command(after_help = "Example:\n  event forfeit Bo")]
    Forfeit(running::AbsenceArgs),
    /// Show a round's pairings and results
    #[command(
        alias = "pairings",
        after_help = "Examples:\n  event show\n  event show --round 2"
    )]
    Show {
        /// The round (default: the latest)
        #[arg(long, value_name = "N", value_parser = round_number())]
        round: Option<Round>,
        #[command(flatten)]
        event: EventName,
    },
    /// Rank the players by wins and then spread, byes included
    #[command(after_help = "Example:\n  event standings")]
    Standings(EventName),
    /// Show one player's rounds
    #[command(after_help = "Example:\n  event card Ann")]
    Card {
        /// The player
        #[arg(value_name = "PLAYER")]
        player: String,
        #[command(flatten)]
        event: EventFlag,
    },
    /// Show the wall chart: a row a player and a column a round
    #[command(after_help = "Example:\n  event chart")]
    Chart(EventName),
    /// Write the pairings, standings and wall chart as a web page to print
    #[command(after_help = "Example:\n  event print -o cup.html")]
    Print {
        /// The round whose pairings it has (default: the latest)
        #[arg(long, value_name = "N", value_parser = round_number())]
        round: Option<Round>,
        #[command(flatten)]
        event: EventName,
    },
    /// List the events
    #[command(after_help = "Example:\n  event list")]
    List(NameFilter),
    /// Change an event's rounds, bye or cap
    #[command(after_help = "Example:\n  event set --rounds 6 --cap none")]
    Set {
        #[command(flatten)]
        event: EventName,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Give an event another name
    #[command(after_help = "Example:\n  event rename Autumn \"Autumn Cup\"")]
    Rename {
        /// The event, which may be left out, and then its new name
        #[arg(value_name = "EVENT", required = true, num_args = 1..=2)]
        names: Vec<String>,
        #[command(flatten)]
        event: EventFlag,
    },
    /// Make two spellings of a name one event
    #[command(after_help = "Example:\n  event merge Autum Autumn")]
    Merge {
        /// The event that goes
        #[arg(value_name = "EVENT")]
        from: String,
        /// The event that stays
        #[arg(value_name = "EVENT")]
        into: String,
    },
    /// Remove an event, with its pairings and byes
    #[command(after_help = "Example:\n  event remove Autumn")]
    Remove {
        #[command(flatten)]
        event: EventName,
        /// Remove its games too; otherwise they stay, in no event
        #[arg(long)]
        games: bool,
    },
}

pub fn run(session: &mut Session, verb: EventVerb) -> Result<()> {
    match verb {
        EventVerb::Add { name, rules } => managing::add(session, &name.join(" "), &rules),
        EventVerb::Enter(args) => entering::enter(session, &args),
        EventVerb::Withdraw { player, event } => entering::withdraw(session, &event, &player),
        EventVerb::Pair { system, event } => running::pair(session, &event, system),
        EventVerb::Match {
            first,
            second,
            round,
            event,
        } => running::pair_by_hand(session, &event, [&first, &second], round),
        EventVerb::Unpair(event) => running::unpair(session, &event),
        EventVerb::Result { slip, round, event } => running::result(session, &event, &slip, round),
        EventVerb::Results { round, event } => dialog::run(session, &event, round),
        EventVerb::Bye { absence, spread } => running::bye(session, &absence, spread),
        EventVerb::Forfeit(absence) => running::forfeit(session, &absence),
        EventVerb::Show { round, event } => show(session, &event, round),
        EventVerb::Standings(event) => {
            let book = read(session, &event)?;
            session.show(tables::standings(&book))
        }
        EventVerb::Card { player, event } => card(session, &event, &player),
        EventVerb::Chart(event) => {
            let book = read(session, &event)?;
            session.show(tables::wall_chart(&book))
        }
        EventVerb::Print { round, event } => print(session, &event, round),
        EventVerb::List(filter) => managing::list(session, &filter),
        EventVerb::Set { event, rules } => managing::set(session, &event, &rules),
        EventVerb::Rename { names, event } => managing::rename(session, &event, &names),
        EventVerb::Merge { from, into } => managing::merge(session, &from, &into),
        EventVerb::Remove { event, games } => managing::remove(session, &event, games),
    }
}

fn read(session: &mut Session, event: &EventName) -> Result<EventBook> {
    let event = event.chosen(session)?;
    choice::read(session, &event)
}

/// Before any round, it shows who has entered.
fn show(session: &mut Session, event: &EventName, round: Option<Round>) -> Result<()> {
    let book = read(session, event)?;
    if round.is_none() && book.last_round() == 0 {
        return session.show(tables::standings(&book));
    }
    session.show(tables::round(&book, choice::round_to_show(&book, round)?))
}

fn card(session: &mut Session, event: &EventFlag, player: &str) -> Result<()> {
    let event = event.chosen(session)?;
    let report = session.read(|db| {
        let book = events::load(db, &event.name)?;
        Ok(tables::card(
            &book,
            events::entrant_called(db, &book, player)?,
        ))
    })?;
    session.show(report)
}

fn print(session: &mut Session, event: &EventName, round: Option<Round>) -> Result<()> {
    if !matches!(session.output_extension().as_deref(), Some("html" | "htm")) {
        return Err(Error::usage("`event print` writes a web page")
            .hint("name one, as in `event print -o cup.html`"));
    }
    let book = read(session, event)?;
    let round = match (round, book.last_round()) {
        (None, 0) => None,
        _ => Some(choice::round_to_show(&book, round)?),
    };
    session.write_result(|out| Ok(out.write_all(event_page::write(&book, round).as_bytes())?))
}
