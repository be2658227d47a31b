//! The word game, the board game with its computer player, and a club's history of both.

pub mod board;
pub mod cgp;
pub mod commands;
pub mod diagram;
pub mod engine;
pub mod gcg;
pub mod named;
pub mod play;
pub mod position;
pub mod record;
pub mod referee;
pub mod replay;
pub mod review;
pub mod simulate;
pub mod slips;
pub mod sql;
pub mod stats;
pub mod tiles;
pub mod word_game;

#[cfg(test)]
mod tests;
