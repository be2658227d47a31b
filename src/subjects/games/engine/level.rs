//! The computer's levels: what each knows, and how it chooses.

use std::sync::OnceLock;

use rand::RngExt;

use super::anagrams::Anagrams;
use super::best::Searcher;
use super::cross_checks::CrossChecks;
use super::every::for_each_play;
use super::expert;
use crate::subjects::games::position::{Move, View};
use crate::subjects::games::tiles::{BLANK, RACK_SIZE, Random, Tiles};
use crate::subjects::words::everyday;
use crate::subjects::words::graph::WordGraph;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Greedy,
    Expert,
}

/// A player who knows only everyday words and overlooks most of their plays, the longer ones most of all.
struct Learner {
    least_tagged_count: u32,
    /// The chance of noticing a play, by the number of tiles that it lays.
    notices: [f64; RACK_SIZE],
}

const EASY: Learner = Learner {
    least_tagged_count: 10,
    notices: [0.3, 0.3, 0.2, 0.1, 0.04, 0.01, 0.005],
};
const MEDIUM: Learner = Learner {
    least_tagged_count: 1,
    notices: [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2],
};

/// A lexicon in the forms that the levels need, each built when it is first wanted and shared between threads.
pub struct Knowledge {
    graph: WordGraph,
    anagrams: OnceLock<Anagrams>,
    easy_words: OnceLock<WordGraph>,
    medium_words: OnceLock<WordGraph>,
}

impl Knowledge {
    pub fn of(graph: WordGraph) -> Self {
        Self {
            graph,
            anagrams: OnceLock::new(),
            easy_words: OnceLock::new(),
            medium_words: OnceLock::new(),
        }
    }

    pub fn graph(&self) -> &WordGraph {
        &self.graph
    }

    pub(super) fn searcher(&self) -> Searcher<'_> {
        Searcher::new(
            &self.graph,
            self.anagrams.get_or_init(|| Anagrams::of(&self.graph)),
        )
    }

    fn learner<'a>(
        &'a self,
        learner: &'static Learner,
        words: &'a OnceLock<WordGraph>,
    ) -> Mind<'a> {
        let words = words.get_or_init(|| {
            let known = everyday::words().filter(|&(word, count)| {
                count >= learner.least_tagged_count && self.graph.contains(word)
            });
            let known = WordGraph::of(known.map(|(word, _)| word));
            // A lexicon in another language has next to none of our everyday words.
            let mut count = 0;
            known.for_each_word(RACK_SIZE, |_| count += 1);
            if count < 1000 {
                self.graph.clone()
            } else {
                known
            }
        });
        Mind::Learner(learner, words, Box::default())
    }

    pub fn computer(&self, level: Level) -> Computer<'_> {
        Computer(match level {
            Level::Easy => self.learner(&EASY, &self.easy_words),
            Level::Medium => self.learner(&MEDIUM, &self.medium_words),
            Level::Greedy => Mind::Greedy(Box::new(self.searcher())),
            Level::Expert => Mind::Expert(Box::new(self.searcher())),
        })
    }
}

pub struct Computer<'a>(Mind<'a>);

enum Mind<'a> {
    Learner(&'static Learner, &'a WordGraph, Box<CrossChecks>),
    Greedy(Box<Searcher<'a>>),
    Expert(Box<Searcher<'a>>),
}

impl Computer<'_> {
    pub fn choose(&mut self, view: View, random: &mut Random) -> Move {
        let play = match &mut self.0 {
            Mind::Expert(searcher) => return expert::choose(searcher, view),
            Mind::Greedy(searcher) => searcher
                .best_play(view.board, &view.rack, None)
                .map(|(play, _)| play),
            Mind::Learner(learner, words, checks) => {
                // The best of the plays noticed or, when none is, the least of those overlooked.
                let mut best = None;
                for_each_play(view.board, view.rack, words, checks, |play| {
                    let noticed = random.random_bool(learner.notices[play.tile_count() - 1]);
                    if noticed || best.is_none_or(|(_, rank)| rank < 0) {
                        let rank = if noticed {
                            play.score(view.board)
                        } else {
                            -1 - play.score(view.board)
                        };
                        best = best
                            .filter(|&(_, best)| best >= rank)
                            .or(Some((*play, rank)));
                    }
                });
                best.map(|(play, _)| play)
            }
        };
        let unwanted: Tiles = view.rack.kinds().filter(|&kind| kind != BLANK).collect();
        let stuck = if view.may_exchange() && !unwanted.is_empty() {
            Move::Exchange(unwanted)
        } else {
            Move::Pass
        };
        play.map_or(stuck, Move::Play)
    }
}
