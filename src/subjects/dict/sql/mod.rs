//! All of the subject's SQL.

pub mod anki;
pub mod dictionaries;
pub mod pairs;
pub mod removed;
