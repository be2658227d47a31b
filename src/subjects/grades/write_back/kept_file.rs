//! The file that a dialog keeps. It is saved only if nothing else has changed it meanwhile.

use std::io::{self, Write};
use std::path::PathBuf;

use rusqlite::Connection;

use super::revision::{Revision, revise};
use crate::base::error::{Error, Result};
use crate::files::{Ledger, Reading, Source};
use crate::report::Draft;
use crate::store::{self, FileRole, Store};
use crate::subjects::grades::import::remembered_path;
use crate::subjects::grades::model::{Course, CourseId};
use crate::subjects::grades::sql;

pub struct KeptFile {
    pub path: PathBuf,
    /// As they were when the dialog began. None if there was no file yet.
    pub bytes: Option<Vec<u8>>,
    pub reading: Reading,
}

impl KeptFile {
    pub fn open(&self, ledger: &Ledger) -> Result<Source> {
        self.check_unchanged()?;
        if self.bytes.is_none() {
            return Ok(Source::from_bytes(&self.path.to_string_lossy(), ""));
        }
        Source::open(&self.path, &self.reading, ledger)
    }

    /// Takes what [`Self::open`] gave. None if the file needs no change.
    pub fn revise(
        &self,
        db: &Connection,
        course: &Course,
        source: &Source,
    ) -> Result<Option<Revision>> {
        let bytes = self.bytes.as_deref().unwrap_or_default();
        revise(db, course, source, bytes, &self.reading)
    }

    pub fn save(&self, store: &mut Store, course: CourseId, revision: &Revision) -> Result<()> {
        let mut draft = Draft::new(&self.path)?;
        draft.write_all(&revision.bytes)?;
        let path = remembered_path(&self.path);
        // The file is saved inside the transaction, so that the notes are kept only if it is.
        store.annotate(|db| {
            sql::written::note_file(db, &path, course, revision.fingerprint)?;
            for score in &revision.written {
                sql::written::note_score(db, &path, score)?;
            }
            store::note_file(db, &self.path, FileRole::Imported)?;
            self.check_unchanged()?;
            draft.save()
        })
    }

    fn check_unchanged(&self) -> Result<()> {
        let on_disk = match std::fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read?),
        };
        if on_disk != self.bytes {
            return Err(
                Error::new("something else has changed it since it was read")
                    .hint("run `gradebook` on it again to merge the two"),
            );
        }
        Ok(())
    }
}
