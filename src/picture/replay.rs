//! A scene as it stood part of the way through being drawn, for animation.

use super::flood::{self, FloodLayer};
use super::geometry::Point;
use super::mark::Mark;
use super::scene::Scene;
use crate::base::error::Result;

impl Scene {
    /// Returns a function that gives the scene when any share of it, from 0 to 1, had been drawn.
    /// Each frame keeps the bounds of the whole, so the picture grows in place.
    pub fn replay(&self) -> Result<impl Fn(f64) -> Self> {
        let whole = flood::settle(self, FloodLayer::AsPoured)?;
        let strokes: usize = whole.marks.iter().map(stroke_count).sum();
        Ok(move |share: f64| first_strokes(&whole, strokes as f64 * share))
    }

    /// The scene when so many strokes had been drawn, in a box of its own.
    #[must_use]
    pub fn beginning(&self, strokes: usize) -> Self {
        let mut beginning = Self {
            background: self.background,
            ..Self::default()
        };
        for mark in first_strokes(self, strokes as f64).marks {
            beginning.add(mark);
        }
        beginning
    }
}

/// Each straight part of a line is a stroke, and any other mark is one stroke.
fn stroke_count(mark: &Mark) -> usize {
    match mark {
        Mark::Line(points, _) => points.len() - 1,
        _ => 1,
    }
}

fn first_strokes(scene: &Scene, mut strokes_left: f64) -> Scene {
    let mut marks = Vec::new();
    for mark in &scene.marks {
        let strokes = stroke_count(mark) as f64;
        if strokes > strokes_left {
            // Only a line can be shown partly drawn.
            if let Mark::Line(points, pen) = mark {
                marks.push(Mark::Line(start_of_line(points, strokes_left), *pen));
            }
            break;
        }
        strokes_left -= strokes;
        marks.push(mark.clone());
    }
    Scene { marks, ..*scene }
}

/// With `strokes` of 2.5, the line stops half way along its third straight part.
fn start_of_line(points: &[Point], strokes: f64) -> Vec<Point> {
    let finished = strokes as usize;
    let tip = points[finished].towards(points[finished + 1], strokes.fract());
    [&points[..=finished], &[tip]].concat()
}
