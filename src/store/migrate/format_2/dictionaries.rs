//! A dictionary gains its two languages, and may be laid over the built-in one.
//!
//! The languages of format 1's dictionaries stay empty, and are told from their words when needed.
//! Its copies of the built-in list stay whole dictionaries of their own.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &["dictionary", "dictionary_removed_pair"],
    removes_from: &[],
    run,
};

fn run(db: &Connection) -> Result<()> {
    db.execute_batch(
        "ALTER TABLE dictionary ADD COLUMN word_language TEXT;
         ALTER TABLE dictionary ADD COLUMN translation_language TEXT;
         ALTER TABLE dictionary ADD COLUMN has_built_in_words INTEGER NOT NULL DEFAULT 0
             CHECK (has_built_in_words BETWEEN 0 AND 1);

         CREATE TABLE dictionary_removed_pair (
             dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
             word TEXT NOT NULL,
             translation TEXT NOT NULL,
             PRIMARY KEY (dictionary_id, word, translation)
         ) STRICT, WITHOUT ROWID;",
    )?;
    Ok(())
}
