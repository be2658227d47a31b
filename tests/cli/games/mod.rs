//! The word game, the board game and a club's history.

mod board;
mod history;
mod word_game;
