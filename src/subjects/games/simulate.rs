//! The computer against itself. Each game has its own random sequence, so the threads make no difference to the result.

use rayon::prelude::*;

use super::engine::{Computer, Knowledge, Level};
use super::position::{Ending, Move, Position};
use super::tiles::{self, Random, Tiles};
use crate::base::error::Result;
use crate::base::interrupt;

/// One seat's totals over some games.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub ties: u64,
    pub points: i64,
    pub bingos: u64,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            ties: self.ties + other.ties,
            points: self.points + other.points,
            bingos: self.bingos + other.bingos,
        }
    }
}

/// The seats take it in turns to start. `played` is called after each game.
pub fn simulate(
    knowledge: &Knowledge,
    levels: &[Level],
    games: u32,
    seed: u64,
    played: impl Fn() + Sync,
) -> Result<Vec<Tally>> {
    let seated = || {
        levels
            .iter()
            .map(|&level| knowledge.computer(level))
            .collect::<Vec<_>>()
    };
    let results = (0..games)
        .into_par_iter()
        .map_init(seated, |computers, game| {
            interrupt::check()?;
            let tallies = play_game(
                computers,
                game as usize % levels.len(),
                &mut tiles::random(seed, game.into()),
            );
            played();
            Ok(tallies)
        });
    let sum = |some: Vec<Tally>, more| {
        Ok(some
            .into_iter()
            .zip(more)
            .map(|(one, other)| one.plus(other))
            .collect())
    };
    results.try_reduce(|| vec![Tally::default(); levels.len()], sum)
}

fn play_game(computers: &mut [Computer], first: usize, random: &mut Random) -> Vec<Tally> {
    let mut position = Position::deal(computers.len(), random);
    let mut tallies = vec![Tally::default(); computers.len()];
    let mut seat = first;
    while !position.is_over() {
        let chosen = computers[seat].choose(position.view(seat), random);
        tallies[seat].points += i64::from(position.make(seat, &chosen, random));
        tallies[seat].bingos += u64::from(matches!(chosen, Move::Play(play) if play.is_bingo()));
        seat = (seat + 1) % computers.len();
    }
    for adjustment in Ending::Double.adjustments(
        &position.racks,
        position.racks.iter().position(Tiles::is_empty),
    ) {
        tallies[adjustment.seat].points += i64::from(adjustment.points);
    }
    let top = tallies.iter().map(|tally| tally.points).max();
    let mut leaders: Vec<_> = tallies
        .iter_mut()
        .filter(|tally| Some(tally.points) == top)
        .collect();
    match &mut leaders[..] {
        [winner] => winner.wins = 1,
        tied => tied.iter_mut().for_each(|tally| tally.ties = 1),
    }
    tallies
}
