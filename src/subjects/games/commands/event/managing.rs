//! `event add`, `list`, `set`, `rename`, `merge` and `remove`.

use super::choice::{self, EventFlag, EventName};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::events::manage::{self, ItsGames};
use crate::subjects::games::model::event::{
    EventRules, MOST_ROUNDS, Round, RuleChanges, SpreadCaps,
};
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::{event_names, events, sql};

#[derive(clap::Args)]
pub struct RuleFlags {
    /// How many rounds it has, or 0 for no limit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Round).range(..=i64::from(MOST_ROUNDS)))]
    rounds: Option<Round>,
    /// The spread that a bye wins and a forfeit loses (at first, 50)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..=999))]
    bye: Option<i64>,
    /// The most that one game adds to a spread: 150, or 100,150 for round 1 and the rest, or none
    #[arg(long, value_name = "N")]
    cap: Option<SpreadCaps>,
}

impl RuleFlags {
    fn changes(&self) -> RuleChanges {
        RuleChanges {
            rounds: self.rounds,
            bye: self.bye,
            caps: self.cap.clone(),
        }
    }
}

fn rules_in_words(rules: &EventRules) -> String {
    let rounds = rules
        .rounds
        .map_or("any number of rounds".into(), |rounds| {
            counted(rounds, "round")
        });
    let cap = if rules.caps.is_empty() {
        "no cap".into()
    } else {
        format!("a cap of {}", rules.caps)
    };
    format!("{rounds}, a bye of {} and {cap}", rules.bye)
}

pub fn add(session: &mut Session, name: &str, flags: &RuleFlags) -> Result<()> {
    let mut notices = Notices::default();
    let event = session.transact(&format!("add event {name}"), |tx| {
        let mut event = event_names::add(tx, name, &mut notices)?;
        flags.changes().apply_to(&mut event.rules);
        sql::events::set_rules(tx, event.id, &event.rules)?;
        Ok(event)
    })?;
    session.tell(format!(
        "Added the event {}, with {}.",
        event.name,
        rules_in_words(&event.rules)
    ));
    session.notify(notices);
    Ok(())
}

pub fn set(session: &mut Session, event: &EventName, flags: &RuleFlags) -> Result<()> {
    if flags.changes() == RuleChanges::default() {
        return Err(Error::usage("give --rounds, --bye or --cap"));
    }
    let event = event.chosen(session)?;
    choice::change(
        session,
        &event,
        &format!("change event {}", event.name),
        |tx, book, _| {
            let rules = manage::change_rules(tx, book, &flags.changes())?;
            Ok(format!("{} has {}.", event.name, rules_in_words(&rules)))
        },
    )
}

pub fn list(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let columns = [
        "name",
        "played_on",
        "players",
        "games",
        "round",
        "rounds",
        "bye",
        "cap",
        "in_use",
    ];
    let mut report = Report::new(columns)
        .with("name", |column| column.also_called("event"))
        .with("played_on", |column| {
            column.headed("Date").also_called("date").if_filled()
        })
        .with("round", Column::if_filled)
        .with("rounds", |column| column.headed("Of").if_filled())
        .with("bye", Column::for_programs)
        .with("cap", Column::if_filled)
        .when_empty("There are no such events.");
    session.read(|db| {
        let latest = sql::events::latest(db)?;
        for event in sql::events::all(db)? {
            if filter.admits(&event.name) {
                let is_in_use = latest.as_ref() == Some(&event);
                report.push(event_row(&events::load(db, &event.name)?, is_in_use));
            }
        }
        Ok(())
    })?;
    session.show(report)
}

fn event_row(book: &EventBook, is_in_use: bool) -> Vec<Cell> {
    let rules = &book.event.rules;
    row![
        &book.event.name,
        book.games
            .iter()
            .filter_map(|game| game.played_on.as_ref())
            .min(),
        book.entrants.len(),
        book.games.len(),
        Some(book.last_round()).filter(|&round| round > 0),
        rules.rounds,
        rules.bye,
        Some(rules.caps.to_string()).filter(|caps| !caps.is_empty()),
        is_in_use,
    ]
}

pub fn rename(session: &mut Session, flag: &EventFlag, typed: &[String]) -> Result<()> {
    let (event, name) = match typed {
        [name] => (flag.chosen(session)?, name),
        [old, name] if flag.event.is_none() => (choice::choose(session, Some(old))?, name),
        _ => return Err(Error::usage("give the event once, and then its new name")),
    };
    let name = names::given("event", name)?;
    choice::change(
        session,
        &event,
        &format!("rename event {} to {name}", event.name),
        |tx, book, _| {
            manage::rename(tx, &book.event, &name)?;
            Ok(format!("Renamed the event {} to {name}.", event.name))
        },
    )
}

pub fn merge(session: &mut Session, from: &str, into: &str) -> Result<()> {
    let from = session.read(|db| event_names::named(db, from))?;
    choice::change(
        session,
        &from,
        &format!("merge event {} into {into}", from.name),
        |tx, from, _| {
            let into = events::load(tx, into)?;
            manage::merge(tx, from, &into)?;
            let games = counted(from.games.len(), "game");
            Ok(format!(
                "Merged {} into {}, with {games}.",
                from.event.name, into.event.name
            ))
        },
    )
}

pub fn remove(session: &mut Session, event: &EventName, with_games: bool) -> Result<()> {
    let event = event.chosen(session)?;
    let its_games = if with_games {
        ItsGames::Remove
    } else {
        ItsGames::Keep
    };
    let name = &event.name;
    choice::change(
        session,
        &event,
        &format!("remove event {name}"),
        |tx, book, _| {
            let count = manage::remove(tx, book, its_games)?;
            let games = counted(count, "game");
            Ok(match its_games {
                _ if count == 0 => format!("Removed the event {name}."),
                ItsGames::Remove => format!("Removed the event {name} and its {games}."),
                ItsGames::Keep => {
                    format!("Removed the event {name}, and kept its {games} in no event.")
                }
            })
        },
    )
}
