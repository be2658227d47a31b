//! The things that a game is made of, from a tile up to a whole record.

pub mod board;
pub mod crosstable;
pub mod diagram;
pub mod event;
pub mod faces;
pub mod game;
pub mod play;
pub mod position;
pub mod settings;
pub mod summary;
pub mod tiles;
pub mod turn;
