//! A scene of lines, fills and labels as braille, SVG or PNG.
//!
//! A [`Scene`] has units of its own, with y growing upward. Each output fits the whole scene with true proportions, so
//! whoever draws never thinks of pixels or terminal cells.

mod braille;
mod colour;
mod flood;
mod font;
mod geometry;
mod png;
mod raster;
mod scene;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;

pub use braille::{Fills, Window, braille};
pub use colour::{Ink, Rgb};
pub use geometry::{Bounds, Point};
pub use png::png;
pub use scene::{Align, Label, Pen, Scene};
pub use sheet::{Sheet, Size};
pub use svg::svg;
