//! Pages to print, each one file that needs no other.

mod handout;
mod page;
pub mod test;

pub use handout::Handout;
