//! Finds the patch of dots that poured paint reaches.

use std::ops::Range;

use crate::picture::raster::{Raster, Tag};

/// The map is square, with this many dots a side. Its lines, one dot wide, are a little narrower
/// than a file's, so that paint runs under their soft edges.
pub const MAP_SIDE: usize = 1600;
/// The tag of the dots that the paint being poured has reached.
pub const WET: Tag = Tag::MAX;

/// Dots side by side in one row.
pub struct Span {
    pub row: usize,
    pub columns: Range<usize>,
}

impl Span {
    /// The indexes of its dots in the map.
    pub fn indexes(&self) -> Range<usize> {
        let row_start = self.row * MAP_SIDE;
        row_start + self.columns.start..row_start + self.columns.end
    }
}

/// Makes the dot at index `start` wet, with all those of the same tag that are joined to it.
/// Returns the wet spans.
pub fn pour(map: &mut Raster, start: usize) -> Vec<Span> {
    let old_tag = map.dots[start];
    let mut spans = Vec::new();
    let mut seeds = vec![start];
    while let Some(seed) = seeds.pop() {
        if map.dots[seed] != old_tag {
            continue;
        }
        let span = span_round(map, seed);
        map.dots[span.indexes()].fill(WET);
        if span.row > 0 {
            add_seeds(&mut seeds, map, span.row - 1, &span.columns, old_tag);
        }
        if span.row + 1 < MAP_SIDE {
            add_seeds(&mut seeds, map, span.row + 1, &span.columns, old_tag);
        }
        spans.push(span);
    }
    spans
}

pub fn repaint(map: &mut Raster, spans: &[Span], tag: Tag) {
    for span in spans {
        map.dots[span.indexes()].fill(tag);
    }
}

/// The widest span of one tag that holds the dot at an index.
fn span_round(map: &Raster, index: usize) -> Span {
    let tag = map.dots[index];
    let row = index / MAP_SIDE;
    let column = index % MAP_SIDE;
    let dots = &map.dots[row * MAP_SIDE..][..MAP_SIDE];
    let wall_on_left = dots[..column].iter().rposition(|&dot| dot != tag);
    let distance_to_right_wall = dots[column..].iter().position(|&dot| dot != tag);
    let left = wall_on_left.map_or(0, |wall| wall + 1);
    let right = distance_to_right_wall.map_or(MAP_SIDE, |distance| column + distance);
    Span {
        row,
        columns: left..right,
    }
}

/// Adds the index of the first dot of each run of `tag`, within some columns of a row.
fn add_seeds(seeds: &mut Vec<usize>, map: &Raster, row: usize, columns: &Range<usize>, tag: Tag) {
    let first = row * MAP_SIDE + columns.start;
    let mut is_in_a_run = false;
    for (offset, &dot) in map.dots[first..][..columns.len()].iter().enumerate() {
        if dot == tag && !is_in_a_run {
            seeds.push(first + offset);
        }
        is_in_a_run = dot == tag;
    }
}
