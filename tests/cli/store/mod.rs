//! The database as a whole: that nothing in it is lost, and the commands about it.

mod backup;
mod durability;
mod fixtures;
mod history;
mod inspecting;
mod sql;
