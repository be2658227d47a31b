//! Backups: those that the user asks for, those made unasked each day, and going back to one.

mod daily;
mod loaded;
mod restore;
mod save;
mod setting;
mod shelf;
mod thinning;

pub use loaded::Backup;
pub use restore::restore;
pub use setting::BackupSetting;
pub use shelf::{DailyBackup, Shelf};
