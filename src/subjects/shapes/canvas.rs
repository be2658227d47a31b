//! What a turtle leaves behind: always its measurements, and a scene if one is wanted.

use super::limits::{Limit, Limits};
use crate::base::error::{Error, Result};
use crate::picture::{Bounds, Ink, Label, Pen, Point, Rgb, Scene};

/// A move no longer than this is not a segment.
const UNMOVED: f64 = 1e-5;
/// Beyond this the squares of distances would soon overflow.
const FARTHEST: f64 = 1e100;
const DEGREES_IN_A_STROKE: f64 = 3.0;
/// A flood may have to visit every dot of the picture.
const FLOOD_INK: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Picture,
    Measurements,
}

/// Pen-down ink only: arcs as true circles, with no pen width, fills or labels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub segments: u64,
    pub arcs: u64,
    pub length: f64,
    pub bounds: Bounds,
}

/// A finished drawing.
#[derive(Debug)]
pub struct Drawing {
    pub scene: Scene,
    pub tally: Tally,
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
    fn at(self, heading: f64) -> Point {
        advance(self.centre, direction(heading), self.radius)
    }

    /// Corners enough to look round.
    pub fn points(self) -> Vec<Point> {
        let sweep = self.sweep.clamp(-360.0, 360.0);
        let strokes = (sweep.abs() / DEGREES_IN_A_STROKE).ceil().max(1.0);
        (0..=strokes as u32)
            .map(|stroke| self.at(self.heading + sweep * f64::from(stroke) / strokes))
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
    if heading < 360.0 { heading } else { 0.0 }
}

pub fn advance(from: Point, direction: Point, distance: f64) -> Point {
    Point::new(
        from.x + direction.x * distance,
        from.y + direction.y * distance,
    )
}

pub fn within_reach(point: Point) -> Result<Point> {
    let near = point.x.abs() < FARTHEST && point.y.abs() < FARTHEST;
    if near {
        Ok(point)
    } else {
        Err(Error::new("the turtle has gone too far to follow"))
    }
}

#[derive(Debug, Clone)]
pub struct Canvas {
    scene: Scene,
    tally: Tally,
    keep: Keep,
    limits: Limits,
    ink: u64,
}

impl Canvas {
    pub fn new(keep: Keep, limits: Limits) -> Self {
        Self {
            scene: Scene::default(),
            tally: Tally::default(),
            keep,
            limits,
            ink: 0,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn finish(self, end: Point, heading: f64) -> Drawing {
        Drawing {
            scene: self.scene,
            tally: self.tally,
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
            self.tally.segments += 1;
            self.tally.length += length;
            self.tally.bounds.include(from);
            self.tally.bounds.include(to);
        }
    }

    pub fn count_arc(&mut self, arc: Arc) {
        self.tally.arcs += 1;
        self.tally.length += (arc.sweep.to_radians() * arc.radius).abs();
        let first = arc.heading + arc.sweep.min(0.0);
        let passed = [0.0, 90.0, 180.0, 270.0]
            .into_iter()
            .filter(|axis| within_a_turn(axis - first) <= arc.sweep.abs());
        for heading in passed.chain([arc.heading, arc.heading + arc.sweep]) {
            self.tally.bounds.include(arc.at(heading));
        }
    }

    pub fn line(&mut self, from: Point, to: Point, pen: Pen) -> Result<()> {
        self.mark(1, |scene| scene.line(from, to, pen))
    }

    pub fn fill(&mut self, corners: Vec<Point>, ink: Ink) -> Result<()> {
        self.mark(1, |scene| scene.fill(corners, ink))
    }

    pub fn flood(&mut self, at: Point, ink: Ink) -> Result<()> {
        self.mark(FLOOD_INK, |scene| scene.flood(at, ink))
    }

    pub fn label(&mut self, label: Label) -> Result<()> {
        self.mark(label.text.len() + 1, |scene| scene.label(label))
    }

    pub fn ink_used(&self) -> usize {
        self.ink as usize
    }

    pub fn spend_ink(&mut self, ink: usize) -> Result<()> {
        self.ink += ink as u64;
        if self.ink > self.limits.ink {
            Err(self.limits.reached(Limit::Ink))
        } else {
            Ok(())
        }
    }

    fn mark(&mut self, ink: usize, draw: impl FnOnce(&mut Scene)) -> Result<()> {
        self.spend_ink(ink)?;
        if self.keep == Keep::Picture {
            draw(&mut self.scene);
        }
        Ok(())
    }
}
