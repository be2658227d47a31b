//! Which colour each mark is drawn in, once the background is known.
//!
//! White lines meant for a black screen would vanish on white paper, so a line or label that would
//! be lost is drawn in the plain ink instead. It keeps its colour where that seems to be meant: the
//! scene chose this background itself, or the mark lies on a fill.

use super::colour::{Ink, Rgb};
use super::geometry::{Bounds, Point};
use super::mark::Mark;
use super::scene::Scene;

/// Only the latest fills are searched, or a scene of many would be slow.
const MOST_FILLS_SEARCHED: usize = 64;

/// Each mark, in order, with its colour on a background.
pub fn coloured_marks(scene: &Scene, background: Rgb) -> impl Iterator<Item = (&Mark, Rgb)> {
    let mut backdrop = Backdrop {
        background,
        is_the_scenes_own: scene.background == Some(background),
        fills: Vec::new(),
    };
    scene.marks.iter().map(move |mark| {
        let colour = backdrop.colour_for(mark);
        backdrop.add(mark);
        (mark, colour)
    })
}

/// What lies behind the next mark.
struct Backdrop {
    background: Rgb,
    is_the_scenes_own: bool,
    /// The box round each fill so far.
    fills: Vec<Bounds>,
}

impl Backdrop {
    fn colour_for(&self, mark: &Mark) -> Rgb {
        match mark.ink() {
            Ink::Eraser => self.background,
            Ink::Plain => self.background.contrast(),
            Ink::Colour(colour) if self.would_hide(mark, colour) => self.background.contrast(),
            Ink::Colour(colour) => colour,
        }
    }

    /// Whether the mark would vanish without the scene's meaning it to.
    fn would_hide(&self, mark: &Mark, colour: Rgb) -> bool {
        if self.is_the_scenes_own || !colour.is_lost_on(self.background) {
            return false;
        }
        match mark {
            Mark::Line(points, _) => !self.has_a_fill_behind(points),
            Mark::Label(label) => !self.has_a_fill_behind(&[label.at]),
            Mark::Fill(..) | Mark::Flood(..) => false,
        }
    }

    fn has_a_fill_behind(&self, points: &[Point]) -> bool {
        let mut latest = self.fills.iter().rev().take(MOST_FILLS_SEARCHED);
        latest.any(|fill| points.iter().all(|&point| fill.surrounds(point)))
    }

    fn add(&mut self, mark: &Mark) {
        if let Mark::Fill(outlines, _) = mark {
            let mut bounds = Bounds::default();
            for &corner in outlines.iter().flatten() {
                bounds.include(corner);
            }
            self.fills.push(bounds);
        }
    }
}
