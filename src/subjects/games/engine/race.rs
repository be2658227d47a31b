//! Simulation, as a race between moves.
//!
//! All get the same deals, a round at a time, and are compared deal by deal, which takes out most
//! of the luck. One that can no longer be expected to catch the leader drops out. Defence, set-ups
//! and taking risks when behind all come out of the rollouts; none is programmed.

use rayon::prelude::*;

use super::advice::Advice;
use super::chances::movers_chance;
use super::computer::Knowledge;
use super::effort::ShouldStop;
use super::rollout::{Prospect, Roller, round_of_deals};
use super::situation::Situation;
use super::worth::TENTHS;
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::tiles::RACK_SIZE;

/// What a point of spread is worth beside a win. It decides only games that are as good as over.
const WORTH_OF_A_POINT: f64 = 0.000_05;
/// A move is given the benefit of this many standard errors.
const DOUBT: f64 = 2.0;
/// A gain in the chance of winning that is not worth racing for.
const TRIFLE: f64 = 0.001;
const DEALS_A_TASK: usize = 24;
/// About what the tiles that an opponent kept are worth, in tenths.
const USUAL_KEPT_WORTH: i32 = 60;

/// What depends on how near the end is.
struct RaceRules {
    /// How many deals' weight is given to what the table says of a move before any rollout.
    weight_of_table: f64,
    /// No move drops out before it has had this many deals.
    fewest_deals: usize,
    most_deals: usize,
}

impl RaceRules {
    fn for_bag(in_bag: usize) -> Self {
        let (weight_of_table, fewest_deals, most_deals) = match in_bag {
            // One round has every way that the tiles can lie.
            1 => (0.0, RACK_SIZE + 1, RACK_SIZE + 1),
            2 => (1.0, 27, 180),
            3..=RACK_SIZE => (4.0, 36, usize::MAX),
            _ => (50.0, 90, usize::MAX),
        };
        Self {
            weight_of_table,
            fewest_deals,
            most_deals,
        }
    }
}

/// A move's chance of winning, and the number by which moves are ranked.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rating {
    pub win: f64,
    pub merit: f64,
}

impl Rating {
    #[inline]
    fn of(prospect: &Prospect) -> Self {
        Self {
            win: prospect.win,
            merit: prospect.win + prospect.spread * WORTH_OF_A_POINT,
        }
    }

    /// From the move's value and the table of chances alone.
    fn by_table(situation: &Situation, advice: &Advice) -> Self {
        let laid = match advice.choice {
            Move::Play(play) => play.tile_count(),
            Move::Exchange(_) | Move::Pass => 0,
        };
        let edge = situation.lead * TENTHS + advice.tenths - USUAL_KEPT_WORTH;
        let in_bag = situation.view.in_bag.saturating_sub(laid);
        Self::of(&Prospect {
            win: 1.0 - movers_chance(-edge, in_bag),
            spread: f64::from(edge) / f64::from(TENTHS),
            work: 0,
        })
    }

    #[inline]
    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            win: self.win + other.win * times,
            merit: self.merit + other.merit * times,
        }
    }
}

struct Runner {
    choice: Move,
    by_table: Rating,
    /// One for each deal that it has had.
    results: Vec<Rating>,
    /// The runner that led when this one dropped out.
    beaten_by: Option<usize>,
}

impl Runner {
    fn new(situation: &Situation, advice: &Advice) -> Self {
        Self {
            choice: advice.choice,
            by_table: Rating::by_table(situation, advice),
            results: Vec::new(),
            beaten_by: None,
        }
    }

    /// Over its first so many deals.
    fn mean(&self, deals: usize, weight_of_table: f64) -> Rating {
        if deals == 0 {
            return self.by_table;
        }
        let share = 1.0 / (deals as f64 + weight_of_table);
        let mut mean = Rating::default().plus(self.by_table, weight_of_table * share);
        for &result in &self.results[..deals] {
            mean = mean.plus(result, share);
        }
        mean
    }

    /// How far it is ahead of a runner that has had at least its deals.
    fn gap_to(&self, other: &Self, weight_of_table: f64) -> Rating {
        let deals = self.results.len().min(other.results.len());
        let own = self.mean(deals, weight_of_table);
        own.plus(other.mean(deals, weight_of_table), -1.0)
    }

    fn may_catch(&self, leader: &Self, weight_of_table: f64) -> bool {
        let gap = self.gap_to(leader, weight_of_table).merit;
        let pairs = self.results.iter().zip(&leader.results);
        let squares: f64 = pairs
            .map(|(own, leaders)| (own.merit - leaders.merit - gap).powi(2))
            .sum();
        let error = squares.sqrt() / (self.results.len() as f64 + weight_of_table);
        gap + DOUBT * error > TRIFLE
    }
}

pub struct Race<'a> {
    knowledge: &'a Knowledge,
    situation: &'a Situation<'a>,
    rules: RaceRules,
    runners: Vec<Runner>,
    leader: usize,
    rounds: u64,
}

impl<'a> Race<'a> {
    /// There must be at least one move.
    pub fn between(knowledge: &'a Knowledge, situation: &'a Situation, moves: &[Advice]) -> Self {
        let mut race = Self {
            knowledge,
            situation,
            rules: RaceRules::for_bag(situation.view.in_bag),
            runners: moves
                .iter()
                .map(|advice| Runner::new(situation, advice))
                .collect(),
            leader: 0,
            rounds: 0,
        };
        race.find_leader();
        race
    }

    /// Until there is a winner, or that much work is done.
    pub fn run(&mut self, most_work: u64, should_stop: ShouldStop) {
        let mut work = 0;
        while work < most_work && !self.is_decided() {
            let running: Vec<usize> = self.running().collect();
            let choices: Vec<Move> = running
                .iter()
                .map(|&index| self.runners[index].choice)
                .collect();
            let Some(outcomes) = self.roll_round(&choices, self.rounds, should_stop) else {
                return;
            };
            for (index, prospects) in running.into_iter().zip(outcomes) {
                work += prospects.iter().map(|prospect| prospect.work).sum::<u64>();
                self.runners[index]
                    .results
                    .extend(prospects.iter().map(Rating::of));
            }
            self.rounds += 1;
            self.find_leader();
            self.drop_stragglers();
        }
    }

    fn running(&self) -> impl Iterator<Item = usize> {
        (0..self.runners.len()).filter(|&index| self.runners[index].beaten_by.is_none())
    }

    fn deals(&self) -> usize {
        self.runners[self.leader].results.len()
    }

    fn is_decided(&self) -> bool {
        let is_alone = self.running().count() == 1;
        // The winner goes on alone for a while, as all the others are measured from it.
        let enough = 4 * self.rules.fewest_deals;
        self.deals() >= self.rules.most_deals || (is_alone && self.deals() >= enough)
    }

    /// For each move, a prospect for each deal. None if it was stopped.
    fn roll_round(
        &self,
        choices: &[Move],
        round: u64,
        should_stop: ShouldStop,
    ) -> Option<Vec<Vec<Prospect>>> {
        let deals = round_of_deals(&self.situation.view.unseen(), round);
        let roll_all = |choice: &Move| {
            deals
                .par_iter()
                .with_min_len(DEALS_A_TASK.min(deals.len() / 3))
                .map_init(
                    || Roller::new(self.knowledge, self.situation, choice),
                    |roller, deal| (!should_stop()).then(|| roller.roll(deal)),
                )
                .collect()
        };
        choices.par_iter().map(roll_all).collect()
    }

    /// Of equals, the first, which has the better value.
    fn find_leader(&mut self) {
        let mut best = f64::NEG_INFINITY;
        let mut leader = 0;
        for index in self.running() {
            let merit = self.runners[index]
                .mean(self.deals(), self.rules.weight_of_table)
                .merit;
            if merit > best {
                best = merit;
                leader = index;
            }
        }
        self.leader = leader;
    }

    fn drop_stragglers(&mut self) {
        if self.deals() < self.rules.fewest_deals {
            return;
        }
        let leader = &self.runners[self.leader];
        let weight = self.rules.weight_of_table;
        let stragglers: Vec<usize> = self
            .running()
            .filter(|&index| index != self.leader && !self.runners[index].may_catch(leader, weight))
            .collect();
        for index in stragglers {
            self.runners[index].beaten_by = Some(self.leader);
        }
    }

    /// For the move with this index. It is measured from whichever beat it, on the deals that both
    /// had, so no move is ever rated above the winner.
    pub fn rating(&self, index: usize) -> Rating {
        let runner = &self.runners[index];
        match runner.beaten_by {
            Some(rival) => self.measured_from(rival, runner),
            None => runner.mean(self.deals(), self.rules.weight_of_table),
        }
    }

    fn measured_from(&self, rival: usize, runner: &Runner) -> Rating {
        let gap = runner.gap_to(&self.runners[rival], self.rules.weight_of_table);
        self.rating(rival).plus(gap, 1.0)
    }

    /// For a move that was not in the race, from some of the winner's deals.
    pub fn rating_of_outsider(&self, advice: &Advice, should_stop: ShouldStop) -> Rating {
        let mut outsider = Runner::new(self.situation, advice);
        for round in 0..self.rounds {
            if outsider.results.len() >= 3 * self.rules.fewest_deals {
                break;
            }
            let Some(outcomes) = self.roll_round(&[advice.choice], round, should_stop) else {
                break;
            };
            outsider.results.extend(outcomes[0].iter().map(Rating::of));
        }
        self.measured_from(self.leader, &outsider)
    }
}
