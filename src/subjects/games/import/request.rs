//! What an import is asked to do, and what comes of it.

use crate::base::error::{Notices, Result};
use crate::files::Source;
use crate::store::Tx;
use crate::subjects::games::edit::Occasion;
use crate::subjects::games::{players, sql};

/// Past this, comparing each new name with every known one would be slow, and the hints noise.
const MOST_PLAYERS_TO_COMPARE: i64 = 1000;

pub struct ImportRequest<'a> {
    pub tx: &'a Tx<'a>,
    pub source: &'a Source,
    pub occasion: Occasion<'a>,
    /// The user has said that the file takes the place of what is stored.
    pub replaces: bool,
}

impl ImportRequest<'_> {
    /// With no folder, so that a file is still known after it has been moved.
    pub(super) fn file_name(&self) -> String {
        let name = self.source.path().file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    pub(super) fn note_look_alikes(&self, people: &[&str], notices: &mut Notices) -> Result<()> {
        if sql::players::count(self.tx)? > MOST_PLAYERS_TO_COMPARE {
            return Ok(());
        }
        players::note_look_alikes_among(self.tx, people, notices)
    }
}

/// What became of one game in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// It was known, and has been corrected, added to or removed.
    Changed,
    Known,
}
