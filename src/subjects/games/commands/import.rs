//! `import game`.

use std::path::PathBuf;

use super::flags::OccasionFlags;
use crate::base::error::Result;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::games::formats::{gcg, rating_list, slips, tournament};
use crate::subjects::games::import::{
    Arrival, ImportRequest, import_gcg, import_ratings, import_sheet, import_tournament,
};

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct GameImporter {
    #[command(flatten)]
    occasion: OccasionFlags,
}

impl Importer for GameImporter {
    fn kind(&self) -> &'static str {
        "game"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["gcg", "results", "tournament", "event", "ratings"]
    }

    /// A game is known by its players and its moves.
    fn stores_under_a_name(&self) -> bool {
        false
    }

    /// A record only ever adds to the game that it is of.
    fn takes_replace(&self, source: &Source) -> bool {
        !gcg::is_gcg(source).unwrap_or(false)
    }

    fn can_skip_bad(&self) -> bool {
        true
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        if gcg::is_gcg(source)? || tournament::is_tournament(source)? {
            return Ok(Likeness::Certain);
        }
        Ok(slips::likeness(source)?.max(rating_list::likeness(source)?))
    }

    fn companions(&self, source: &Source) -> Vec<PathBuf> {
        tournament::companions(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let request = ImportRequest {
            tx: import.tx,
            source,
            occasion: self.occasion.given(),
            replaces: import.options.replace,
        };
        let notices = &mut import.notices;
        if gcg::is_gcg(source)? {
            let (id, arrival) = import_gcg(&request, notices)?;
            return Ok(tally(format!("game {id}"), "games", &[arrival]));
        }
        if tournament::is_tournament(source)? {
            let (event, arrivals) = import_tournament(&request, notices)?;
            return Ok(tally(event, "games", &arrivals));
        }

        let mut bad = import.options.bad_lines();
        let imported = if rating_list::likeness(source)? > Likeness::Unlike {
            tally(
                source.stem(),
                "players",
                &import_ratings(&request, &mut bad, notices)?,
            )
        } else {
            tally(
                source.stem(),
                "games",
                &import_sheet(&request, &mut bad, notices)?,
            )
        };
        bad.report(source.name(), notices);
        Ok(imported)
    }
}

fn tally(name: String, items: &'static str, arrivals: &[Arrival]) -> Imported {
    let mut imported = Imported {
        name,
        items,
        ..Imported::default()
    };
    for arrival in arrivals {
        match arrival {
            Arrival::New => imported.added += 1,
            Arrival::Changed => imported.changed += 1,
            Arrival::Known => imported.unchanged += 1,
        }
    }
    imported
}
