//! The one judgement of a position, behind the champion, hints, reviews and `game solve`.
//!
//! It solves an endgame and simulates anything earlier. Its deals come from a fixed seed, so a
//! position is judged the same way whoever asks.

use super::advice::{Advice, advice};
use super::computer::Knowledge;
use super::effort::{Effort, ShouldStop};
use super::endgame::{Endgame, Solution, Solver};
use super::race::Race;
use super::rollout::Prospect;
use super::situation::{Situation, Stage};
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::{Move, PlayerView};
use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles};

/// How many of the most valuable moves are simulated.
const RUNNERS: usize = 12;
/// Near the end, value is a poorer guide.
const RUNNERS_NEAR_THE_END: usize = 20;
/// Of plays that put the same tiles on the same squares, so many are enough.
const MOST_ALIKE: usize = 3;
/// A longer list of an endgame's moves gets only a glance at the rest.
const MOST_SOLVED_IN_FULL: usize = 10;

/// What is thought of one move.
#[derive(Debug, Clone)]
pub struct Appraisal {
    pub choice: Move,
    pub score: i32,
    pub keeps: Tiles,
    /// In an endgame, the spread that it gains from here. Before, its score and the worth of the
    /// tiles that it keeps.
    pub value: f64,
    /// The chance of winning, in percent.
    pub win: Option<f64>,
    /// The value is proved, and so is its place among the moves.
    pub is_exact: bool,
    /// In an endgame, the moves that follow, with their scores.
    pub line: Vec<(Move, i32)>,
}

impl Appraisal {
    fn of(advice: &Advice, win: Option<f64>) -> Self {
        Self {
            choice: advice.choice,
            score: advice.score,
            keeps: advice.keeps,
            value: advice.value(),
            win: win.map(|win| 100.0 * win.clamp(0.0, 1.0)),
            is_exact: false,
            line: Vec::new(),
        }
    }

    /// Where a value is only a guess, it must not contradict the order.
    fn rank_below(&mut self, better: &Self) {
        self.is_exact &= better.is_exact;
        if self.value > better.value {
            self.value = better.value;
            self.win = better.win;
        }
    }
}

pub struct Judgement {
    /// Best first. There is always one, if only a pass.
    pub moves: Vec<Appraisal>,
    /// Of the move that was asked about.
    pub played: Option<Appraisal>,
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub knowledge: &'a Knowledge,
    pub effort: Effort,
    pub should_stop: ShouldStop<'a>,
}

impl Judge<'_> {
    pub fn best_move(&self, situation: &Situation) -> Move {
        self.judge(situation, 1, None).moves[0].choice
    }

    /// The `top` moves, and one that was played, which need not make good words.
    pub fn judge(&self, situation: &Situation, top: usize, played: Option<&Move>) -> Judgement {
        let top = top.max(1);
        let mut judgement = match situation.stage() {
            Stage::Drawing => self.simulate(situation, top, played),
            Stage::Endgame(endgame) => self.solve(situation, endgame, top, played),
            Stage::Unclear => self.go_by_value(situation.view, top, played),
        };
        judgement.moves.truncate(top);
        judgement
    }

    /// Every move, the most valuable first.
    fn moves_by_value(&self, view: PlayerView) -> Vec<Advice> {
        let mut moves = advice(view, self.knowledge.graph());
        if moves.is_empty() {
            moves.push(Advice::of(Move::Pass, view));
        }
        moves
    }

    fn go_by_value(&self, view: PlayerView, top: usize, played: Option<&Move>) -> Judgement {
        let moves = self.moves_by_value(view);
        Judgement {
            moves: moves
                .iter()
                .take(top)
                .map(|advice| Appraisal::of(advice, None))
                .collect(),
            played: played.map(|&played| Appraisal::of(&Advice::of(played, view), None)),
        }
    }

    fn simulate(&self, situation: &Situation, top: usize, played: Option<&Move>) -> Judgement {
        let view = situation.view;
        let (runners, others) = pick_runners(self.moves_by_value(view), view);
        let mut race = Race::between(self.knowledge, situation, &runners);
        race.run(self.effort.work, self.should_stop);

        let mut ratings: Vec<_> = (0..runners.len())
            .map(|index| (race.rating(index), index))
            .collect();
        ratings.sort_by(|(one, _), (other, _)| other.merit.total_cmp(&one.merit));
        let mut moves = Vec::new();
        // Merit counts spread too, which may put a move a hair above one that wins more often.
        let mut ceiling = 1.0;
        for (rating, index) in ratings {
            ceiling = rating.win.min(ceiling);
            moves.push(Appraisal::of(&runners[index], Some(ceiling)));
        }

        let played = played.map(|played| {
            let known = moves
                .iter()
                .find(|known| is_same_move(&known.choice, played, view));
            known.cloned().unwrap_or_else(|| {
                let advice = Advice::of(*played, view);
                let rating = race.rating_of_outsider(&advice, self.should_stop);
                Appraisal::of(&advice, Some(rating.win))
            })
        });
        moves.extend(
            others
                .iter()
                .take(top)
                .map(|advice| Appraisal::of(advice, None)),
        );
        Judgement { moves, played }
    }

    fn solve(
        &self,
        situation: &Situation,
        endgame: Endgame,
        top: usize,
        played: Option<&Move>,
    ) -> Judgement {
        let graph = self.knowledge.graph();
        let mut solver = Solver::new(graph, endgame, self.effort.nodes);
        let mut moves: Vec<Appraisal> = Vec::new();
        while moves.len() < top
            && (moves.is_empty() || !(self.should_stop)())
            && let Some(mut solution) = solver.next_best(self.should_stop)
        {
            if !solution.is_proved() && self.effort.insists_on_proof {
                solution = solver.insist(solution, self.should_stop);
            }
            let mut appraisal = appraise_solution(&mut solver, &solution, situation);
            if let Some(better) = moves.last() {
                appraisal.rank_below(better);
            }
            moves.push(appraisal);
            if moves.len() == MOST_SOLVED_IN_FULL && !self.effort.insists_on_proof {
                solver.limit_to(Effort::QUICK.nodes);
            }
        }

        let played = played.map(|played| {
            let view = situation.view;
            let known = moves
                .iter()
                .find(|known| is_same_move(&known.choice, played, view));
            known.cloned().unwrap_or_else(|| {
                let solution = solver.value_of(played, self.should_stop);
                appraise_solution(&mut solver, &solution, situation)
            })
        });
        Judgement { moves, played }
    }
}

fn appraise_solution(solver: &mut Solver, solution: &Solution, situation: &Situation) -> Appraisal {
    let ending = Prospect::of_spread(situation.lead + solution.value(), solution.is_proved(), 0);
    Appraisal {
        value: solution.value().into(),
        is_exact: solution.is_proved(),
        line: solver.line_after(solution),
        ..Appraisal::of(
            &Advice::of(solution.choice, situation.view),
            Some(ending.win),
        )
    }
}

/// Divides the moves into those that are worth simulating and the rest.
fn pick_runners(moves: Vec<Advice>, view: PlayerView) -> (Vec<Advice>, Vec<Advice>) {
    let wanted = if view.in_bag > RACK_SIZE {
        RUNNERS
    } else {
        RUNNERS_NEAR_THE_END
    };
    let mut runners: Vec<Advice> = Vec::new();
    let mut others = Vec::new();
    for advice in moves {
        let alike = runners.iter().filter(|runner| is_alike(runner, &advice));
        if runners.len() < wanted && alike.count() < MOST_ALIKE {
            runners.push(advice);
        } else {
            others.push(advice);
        }
    }
    (runners, others)
}

fn is_alike(one: &Advice, other: &Advice) -> bool {
    let (Move::Play(play), Move::Play(other_play)) = (one.choice, other.choice) else {
        return false;
    };
    one.keeps == other.keeps && play.line == other_play.line && play.laid == other_play.laid
}

/// One tile may be written as a play either way, and an opening down is the same as one across.
fn is_same_move(one: &Move, other: &Move, view: PlayerView) -> bool {
    let (Move::Play(one), Move::Play(other)) = (one, other) else {
        return one == other;
    };
    if view.board.is_empty() {
        return one.after == other.after;
    }
    let board_after = |play: &Play| {
        let mut board = view.board.clone();
        play.lay_on(&mut board);
        board
    };
    board_after(one) == board_after(other)
}
