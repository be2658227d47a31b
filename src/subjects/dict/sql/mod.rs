//! All of the subject's SQL.

pub mod dictionaries;
pub mod pairs;
