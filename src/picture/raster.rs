//! Drawing in whole dots with no shading: the dots of braille, and the map on which a flood finds
//! its edges.

use std::cmp::Reverse;
use std::ops::Range;

use super::geometry::{Fit, Point};
use super::mark::{Mark, Pen};
use crate::base::error::Result;
use crate::base::interrupt;

/// What a dot was last painted with. Whoever paints decides what each number stands for.
pub type Tag = u32;
pub const UNPAINTED: Tag = 0;

/// A line narrower than this many dots is drawn one dot wide.
const LEAST_THICK_WIDTH: f64 = 2.0;

/// The dot at column 0 of row 0 covers the page from 0 to 1 each way.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// Row by row, from the top.
    pub dots: Vec<Tag>,
    /// How many dots wide a fine line is.
    pub fine_width: f64,
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            dots: vec![UNPAINTED; width * height],
            fine_width: 1.0,
        }
    }

    /// The index in `dots` of the dot under a point of the page, if there is one.
    pub fn index(&self, point: Point) -> Option<usize> {
        let is_inside = (0.0..self.width as f64).contains(&point.x)
            && (0.0..self.height as f64).contains(&point.y);
        is_inside.then(|| point.y as usize * self.width + point.x as usize)
    }

    /// Paints a line or a fill. Other marks leave no dots.
    pub fn paint(&mut self, mark: &Mark, fit: Fit, tag: Tag) -> Result<()> {
        match mark {
            Mark::Line(points, pen) => self.paint_line(points, *pen, fit, tag),
            Mark::Fill(outlines, _) => self.paint_fill(outlines, fit, tag),
            Mark::Flood(..) | Mark::Label(_) => Ok(()),
        }
    }

    fn paint_line(&mut self, points: &[Point], pen: Pen, fit: Fit, tag: Tag) -> Result<()> {
        let width = pen.width_on_page(fit.scale, self.fine_width);
        for pair in points.windows(2) {
            interrupt::check()?;
            let from = fit.place(pair[0]);
            let to = fit.place(pair[1]);
            self.thin_line(from, to, tag);
            if width >= LEAST_THICK_WIDTH {
                self.thick_line(from, to, width / 2.0, tag);
            }
        }
        Ok(())
    }

    fn paint_fill(&mut self, outlines: &[Vec<Point>], fit: Fit, tag: Tag) -> Result<()> {
        interrupt::check()?;
        let mut placed = Vec::with_capacity(outlines.len());
        for outline in outlines {
            placed.push(outline.iter().map(|&point| fit.place(point)).collect());
        }
        self.polygons(&placed, tag);
        Ok(())
    }

    fn thin_line(&mut self, from: Point, to: Point, tag: Tag) {
        let from = centre_of_dot(from);
        let to = centre_of_dot(to);
        let longer_way = (to.x - from.x).abs().max((to.y - from.y).abs());
        let steps = (longer_way as usize).clamp(1, self.width + self.height);
        for step in 0..=steps {
            let point = from.towards(to, step as f64 / steps as f64);
            if let Some(index) = self.index(point) {
                self.dots[index] = tag;
            }
        }
    }

    /// A disc at each end, and a rectangle between them.
    fn thick_line(&mut self, from: Point, to: Point, radius: f64, tag: Tag) {
        self.disc(from, radius, tag);
        self.disc(to, radius, tag);
        let length = from.distance(to);
        // Ends within half a dot of each other need nothing between them.
        if length > 0.5 {
            // A step of `radius`, at right angles to the line.
            let across = (from.y - to.y) * radius / length;
            let down = (to.x - from.x) * radius / length;
            let rectangle = vec![
                Point::new(from.x + across, from.y + down),
                Point::new(to.x + across, to.y + down),
                Point::new(to.x - across, to.y - down),
                Point::new(from.x - across, from.y - down),
            ];
            self.polygons(&[rectangle], tag);
        }
    }

    fn disc(&mut self, centre: Point, radius: f64, tag: Tag) {
        for row in dots_between(centre.y - radius, centre.y + radius, self.height) {
            let below_centre = middle_of(row) - centre.y;
            let half_width = (radius.powi(2) - below_centre.powi(2)).max(0.0).sqrt();
            self.span(row, centre.x - half_width, centre.x + half_width, tag);
        }
    }

    /// Goes down the rows. In each it paints from the first edge that crosses the row to the
    /// second, from the third to the fourth, and so on.
    fn polygons(&mut self, outlines: &[Vec<Point>], tag: Tag) {
        let mut edges_below = edges_of(outlines, self.height);
        // The highest edge goes last, to be popped first.
        edges_below.sort_unstable_by_key(|edge| Reverse(edge.rows.start));
        let mut row = edges_below.last().map_or(0, |edge| edge.rows.start);
        let mut edges_in_row = Vec::new();
        let mut crossings = Vec::new();
        while !edges_below.is_empty() || !edges_in_row.is_empty() {
            while let Some(edge) = edges_below.pop_if(|edge| edge.rows.start == row) {
                edges_in_row.push(edge);
            }
            crossings.clear();
            crossings.extend(edges_in_row.iter().map(|edge| edge.crossing(row)));
            crossings.sort_unstable_by(f64::total_cmp);
            for pair in crossings.chunks_exact(2) {
                self.span(row, pair[0], pair[1], tag);
            }
            row += 1;
            edges_in_row.retain(|edge| edge.rows.end > row);
        }
    }

    fn span(&mut self, row: usize, left: f64, right: f64, tag: Tag) {
        let columns = dots_between(left, right, self.width);
        self.dots[row * self.width..][columns].fill(tag);
    }
}

/// A side of a polygon.
struct Edge<'a> {
    from: &'a Point,
    to: &'a Point,
    /// The rows whose middle it crosses.
    rows: Range<usize>,
}

impl Edge<'_> {
    /// How far across the page it crosses the middle of a row.
    fn crossing(&self, row: usize) -> f64 {
        let Self { from, to, .. } = self;
        from.x + (to.x - from.x) * (middle_of(row) - from.y) / (to.y - from.y)
    }
}

/// The sides of some closed outlines, without those that cross no row.
fn edges_of(outlines: &[Vec<Point>], row_count: usize) -> Vec<Edge<'_>> {
    let mut edges = Vec::new();
    for outline in outlines {
        let next_corners = outline.iter().cycle().skip(1);
        for (from, to) in outline.iter().zip(next_corners) {
            let rows = dots_between(from.y.min(to.y), from.y.max(to.y), row_count);
            if !rows.is_empty() {
                edges.push(Edge { from, to, rows });
            }
        }
    }
    edges
}

fn middle_of(row: usize) -> f64 {
    row as f64 + 0.5
}

fn centre_of_dot(point: Point) -> Point {
    // Without this, rounding errors could split a level line between two rows.
    const NUDGE: f64 = 1e-6;
    Point::new(
        (point.x + NUDGE).floor() + 0.5,
        (point.y + NUDGE).floor() + 0.5,
    )
}

/// Which of `count` dots in a row or a column have their centres from `low` up to `high`.
fn dots_between(low: f64, high: f64, count: usize) -> Range<usize> {
    let start = first_dot_from(low).min(count);
    let end = first_dot_from(high).min(count);
    start..end.max(start)
}

fn first_dot_from(place: f64) -> usize {
    (place - 0.5).ceil() as usize
}
