//! The computer against itself. Each game has its own random sequence, so the threads make no
//! difference to the result.

use rayon::prelude::*;

use super::computer::{Computer, Knowledge};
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
                Ok(tallies)
            },
        )
        .try_reduce(
            || vec![SeatTally::default(); levels.len()],
            |some, more| Ok(added_up(some, &more)),
        )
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
        let chosen = computers[seat].choose(position.view(seat), random);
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
