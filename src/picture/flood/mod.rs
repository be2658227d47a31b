//! Turns poured paint into filled outlines.
//!
//! Where paint stops is a question about pixels. It is answered once, on a fine map of the scene,
//! so that braille, SVG and PNG of any size agree, and an SVG stays all vectors.

mod gaps;
mod outline;
mod patch;

use std::borrow::Cow;

use self::patch::MAP_SIDE;
use super::colour::{Ink, Rgb};
use super::geometry::{Bounds, Fit};
use super::mark::Mark;
use super::raster::{Raster, Tag, UNPAINTED};
use super::scene::Scene;
use crate::base::error::Result;
use crate::base::interrupt;

/// The dots left free on each side of the map, so that paint can run round the whole drawing.
const MAP_MARGIN: f64 = 8.0;

/// Where a flood's fill goes among the marks.
#[derive(Clone, Copy)]
pub enum FloodLayer {
    /// In the order of drawing.
    AsPoured,
    /// Under the lines that held it in, which then keep their smooth edges.
    UnderLines,
}

/// The scene with every flood replaced by a fill.
pub fn settle(scene: &Scene, layer: FloodLayer) -> Result<Cow<'_, Scene>> {
    let Some(last_flood) = scene.marks.iter().rposition(is_flood) else {
        return Ok(Cow::Borrowed(scene));
    };
    let (to_map, after_last_flood) = scene.marks.split_at(last_flood + 1);
    let fit = fit_to_map(scene.bounds);
    let mut map = Raster::new(MAP_SIDE, MAP_SIDE);
    let mut true_widths = Raster::new(MAP_SIDE, MAP_SIDE);
    true_widths.fine_width = fit.scale.clamp(1.0, gaps::WIDEST_GAP);
    let mut marks = Vec::with_capacity(scene.marks.len());
    for mark in to_map {
        interrupt::check()?;
        let Mark::Flood(at, ink) = *mark else {
            map.paint(mark, fit, tag_of(mark.ink()))?;
            match mark {
                Mark::Line(_, pen) => true_widths.paint(mark, fit, tag_of(pen.ink))?,
                // A fill covers the lines under it.
                _ => true_widths.paint(mark, fit, UNPAINTED)?,
            }
            marks.push(mark.clone());
            continue;
        };
        // A point off the map is in the open, and so is the map's first corner.
        let start = map.index(fit.place(at)).unwrap_or(0);
        let place = match layer {
            FloodLayer::AsPoured => marks.len(),
            FloodLayer::UnderLines => place_under_lines(&marks, map.dots[start]),
        };
        let spans = gaps::pour(&mut map, &true_widths, start);
        let outlines = outline::round_patch(&map, &spans, fit);
        patch::repaint(&mut map, &spans, tag_of(ink));
        marks.insert(place, Mark::Fill(outlines, ink));
    }
    marks.extend_from_slice(after_last_flood);
    Ok(Cow::Owned(Scene { marks, ..*scene }))
}

fn is_flood(mark: &Mark) -> bool {
    matches!(mark, Mark::Flood(..))
}

fn fit_to_map(bounds: Bounds) -> Fit {
    let side = MAP_SIDE as f64;
    let inner_side = side - 2.0 * MAP_MARGIN;
    let scale = bounds.scale_within(inner_side, inner_side);
    Fit::centred(bounds, scale, side, side)
}

/// The lowest place among the marks for a flood's fill. It stays above every other fill, and above
/// any mark in the ink that it paints over.
fn place_under_lines(marks: &[Mark], painted_over: Tag) -> usize {
    let last_to_cover = marks
        .iter()
        .rposition(|mark| matches!(mark, Mark::Fill(..)) || tag_of(mark.ink()) == painted_over);
    last_to_cover.map_or(0, |index| index + 1)
}

/// A different tag for each ink.
fn tag_of(ink: Ink) -> Tag {
    match ink {
        Ink::Eraser => UNPAINTED,
        Ink::Plain => 1,
        Ink::Colour(Rgb(red, green, blue)) => Tag::from_be_bytes([1, red, green, blue]),
    }
}
