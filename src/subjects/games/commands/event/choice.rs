//! Which event a command is about, and reading or changing it.

use crate::base::error::{Error, Notices, Result};
use crate::cli::Session;
use crate::store::Tx;
use crate::subjects::games::model::event::{Event, Round};
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::{event_names, events, sql};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct EventFlag {
    /// The event (default: the one last added or named)
    #[arg(long, value_name = "EVENT")]
    pub event: Option<String>,
}

// For a command that has nothing else to name, and so takes the event without its flag too.
#[derive(Debug, Clone, clap::Args)]
pub struct EventName {
    /// The event (default: the one last added or named)
    #[arg(value_name = "EVENT")]
    name: Option<String>,
    #[arg(long, value_name = "EVENT", hide = true, conflicts_with = "name")]
    event: Option<String>,
}

impl EventName {
    pub fn chosen(&self, session: &mut Session) -> Result<Event> {
        choose(session, self.name.as_deref().or(self.event.as_deref()))
    }
}

impl EventFlag {
    pub fn chosen(&self, session: &mut Session) -> Result<Event> {
        choose(session, self.event.as_deref())
    }
}

/// An event that is named becomes the one that later commands are about.
pub fn choose(session: &mut Session, name: Option<&str>) -> Result<Event> {
    let Some(name) = name else {
        return session.read(event_names::latest);
    };
    let (event, latest) =
        session.read(|db| Ok((event_names::named(db, name)?, event_names::latest(db)?)))?;
    if event.id != latest.id {
        let noted = session
            .store()?
            .annotate(|db| sql::events::note_named(db, event.id));
        // A database that cannot be written can still be looked at.
        if let Err(error) = noted {
            session.warn(format!(
                "later commands will still be about {}: {error}",
                latest.name
            ));
        }
    }
    Ok(event)
}

pub fn read(session: &mut Session, event: &Event) -> Result<EventBook> {
    session.read(|db| events::load(db, &event.name))
}

/// Makes one change to an event as it then stands. `work` returns a sentence to tell.
pub fn change(
    session: &mut Session,
    event: &Event,
    description: &str,
    work: impl FnOnce(&Tx, &EventBook, &mut Notices) -> Result<String>,
) -> Result<()> {
    let mut notices = Notices::default();
    let sentence = session.transact(description, |tx| {
        work(tx, &events::load(tx, &event.name)?, &mut notices)
    })?;
    session.tell(sentence);
    session.notify(notices);
    Ok(())
}

/// The round given, which must have begun, or else the latest.
pub fn round_to_show(book: &EventBook, given: Option<Round>) -> Result<Round> {
    let name = &book.event.name;
    match (given, book.last_round()) {
        (_, 0) => Err(Error::new(format!("no round of {name} is paired"))
            .hint("pair one with `event pair swiss`")),
        (Some(round), last) if round > last => {
            Err(Error::new(format!("{name} has reached only round {last}")))
        }
        (given, last) => Ok(given.unwrap_or(last)),
    }
}
