//! A scene of lines, fills and labels as braille, SVG or PNG.
//!
//! A [`Scene`] has units of its own, with y growing upward. Each output fits the whole scene with
//! true proportions, so whoever draws never thinks of pixels or terminal cells.

mod braille;
mod colour;
mod colouring;
mod contact_sheet;
mod flood;
mod font;
mod geometry;
mod mark;
mod png;
mod raster;
mod replay;
mod scene;
mod sheet;
mod svg;

#[cfg(test)]
mod tests;

pub use braille::{Fills, Run, Window, braille};
pub use colour::{Ink, Rgb};
pub use contact_sheet::{Panel, braille_sheet, contact_sheet};
pub use geometry::{Bounds, Point};
pub use mark::{Align, Label, Pen};
pub use png::png;
pub use scene::Scene;
pub use sheet::{Sheet, Size};
pub use svg::svg;
