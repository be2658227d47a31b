//! `import game`.

use super::flags::OccasionFlags;
use crate::base::error::Result;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::games::formats::{gcg, slips};
use crate::subjects::games::import::{Arrival, import_gcg, import_slips};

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
        &["gcg", "results"]
    }

    /// A game is known by its players and its moves.
    fn stores_under_a_name(&self) -> bool {
        false
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        if gcg::is_gcg(source)? {
            return Ok(Likeness::Certain);
        }
        slips::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let occasion = self.occasion.given();
        if gcg::is_gcg(source)? {
            let (id, arrival) = import_gcg(import.tx, source, &occasion, &mut import.notices)?;
            return Ok(tally(format!("game {id}"), &[arrival]));
        }
        let arrivals = import_slips(import.tx, source, &occasion, &mut import.notices)?;
        Ok(tally(source.stem(), &arrivals))
    }
}

fn tally(name: String, arrivals: &[Arrival]) -> Imported {
    let mut imported = Imported {
        name,
        items: "games",
        ..Imported::default()
    };
    for arrival in arrivals {
        match arrival {
            Arrival::New => imported.added += 1,
            Arrival::Extended => imported.changed += 1,
            Arrival::Known => imported.unchanged += 1,
        }
    }
    imported
}
