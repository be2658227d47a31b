//! The word game, the board game with its computer player, and a club's history of both.

mod check;
pub mod commands;
mod edit;
mod engine;
pub mod formats;
mod import;
mod model;
mod players;
mod rules;
mod select;
mod sql;
