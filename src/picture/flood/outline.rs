//! The outlines of a wet patch on the map: traced round its dots, then smoothed.

use std::collections::BTreeMap;

use super::patch::{MAP_SIDE, Span, WET};
use crate::picture::geometry::{Fit, Point};
use crate::picture::raster::Raster;

/// Paint that reaches the edge of the map has leaked. It is spread this much farther, to cover a
/// page of any shape.
const LEAK_REACH: f64 = 16.0 * MAP_SIDE as f64;

/// The top left corner of a dot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    column: usize,
    row: usize,
}

/// The outlines of the patch and of its holes, in the scene's units.
pub fn round_patch(map: &Raster, spans: &[Span], fit: Fit) -> Vec<Vec<Point>> {
    let mut border = Border::of(map, spans);
    let mut outlines = Vec::new();
    while let Some(corners) = border.take_loop() {
        let points = smooth(&corners).into_iter();
        outlines.push(points.map(|point| fit.unplace(point)).collect());
    }
    outlines
}

/// The sides that lie between a wet dot and a dry one, each leading clockwise round the wet dot.
#[derive(Default)]
struct Border {
    /// Where the sides from each corner lead. There are two where wet dots touch only diagonally.
    sides: BTreeMap<Corner, Vec<Corner>>,
}

impl Border {
    fn of(map: &Raster, spans: &[Span]) -> Self {
        let mut border = Self::default();
        for span in spans {
            border.add_span(map, span);
        }
        border
    }

    fn add_span(&mut self, map: &Raster, span: &Span) {
        let top = span.row;
        let bottom = span.row + 1;
        let left = span.columns.start;
        let right = span.columns.end;
        self.add_side(corner(left, bottom), corner(left, top));
        self.add_side(corner(right, top), corner(right, bottom));
        for column in left..right {
            if top == 0 || is_dry(map, column, top - 1) {
                self.add_side(corner(column, top), corner(column + 1, top));
            }
            if bottom == MAP_SIDE || is_dry(map, column, bottom) {
                self.add_side(corner(column + 1, bottom), corner(column, bottom));
            }
        }
    }

    fn add_side(&mut self, from: Corner, to: Corner) {
        self.sides.entry(from).or_default().push(to);
    }

    /// Removes one closed loop of sides, and returns its corners.
    fn take_loop(&mut self) -> Option<Vec<Corner>> {
        let mut at = *self.sides.keys().next()?;
        let mut corners = Vec::new();
        while let Some(next) = self.take_side_from(at) {
            corners.push(at);
            at = next;
        }
        Some(corners)
    }

    /// Removes a side that starts at a corner, and returns where it led.
    fn take_side_from(&mut self, from: Corner) -> Option<Corner> {
        let ends = self.sides.get_mut(&from)?;
        let end = ends.pop();
        if ends.is_empty() {
            self.sides.remove(&from);
        }
        end
    }
}

fn corner(column: usize, row: usize) -> Corner {
    Corner { column, row }
}

fn is_dry(map: &Raster, column: usize, row: usize) -> bool {
    map.dots[row * MAP_SIDE + column] != WET
}

/// Straightens a loop's stairs by Douglas and Peucker's method. A stretch becomes one straight line
/// if no corner strays a dot from that line. Otherwise it is split at the corner that strays most.
fn smooth(corners: &[Corner]) -> Vec<Point> {
    let points: Vec<Point> = corners.iter().map(|&corner| on_page(corner)).collect();
    let mut smoothed = vec![points[0]];
    let mut from = 0;
    // Where the stretches still to do end, the nearest last. A loop starts as two halves.
    let mut ends = vec![points.len() - 1, points.len() / 2];
    while let Some(&to) = ends.last() {
        if let Some(stray) = farthest_stray(&points, from, to) {
            ends.push(stray);
        } else {
            smoothed.push(points[to]);
            from = to;
            ends.pop();
        }
    }
    smoothed
}

/// Of the points between two indexes, the farthest from the line that joins those two, if it is a
/// dot or more away.
fn farthest_stray(points: &[Point], from: usize, to: usize) -> Option<usize> {
    let start = points[from];
    let end = points[to];
    let (farthest, area) = (from + 1..to)
        .map(|index| (index, parallelogram_area(start, end, points[index])))
        .max_by(|(_, one), (_, other)| one.total_cmp(other))?;
    // The area is the line's length times the point's distance from it.
    (area >= start.distance(end)).then_some(farthest)
}

/// The area of the parallelogram that has sides from `a` to `b` and from `a` to `c`.
fn parallelogram_area(a: Point, b: Point, c: Point) -> f64 {
    ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).abs()
}

fn on_page(corner: Corner) -> Point {
    Point::new(
        spread_if_leaked(corner.column),
        spread_if_leaked(corner.row),
    )
}

fn spread_if_leaked(place: usize) -> f64 {
    match place {
        0 => -LEAK_REACH,
        MAP_SIDE => MAP_SIDE as f64 + LEAK_REACH,
        _ => place as f64,
    }
}
