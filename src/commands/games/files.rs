//! `import game` and `export game`.

use chrono::NaiveDate;
use clap::Subcommand;
use rusqlite::Connection;

use super::selection::GameFilter;
use crate::clock;
use crate::commands::Session;
use crate::error::{Notices, Result};
use crate::games::named::Named;
use crate::games::record::Game;
use crate::games::stats::Summary;
use crate::games::store::{self, players};
use crate::intake::dates;
use crate::names::{self, quoted};
use crate::report::{Report, row};

#[derive(Debug, Clone, Default, clap::Args)]
#[group(skip)]
pub struct Occasion {
    /// The day on which the game was played
    #[arg(long, value_name = "DATE", value_parser = dates::typed_date)]
    pub date: Option<NaiveDate>,
    /// The tournament, term or club night that the game belongs to
    #[arg(long, value_name = "EVENT")]
    pub event: Option<String>,
}

impl Occasion {
    /// An empty event takes the game out of its event.
    pub fn apply_to(&self, game: &mut Game) {
        if let Some(date) = self.date {
            game.played_on = Some(date.to_string());
        }
        if let Some(event) = &self.event {
            game.event = Some(names::tidy(event)).filter(|event| !event.is_empty());
        }
    }

    /// For a game that is happening now, unless a date was given.
    pub fn apply_to_new(&self, game: &mut Game) {
        game.played_on = Some(clock::today().to_string());
        self.apply_to(game);
    }
}

/// Call it before the game is stored.
pub fn note_look_alikes(db: &Connection, game: &Game, notices: &mut Notices) -> Result<()> {
    for name in game.seats.iter().filter(|seat| seat.level.is_none()).map(|seat| &seat.player) {
        let is_absent = |known: &String| game.seats.iter().all(|seat| names::key(&seat.player) != names::key(known));
        if let Some(known) = players::look_alike(db, name)?.filter(is_absent) {
            notices.note(format!(
                "{name} is new. Did you mean {known}? If so, `player merge {} {}`",
                quoted(name),
                quoted(&known)
            ));
        }
    }
    Ok(())
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// A game's turns or, with no number, every game's result as a table
    #[command(
        alias = "games",
        after_help = "Examples:\n  export game 3 -o turns.csv\n  export game --event Autumn -o results.csv"
    )]
    Game {
        /// The game
        #[arg(value_name = "GAME", conflicts_with_all = ["GameFilter"])]
        game: Option<i64>,
        #[command(flatten)]
        filter: GameFilter,
    },
}

/// A row a seat, as in the view `game_results`.
pub fn results<'a>(games: impl Iterator<Item = &'a Summary>) -> Report {
    let columns = ["game_id", "kind", "played_on", "event", "seat", "player", "score", "finished"];
    let mut report = Report::new(columns).when_empty("There are no such games.");
    for game in games {
        let (kind, played_on, event) = (game.kind.name(), game.played_on.as_ref(), game.event.as_ref());
        let seats = game.seats.iter().zip(1..);
        report.extend(seats.map(|(seat, number)| {
            row![game.id, kind, played_on, event, number, &seat.player, seat.score, game.finished]
        }));
    }
    report
}

pub fn export(session: &mut Session, Export::Game { game, filter }: Export) -> Result<()> {
    let report = session.read(|db| match game {
        Some(id) => Ok(super::show::turns(&store::load(db, id)?, usize::MAX)),
        None => Ok(results(filter.select(db)?.games())),
    })?;
    session.show(report)
}
