//! Keeps paint from passing a gap that the pen's own width would have closed.
//!
//! A fine line is one dot wide on the map, however large a step is there. On Logo's screen it is a
//! step wide, so lines that come within a step of each other touch. Paint is first poured up to the
//! thin lines. Where that patch is several rooms joined only by such gaps, the other rooms are dried.

use std::collections::VecDeque;

use super::patch::{self, MAP_SIDE, Span, WET};
use crate::picture::raster::{Raster, Tag, UNPAINTED};

/// In dots. In a drawing only a few steps across, a step is a doorway and no slip.
pub const WIDEST_GAP: f64 = 24.0;
/// In dots. Anything smaller is the tip of a sharp corner.
const SMALLEST_ROOM: usize = 200;

// What the dots of the patch are tagged with meanwhile.
const OPEN: Tag = WET - 1;
const NEAR_A_LINE: Tag = WET - 2;
const OTHER_ROOM: Tag = WET - 3;

/// Pours as [`patch::pour`] does. `true_widths` is the map with each line as wide as its pen.
pub fn pour(map: &mut Raster, true_widths: &Raster, start: usize) -> Vec<Span> {
    let old_tag = map.dots[start];
    let whole = patch::pour(map, start);
    if true_widths.dots[start] != UNPAINTED {
        return whole;
    }

    for index in dots_of(&whole) {
        let is_open = true_widths.dots[index] == UNPAINTED;
        map.dots[index] = if is_open { OPEN } else { NEAR_A_LINE };
    }
    patch::pour(map, start);
    if !tag_other_rooms(map, &whole) {
        patch::repaint(map, &whole, WET);
        return whole;
    }

    share_out_margins(map, &whole);
    for index in dots_of(&whole) {
        let is_ours = map.dots[index] == WET;
        map.dots[index] = if is_ours { OPEN } else { old_tag };
    }
    patch::pour(map, start)
}

fn dots_of(spans: &[Span]) -> impl Iterator<Item = usize> {
    spans.iter().flat_map(Span::indexes)
}

/// Says whether there were any.
fn tag_other_rooms(map: &mut Raster, whole: &[Span]) -> bool {
    let mut has_found_one = false;
    for index in dots_of(whole) {
        if map.dots[index] != OPEN {
            continue;
        }
        let room = patch::pour(map, index);
        let is_a_room = dots_of(&room).count() >= SMALLEST_ROOM;
        patch::repaint(map, &room, if is_a_room { OTHER_ROOM } else { NEAR_A_LINE });
        has_found_one |= is_a_room;
    }
    has_found_one
}

/// Gives each dot near a line to the room that is nearest to it.
fn share_out_margins(map: &mut Raster, whole: &[Span]) {
    let in_rooms = dots_of(whole).filter(|&index| map.dots[index] != NEAR_A_LINE);
    let mut front: VecDeque<usize> = in_rooms.collect();
    while let Some(index) = front.pop_front() {
        for step in [-1, 1, -(MAP_SIDE as isize), MAP_SIDE as isize] {
            let Some(next) = index.checked_add_signed(step) else {
                continue;
            };
            let wraps_round = step.abs() == 1 && next / MAP_SIDE != index / MAP_SIDE;
            if !wraps_round && map.dots.get(next) == Some(&NEAR_A_LINE) {
                map.dots[next] = map.dots[index];
                front.push_back(next);
            }
        }
    }
}
