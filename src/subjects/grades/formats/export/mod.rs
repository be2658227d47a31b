//! The files that a course is written out as, a module for each reader of them.

pub mod blackboard;
pub mod brightspace;
pub mod canvas;
mod grid;
pub mod html;
pub mod moodle;
pub mod own_sheet;
pub mod registrar;
mod upload;
mod upload_cells;

pub use grid::{Grid, GridField};
pub use upload::{Upload, UploadRequest};
