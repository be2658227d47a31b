//! Which source a file speaks for.

use foldhash::HashMap;
use rusqlite::Connection;

use super::incoming::IncomingFile;
use super::request::Repeat;
use crate::base::error::Result;
use crate::subjects::grades::formats::{Sheet, System};
use crate::subjects::grades::model::{Course, ScorePlace, WordSource, Work};
use crate::subjects::grades::sql;

pub(super) struct Speaker {
    pub source: WordSource,
    /// For a sheet that we exported, what we wrote in it.
    pub exported: Option<HashMap<ScorePlace, Work>>,
}

impl Speaker {
    /// One of our sheets is known by its path. If it has moved, it is taken for the latest.
    pub fn of(
        db: &Connection,
        course: &Course,
        file: &IncomingFile,
        sheet: &Sheet,
        repeat: Repeat,
    ) -> Result<Self> {
        let mut exports = Vec::new();
        if sheet.system == System::Plain && matches!(repeat, Repeat::Careful | Repeat::Follow) {
            exports = sql::sheets::all(db, course.id)?;
        }
        let at_its_path = exports
            .iter()
            .find(|(_, path)| path.as_ref() == Some(&file.path));
        let latest = exports.first().filter(|_| sheet.is_own_sheet);
        Ok(match at_its_path.or(latest) {
            Some(&(id, _)) => Self {
                source: WordSource::sheet(id),
                exported: Some(sql::sheets::words(db, id)?),
            },
            None => Self {
                source: WordSource::named(sheet.system.name()),
                exported: None,
            },
        })
    }

    /// What we wrote at a place, a blank included. None for any other source than our sheet.
    pub fn exported_at(&self, place: ScorePlace) -> Option<Work> {
        let exported = self.exported.as_ref()?;
        Some(exported.get(&place).copied().unwrap_or_default())
    }
}
