//! English tiles.

pub const RACK_SIZE: usize = 7;
