//! The word game, the board game and a club's history.

mod board;
mod coach;
mod history;
mod tile_sets;
mod transcripts;
mod word_game;
