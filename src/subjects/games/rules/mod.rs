//! What may happen in a game, and what games add up to. Nothing here touches the database.

pub mod event_book;
pub mod pairing;
pub mod reconcile;
pub mod referee;
pub mod replay;
pub mod review;
pub mod season;
pub mod situation;
pub mod stats;
pub mod tabulate;
#[cfg(test)]
mod tests;
pub mod untabulate;
pub mod wall_chart;
pub mod word_game;
