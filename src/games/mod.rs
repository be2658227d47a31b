//! The word game, the board game with its computer player, and a club's history of both.

pub mod engine;
pub mod named;
pub mod position;
pub mod record;
pub mod stats;
pub mod store;
pub mod tiles;
pub mod word_game;
