//! Where the database, its daily backups and the command history are kept.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::base::error::{Error, Result};
use crate::base::paths::make_private_folder;
use crate::cli::Places;
use crate::store::IN_MEMORY;

fn path_in_variable(name: &str) -> Option<PathBuf> {
    let value = std::env::var_os(name)?;
    (!value.is_empty()).then(|| value.into())
}

fn data_folder() -> Option<PathBuf> {
    if let Some(folder) = path_in_variable("HOMEROOM_DATA") {
        return std::path::absolute(folder).ok();
    }
    Some(ProjectDirs::from("", "", "homeroom")?.data_dir().to_owned())
}

/// The database is the file that `--db` names, or else `HOMEROOM_DB`, or else ours in the data
/// folder.
pub fn chosen(flag: Option<PathBuf>) -> Result<Places> {
    let folder = data_folder();
    let is_named_by_flag = flag.is_some();
    let database = match flag.or_else(|| path_in_variable("HOMEROOM_DB")) {
        Some(named) => named,
        None => usual_database(folder.as_deref())?,
    };
    if database == Path::new(IN_MEMORY) {
        return Ok(throwaway(database));
    }
    Ok(Places {
        database,
        is_named_by_flag,
        history: folder.as_ref().map(|folder| folder.join("history.txt")),
        backups: folder.map(|folder| folder.join("backups")),
    })
}

fn usual_database(data_folder: Option<&Path>) -> Result<PathBuf> {
    let folder = data_folder.ok_or_else(|| {
        Error::new("there is no home folder to keep the database in").hint("name a file with --db")
    })?;
    // If this fails, opening the database will say so, and `help` doesn't need it.
    let _ = make_private_folder(folder);
    Ok(folder.join("homeroom.db"))
}

/// A database that is not kept leaves no history and no backups.
pub fn throwaway(database: PathBuf) -> Places {
    Places {
        database,
        is_named_by_flag: false,
        history: None,
        backups: None,
    }
}

/// A path with a leading `~` made into the home folder, as a shell would.
pub fn with_home(path: &str) -> String {
    if let Some(rest) = path.strip_prefix('~')
        && (rest.is_empty() || rest.starts_with(std::path::is_separator))
        && let Some(home) = std::env::home_dir()
    {
        return format!("{}{rest}", home.display());
    }
    path.to_owned()
}
