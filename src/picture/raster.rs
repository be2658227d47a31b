//! Whole dots with no shading: the dots of braille, and the map on which a flood finds its edges.

use std::ops::Range;

use super::Point;
use super::geometry::Fit;
use super::scene::Mark;
use crate::base::error::Result;
use crate::base::interrupt;

/// Each dot holds the tag that last painted it, or 0. Dot (0, 0) covers the page from 0 to 1 each way.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub dots: Vec<u32>,
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            dots: vec![0; width * height],
        }
    }

    /// Paints a line or a fill. `fine` is the width in dots of a fine line.
    pub fn paint(&mut self, mark: &Mark, fit: Fit, fine: f64, tag: u32) -> Result<()> {
        match mark {
            Mark::Line(points, pen) => {
                let width = pen.width_at(fit.scale, fine);
                for pair in points.windows(2) {
                    interrupt::check()?;
                    let (from, to) = (fit.place(pair[0]), fit.place(pair[1]));
                    self.thin_line(from, to, tag);
                    if width >= 2.0 {
                        self.thick_line(from, to, width / 2.0, tag);
                    }
                }
            }
            Mark::Fill(outlines, _) => {
                interrupt::check()?;
                let place =
                    |outline: &Vec<Point>| outline.iter().map(|&point| fit.place(point)).collect();
                self.fill(&outlines.iter().map(place).collect::<Vec<_>>(), tag);
            }
            Mark::Flood(..) | Mark::Label(_) => {}
        }
        Ok(())
    }

    pub fn index(&self, point: Point) -> Option<usize> {
        let inside = (0.0..self.width as f64).contains(&point.x)
            && (0.0..self.height as f64).contains(&point.y);
        inside.then(|| point.y as usize * self.width + point.x as usize)
    }

    fn thin_line(&mut self, from: Point, to: Point, tag: u32) {
        // The nudge keeps rounding noise from splitting a level line between two rows.
        let centre = |point: Point| {
            Point::new(
                (point.x + 1e-6).floor() + 0.5,
                (point.y + 1e-6).floor() + 0.5,
            )
        };
        let (from, to) = (centre(from), centre(to));
        let steps = ((to.x - from.x).abs().max((to.y - from.y).abs()) as usize)
            .clamp(1, self.width + self.height);
        for step in 0..=steps {
            if let Some(index) = self.index(from.towards(to, step as f64 / steps as f64)) {
                self.dots[index] = tag;
            }
        }
    }

    fn thick_line(&mut self, from: Point, to: Point, radius: f64, tag: u32) {
        for end in [from, to] {
            for row in covered(end.y - radius, end.y + radius, self.height) {
                let half = (radius.powi(2) - (row as f64 + 0.5 - end.y).powi(2))
                    .max(0.0)
                    .sqrt();
                self.span(row, end.x - half, end.x + half, tag);
            }
        }
        let length = from.distance(to);
        if length > 0.5 {
            let (across, down) = (
                (from.y - to.y) * radius / length,
                (to.x - from.x) * radius / length,
            );
            let beside =
                |end: Point, side: f64| Point::new(end.x + across * side, end.y + down * side);
            self.fill(
                &[vec![
                    beside(from, 1.0),
                    beside(to, 1.0),
                    beside(to, -1.0),
                    beside(from, -1.0),
                ]],
                tag,
            );
        }
    }

    fn fill(&mut self, outlines: &[Vec<Point>], tag: u32) {
        let edges = || {
            outlines
                .iter()
                .flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1)))
        };
        let rows_of = |a: &Point, b: &Point| covered(a.y.min(b.y), a.y.max(b.y), self.height);
        let mut waiting: Vec<_> = edges()
            .map(|(a, b)| (rows_of(a, b), a, b))
            .filter(|edge| !edge.0.is_empty())
            .collect();
        waiting.sort_unstable_by_key(|(rows, ..)| std::cmp::Reverse(rows.start));
        let (mut active, mut crossings) = (Vec::new(), Vec::new());
        let mut row = waiting.last().map_or(0, |(rows, ..)| rows.start);
        while !(waiting.is_empty() && active.is_empty()) {
            active.extend(std::iter::from_fn(|| {
                waiting.pop_if(|(rows, ..)| rows.start == row)
            }));
            crossings.clear();
            crossings.extend(
                active
                    .iter()
                    .map(|(_, a, b)| a.x + (b.x - a.x) * (row as f64 + 0.5 - a.y) / (b.y - a.y)),
            );
            crossings.sort_unstable_by(f64::total_cmp);
            crossings
                .chunks_exact(2)
                .for_each(|pair| self.span(row, pair[0], pair[1], tag));
            row += 1;
            active.retain(|(rows, ..)| rows.end > row);
        }
    }

    fn span(&mut self, row: usize, left: f64, right: f64, tag: u32) {
        self.dots[row * self.width..][covered(left, right, self.width)].fill(tag);
    }
}

/// The dots, of `count`, whose centres lie from `low` up to `high`.
fn covered(low: f64, high: f64, count: usize) -> Range<usize> {
    let first_from = |edge: f64| ((edge - 0.5).ceil() as usize).min(count);
    first_from(low)..first_from(high).max(first_from(low))
}
