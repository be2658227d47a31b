//! The plays along each line, found once and remembered. A move changes only a few lines, and the
//! same few in much the same ways all over the search, so most positions need no spelling at all.

use std::ops::Range;

use super::node::{Node, Setting};
use super::parts::MOST_PARTS;
use super::step::Step;
use crate::subjects::games::engine::every::for_each_play_along;
use crate::subjects::games::engine::prefixes::Prefixes;
use crate::subjects::games::model::board::LINES;

const FEWEST_SHELVES: usize = 1 << 10;

/// Where the steps of one line and rack are kept. The most threatening comes first.
#[derive(Clone, Copy, Default)]
pub struct Shelf {
    key: u64,
    start: u32,
    end: u32,
}

impl Shelf {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub struct LinePlays {
    /// Each has one place, by its key, and pushes out whichever was there.
    shelves: Vec<Shelf>,
    shelves_filled: usize,
    steps: Vec<Step>,
    /// By side and part of the rack.
    prefixes: [[Option<Box<Prefixes>>; MOST_PARTS]; 2],
    most_bytes: usize,
}

impl LinePlays {
    pub fn within(most_bytes: usize) -> Self {
        Self {
            shelves: vec![Shelf::default(); FEWEST_SHELVES],
            shelves_filled: 0,
            steps: Vec::with_capacity(FEWEST_SHELVES),
            prefixes: [const { [const { None }; MOST_PARTS] }; 2],
            most_bytes,
        }
    }

    /// Grows, or forgets everything if it is full. No shelf from before may be used after this.
    #[inline]
    pub fn make_room(&mut self) {
        if size_of_val(&self.steps[..]) > self.most_bytes / 2 {
            self.shelves.fill(Shelf::default());
            self.steps.clear();
        }
        let is_crowded = self.shelves_filled > self.shelves.len() / 2;
        if is_crowded && size_of_val(&self.shelves[..]) <= self.most_bytes / 4 {
            let larger = vec![Shelf::default(); 2 * self.shelves.len()];
            for shelf in std::mem::replace(&mut self.shelves, larger) {
                let place = self.place_of(shelf.key);
                self.shelves[place] = shelf;
            }
        }
    }

    #[inline]
    fn place_of(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.shelves.len() - 1)
    }

    /// A side's plays, line by line.
    pub fn find(&mut self, setting: &Setting, node: &Node, side: usize) -> [Shelf; LINES] {
        let rack = node.hands.racks[side];
        // All are fetched before any is looked at, so that the waits for memory overlap.
        let mut found: [Shelf; LINES] = std::array::from_fn(|line| {
            self.shelves[self.place_of(node.line_key(line, side, rack))]
        });
        for (line, shelf) in found.iter_mut().enumerate() {
            if shelf.key != node.line_key(line, side, rack) {
                *shelf = self.fill_shelf(setting, node, side, line);
            }
        }
        found
    }

    #[inline]
    pub fn on(&self, shelf: Shelf) -> &[Step] {
        &self.steps[shelf.range()]
    }

    #[inline(never)]
    fn fill_shelf(&mut self, setting: &Setting, node: &Node, side: usize, line: usize) -> Shelf {
        let start = self.steps.len();
        self.add_steps(setting, node, side, line);
        let steps = &mut self.steps[start..];
        let worst =
            (0..steps.len()).max_by_key(|&index| menace(setting, node, side, &steps[index]));
        if let Some(worst) = worst {
            steps.swap(0, worst);
        }

        let shelf = Shelf {
            key: node.line_key(line, side, node.hands.racks[side]),
            start: start as u32,
            end: self.steps.len() as u32,
        };
        let place = self.place_of(shelf.key);
        self.shelves[place] = shelf;
        self.shelves_filled += 1;
        shelf
    }

    /// Sifts the plays of the whole rack if those are known, which is quicker than spelling.
    fn add_steps(&mut self, setting: &Setting, node: &Node, side: usize, line: usize) {
        let parts = &setting.racks[side];
        let rack = node.hands.racks[side];
        let key_of_whole = node.line_key(line, side, parts.whole());
        let of_whole = self.shelves[self.place_of(key_of_whole)];
        if of_whole.key == key_of_whole {
            for index in of_whole.range() {
                let step = self.steps[index];
                if parts.holds(rack, step.part) {
                    self.steps.push(step);
                }
            }
            return;
        }
        let prefixes = self.prefixes[side][usize::from(rack)]
            .get_or_insert_with(|| Box::new(Prefixes::of(parts.tiles(rack), setting.graph)));
        for_each_play_along(
            line,
            &node.board,
            prefixes,
            setting.graph,
            &node.allowed[line],
            &mut |play| self.steps.push(Step::of(play, &node.board, parts)),
        );
    }
}

/// How much the other side should fear a step. Going out comes before any score.
#[inline]
pub fn menace(setting: &Setting, node: &Node, side: usize, step: &Step) -> (bool, i32) {
    let goes_out = step.part == node.hands.racks[side];
    (
        goes_out,
        step.score() + setting.racks[side].points(step.part),
    )
}
