//! A game of two in which the order of the bag is settled beforehand.
//!
//! Each seat draws from its own end of the bag. Two duels from one deal therefore give each seat
//! much the same tiles however they are played, and the difference between them is mostly the play.

use std::collections::VecDeque;

use rand::seq::SliceRandom;

use super::best::Searcher;
use super::expert::most_valuable;
use super::leaves::Leaves;
use super::situation::Situation;
use super::worth::TENTHS;
use crate::subjects::games::model::board::Board;
use crate::subjects::games::model::position::{Move, PlayerView, SCORELESS_LIMIT, count_leftovers};
use crate::subjects::games::model::settings::EndingRule;
use crate::subjects::games::model::tiles::{RACK_SIZE, Random, Tiles};
use crate::subjects::words::tiles::{TileKind, TileSet};

#[derive(Clone)]
pub struct Duel {
    pub board: Board,
    pub racks: [Tiles; 2],
    pub scores: [i32; 2],
    /// What the tiles that each seat last kept are worth, in tenths.
    kept: [i32; 2],
    bag: VecDeque<TileKind>,
    pub mover: usize,
    scoreless: u32,
}

impl Duel {
    pub fn deal(tile_set: TileSet, random: &mut Random) -> Self {
        let mut bag: Vec<TileKind> = Tiles::full_set(tile_set).kinds().collect();
        bag.shuffle(random);
        let mut duel = Self {
            board: Board::empty(tile_set),
            racks: Default::default(),
            scores: [0; 2],
            kept: [0; 2],
            bag: bag.into(),
            mover: 0,
            scoreless: 0,
        };
        duel.fill_rack(0);
        duel.fill_rack(1);
        duel
    }

    /// One way that things may really be. The mover has seat 0, and `unseen` is in the order drawn.
    pub fn supposing(situation: &Situation, unseen: &[TileKind]) -> Self {
        let mut duel = Self {
            board: situation.view.board.clone(),
            racks: [situation.view.rack, Tiles::default()],
            scores: [situation.lead, 0],
            kept: [0; 2],
            bag: unseen.iter().copied().collect(),
            mover: 0,
            scoreless: situation.scoreless,
        };
        duel.fill_rack(1);
        duel
    }

    pub fn in_bag(&self) -> usize {
        self.bag.len()
    }

    pub fn situation(&self) -> Situation<'_> {
        let waiter = 1 - self.mover;
        Situation {
            view: PlayerView {
                board: &self.board,
                rack: self.racks[self.mover],
                in_bag: self.bag.len(),
            },
            lead: self.scores[self.mover] - self.scores[waiter],
            scoreless: self.scoreless,
            opponent_holds: Some(self.racks[waiter].len()),
        }
    }

    /// In tenths, counting the worth of the tiles that each seat last kept.
    pub fn movers_edge(&self) -> i32 {
        let [first, second] = [0, 1].map(|seat| self.scores[seat] * TENTHS + self.kept[seat]);
        if self.mover == 0 {
            first - second
        } else {
            second - first
        }
    }

    /// Makes a legal move. If that ends the game, the tiles left over are counted.
    pub fn make(&mut self, chosen: &Move) {
        let seat = self.mover;
        let mut score = 0;
        let mut given_up = Tiles::default();
        match chosen {
            Move::Play(play) => {
                score = play.score(&self.board);
                play.lay_on(&mut self.board);
                given_up = play.tiles();
            }
            Move::Exchange(tiles) => given_up = *tiles,
            Move::Pass => {}
        }
        self.racks[seat] = self.racks[seat].without(&given_up);
        self.kept[seat] = self.worth_of_rack(seat);
        self.fill_rack(seat);
        if let Move::Exchange(tiles) = chosen {
            self.put_back(tiles);
        }

        self.scores[seat] += score;
        self.scoreless = if score == 0 { self.scoreless + 1 } else { 0 };
        self.mover = 1 - seat;
        if self.is_over() {
            let tile_set = self.board.tile_set();
            for leftover in count_leftovers(&self.racks, EndingRule::Double, tile_set) {
                self.scores[leftover.seat] += leftover.points;
            }
        }
    }

    /// Makes the move with the best score and tiles kept, looking no further.
    pub fn make_plain_move(&mut self, searcher: &mut Searcher) {
        let leaves = Leaves::learned(self.board.tile_set());
        let (chosen, _) = most_valuable(searcher, leaves, self.situation().view);
        self.make(&chosen);
    }

    pub fn is_over(&self) -> bool {
        self.scoreless >= SCORELESS_LIMIT || self.racks.iter().any(Tiles::is_empty)
    }

    fn worth_of_rack(&self, seat: usize) -> i32 {
        Leaves::learned(self.board.tile_set()).worth_of_tiles(&self.racks[seat])
    }

    fn fill_rack(&mut self, seat: usize) {
        for _ in self.racks[seat].len()..RACK_SIZE {
            let drawn = if seat == 0 {
                self.bag.pop_front()
            } else {
                self.bag.pop_back()
            };
            let Some(kind) = drawn else {
                return;
            };
            self.racks[seat].put(kind);
        }
    }

    /// Spaced evenly through the bag, which is as good as a shuffle and disturbs the order least.
    fn put_back(&mut self, tiles: &Tiles) {
        let gaps = tiles.len() + 1;
        for (index, kind) in tiles.kinds().enumerate() {
            self.bag.insert(self.bag.len() * (index + 1) / gaps, kind);
        }
    }
}
