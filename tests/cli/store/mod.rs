//! The database as a whole: that nothing in it is lost, and the commands about it.

mod backup;
mod daily;
mod durability;
mod fixtures;
mod history;
mod inspecting;
mod one_course;
mod replaced;
mod sql;
