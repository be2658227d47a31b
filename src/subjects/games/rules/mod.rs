//! What may happen in a game, and what games add up to. Nothing here touches the database.

pub mod referee;
pub mod replay;
pub mod review;
pub mod season;
pub mod situation;
pub mod stats;
#[cfg(test)]
mod tests;
pub mod word_game;
