//! The texts that hold shapes: Logo, Fractint's L-systems, the plainest Python, and the looser
//! layouts that people type.

mod definition;
mod fractint;
pub mod gallery;
mod layout;
mod logo_file;
mod logo_titles;
mod notation;
mod plain_python;
pub mod python_imports;
mod read;
mod recording_file;
mod text;
pub mod tk_colours;
mod write;

pub use definition::finished_definition;
pub use notation::{is_a_programs_extension, is_python, likeness};
pub use plain_python::to_logo as python_as_logo;
pub use read::{as_one_program, check_source, read};
pub use text::{ShapeText, text_of};
pub use write::write;
