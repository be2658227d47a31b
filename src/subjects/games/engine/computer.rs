//! The computer as a player, at each of its levels.

use std::sync::OnceLock;

use super::anagrams::Anagrams;
use super::best::Searcher;
use super::effort::Effort;
use super::expert;
use super::judgement::Judge;
use super::learner::{EASY, Learner, LearnerSkill, MEDIUM};
use super::situation::{Situation, Stage};
use crate::base::interrupt;
use crate::subjects::games::model::position::{Move, PlayerView};
use crate::subjects::games::model::settings::Level;
use crate::subjects::games::model::tiles::{Random, Tiles};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::BLANK;

/// A lexicon in the forms that the levels need. Each is built when it is first wanted, and shared
/// between threads.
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

    pub fn computer(&self, level: Level) -> Computer<'_> {
        match level {
            Level::Easy => self.learner(&EASY, &self.easy_words),
            Level::Medium => self.learner(&MEDIUM, &self.medium_words),
            Level::Greedy => Computer::Greedy(Box::new(self.searcher())),
            Level::Expert => Computer::Expert(Box::new(self.searcher())),
            Level::Champion => Computer::Champion(self.judge(Effort::USUAL)),
        }
    }

    /// Ctrl-C cuts its thought short, so a caller that would keep the answer must check for that.
    pub fn judge(&self, effort: Effort) -> Judge<'_> {
        Judge {
            knowledge: self,
            effort,
            should_stop: &interrupt::requested,
        }
    }

    pub(super) fn searcher(&self) -> Searcher<'_> {
        let anagrams = self.anagrams.get_or_init(|| Anagrams::of(&self.graph));
        Searcher::new(&self.graph, anagrams)
    }

    fn learner<'a>(
        &self,
        skill: &'static LearnerSkill,
        words: &'a OnceLock<WordGraph>,
    ) -> Computer<'a> {
        let vocabulary = words.get_or_init(|| skill.vocabulary(&self.graph));
        Computer::Learner(Box::new(Learner::new(skill, vocabulary)))
    }
}

pub enum Computer<'a> {
    Learner(Box<Learner<'a>>),
    Greedy(Box<Searcher<'a>>),
    Expert(Box<Searcher<'a>>),
    Champion(Judge<'a>),
}

impl Computer<'_> {
    pub fn choose(&mut self, situation: &Situation, random: &mut Random) -> Move {
        let view = situation.view;
        let play = match self {
            Self::Champion(judge) if matches!(situation.stage(), Stage::Unclear) => {
                return expert::choose(&mut judge.knowledge.searcher(), situation);
            }
            Self::Champion(judge) => return judge.best_move(situation),
            Self::Expert(searcher) => return expert::choose(searcher, situation),
            Self::Greedy(searcher) => searcher.top_scoring_play(view.board, &view.rack),
            Self::Learner(learner) => learner.play(view, random),
        };
        match play {
            Some(play) => Move::Play(play),
            None => move_when_stuck(view),
        }
    }
}

/// Throws back everything but blanks, if it may.
fn move_when_stuck(view: PlayerView) -> Move {
    let unwanted: Tiles = view.rack.kinds().filter(|&kind| kind != BLANK).collect();
    if view.may_exchange() && !unwanted.is_empty() {
        Move::Exchange(unwanted)
    } else {
        Move::Pass
    }
}
