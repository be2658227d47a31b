//! Where a session keeps things.

use std::path::PathBuf;

#[derive(Debug, Clone)]
pub struct Places {
    pub database: PathBuf,
    /// `--db` named it, so a command that we suggest must do so too.
    pub is_named_by_flag: bool,
    /// The lines typed at the prompt. None for a database that is not kept.
    pub history: Option<PathBuf>,
    /// The usual place for daily backups. None for a database that is not kept.
    pub backups: Option<PathBuf>,
}
