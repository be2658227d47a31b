//! Bringing one row of a backup, such as a course, into the database with all that belongs to it.
//!
//! What belongs to it is read from the schema's foreign keys, so a new table needs no code here.

mod family;
mod rows;

pub use rows::Transplant;
