//! What the tiles that a move keeps are worth, at any stage of a game.

use super::leaves::Leaves;
use crate::subjects::games::model::position::PlayerView;
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::words::tiles::{TileKind, TileSet};

/// Scores and the worth of kept tiles are compared in tenths of a point.
pub const TENTHS: i32 = 10;

/// Once the bag is empty, not going out costs about this many points beyond the tiles left.
const COST_OF_STAYING_IN: i32 = 10;

pub enum KeptWorth<'a> {
    /// While there are tiles to draw, a leave has its learned worth.
    Learned(&'a Leaves),
    /// After that, it is worth what it would cost at the end.
    Endgame {
        points_for_going_out: i32,
        tile_set: TileSet,
    },
}

impl<'a> KeptWorth<'a> {
    pub fn new(leaves: &'a Leaves, view: &PlayerView) -> Self {
        if view.in_bag > 0 {
            return Self::Learned(leaves);
        }
        Self::Endgame {
            points_for_going_out: 2 * view.unseen().points(view.tile_set()),
            tile_set: view.tile_set(),
        }
    }

    /// In tenths, for anything up to a whole rack.
    pub fn of_tiles(&self, kept: &Tiles) -> i32 {
        match self {
            Self::Learned(leaves) => leaves.worth_of_tiles(kept),
            Self::Endgame { .. } => self.of(&kept.kinds().collect::<Vec<_>>()),
        }
    }

    /// In tenths, for up to six tiles.
    pub fn of(&self, kept: &[TileKind]) -> i32 {
        match *self {
            Self::Learned(leaves) => leaves.worth(kept),
            Self::Endgame {
                points_for_going_out,
                ..
            } if kept.is_empty() => points_for_going_out * TENTHS,
            Self::Endgame { tile_set, .. } => {
                let points: i32 = kept.iter().map(|&kind| tile_set.points(kind)).sum();
                -(2 * points + COST_OF_STAYING_IN) * TENTHS
            }
        }
    }
}
