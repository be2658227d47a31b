//! The word game, the board game and a club's history.

mod board;
mod class_game;
mod coach;
mod events;
mod figures;
mod history;
mod sheets;
mod tile_sets;
mod tournament_files;
mod transcripts;
mod word_game;
