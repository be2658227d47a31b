//! The endgame: the bag is empty, so each of two players knows the other's tiles.
//!
//! A value is the spread that the mover gains from here. Going out gains twice the other rack, and
//! if both pass each loses their own. The rules allow six scoreless turns, but whoever passes once
//! with best play will pass again, so two in a row are taken to end the game.

mod deepening;
mod line_plays;
mod node;
mod outlook;
mod parts;
mod search;
mod step;
mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use self::deepening::{Finding, best_of, line_after};
use self::node::{Node, Setting};
use self::outlook::Choice;
use self::search::{Scratch, Search};
use self::step::Step;
use self::table::Table;
use super::effort::{NEVER, ShouldStop};
use crate::subjects::games::model::board::Board;
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::words::graph::WordGraph;

/// At sixteen bytes each, 64 MB.
const MOST_TABLE_ENTRIES: u64 = 1 << 22;
/// For the plays that are remembered, over all threads.
const MOST_PLAY_BYTES: usize = 48 << 20;
/// With more, each would have too little memory to be of use.
const MOST_THREADS: usize = 16;
/// A line mostly follows what is already known, so this is seldom reached.
const NODES_FOR_A_LINE: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Endgame<'a> {
    pub board: &'a Board,
    /// The mover's comes first. Neither is empty.
    pub racks: [Tiles; 2],
    pub pass_ends_game: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Solution {
    pub choice: Move,
    finding: Finding,
}

impl Solution {
    pub fn value(&self) -> i32 {
        self.finding.value
    }

    pub fn is_proved(&self) -> bool {
        self.finding.is_proved
    }
}

pub struct Solver<'a> {
    setting: Setting<'a>,
    first: Node,
    table: Table,
    /// One for each thread.
    scratches: Vec<Scratch>,
    /// The moves that have not yet been given, the likeliest first.
    choices: Vec<Choice>,
    /// How many positions a thread may search for each answer.
    nodes: u64,
}

impl<'a> Solver<'a> {
    /// It searches so many positions for each answer, on one thread, and so always says the same.
    pub fn new(graph: &'a WordGraph, endgame: Endgame, nodes: u64) -> Self {
        let setting = Setting::new(graph, endgame.racks, endgame.board.tile_set());
        let first = Node::first(&setting, endgame.board, endgame.pass_ends_game);
        let mut scratch = Scratch::within(MOST_PLAY_BYTES);
        Self {
            choices: scratch.choices(&setting, &first),
            table: Table::new(nodes.clamp(2, MOST_TABLE_ENTRIES) as usize, 1),
            setting,
            first,
            scratches: vec![scratch],
            nodes,
        }
    }

    /// Takes back the move last given, and searches on every core until the best that is left is
    /// proved or it is stopped. From then on, the solver has no limit on its work.
    pub fn insist(&mut self, unproved: Solution, should_stop: ShouldStop) -> Solution {
        if self.nodes < u64::MAX {
            let threads = rayon::current_num_threads().min(MOST_THREADS);
            self.nodes = u64::MAX;
            self.table = Table::new(MOST_TABLE_ENTRIES as usize, threads);
            self.scratches.clear();
            self.scratches
                .resize_with(threads, || Scratch::within(MOST_PLAY_BYTES / threads));
        }
        self.choices.insert(
            0,
            Choice::unweighed(unproved.finding.step, unproved.value()),
        );
        let mut solution = self.solve(&self.choices.clone(), should_stop);
        if !solution.is_proved() && solution.finding.depth < unproved.finding.depth {
            solution = unproved;
        }
        self.choices
            .retain(|choice| choice.step != solution.finding.step);
        solution
    }

    /// For the answers still to come.
    pub fn limit_to(&mut self, nodes: u64) {
        self.nodes = nodes;
    }

    /// The best move, then the second best, and so on.
    pub fn next_best(&mut self, should_stop: ShouldStop) -> Option<Solution> {
        if self.choices.is_empty() {
            return None;
        }
        let solution = self.solve(&self.choices.clone(), should_stop);
        self.choices
            .retain(|choice| choice.step != solution.finding.step);
        Some(solution)
    }

    /// One move from the mover's rack, which need not make good words. An exchange counts as a pass.
    pub fn value_of(&mut self, choice: &Move, should_stop: ShouldStop) -> Solution {
        let step = match choice {
            Move::Play(play) => Step::of(play, &self.first.board, &self.setting.racks[0]),
            Move::Exchange(_) | Move::Pass => Step::pass(),
        };
        self.solve(&[Choice::unweighed(step, step.score())], should_stop)
    }

    fn solve(&mut self, choices: &[Choice], should_stop: ShouldStop) -> Solution {
        let is_done = AtomicBool::new(false);
        let on_one_thread = |scratch: &mut Scratch| {
            let mut search = Search {
                setting: &self.setting,
                table: &self.table,
                last_node: scratch.nodes.saturating_add(self.nodes),
                scratch,
                should_stop: &|| is_done.load(Relaxed) || should_stop(),
            };
            let finding = best_of(&mut search, &self.first, choices.to_vec());
            is_done.store(true, Relaxed);
            finding
        };
        let finding = match &mut self.scratches[..] {
            [only] => on_one_thread(only),
            several => several
                .par_iter_mut()
                .map(on_one_thread)
                .max_by_key(|finding| (finding.is_proved, finding.depth))
                .expect("there is a thread"),
        };
        Solution {
            choice: finding.step.as_move(&self.first.board),
            finding,
        }
    }

    /// The moves that follow a solution's, each with its score.
    pub fn line_after(&mut self, solution: &Solution) -> Vec<(Move, i32)> {
        let scratch = &mut self.scratches[0];
        let mut search = Search {
            setting: &self.setting,
            table: &self.table,
            last_node: scratch.nodes + NODES_FOR_A_LINE.min(self.nodes),
            scratch,
            should_stop: NEVER,
        };
        let mut node = self.first.clone();
        node.make(&self.setting, &solution.finding.step);
        let mut line = Vec::new();
        for step in line_after(&mut search, &self.first, &solution.finding) {
            line.push((step.as_move(&node.board), step.score()));
            node.make(&self.setting, &step);
        }
        line
    }

    pub fn nodes_searched(&self) -> u64 {
        self.scratches.iter().map(|scratch| scratch.nodes).sum()
    }
}
