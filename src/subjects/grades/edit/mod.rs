//! Changes made by hand, each with the checks that keep a course sound. They run inside the
//! caller's transaction.

pub mod assignments;
pub mod categories;
pub mod courses;
pub mod curves;
pub mod marks;
pub mod merge;
pub mod purge;
pub mod restore;
pub mod roster;
pub mod scores;
