//! Where the database and the command history are kept.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::base::error::{Error, Result};
use crate::store::IN_MEMORY;

fn data_folder() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "homeroom")?.data_dir().to_owned())
}

/// Makes the folder of one of our own files, for its owner alone.
pub fn make_folder_for(file: &Path) -> Result<()> {
    let Some(folder) = file.parent() else {
        return Ok(());
    };
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .map_err(|error| Error::from(error).in_file(folder.display()))
}

/// The file that `--db` names, or else `HOMEROOM_DB`, or else ours in the data folder.
pub fn database(flag: Option<PathBuf>) -> Result<PathBuf> {
    if let Some(path) = flag {
        return Ok(path);
    }
    if let Some(path) = std::env::var_os("HOMEROOM_DB")
        && !path.is_empty()
    {
        return Ok(path.into());
    }
    let folder = data_folder().ok_or_else(|| {
        Error::new("there is no home folder to keep the database in").hint("name a file with --db")
    })?;
    let path = folder.join("homeroom.db");
    // If this fails, opening the database will say so, and `help` doesn't need it.
    let _ = make_folder_for(&path);
    Ok(path)
}

/// A database that keeps nothing keeps no history either.
pub fn history(database: &Path) -> Option<PathBuf> {
    if database == Path::new(IN_MEMORY) {
        return None;
    }
    Some(data_folder()?.join("history.txt"))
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
