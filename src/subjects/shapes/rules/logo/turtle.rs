//! Logo's turtle. It starts at the origin, facing up, and turns clockwise.

use std::collections::HashSet;

use super::value::Value;
use crate::base::error::{Error, Result};
use crate::picture::{Align, Ink, Label, Pen, Point};
use crate::subjects::shapes::rules::canvas::{
    Arc, Canvas, Drawing, advance, direction, within_a_turn, within_reach,
};

/// How far the screen's edge is from home, for programs that ask for `wrap` or `fence`.
const EDGE: f64 = 500.0;
const SCREEN_WIDTH: f64 = 2.0 * EDGE;

// What `pencolor` and `background` give at first: UCBLogo draws in white on black.
const FIRST_PEN_COLOUR: f64 = 7.0;
const FIRST_BACKGROUND: f64 = 0.0;
const FIRST_LABEL_HEIGHT: f64 = 14.0;

/// What happens at the screen's edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EdgeMode {
    /// Nothing: the turtle goes on.
    Window,
    Wrap,
    Fence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PenMode {
    Paint,
    Erase,
    /// Paints, but erases a line that it painted before.
    Reverse,
}

/// An ink, and the value that a program gets when it asks for it.
#[derive(Clone)]
pub struct PenColour {
    pub ink: Ink,
    pub known_as: Value,
}

/// The path of a running `filled`.
#[derive(Clone)]
struct FillPath {
    ink: Ink,
    corners: Vec<Point>,
    /// Drawn again over the fill.
    outline: Vec<OutlineStroke>,
}

#[derive(Clone)]
struct OutlineStroke {
    from: Point,
    to: Point,
    pen: Pen,
}

/// A line's ends in thousandths, the same whichever way it was drawn.
#[derive(Clone, PartialEq, Eq, Hash)]
struct LineKey([[i64; 2]; 2]);

impl LineKey {
    fn new(from: Point, to: Point) -> Self {
        let mut ends = [from, to].map(|end| [thousandths(end.x), thousandths(end.y)]);
        ends.sort_unstable();
        Self(ends)
    }
}

fn thousandths(coordinate: f64) -> i64 {
    (coordinate * 1e3).round() as i64
}

#[derive(Clone)]
pub struct Turtle {
    pub canvas: Canvas,
    pub is_pen_down: bool,
    pub is_shown: bool,
    pub pen_mode: PenMode,
    pub edge_mode: EdgeMode,
    pub pen_width: f64,
    pub label_height: f64,
    /// The factors by which `setscrunch` stretches x and y.
    pub scrunch: Point,
    pub colour: PenColour,
    pub flood_ink: Option<Ink>,
    pub background: Value,
    position: Point,
    heading: f64,
    /// What wrapping has taken off the position, since measurements are of the unwrapped path.
    wrap_offset: Point,
    /// How much of that was taken off the last place that was asked for by its coordinates. As in
    /// UCBLogo, the next such move starts from the place as it was asked for.
    asked_offset: Point,
    /// The innermost is last.
    fill_paths: Vec<FillPath>,
    /// What [`PenMode::Reverse`] has painted and not erased.
    reversed_lines: HashSet<LineKey>,
}

impl Turtle {
    pub fn new(canvas: Canvas) -> Self {
        Self {
            canvas,
            is_pen_down: true,
            is_shown: true,
            pen_mode: PenMode::Paint,
            edge_mode: EdgeMode::Window,
            pen_width: 1.0,
            label_height: FIRST_LABEL_HEIGHT,
            scrunch: Point::new(1.0, 1.0),
            colour: PenColour {
                ink: Ink::Plain,
                known_as: Value::number(FIRST_PEN_COLOUR),
            },
            flood_ink: None,
            background: Value::number(FIRST_BACKGROUND),
            position: Point::default(),
            heading: 0.0,
            wrap_offset: Point::default(),
            asked_offset: Point::default(),
            fill_paths: Vec::new(),
            reversed_lines: HashSet::new(),
        }
    }

    pub fn finish(self) -> Drawing {
        let end = self.unwrapped(self.position);
        self.canvas.finish(end, self.heading)
    }

    pub fn position(&self) -> Point {
        self.position
    }

    pub fn heading(&self) -> f64 {
        self.heading
    }

    pub fn face(&mut self, heading: f64) {
        self.heading = within_a_turn(heading);
    }

    pub fn forward(&mut self, distance: f64) -> Result<()> {
        self.asked_offset = Point::default();
        self.move_to(advance(self.position, direction(self.heading), distance))
    }

    /// Where the turtle is, in the terms of its last [`Self::go_to`].
    pub fn asked_position(&self) -> Point {
        match self.edge_mode {
            EdgeMode::Wrap => advance(self.position, self.asked_offset, 1.0),
            EdgeMode::Window | EdgeMode::Fence => self.position,
        }
    }

    pub fn go_to(&mut self, to: Point) -> Result<()> {
        if self.edge_mode != EdgeMode::Wrap {
            self.asked_offset = Point::default();
        }
        self.move_to(advance(to, self.asked_offset, -1.0))?;
        self.asked_offset = advance(to, self.position, -1.0);
        Ok(())
    }

    fn move_to(&mut self, to: Point) -> Result<()> {
        let mut to = within_reach(to)?;
        let leaves_the_screen = is_off_screen(to);
        if leaves_the_screen && self.edge_mode == EdgeMode::Fence {
            return Err(Error::new("the turtle would go through the fence")
                .hint("`window` takes the fence away"));
        }

        if self.is_pen_down {
            let from = self.unwrapped(self.position);
            self.canvas.count_segment(from, self.unwrapped(to));
        }
        if leaves_the_screen && self.edge_mode == EdgeMode::Wrap {
            to = self.wrap_towards(to)?;
        }
        self.trace(self.position, to)?;
        self.position = to;
        Ok(())
    }

    /// Crosses every edge on the way to a point, and returns where the point then lies.
    fn wrap_towards(&mut self, mut to: Point) -> Result<Point> {
        while is_off_screen(to) {
            self.canvas.spend_ink(1)?;
            let share_to_side = share_before_edge(self.position.x, to.x);
            let share_to_end = share_before_edge(self.position.y, to.y);
            let crossing = self
                .position
                .towards(to, share_to_side.min(share_to_end).min(1.0));
            let outward = if share_to_side < share_to_end {
                Point::new(to.x.signum(), 0.0)
            } else {
                Point::new(0.0, to.y.signum())
            };

            self.trace(self.position, crossing)?;
            self.position = advance(crossing, outward, -SCREEN_WIDTH);
            to = advance(to, outward, -SCREEN_WIDTH);
            self.wrap_offset = advance(self.wrap_offset, outward, SCREEN_WIDTH);
        }
        Ok(to)
    }

    /// An arc round the turtle, which stays where it is.
    pub fn arc(&mut self, sweep: f64, radius: f64) -> Result<()> {
        // Neither may be larger than a coordinate.
        within_reach(Point::new(sweep, radius))?;
        let arc = Arc {
            centre: self.position,
            radius,
            heading: self.heading,
            sweep,
        };
        if self.is_pen_down {
            let centre = self.unwrapped(self.position);
            self.canvas.count_arc(Arc { centre, ..arc });
        }

        let points = arc.points();
        self.extend_fill_path(self.on_screen(points[0]))?;
        for pair in points.windows(2) {
            self.trace(pair[0], pair[1])?;
        }
        self.extend_fill_path(self.on_screen(self.position))
    }

    pub fn label(&mut self, text: String) -> Result<()> {
        let label = Label {
            text,
            at: self.on_screen(self.position),
            height: self.label_height,
            align: Align::Start,
            ink: self.ink(),
        };
        self.canvas.label(label)
    }

    pub fn flood(&mut self) -> Result<()> {
        let ink = self.flood_ink.unwrap_or(self.ink());
        self.canvas.flood(self.on_screen(self.position), ink)
    }

    pub fn begin_fill(&mut self, ink: Ink) {
        self.fill_paths.push(FillPath {
            ink,
            corners: vec![self.on_screen(self.position)],
            outline: Vec::new(),
        });
    }

    pub fn end_fill(&mut self) -> Result<()> {
        let Some(path) = self.fill_paths.pop() else {
            return Ok(());
        };
        self.canvas.fill(path.corners, path.ink)?;
        for stroke in path.outline {
            self.canvas.line(stroke.from, stroke.to, stroke.pen)?;
        }
        Ok(())
    }

    /// Erases the picture, and leaves the turtle where it is.
    pub fn clean(&mut self) {
        self.canvas.clear();
        self.reversed_lines = HashSet::new();
        for path in &mut self.fill_paths {
            path.corners.clear();
            path.outline.clear();
        }
    }

    pub fn clear_screen(&mut self) {
        self.clean();
        self.position = Point::default();
        self.wrap_offset = Point::default();
        self.asked_offset = Point::default();
        self.heading = 0.0;
    }

    fn ink(&self) -> Ink {
        match self.pen_mode {
            PenMode::Erase => Ink::Eraser,
            PenMode::Paint | PenMode::Reverse => self.colour.ink,
        }
    }

    fn unwrapped(&self, point: Point) -> Point {
        advance(point, self.wrap_offset, 1.0)
    }

    fn on_screen(&self, point: Point) -> Point {
        Point::new(point.x * self.scrunch.x, point.y * self.scrunch.y)
    }

    fn extend_fill_path(&mut self, corner: Point) -> Result<()> {
        let Some(path) = self.fill_paths.last_mut() else {
            return Ok(());
        };
        path.corners.push(corner);
        self.canvas.spend_ink(1)
    }

    /// Leaves the marks of a straight move: a line if the pen is down, and a corner of any fill.
    fn trace(&mut self, from: Point, to: Point) -> Result<()> {
        let from = self.on_screen(from);
        let to = self.on_screen(to);
        self.extend_fill_path(to)?;
        // A wide pen that doesn't move still leaves a dot.
        if !self.is_pen_down || (from == to && self.pen_width <= 1.0) {
            return Ok(());
        }

        let ink = match self.pen_mode {
            PenMode::Reverse => self.reverse_line(from, to),
            PenMode::Paint | PenMode::Erase => self.ink(),
        };
        let pen = Pen {
            ink,
            width: self.pen_width,
        };
        if let Some(path) = self.fill_paths.last_mut() {
            path.outline.push(OutlineStroke { from, to, pen });
        }
        self.canvas.line(from, to, pen)
    }

    /// Records that a line is reversed, and returns the ink that does it.
    fn reverse_line(&mut self, from: Point, to: Point) -> Ink {
        let line = LineKey::new(from, to);
        if self.reversed_lines.remove(&line) {
            return Ink::Eraser;
        }
        self.reversed_lines.insert(line);
        self.colour.ink
    }
}

#[inline]
fn is_off_screen(point: Point) -> bool {
    point.x.abs() > EDGE || point.y.abs() > EDGE
}

/// Along one axis, how much of a move comes before the edge. Infinite if it crosses none.
fn share_before_edge(from: f64, to: f64) -> f64 {
    if to.abs() <= EDGE {
        return f64::INFINITY;
    }
    let share = (EDGE.copysign(to) - from) / (to - from);
    share.clamp(0.0, 1.0)
}
