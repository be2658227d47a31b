//! Negamax, asking only whether the mover can gain at least some target.
//!
//! Every answer says whether it is proved, which it is if no move that mattered was left out for
//! lack of depth. Threads all search the same tree, and each puts off a move that another is on.

use std::sync::atomic::Ordering::Relaxed;

use super::line_plays::{LinePlays, Shelf};
use super::node::{Node, Setting};
use super::outlook::{BOUNDLESS, Choice, Outlook};
use super::step::Step;
use super::table::{Bound, Depth, Table};
use crate::subjects::games::engine::effort::ShouldStop;
use crate::subjects::games::model::board::LINES;

const NODES_BETWEEN_POLLS: u64 = 256;
/// Positions further in than this are too quickly searched to be worth sharing out.
const SHARED_PLIES: usize = 4;
/// Added to the guess for the step that answered the last position at the same ply.
const KILLER_BONUS: i32 = 15;
/// Fourteen tiles, with a pass before each and two at the end.
const MOST_PLIES: usize = 32;

/// The work or the time ran out.
pub struct Stopped;

/// A bound, and the step that gave it.
#[derive(Clone, Copy)]
pub struct Answer {
    pub bound: Bound,
    pub step: Step,
}

impl Answer {
    fn none() -> Self {
        Self {
            bound: Bound::proved(-BOUNDLESS),
            step: Step::pass(),
        }
    }

    /// Takes in another step that falls short. The ceiling is proved only if all of theirs are.
    #[inline]
    fn include(&mut self, step: &Step, bound: Bound) {
        self.bound.is_proved &= bound.is_proved;
        if bound.value > self.bound.value {
            self.bound.value = bound.value;
            self.step = *step;
        }
    }
}

/// What a question asks: can the mover gain `target`, looking `depth` turns ahead?
#[derive(Clone, Copy)]
pub struct Question {
    pub target: i32,
    pub depth: Depth,
    /// How many turns into the search it is asked.
    pub ply: usize,
}

/// What one thread keeps from search to search.
pub struct Scratch {
    plays: LinePlays,
    spare_lists: Vec<Vec<Choice>>,
    killers: [u16; MOST_PLIES],
    pub nodes: u64,
}

impl Scratch {
    pub fn within(most_bytes: usize) -> Self {
        Self {
            plays: LinePlays::within(most_bytes),
            spare_lists: Vec::new(),
            killers: [0; MOST_PLIES],
            nodes: 0,
        }
    }

    /// Every step, the likeliest first.
    pub fn choices(&mut self, setting: &Setting, node: &Node) -> Vec<Choice> {
        let own = self.plays.find(setting, node, node.hands.mover);
        let mut choices = Vec::new();
        self.weigh_steps(setting, node, &own, |choice| choices.push(choice));
        choices.sort_by_key(|choice| -choice.guess);
        choices
    }

    #[inline]
    fn weigh_steps(
        &mut self,
        setting: &Setting,
        node: &Node,
        own: &[Shelf; LINES],
        mut visit: impl FnMut(Choice),
    ) {
        let theirs = self.plays.find(setting, node, node.hands.waiter());
        let mut outlook = Outlook::new(setting, node, &self.plays, own, &theirs);
        for &shelf in own {
            for step in self.plays.on(shelf) {
                visit(outlook.weigh(step));
            }
        }
        visit(outlook.weigh(&Step::pass()));
    }
}

pub struct Search<'a> {
    pub setting: &'a Setting<'a>,
    pub table: &'a Table,
    pub scratch: &'a mut Scratch,
    /// The count of nodes at which to give up.
    pub last_node: u64,
    pub should_stop: ShouldStop<'a>,
}

impl Search<'_> {
    /// `first` is the mark of a step to try before the others.
    pub fn ask(&mut self, node: &Node, question: Question, first: u16) -> Result<Answer, Stopped> {
        self.count_node()?;
        self.scratch.plays.make_room();
        let own = self
            .scratch
            .plays
            .find(self.setting, node, node.hands.mover);
        if let Some(answer) = self.best_ending(node, &own)
            && answer.bound.value >= question.target
        {
            return Ok(answer);
        }

        let mut hopeful = self.scratch.spare_lists.pop().unwrap_or_default();
        let mut dismissed = Answer::none();
        let killer = self.scratch.killers[question.ply];
        self.scratch
            .weigh_steps(self.setting, node, &own, |mut choice| {
                if choice.ceiling < question.target {
                    dismissed.include(&choice.step, Bound::proved(choice.ceiling));
                    return;
                }
                if choice.step.mark == first {
                    choice.guess = BOUNDLESS;
                } else if choice.step.mark == killer {
                    choice.guess += KILLER_BONUS;
                }
                hopeful.push(choice);
            });

        let mut answer = self.ask_in_order(node, &mut hopeful, question)?;
        if answer.bound.value >= question.target {
            self.scratch.killers[question.ply] = answer.step.mark;
        } else {
            answer.include(&dismissed.step, dismissed.bound);
        }
        hopeful.clear();
        self.scratch.spare_lists.push(hopeful);
        Ok(answer)
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.scratch.nodes += 1;
        let nodes = self.scratch.nodes;
        let is_polled = nodes.is_multiple_of(NODES_BETWEEN_POLLS);
        if nodes > self.last_node || (is_polled && (self.should_stop)()) {
            return Err(Stopped);
        }
        Ok(())
    }

    /// The best of the steps that end the game at once.
    #[inline]
    fn best_ending(&self, node: &Node, own: &[Shelf; LINES]) -> Option<Answer> {
        let pass = Step::pass();
        let plays = &self.scratch.plays;
        let firsts = own.iter().filter_map(|&shelf| plays.on(shelf).first());
        let (gain, &step) = firsts
            .chain([&pass])
            .filter_map(|step| Some((node.gain_if_last(self.setting, step)?, step)))
            .max_by_key(|&(gain, _)| gain)?;
        let bound = Bound::proved(gain);
        Some(Answer { bound, step })
    }

    /// The likeliest step is usually enough, so the rest are sorted only if it is not.
    fn ask_in_order(
        &mut self,
        node: &Node,
        choices: &mut [Choice],
        mut question: Question,
    ) -> Result<Answer, Stopped> {
        let Some(likeliest) = (0..choices.len()).max_by_key(|&index| choices[index].guess) else {
            return Ok(Answer::none());
        };
        choices.swap(0, likeliest);
        let step = choices[0].step;
        let rest = &mut choices[1..];
        if rest.is_empty() && question.depth > 0 {
            // A forced move uses up no depth.
            question.depth = question.depth.saturating_add(1);
        }
        let mut bound = self.ask_after(node, &step, question)?;
        if bound.value >= question.target || rest.is_empty() {
            return Ok(Answer { bound, step });
        }
        if question.depth == 0 {
            bound.is_proved = false;
            return Ok(Answer { bound, step });
        }

        rest.sort_unstable_by_key(|choice| -choice.guess);
        let mut answer = self.ask_each(node, rest, question)?;
        if answer.bound.value < question.target {
            answer.include(&step, bound);
        }
        Ok(answer)
    }

    /// Tries these choices in turn, until one reaches the target.
    pub fn ask_each(
        &mut self,
        node: &Node,
        choices: &[Choice],
        question: Question,
    ) -> Result<Answer, Stopped> {
        let is_shared = self.table.is_shared() && question.ply < SHARED_PLIES;
        let mut answer = Answer::none();
        let mut put_off = Vec::new();
        for Choice { step, ceiling, .. } in choices {
            let bound = if *ceiling < question.target {
                Bound::proved(*ceiling)
            } else if !is_shared {
                self.ask_after(node, step, question)?
            } else if let Some(bound) = self.ask_unless_busy(node, step, question)? {
                bound
            } else {
                put_off.push(step);
                continue;
            };
            if bound.value >= question.target {
                return Ok(Answer { bound, step: *step });
            }
            answer.include(step, bound);
        }
        for step in put_off {
            let bound = self.ask_after(node, step, question)?;
            if bound.value >= question.target {
                return Ok(Answer { bound, step: *step });
            }
            answer.include(step, bound);
        }
        Ok(answer)
    }

    fn ask_unless_busy(
        &mut self,
        node: &Node,
        step: &Step,
        question: Question,
    ) -> Result<Option<Bound>, Stopped> {
        let key = node.key_after(step);
        let busy = self.table.busy_slot(key);
        if busy.swap(key, Relaxed) == key {
            return Ok(None);
        }
        let bound = self.ask_after(node, step, question);
        busy.store(0, Relaxed);
        bound.map(Some)
    }

    /// Whether one step gains the target.
    pub fn ask_after(
        &mut self,
        node: &Node,
        step: &Step,
        question: Question,
    ) -> Result<Bound, Stopped> {
        if let Some(gain) = node.gain_if_last(self.setting, step) {
            return Ok(Bound::proved(gain));
        }
        // It does, unless the opponent can then gain more than the rest of its score.
        let reply = Question {
            target: step.score() - question.target + 1,
            depth: question.depth.saturating_sub(1),
            ply: question.ply + 1,
        };
        let key = node.key_after(step);
        let mut entry = self.table.get(key);
        let theirs = match entry.answer(reply.target, reply.depth) {
            Some(bound) => bound,
            None => {
                let nodes_before = self.scratch.nodes;
                let mut next = node.clone();
                next.make(self.setting, step);
                let answer = self.ask(&next, reply, entry.best)?;
                entry.learn(answer.bound, reply.target, reply.depth, answer.step.mark);
                self.table
                    .put(key, entry, self.scratch.nodes - nodes_before);
                answer.bound
            }
        };
        Ok(Bound {
            value: step.score() - theirs.value,
            is_proved: theirs.is_proved,
        })
    }
}
