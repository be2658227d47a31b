//! The computer against itself. Each game has its own random sequence, so the threads make no
//! difference to the result.

use rayon::prelude::*;

use super::computer::{Computer, Knowledge};
use super::duel::Duel;
use super::situation::{Situation, lead_of};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::model::position::{Move, Position, count_leftovers};
use crate::subjects::games::model::settings::{EndingRule, Level};
use crate::subjects::games::model::tiles::{Random, random_stream};
use crate::subjects::words::tiles::TileSet;

/// One seat's totals over some games.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SeatTally {
    pub wins: u64,
    pub ties: u64,
    pub points: i64,
    pub bingos: u64,
}

/// The seats take it in turns to start.
pub fn simulate(
    knowledge: &Knowledge,
    levels: &[Level],
    games: u32,
    seed: u64,
    after_each_game: impl Fn() + Sync,
) -> Result<Vec<SeatTally>> {
    let tile_set = knowledge.graph().tile_set();
    (0..games)
        .into_par_iter()
        .map_init(
            || seat_computers(knowledge, levels),
            |computers, game| {
                interrupt::check()?;
                let first_seat = game as usize % levels.len();
                let mut random = random_stream(seed, game.into());
                let tallies = play_game(tile_set, computers, first_seat, &mut random);
                after_each_game();
                interrupt::check().map(|()| tallies)
            },
        )
        .try_reduce(
            || vec![SeatTally::default(); levels.len()],
            |some, more| Ok(added_up(some, &more)),
        )
}

/// What came of playing each deal twice, with the two levels changing seats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PairedMatch {
    pub tallies: Vec<SeatTally>,
    /// How many pairs gave the first level 0, a half, 1, one and a half and 2 wins.
    pub pairs_by_result: [u64; 5],
}

impl PairedMatch {
    /// The first level's share of the wins, with a tie as a half.
    pub fn share(&self) -> f64 {
        self.mean_of(|share| share)
    }

    /// Half the width of the share's 95% interval. One pair gives none.
    pub fn margin(&self) -> Option<f64> {
        const STANDARD_ERRORS: f64 = 1.96;
        let pairs: u64 = self.pairs_by_result.iter().sum();
        if pairs < 2 {
            return None;
        }
        let variance = self.mean_of(|share| (share - self.share()).powi(2));
        Some(STANDARD_ERRORS * (variance / (pairs - 1) as f64).sqrt())
    }

    /// Over the pairs, of something that depends on the first level's share of a pair.
    fn mean_of(&self, measure: impl Fn(f64) -> f64) -> f64 {
        let pairs: u64 = self.pairs_by_result.iter().sum();
        let mut sum = 0.0;
        for (half_wins, &count) in self.pairs_by_result.iter().enumerate() {
            sum += count as f64 * measure(half_wins as f64 / 4.0);
        }
        sum / pairs as f64
    }
}

pub fn simulate_pairs(
    knowledge: &Knowledge,
    levels: [Level; 2],
    pairs: u32,
    seed: u64,
    after_each_pair: impl Fn() + Sync,
) -> Result<PairedMatch> {
    let results: Vec<Vec<SeatTally>> = (0..pairs)
        .into_par_iter()
        .map(|pair| {
            interrupt::check()?;
            let tallies = play_pair(knowledge, levels, &random_stream(seed, pair.into()));
            after_each_pair();
            interrupt::check().map(|()| tallies)
        })
        .collect::<Result<_>>()?;

    let mut paired = PairedMatch::default();
    paired.tallies.resize(2, SeatTally::default());
    for tallies in results {
        paired.pairs_by_result[(2 * tallies[0].wins + tallies[0].ties) as usize] += 1;
        paired.tallies = added_up(paired.tallies, &tallies);
    }
    Ok(paired)
}

pub(super) fn play_pair(
    knowledge: &Knowledge,
    levels: [Level; 2],
    random: &Random,
) -> Vec<SeatTally> {
    let mut computers = seat_computers(knowledge, &levels);
    let tile_set = knowledge.graph().tile_set();
    let first = play_duel(tile_set, &mut computers, &mut random.clone());
    computers.reverse();
    let mut second = play_duel(tile_set, &mut computers, &mut random.clone());
    second.reverse();
    added_up(first, &second)
}

fn play_duel(tile_set: TileSet, computers: &mut [Computer], random: &mut Random) -> Vec<SeatTally> {
    let mut duel = Duel::deal(tile_set, random);
    let mut tallies = vec![SeatTally::default(); 2];
    while !duel.is_over() {
        let chosen = computers[duel.mover].choose(&duel.situation(), random);
        if matches!(chosen, Move::Play(play) if play.is_bingo()) {
            tallies[duel.mover].bingos += 1;
        }
        duel.make(&chosen);
    }
    for (tally, score) in tallies.iter_mut().zip(duel.scores) {
        tally.points = score.into();
    }
    mark_leaders(&mut tallies);
    tallies
}

fn seat_computers<'a>(knowledge: &'a Knowledge, levels: &[Level]) -> Vec<Computer<'a>> {
    levels
        .iter()
        .map(|&level| knowledge.computer(level))
        .collect()
}

fn added_up(mut tallies: Vec<SeatTally>, more: &[SeatTally]) -> Vec<SeatTally> {
    for (tally, other) in tallies.iter_mut().zip(more) {
        tally.wins += other.wins;
        tally.ties += other.ties;
        tally.points += other.points;
        tally.bingos += other.bingos;
    }
    tallies
}

fn play_game(
    tile_set: TileSet,
    computers: &mut [Computer],
    first_seat: usize,
    random: &mut Random,
) -> Vec<SeatTally> {
    let mut position = Position::deal(tile_set, computers.len(), random);
    let mut tallies = vec![SeatTally::default(); computers.len()];
    let mut seat = first_seat;
    while !position.is_over() {
        let scores: Vec<i64> = tallies.iter().map(|tally| tally.points).collect();
        let situation = Situation {
            view: position.view(seat),
            lead: lead_of(seat, &scores),
            scoreless: position.scoreless,
            opponent_holds: (scores.len() == 2).then(|| position.racks[1 - seat].len()),
        };
        let chosen = computers[seat].choose(&situation, random);
        tallies[seat].points += i64::from(position.make(seat, &chosen, random));
        if matches!(chosen, Move::Play(play) if play.is_bingo()) {
            tallies[seat].bingos += 1;
        }
        seat = (seat + 1) % computers.len();
    }
    for leftover in count_leftovers(&position.racks, EndingRule::Double, tile_set) {
        tallies[leftover.seat].points += i64::from(leftover.points);
    }
    mark_leaders(&mut tallies);
    tallies
}

fn mark_leaders(tallies: &mut [SeatTally]) {
    let top = tallies.iter().map(|tally| tally.points).max();
    let mut leaders: Vec<&mut SeatTally> = tallies
        .iter_mut()
        .filter(|tally| Some(tally.points) == top)
        .collect();
    if let [winner] = &mut leaders[..] {
        winner.wins = 1;
        return;
    }
    for leader in leaders {
        leader.ties = 1;
    }
}
