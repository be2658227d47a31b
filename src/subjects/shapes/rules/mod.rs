//! The languages that draw, and the library of shapes that they call. Nothing here reads a file
//! or the database.

pub mod canvas;
pub mod library;
pub mod limits;
pub mod logo;
pub mod lsystem;
pub mod recording;
pub mod run;
pub mod settings;
pub mod shape;
