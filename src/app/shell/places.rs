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

pub fn database(flag: Option<PathBuf>) -> Result<PathBuf> {
    let from_env = || {
        std::env::var_os("HOMEROOM_DB")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    };
    if let Some(path) = flag.or_else(from_env) {
        return Ok(path);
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
    data_folder()
        .filter(|_| database != Path::new(IN_MEMORY))
        .map(|folder| folder.join("history.txt"))
}

/// A path with a leading `~` made into the home folder, as a shell would.
pub fn with_home(path: &str) -> String {
    let below = path
        .strip_prefix('~')
        .filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
    match (below, std::env::home_dir()) {
        (Some(rest), Some(home)) => format!("{}{rest}", home.display()),
        _ => path.to_owned(),
    }
}
