//! All of the gradebook's SQL, a file for each group of tables.

pub mod assignments;
pub mod categories;
pub mod conflicts;
pub mod courses;
pub mod curves;
pub mod extensions;
pub mod history;
pub mod imports;
pub mod layouts;
pub mod marks;
mod overview;
pub mod people;
pub mod restoring;
pub mod retakes;
pub mod scores;
pub mod sheets;
mod statement;
pub mod students;
pub mod term_grades;
pub mod terms;
mod values;
pub mod written;

pub use overview::{faults, holdings};
