//! The folder that holds one database's daily backups.
//!
//! It is named for the database's path, since it must be found when the file is gone. For the same
//! reason a folder that was moved leaves its new address in the data folder.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;

use super::setting::BackupSetting;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::store::copy::DRAFT_PREFIX;

const BACKUP_EXTENSION: &str = "db";
/// An empty file with this extension, beside a backup, keeps it from being thinned out.
const PIN_EXTENSION: &str = "keep";

#[derive(Debug, Clone)]
pub struct DailyBackup {
    /// It holds the database as it was before this day's first change.
    pub day: NaiveDate,
    pub file: PathBuf,
    pub bytes: u64,
    pub(super) is_pinned: bool,
}

impl DailyBackup {
    fn at(file: PathBuf) -> Option<Self> {
        if file.extension()? != BACKUP_EXTENSION {
            return None;
        }
        Some(Self {
            day: file.file_stem()?.to_str()?.parse().ok()?,
            bytes: file.metadata().ok()?.len(),
            is_pinned: file.with_extension(PIN_EXTENSION).exists(),
            file,
        })
    }

    /// For the last backup of a database that was lost, which those of a new one would crowd out.
    pub fn pin(&self) -> Result<()> {
        Ok(fs::write(self.file.with_extension(PIN_EXTENSION), "")?)
    }

    pub fn delete(&self) -> Result<()> {
        delete(&self.file)?;
        if self.is_pinned {
            delete(&self.file.with_extension(PIN_EXTENSION))?;
        }
        Ok(())
    }
}

#[derive(Debug, Clone)]
pub struct Shelf {
    /// Where the folders of all databases are, unless they have been moved.
    usual_place: PathBuf,
    name: String,
    pub setting: BackupSetting,
}

impl Shelf {
    /// `setting` is the database's own, if it has one that can be read.
    pub fn of(database: &Path, usual_place: &Path, setting: Option<BackupSetting>) -> Self {
        let name = folder_name(database);
        let setting = setting.unwrap_or_else(|| {
            let address = fs::read_to_string(address_file(usual_place, &name));
            BackupSetting {
                is_on: true,
                moved_to: address.ok().map(PathBuf::from),
            }
        });
        Self {
            usual_place: usual_place.to_owned(),
            name,
            setting,
        }
    }

    pub fn folder(&self) -> PathBuf {
        let place = self.setting.moved_to.as_ref().unwrap_or(&self.usual_place);
        place.join(&self.name)
    }

    pub fn file_for(&self, day: NaiveDate) -> PathBuf {
        self.folder().join(format!("{day}.{BACKUP_EXTENSION}"))
    }

    /// Newest first.
    pub fn backups(&self) -> Vec<DailyBackup> {
        let mut backups: Vec<DailyBackup> = self.files().filter_map(DailyBackup::at).collect();
        backups.sort_by_key(|backup| Reverse(backup.day));
        backups
    }

    /// The copies that a killed backup left unfinished, or that are being written now.
    pub fn drafts(&self) -> Vec<PathBuf> {
        self.files().filter(|file| is_draft(file)).collect()
    }

    /// A folder that cannot be read, as on a stick that is unplugged, has none.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(self.folder()).into_iter().flatten();
        entries.flatten().map(|entry| entry.path())
    }

    /// Fails if the folder to which they were moved is gone, as on a stick that is unplugged.
    pub fn check_in_reach(&self) -> Result<()> {
        if let Some(place) = &self.setting.moved_to
            && !place.is_dir()
        {
            return Err(Error::new("the folder is not there").in_file(place.display()));
        }
        Ok(())
    }

    pub(super) fn make_folder(&self) -> Result<()> {
        // To make all of it would put grades on whichever disk lies under the stick's name.
        self.check_in_reach()?;
        paths::make_private_folder(&self.folder())
    }

    /// Leaves word in the data folder of where the backups have been moved, if they have.
    pub fn leave_address(&self) -> Result<()> {
        let file = address_file(&self.usual_place, &self.name);
        let Some(place) = &self.setting.moved_to else {
            return delete(&file);
        };
        paths::make_private_folder(&self.usual_place)?;
        Ok(fs::write(file, place.to_string_lossy().as_bytes())?)
    }

    pub fn delete_all(&self) -> Result<()> {
        for backup in self.backups() {
            backup.delete()?;
        }
        self.delete_drafts()?;
        // It stays if the user has put something else in it.
        let _ = fs::remove_dir(self.folder());
        Ok(())
    }

    pub fn delete_drafts(&self) -> Result<()> {
        for draft in self.drafts() {
            delete(&draft)?;
        }
        Ok(())
    }
}

/// `grades-1c291ca3` for `grades.db`: its name, and a checksum of its whole path.
fn folder_name(database: &Path) -> String {
    let full = std::path::absolute(database).unwrap_or_else(|_| database.to_owned());
    let folder = full.parent().unwrap_or(&full);
    // The file itself may be gone, so only its folder's links are followed.
    let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let file = folder.join(full.file_name().unwrap_or_default());

    let mut path = file.to_string_lossy().into_owned();
    if cfg!(any(windows, target_os = "macos")) {
        path = path.to_lowercase();
    }
    let mut checksum = flate2::Crc::new();
    checksum.update(path.as_bytes());
    let stem = Path::new(&path).file_stem().unwrap_or_default();
    format!("{}-{:08x}", stem.display(), checksum.sum())
}

fn address_file(usual_place: &Path, name: &str) -> PathBuf {
    usual_place.join(format!("{name}.moved"))
}

fn is_draft(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with(DRAFT_PREFIX)
}

/// Another window may have deleted it first.
fn delete(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(Error::from(error).in_file(file.display()))
        }
        _ => Ok(()),
    }
}
