//! `import game` and `export game`.

use std::path::PathBuf;

use chrono::NaiveDate;
use clap::Subcommand;
use rusqlite::Connection;

use super::selection::{GameFilter, to_look_at};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted, quoted};
use crate::base::{clock, dates, interrupt};
use crate::cli::Session;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::report::{Report, row};
use crate::subjects::games::named::Named;
use crate::subjects::games::record::{Game, Kind, Origin};
use crate::subjects::games::sql::{self, Arrival, Arrivals, players};
use crate::subjects::games::stats::Summary;
use crate::subjects::games::{gcg, slips};

/// Past this, comparing each new name in a file with every known one would be slow, and the hints mostly noise.
const MOST_PLAYERS_TO_COMPARE: i64 = 1000;

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct GameImporter {
    #[command(flatten)]
    occasion: Occasion,
}

impl Importer for GameImporter {
    fn kind(&self) -> &'static str {
        "game"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["gcg", "results"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        if is_gcg(source)? {
            return Ok(Likeness::Certain);
        }
        slips::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_file(&self.occasion, import, source)
    }
}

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
    for name in game
        .seats
        .iter()
        .filter(|seat| seat.level.is_none())
        .map(|seat| &seat.player)
    {
        let is_absent = |known: &String| {
            game.seats
                .iter()
                .all(|seat| names::key(&seat.player) != names::key(known))
        };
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

fn is_gcg(source: &Source) -> Result<bool> {
    Ok(source.extension() == "gcg" || gcg::likeness(source.head()?) == Likeness::Certain)
}

fn import_file(occasion: &Occasion, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let games = if is_gcg(source)? {
        source.expect_latin_1();
        vec![(
            None,
            gcg::read(source.name(), &source.text()?, &mut import.notices)?,
        )]
    } else {
        slips::read(source, &mut import.notices)?
            .into_iter()
            .map(|(line, game)| (Some(line), game))
            .collect()
    };
    let (mut done, mut arrivals) = (
        Imported {
            name: source.stem(),
            items: "games",
            ..Imported::default()
        },
        Arrivals::default(),
    );
    for (line, mut game) in games {
        interrupt::check()?;
        // What a row of results says for itself stands.
        let (date, event) = (
            occasion.date.filter(|_| game.played_on.is_none()),
            occasion.event.clone().filter(|_| game.event.is_none()),
        );
        Occasion { date, event }.apply_to(&mut game);
        if players::count(import.tx)? <= MOST_PLAYERS_TO_COMPARE {
            note_look_alikes(import.tx, &game, &mut import.notices)?;
        }
        let arrival = arrivals
            .take(import.tx, game)
            .map_err(|error| line.into_iter().fold(error, Error::at_line))?;
        let (id, count) = match arrival {
            Arrival::New(id) => (id, &mut done.added),
            Arrival::Extended(id) => (id, &mut done.changed),
            Arrival::Known(id) => (id, &mut done.unchanged),
        };
        *count += 1;
        if line.is_none() {
            done.name = format!("game {id}");
        }
    }
    Ok(done)
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// A board game as GCG or, with no number, every game's result as a table
    #[command(
        alias = "games",
        after_help = "Examples:\n  export game 3 -o final.gcg\n  export game --event Autumn -o results.csv\n  export game --folder records"
    )]
    Game {
        /// The game
        #[arg(value_name = "GAME", conflicts_with_all = ["GameFilter", "folder"])]
        game: Option<i64>,
        /// Write a GCG file in this folder for each board game that has moves
        #[arg(long, value_name = "PATH")]
        folder: Option<PathBuf>,
        #[command(flatten)]
        filter: GameFilter,
    },
}

fn has_record(kind: Kind, origin: Origin) -> bool {
    kind == Kind::Board && origin != Origin::Slip
}

pub fn export(
    session: &mut Session,
    Export::Game {
        game,
        folder,
        filter,
    }: Export,
) -> Result<()> {
    let selection = session.read(|db| filter.select(db))?;
    match (game, folder) {
        (Some(id), _) => export_one(session, id, &selection.all),
        (None, None) if session.output_extension().as_deref() == Some("gcg") => {
            to_look_at(session, None).and_then(|id| export_one(session, id, &selection.all))
        }
        (None, None) => session.show(results(selection.games())),
        (None, Some(folder)) => {
            std::fs::create_dir_all(&folder)
                .map_err(|error| Error::from(error).in_file(folder.display()))?;
            let ids: Vec<_> = selection
                .games()
                .filter(|game| has_record(game.kind, game.origin))
                .map(|game| game.id)
                .collect();
            for &id in &ids {
                let (game, mut draft) = (
                    session.read(|db| sql::load(db, id))?,
                    session.draft(&folder.join(format!("game {id}.gcg")))?,
                );
                std::io::Write::write_all(&mut draft, gcg::write(&game).as_bytes())?;
                draft.save()?;
            }
            session.tell(format!(
                "Wrote {} in {}.",
                counted(ids.len(), "record"),
                folder.display()
            ));
            Ok(())
        }
    }
}

fn export_one(session: &mut Session, id: i64, all: &[Summary]) -> Result<()> {
    let game = session.read(|db| sql::load(db, id))?;
    if has_record(game.kind, game.origin) && session.format().is_for_people() {
        session.write_result(|out| Ok(out.write_all(gcg::write(&game).as_bytes())?))
    } else if session.output_extension().as_deref() == Some("gcg") {
        Err(Error::new(format!(
            "game {id} has no moves on a board, so it has no GCG"
        ))
        .hint("export it to a .csv file"))
    } else if game.origin == Origin::Slip {
        session.show(results(all.iter().filter(|game| game.id == id)))
    } else {
        session.show(super::show::turns(&game, usize::MAX))
    }
}

/// A row a seat, as in the view `game_results`.
pub fn results<'a>(games: impl Iterator<Item = &'a Summary>) -> Report {
    let columns = [
        "game_id",
        "kind",
        "played_on",
        "event",
        "seat",
        "player",
        "score",
        "finished",
    ];
    let mut report = Report::new(columns).when_empty("There are no such games.");
    for game in games {
        let (kind, played_on, event) = (
            game.kind.name(),
            game.played_on.as_ref(),
            game.event.as_ref(),
        );
        let seats = game.seats.iter().zip(1..);
        report.extend(seats.map(|(seat, number)| {
            row![
                game.id,
                kind,
                played_on,
                event,
                number,
                &seat.player,
                seat.score,
                game.finished
            ]
        }));
    }
    report
}
