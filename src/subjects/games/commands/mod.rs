//! The commands `scrabble`, `game`, `player` and `event`, and `import game` and `export game`.

mod analysis;
mod board_dialog;
mod board_request;
mod course;
mod current;
mod drawing;
mod editing;
mod event;
mod export;
mod flags;
mod game;
mod history;
mod import;
mod narration;
mod new;
mod player;
mod player_tables;
mod playing;
mod rating_history;
mod review;
mod season;
mod self_play;
mod show;
mod sitting;
mod solve;
mod subject;
mod tables;
mod word_dialog;

pub use export::{Export, export};
pub use import::GameImporter;
pub use subject::{Command, SUBJECT, run};
