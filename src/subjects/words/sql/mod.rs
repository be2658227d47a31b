//! The SQL for word lists and lexicons.

pub mod lexicons;
pub mod lists;
pub mod rulings;
