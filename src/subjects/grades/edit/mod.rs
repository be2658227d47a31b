//! Changes made by hand, each with the checks that keep a course sound. They run inside the
//! caller's transaction.

pub mod assignments;
pub mod categories;
pub mod closing;
pub mod copying;
pub mod courses;
pub mod curves;
pub mod fill;
pub mod marks;
pub mod merge;
pub mod moving;
pub mod people;
pub mod purge;
pub mod remarks;
pub mod restore;
pub mod retakes;
pub mod roster;
pub mod scores;
pub mod terms;
pub mod watch;
