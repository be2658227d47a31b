//! Games and positions as files and as text.

pub mod cgp;
pub mod course;
pub mod gcg;
pub mod picture;
pub mod slips;
