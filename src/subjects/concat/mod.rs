//! Joining the files that a manifest lists, and keeping the text so that it outlives them.

pub mod commands;
mod edit;
mod formats;
mod model;
mod rules;
mod sql;
