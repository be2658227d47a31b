//! A *rollout* supposes one order for the unseen tiles, makes a move and plays on a little, to see
//! what chance of winning that leaves.

use rand::seq::SliceRandom;

use super::best::Searcher;
use super::chances::{certain_chance, likely_chance, movers_chance};
use super::computer::Knowledge;
use super::duel::Duel;
use super::effort::NEVER;
use super::endgame::Solver;
use super::situation::{Situation, Stage};
use super::worth::TENTHS;
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles, random_stream};
use crate::subjects::words::tiles::TileKind;

/// The opponent's reply and the mover's next turn.
const TURNS_AHEAD: u64 = 2;
/// Work is counted in searches for one plain move. Setting the solver up takes about this many.
const WORK_TO_START_SOLVING: u64 = 8;
const NODES_FOR_ONE_WORK: u64 = 3;

/// The unseen tiles, in the order in which they would be drawn.
pub type Deal = Vec<TileKind>;

/// As many deals as there are tiles. Each is a fair shuffle, and among them each tile comes once in
/// each place, so that no round is lucky in its blanks. A round's number is its only seed.
pub fn round_of_deals(unseen: &Tiles, round: u64) -> Vec<Deal> {
    let mut random = random_stream(0, round);
    let mut tiles: Vec<TileKind> = unseen.kinds().collect();
    let mut offsets: Vec<usize> = (0..tiles.len()).collect();
    tiles.shuffle(&mut random);
    offsets.shuffle(&mut random);
    let mut deals = Vec::new();
    for _ in 0..tiles.len() {
        deals.push(offsets.iter().map(|&offset| tiles[offset]).collect());
        tiles.rotate_left(1);
    }
    deals
}

/// How a rollout ended, for the player who made the first move.
#[derive(Debug, Clone, Copy)]
pub struct Prospect {
    /// From 0 to 1.
    pub win: f64,
    /// In points.
    pub spread: f64,
    pub work: u64,
}

/// Rollouts of one move.
pub struct Roller<'a> {
    situation: &'a Situation<'a>,
    choice: &'a Move,
    /// The reply is always on the same board, so this one never has to look again.
    for_reply: Searcher<'a>,
    for_later: Searcher<'a>,
    /// How many positions to search in an endgame. With none, it is played out plainly.
    endgame_nodes: Option<u64>,
}

impl<'a> Roller<'a> {
    pub fn new(knowledge: &'a Knowledge, situation: &'a Situation, choice: &'a Move) -> Self {
        Self {
            situation,
            choice,
            for_reply: knowledge.searcher(),
            for_later: knowledge.searcher(),
            // The fewer ways the tiles can lie, the more thought each can have.
            endgame_nodes: match situation.view.in_bag {
                1 => Some(600),
                2 => Some(60),
                3..=RACK_SIZE => Some(12),
                _ => None,
            },
        }
    }

    pub fn roll(&mut self, deal: &Deal) -> Prospect {
        let mut duel = Duel::supposing(self.situation, deal);
        duel.make(self.choice);
        let mut turns = 0;
        let mut has_guessed = false;
        while !duel.is_over() {
            if let Some(mut prospect) = self.weigh_up(&duel, turns) {
                prospect.work += turns;
                return prospect;
            }
            has_guessed |= duel.in_bag() == 0;
            if turns == 1 {
                self.for_later.return_to(&self.for_reply);
            }
            duel.make_plain_move(match turns {
                0 => &mut self.for_reply,
                _ => &mut self.for_later,
            });
            turns += 1;
        }
        Prospect::of_spread(duel.scores[0] - duel.scores[1], !has_guessed, turns.max(1))
    }

    /// How things stand, unless the rollout should go on.
    fn weigh_up(&self, duel: &Duel, turns: u64) -> Option<Prospect> {
        let for_mover = match self.endgame_nodes {
            Some(nodes) if duel.in_bag() == 0 => self.solved(&duel.situation(), nodes)?,
            None if duel.in_bag() > 0 && turns >= TURNS_AHEAD => Prospect {
                win: movers_chance(duel.movers_edge(), duel.in_bag()),
                spread: f64::from(duel.movers_edge()) / f64::from(TENTHS),
                work: 0,
            },
            _ => return None,
        };
        Some(match duel.mover {
            0 => for_mover,
            _ => for_mover.reversed(),
        })
    }

    fn solved(&self, situation: &Situation, nodes: u64) -> Option<Prospect> {
        let Stage::Endgame(endgame) = situation.stage() else {
            return None;
        };
        let mut solver = Solver::new(self.for_reply.graph(), endgame, nodes);
        let best = solver.next_best(NEVER)?;
        let work = WORK_TO_START_SOLVING + solver.nodes_searched() / NODES_FOR_ONE_WORK;
        let spread = situation.lead + best.value();
        Some(Prospect::of_spread(spread, best.is_proved(), work))
    }
}

impl Prospect {
    pub fn of_spread(spread: i32, is_certain: bool, work: u64) -> Self {
        let win = if is_certain {
            certain_chance(spread)
        } else {
            likely_chance(spread)
        };
        Self {
            win,
            spread: spread.into(),
            work,
        }
    }

    fn reversed(self) -> Self {
        Self {
            win: 1.0 - self.win,
            spread: -self.spread,
            work: self.work,
        }
    }
}
