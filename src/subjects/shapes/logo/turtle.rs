//! Logo's turtle. It starts at the origin, facing up, and turns clockwise.

use std::collections::HashSet;

use super::value::Value;
use crate::base::error::{Error, Result};
use crate::picture::{Align, Ink, Label, Pen, Point};
use crate::subjects::shapes::canvas::{
    Arc, Canvas, Drawing, advance, direction, within_a_turn, within_reach,
};

/// How far the screen's edge is from home, for programs that ask for `wrap` or `fence`.
const EDGE: f64 = 500.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Window,
    Wrap,
    Fence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nib {
    Paint,
    Erase,
    /// Paints, but erases a line that it painted before.
    Reverse,
}

/// An ink, and the value that a program gets when it asks for it.
#[derive(Clone)]
pub struct Colour {
    pub ink: Ink,
    pub known_as: Value,
}

/// The path of a running `filled`.
#[derive(Clone)]
struct Trail {
    ink: Ink,
    corners: Vec<Point>,
    /// Drawn again over the fill.
    outline: Vec<(Point, Point, Pen)>,
}

#[derive(Clone)]
pub struct Turtle {
    pub canvas: Canvas,
    pub pen_down: bool,
    pub shown: bool,
    pub nib: Nib,
    pub edge: Edge,
    pub width: f64,
    pub label_height: f64,
    pub scrunch: Point,
    pub colour: Colour,
    pub flood_ink: Option<Ink>,
    pub background: Value,
    at: Point,
    heading: f64,
    /// What wrapping has taken off the position, since measurements are of the unwrapped path.
    wrapped: Point,
    trails: Vec<Trail>,
    reversed: HashSet<[(i64, i64); 2]>,
}

impl Turtle {
    pub fn new(canvas: Canvas) -> Self {
        Self {
            canvas,
            pen_down: true,
            shown: true,
            nib: Nib::Paint,
            edge: Edge::Window,
            width: 1.0,
            label_height: 14.0,
            scrunch: Point::new(1.0, 1.0),
            colour: Colour {
                ink: Ink::Plain,
                known_as: Value::number(7.0),
            },
            flood_ink: None,
            background: Value::number(0.0),
            at: Point::default(),
            heading: 0.0,
            wrapped: Point::default(),
            trails: Vec::new(),
            reversed: HashSet::new(),
        }
    }

    pub fn finish(self) -> Drawing {
        let end = self.unwrapped(self.at);
        self.canvas.finish(end, self.heading)
    }

    pub fn at(&self) -> Point {
        self.at
    }

    pub fn heading(&self) -> f64 {
        self.heading
    }

    pub fn face(&mut self, heading: f64) {
        self.heading = within_a_turn(heading);
    }

    pub fn forward(&mut self, distance: f64) -> Result<()> {
        self.go(advance(self.at, direction(self.heading), distance))
    }

    pub fn go(&mut self, to: Point) -> Result<()> {
        let outside = within_reach(to)?.x.abs() > EDGE || to.y.abs() > EDGE;
        if outside && self.edge == Edge::Fence {
            return Err(Error::new("the turtle would go through the fence")
                .hint("`window` takes the fence away"));
        }
        if self.pen_down {
            self.canvas
                .count_segment(self.unwrapped(self.at), self.unwrapped(to));
        }
        let to = if outside && self.edge == Edge::Wrap {
            self.wrap_towards(to)?
        } else {
            to
        };
        self.trace(self.at, to)?;
        self.at = to;
        Ok(())
    }

    /// Crosses every edge on the way to a point, and returns where the point then lies.
    fn wrap_towards(&mut self, mut to: Point) -> Result<Point> {
        while to.x.abs() > EDGE || to.y.abs() > EDGE {
            self.canvas.spend_ink(1)?;
            let share = |from: f64, to: f64| {
                if to.abs() > EDGE {
                    ((EDGE.copysign(to) - from) / (to - from)).clamp(0.0, 1.0)
                } else {
                    2.0
                }
            };
            let (across, up) = (share(self.at.x, to.x), share(self.at.y, to.y));
            let crossing = self.at.towards(to, across.min(up).min(1.0));
            let outward = if across < up {
                Point::new(to.x.signum(), 0.0)
            } else {
                Point::new(0.0, to.y.signum())
            };
            self.trace(self.at, crossing)?;
            self.at = advance(crossing, outward, -2.0 * EDGE);
            to = advance(to, outward, -2.0 * EDGE);
            self.wrapped = advance(self.wrapped, outward, 2.0 * EDGE);
        }
        Ok(to)
    }

    /// An arc round the turtle, which stays where it is.
    pub fn arc(&mut self, sweep: f64, radius: f64) -> Result<()> {
        within_reach(Point::new(sweep, radius))?;
        let arc = Arc {
            centre: self.at,
            radius,
            heading: self.heading,
            sweep,
        };
        if self.pen_down {
            self.canvas.count_arc(Arc {
                centre: self.unwrapped(self.at),
                ..arc
            });
        }
        let points = arc.points();
        self.extend_trail(self.on_screen(points[0]))?;
        points
            .windows(2)
            .try_for_each(|pair| self.trace(pair[0], pair[1]))?;
        self.extend_trail(self.on_screen(self.at))
    }

    pub fn label(&mut self, text: String) -> Result<()> {
        let (at, ink) = (self.on_screen(self.at), self.ink());
        self.canvas.label(Label {
            text,
            at,
            height: self.label_height,
            align: Align::Start,
            ink,
        })
    }

    pub fn flood(&mut self) -> Result<()> {
        self.canvas.flood(
            self.on_screen(self.at),
            self.flood_ink.unwrap_or(self.ink()),
        )
    }

    pub fn begin_fill(&mut self, ink: Ink) {
        self.trails.push(Trail {
            ink,
            corners: vec![self.on_screen(self.at)],
            outline: Vec::new(),
        });
    }

    pub fn end_fill(&mut self) -> Result<()> {
        let Some(Trail {
            ink,
            corners,
            outline,
        }) = self.trails.pop()
        else {
            return Ok(());
        };
        self.canvas.fill(corners, ink)?;
        outline
            .into_iter()
            .try_for_each(|(from, to, pen)| self.canvas.line(from, to, pen))
    }

    pub fn clean(&mut self) {
        self.canvas.clear();
        self.reversed = HashSet::new();
        for trail in &mut self.trails {
            trail.corners.clear();
            trail.outline.clear();
        }
    }

    pub fn clear_screen(&mut self) {
        self.clean();
        (self.at, self.wrapped, self.heading) = Default::default();
    }

    fn ink(&self) -> Ink {
        if self.nib == Nib::Erase {
            Ink::Eraser
        } else {
            self.colour.ink
        }
    }

    fn unwrapped(&self, point: Point) -> Point {
        advance(point, self.wrapped, 1.0)
    }

    fn on_screen(&self, point: Point) -> Point {
        Point::new(point.x * self.scrunch.x, point.y * self.scrunch.y)
    }

    fn extend_trail(&mut self, corner: Point) -> Result<()> {
        let Some(trail) = self.trails.last_mut() else {
            return Ok(());
        };
        trail.corners.push(corner);
        self.canvas.spend_ink(1)
    }

    fn trace(&mut self, from: Point, to: Point) -> Result<()> {
        let (from, to) = (self.on_screen(from), self.on_screen(to));
        self.extend_trail(to)?;
        // A wide pen that doesn't move still leaves a dot.
        if !self.pen_down || (from == to && self.width <= 1.0) {
            return Ok(());
        }
        let ink = if self.nib == Nib::Reverse && self.is_reversed_again(from, to) {
            Ink::Eraser
        } else {
            self.ink()
        };
        let pen = Pen {
            ink,
            width: self.width,
        };
        if let Some(trail) = self.trails.last_mut() {
            trail.outline.push((from, to, pen));
        }
        self.canvas.line(from, to, pen)
    }

    fn is_reversed_again(&mut self, from: Point, to: Point) -> bool {
        let mut ends =
            [from, to].map(|end| ((end.x * 1e3).round() as i64, (end.y * 1e3).round() as i64));
        ends.sort_unstable();
        !self.reversed.insert(ends) && self.reversed.remove(&ends)
    }
}
