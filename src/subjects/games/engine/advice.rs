//! Every move that a rack has, in the order in which the expert likes them.

use super::every::all_plays;
use super::leaves::Leaves;
use super::worth::{KeptWorth, TENTHS};
use crate::subjects::games::model::position::{Move, PlayerView};
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::words::graph::WordGraph;

pub struct Advice {
    pub choice: Move,
    pub score: i32,
    pub keeps: Tiles,
    /// The score and the worth of the tiles kept.
    pub tenths: i32,
}

impl Advice {
    fn new(choice: Move, score: i32, keeps: Tiles, worth: &KeptWorth) -> Self {
        Self {
            choice,
            score,
            keeps,
            tenths: score * TENTHS + worth.of_tiles(&keeps),
        }
    }

    /// For any move from the view's rack.
    pub fn of(choice: Move, view: PlayerView) -> Self {
        let (score, given_up) = match choice {
            Move::Play(play) => (play.score(view.board), play.tiles()),
            Move::Exchange(tiles) => (0, tiles),
            Move::Pass => (0, Tiles::default()),
        };
        let worth = KeptWorth::new(Leaves::learned(view.tile_set()), &view);
        Self::new(choice, score, view.rack.without(&given_up), &worth)
    }

    /// In points.
    pub fn value(&self) -> f64 {
        f64::from(self.tenths) / f64::from(TENTHS)
    }
}

/// Every play and the best exchange, most valuable first.
pub fn advice(view: PlayerView, graph: &WordGraph) -> Vec<Advice> {
    let worth = KeptWorth::new(Leaves::learned(view.tile_set()), &view);
    let plays = all_plays(view.board, view.rack, graph);
    let mut moves = Vec::with_capacity(plays.len() + 1);
    for (play, score) in plays {
        let keeps = view.rack.without(&play.tiles());
        moves.push(Advice::new(Move::Play(play), score, keeps, &worth));
    }
    if view.may_exchange()
        && let Some(exchange) = best_exchange(&view.rack, &worth)
    {
        moves.push(exchange);
    }
    moves.sort_by_key(|advice| -advice.tenths);
    moves
}

fn best_exchange(rack: &Tiles, worth: &KeptWorth) -> Option<Advice> {
    (1..1 << rack.len())
        .map(|chosen| tiles_chosen(rack, chosen))
        .map(|tiles| Advice::new(Move::Exchange(tiles), 0, rack.without(&tiles), worth))
        .max_by_key(|advice| advice.tenths)
}

/// `chosen` has a bit for each tile of the rack.
fn tiles_chosen(rack: &Tiles, chosen: u32) -> Tiles {
    let mut tiles = Tiles::default();
    for (index, kind) in rack.kinds().enumerate() {
        if chosen >> index & 1 == 1 {
            tiles.put(kind);
        }
    }
    tiles
}
