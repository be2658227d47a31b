//! What a turtle leaves behind: always its measurements, and a scene if one is wanted.

use super::limits::{RunLimit, RunLimits};
use crate::base::error::{Error, Result};
use crate::picture::{Bounds, Ink, Label, Pen, Point, Rgb, Scene};

/// A move no longer than this is not a segment.
const UNMOVED: f64 = 1e-5;
/// Beyond this the squares of distances would soon overflow.
const FARTHEST: f64 = 1e100;
const DEGREES_IN_A_STROKE: f64 = 3.0;
/// A flood may have to visit every dot of the picture.
const FLOOD_INK: usize = 2_000;

/// What a canvas keeps of a drawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The scene as well as its measurements.
    Picture,
    Measurements,
}

/// Pen-down ink only: arcs as true circles, with no pen width, fills or labels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Measurements {
    pub segments: u64,
    pub arcs: u64,
    pub length: f64,
    pub bounds: Bounds,
}

/// A finished drawing.
#[derive(Debug)]
pub struct Drawing {
    pub scene: Scene,
    pub measurements: Measurements,
    pub end: Point,
    /// Degrees clockwise from straight up.
    pub heading: f64,
}

/// Part of a circle, from a heading through a clockwise sweep.
#[derive(Debug, Clone, Copy)]
pub struct Arc {
    pub centre: Point,
    pub radius: f64,
    pub heading: f64,
    pub sweep: f64,
}

impl Arc {
    fn point_at(self, heading: f64) -> Point {
        advance(self.centre, direction(heading), self.radius)
    }

    fn passes(self, heading: f64) -> bool {
        let clockwise_start = self.heading + self.sweep.min(0.0);
        within_a_turn(heading - clockwise_start) <= self.sweep.abs()
    }

    /// Corners enough to look round.
    pub fn points(self) -> Vec<Point> {
        let sweep = self.sweep.clamp(-360.0, 360.0);
        let strokes = (sweep.abs() / DEGREES_IN_A_STROKE).ceil().max(1.0);
        (0..=strokes as u32)
            .map(|stroke| self.point_at(self.heading + sweep * f64::from(stroke) / strokes))
            .collect()
    }
}

/// A step of 1 along a heading, which is its sine and cosine. Right angles are exact.
pub fn direction(heading: f64) -> Point {
    match within_a_turn(heading) {
        0.0 => Point::new(0.0, 1.0),
        90.0 => Point::new(1.0, 0.0),
        180.0 => Point::new(0.0, -1.0),
        270.0 => Point::new(-1.0, 0.0),
        heading => {
            let (sine, cosine) = heading.to_radians().sin_cos();
            Point::new(sine, cosine)
        }
    }
}

/// The same heading, from 0 up to 360.
pub fn within_a_turn(degrees: f64) -> f64 {
    let heading = match degrees {
        0.0..360.0 => degrees,
        360.0..720.0 => degrees - 360.0,
        -360.0..0.0 => degrees + 360.0,
        _ => degrees.rem_euclid(360.0),
    };
    // A tiny negative heading rounds up to a whole turn.
    if heading < 360.0 { heading } else { 0.0 }
}

pub fn advance(from: Point, direction: Point, distance: f64) -> Point {
    Point::new(
        from.x + direction.x * distance,
        from.y + direction.y * distance,
    )
}

pub fn within_reach(point: Point) -> Result<Point> {
    if point.x.abs() < FARTHEST && point.y.abs() < FARTHEST {
        Ok(point)
    } else {
        Err(Error::new("the turtle has gone too far to follow"))
    }
}

#[derive(Debug, Clone)]
pub struct Canvas {
    scene: Scene,
    measurements: Measurements,
    keep: Keep,
    limits: RunLimits,
    ink_used: u64,
}

impl Canvas {
    pub fn new(keep: Keep, limits: RunLimits) -> Self {
        Self {
            scene: Scene::default(),
            measurements: Measurements::default(),
            keep,
            limits,
            ink_used: 0,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn finish(self, end: Point, heading: f64) -> Drawing {
        Drawing {
            scene: self.scene,
            measurements: self.measurements,
            end,
            heading,
        }
    }

    pub fn set_background(&mut self, colour: Rgb) {
        self.scene.background = Some(colour);
    }

    /// Erases all but the background.
    pub fn clear(&mut self) {
        let background = self.scene.background;
        *self = Self::new(self.keep, self.limits);
        self.scene.background = background;
    }

    pub fn count_segment(&mut self, from: Point, to: Point) {
        let length = from.distance(to);
        if length > UNMOVED {
            self.measurements.segments += 1;
            self.measurements.length += length;
            self.measurements.bounds.include(from);
            self.measurements.bounds.include(to);
        }
    }

    pub fn count_arc(&mut self, arc: Arc) {
        self.measurements.arcs += 1;
        self.measurements.length += (arc.sweep.to_radians() * arc.radius).abs();

        // An arc reaches farthest where it crosses an axis, and at its ends.
        let bounds = &mut self.measurements.bounds;
        for axis in [0.0, 90.0, 180.0, 270.0] {
            if arc.passes(axis) {
                bounds.include(arc.point_at(axis));
            }
        }
        bounds.include(arc.point_at(arc.heading));
        bounds.include(arc.point_at(arc.heading + arc.sweep));
    }

    pub fn line(&mut self, from: Point, to: Point, pen: Pen) -> Result<()> {
        self.mark(1, |scene| scene.line(from, to, pen))
    }

    pub fn fill(&mut self, corners: Vec<Point>, ink: Ink) -> Result<()> {
        self.mark(1, |scene| scene.fill(corners, ink))
    }

    pub fn flood(&mut self, start: Point, ink: Ink) -> Result<()> {
        self.mark(FLOOD_INK, |scene| scene.flood(start, ink))
    }

    pub fn label(&mut self, label: Label) -> Result<()> {
        self.mark(label.text.len() + 1, |scene| scene.label(label))
    }

    pub fn ink_used(&self) -> usize {
        self.ink_used as usize
    }

    pub fn spend_ink(&mut self, ink: usize) -> Result<()> {
        self.ink_used += ink as u64;
        if self.ink_used > self.limits.ink {
            return Err(self.limits.reached(RunLimit::Ink));
        }
        Ok(())
    }

    fn mark(&mut self, ink: usize, draw: impl FnOnce(&mut Scene)) -> Result<()> {
        self.spend_ink(ink)?;
        if self.keep == Keep::Picture {
            draw(&mut self.scene);
        }
        Ok(())
    }
}
