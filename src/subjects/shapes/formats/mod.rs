//! The texts that hold shapes: Logo, Fractint's L-systems, and the looser layouts that people type.

mod definition;
mod fractint;
pub mod gallery;
mod layout;
mod logo_file;
mod logo_titles;
mod notation;
mod read;
mod text;
mod write;

pub use definition::finished_definition;
pub use notation::likeness;
pub use read::{as_one_program, check_source, read};
pub use text::{ShapeText, text_of};
pub use write::write;
