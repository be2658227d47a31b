//! Turns poured paint into outlines.
//!
//! Where paint stops is a question about pixels. It is answered once, on a fine map of the scene, so that braille, SVG
//! and PNG of any size agree, and an SVG stays all vectors.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::geometry::Fit;
use super::raster::Raster;
use super::scene::Mark;
use super::{Ink, Point, Rgb, Scene};
use crate::base::error::Result;

const SIDE: usize = 1600;
/// A little narrower than a fine line in a file, so that paint runs under its soft edge.
const FINE_LINE: f64 = 1.0;
/// The tag of dots that the current flood has reached.
const WET: u32 = u32::MAX;

/// Where a flood's fill goes among the marks.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// In the order of drawing.
    AsPoured,
    /// Under the lines that held it in, which then keep their smooth edges.
    UnderLines,
}

/// The scene with every flood replaced by a fill.
pub fn settle(scene: &Scene, layer: Layer) -> Result<Cow<'_, Scene>> {
    let Some(last) = scene
        .marks
        .iter()
        .rposition(|mark| matches!(mark, Mark::Flood(..)))
    else {
        return Ok(Cow::Borrowed(scene));
    };
    let side = SIDE as f64;
    let fit = Fit::centred(
        scene.bounds,
        scene.bounds.scale_within(side - 16.0, side - 16.0),
        side,
        side,
    );
    let (mut map, mut marks) = (
        Raster::new(SIDE, SIDE),
        Vec::with_capacity(scene.marks.len()),
    );
    for mark in &scene.marks[..=last] {
        crate::base::interrupt::check()?;
        let Mark::Flood(at, ink) = *mark else {
            map.paint(mark, fit, FINE_LINE, tag(mark))?;
            marks.push(mark.clone());
            continue;
        };
        // A point off the map is in the open, as the map's corner is.
        let start = map.index(fit.place(at)).unwrap_or(0);
        let is_a_wall =
            |mark: &&Mark| !matches!(mark, Mark::Fill(..)) && tag(mark) != map.dots[start];
        let walls = if layer == Layer::UnderLines {
            marks.iter().rev().take_while(is_a_wall).count()
        } else {
            0
        };
        let outlines = pour(&mut map, start, tag(mark))
            .iter()
            .map(|outline| smooth(outline, fit))
            .collect();
        marks.insert(marks.len() - walls, Mark::Fill(outlines, ink));
    }
    marks.extend_from_slice(&scene.marks[last + 1..]);
    Ok(Cow::Owned(Scene { marks, ..*scene }))
}

/// The same for the same ink.
fn tag(mark: &Mark) -> u32 {
    match mark.ink() {
        Ink::Eraser => 0,
        Ink::Plain => 1,
        Ink::Colour(Rgb(red, green, blue)) => u32::from_be_bytes([1, red, green, blue]),
    }
}

/// A corner between dots, as column and row.
type Corner = (usize, usize);

/// Repaints the patch round `start` and returns its outlines.
fn pour(map: &mut Raster, start: usize, tag: u32) -> Vec<Vec<Corner>> {
    let old = map.dots[start];
    let (mut spans, mut seeds) = (Vec::new(), vec![start]);
    while let Some(seed) = seeds.pop() {
        if map.dots[seed] != old {
            continue;
        }
        let (row, column) = (seed / SIDE, seed % SIDE);
        let dots = &mut map.dots[row * SIDE..][..SIDE];
        let left = dots[..column]
            .iter()
            .rposition(|&dot| dot != old)
            .map_or(0, |wall| wall + 1);
        let right = dots[column..]
            .iter()
            .position(|&dot| dot != old)
            .map_or(SIDE, |wall| column + wall);
        dots[left..right].fill(WET);
        spans.push((row, left, right));
        for next in [row.wrapping_sub(1), row + 1]
            .into_iter()
            .filter(|&next| next < SIDE)
        {
            let (first, dots) = (next * SIDE + left, &map.dots[next * SIDE..][left..right]);
            seeds.extend(
                (0..dots.len())
                    .filter(|&i| dots[i] == old && (i == 0 || dots[i - 1] != old))
                    .map(|i| first + i),
            );
        }
    }
    let outlines = trace(map, &spans);
    for (row, left, right) in spans {
        map.dots[row * SIDE..][left..right].fill(tag);
    }
    outlines
}

/// Follows the sides between wet and dry dots, clockwise round the wet ones.
fn trace(map: &Raster, spans: &[(usize, usize, usize)]) -> Vec<Vec<Corner>> {
    let dry = |row: usize, column: usize| row >= SIDE || map.dots[row * SIDE + column] != WET;
    let mut sides = BTreeMap::<Corner, Vec<Corner>>::new();
    let mut add = |from: Corner, to: Corner| sides.entry(from).or_default().push(to);
    for &(row, left, right) in spans {
        add((left, row + 1), (left, row));
        add((right, row), (right, row + 1));
        for column in left..right {
            if dry(row.wrapping_sub(1), column) {
                add((column, row), (column + 1, row));
            }
            if dry(row + 1, column) {
                add((column + 1, row + 1), (column, row + 1));
            }
        }
    }
    let mut outlines = Vec::new();
    while let Some((&start, _)) = sides.first_key_value() {
        let (mut outline, mut at) = (Vec::new(), start);
        while let Some(next) = sides.get_mut(&at).and_then(Vec::pop) {
            if sides[&at].is_empty() {
                sides.remove(&at);
            }
            outline.push(std::mem::replace(&mut at, next));
        }
        outlines.push(outline);
    }
    outlines
}

/// Straightens an outline's stairs by Douglas and Peucker's method and takes it back to the scene's units.
fn smooth(outline: &[Corner], fit: Fit) -> Vec<Point> {
    // Paint that reaches the map's edge has leaked, and must cover a page of any shape.
    let spread = |place: usize| match place {
        0 => -16.0 * SIDE as f64,
        SIDE => 17.0 * SIDE as f64,
        _ => place as f64,
    };
    let point = |index: usize| Point::new(spread(outline[index].0), spread(outline[index].1));
    let mut kept = vec![0];
    let mut ends = vec![outline.len() - 1, outline.len() / 2];
    while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
        let (a, b) = (point(from), point(to));
        let stray = |index: usize| {
            ((b.x - a.x) * (point(index).y - a.y) - (b.y - a.y) * (point(index).x - a.x)).abs()
        };
        match (from + 1..to).max_by(|&i, &j| stray(i).total_cmp(&stray(j))) {
            Some(farthest) if stray(farthest) >= a.distance(b) => ends.push(farthest),
            _ => kept.extend(ends.pop()),
        }
    }
    kept.into_iter()
        .map(|index| fit.unplace(point(index)))
        .collect()
}
