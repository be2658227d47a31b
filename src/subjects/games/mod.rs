//! The word game, the board game with its computer player, a club's events, and its history.

mod check;
pub mod commands;
mod demo;
mod edit;
mod engine;
mod event_names;
mod events;
pub mod formats;
mod import;
mod model;
mod players;
mod rules;
mod select;
mod sql;
