//! The easy and medium levels: players who know only everyday words, and who overlook most of their
//! plays, the longer ones most of all.

use rand::RngExt;

use super::cross_checks::CrossChecks;
use super::every::for_each_play;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::PlayerView;
use crate::subjects::games::model::tiles::{RACK_SIZE, Random};
use crate::subjects::words::everyday;
use crate::subjects::words::graph::WordGraph;

/// A lexicon with fewer of our everyday words than this is in another language.
const FEWEST_KNOWN_WORDS: usize = 1000;

pub struct LearnerSkill {
    /// How often a word must have been seen in WordNet's tagged texts.
    least_tagged_count: u32,
    /// The chance of noticing a play that lays one tile, two tiles, and so on.
    noticing: [f64; RACK_SIZE],
}

pub const EASY: LearnerSkill = LearnerSkill {
    least_tagged_count: 10,
    noticing: [0.3, 0.3, 0.2, 0.1, 0.04, 0.01, 0.005],
};

pub const MEDIUM: LearnerSkill = LearnerSkill {
    least_tagged_count: 1,
    noticing: [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2],
};

impl LearnerSkill {
    /// The words of a lexicon that such a learner knows. In another language, that is all of them.
    pub fn vocabulary(&self, lexicon: &WordGraph) -> WordGraph {
        if !lexicon.tile_set().is_english() {
            return lexicon.clone();
        }
        let known = everyday::words()
            .filter(|&(word, count)| count >= self.least_tagged_count && lexicon.contains(word))
            .map(|(word, _)| word);
        let known = WordGraph::of(lexicon.tile_set(), known);

        let mut count = 0;
        known.for_each_word(RACK_SIZE, |_| count += 1);
        if count < FEWEST_KNOWN_WORDS {
            return lexicon.clone();
        }
        known
    }
}

pub struct Learner<'a> {
    skill: &'static LearnerSkill,
    vocabulary: &'a WordGraph,
    checks: CrossChecks,
}

impl<'a> Learner<'a> {
    pub fn new(skill: &'static LearnerSkill, vocabulary: &'a WordGraph) -> Self {
        Self {
            skill,
            vocabulary,
            checks: CrossChecks::default(),
        }
    }

    /// The best of the plays noticed or, when none is, the least of those overlooked.
    pub fn play(&mut self, view: PlayerView, random: &mut Random) -> Option<Play> {
        let mut best = None;
        // A play that is noticed ranks by its score. Any other ranks below zero, the least highest.
        let mut best_rank = i32::MIN;
        for_each_play(
            view.board,
            view.rack,
            self.vocabulary,
            &mut self.checks,
            |play| {
                let is_noticed = random.random_bool(self.skill.noticing[play.tile_count() - 1]);
                if !is_noticed && best_rank >= 0 {
                    return;
                }
                let score = play.score(view.board);
                let rank = if is_noticed { score } else { -1 - score };
                if rank > best_rank {
                    best = Some(*play);
                    best_rank = rank;
                }
            },
        );
        best
    }
}
