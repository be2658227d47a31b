//! A game whose tiles we deal: the board, the bag, the racks, and what a move does to them.

use super::board::Board;
use super::play::Play;
use super::settings::EndingRule;
use super::tiles::{RACK_SIZE, Random, Tiles};
use crate::subjects::words::tiles::TileSet;

/// This many turns in a row without a score end the game.
pub const SCORELESS_LIMIT: u32 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Play(Play),
    Exchange(Tiles),
    Pass,
}

impl Move {
    pub fn written(&self, tile_set: TileSet) -> String {
        match self {
            Self::Play(play) => play.to_string(),
            Self::Exchange(tiles) => format!("exchange {}", tiles.written(tile_set)),
            Self::Pass => "pass".into(),
        }
    }
}

/// All that the player to move can know. The computer is given nothing else.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    pub board: &'a Board,
    pub rack: Tiles,
    pub in_bag: usize,
}

impl PlayerView<'_> {
    pub fn tile_set(&self) -> TileSet {
        self.board.tile_set()
    }

    pub fn may_exchange(&self) -> bool {
        self.in_bag >= RACK_SIZE
    }

    /// The tiles in the bag and on the other racks, together.
    pub fn unseen(&self) -> Tiles {
        self.board.off_board().without(&self.rack)
    }
}

#[derive(Debug, Clone)]
pub struct Position {
    pub board: Board,
    pub bag: Tiles,
    pub racks: Vec<Tiles>,
    /// How many turns in a row have scored nothing.
    pub scoreless: u32,
}

impl Position {
    pub fn deal(tile_set: TileSet, players: usize, random: &mut Random) -> Self {
        let mut bag = Tiles::full_set(tile_set);
        let racks = (0..players).map(|_| bag.draw(RACK_SIZE, random)).collect();
        Self {
            board: Board::empty(tile_set),
            bag,
            racks,
            scoreless: 0,
        }
    }

    pub fn view(&self, seat: usize) -> PlayerView<'_> {
        PlayerView {
            board: &self.board,
            rack: self.racks[seat],
            in_bag: self.bag.len(),
        }
    }

    /// Makes a legal move and returns its score.
    pub fn make(&mut self, seat: usize, chosen: &Move, random: &mut Random) -> i32 {
        let mut score = 0;
        match chosen {
            Move::Play(play) => {
                score = play.score(&self.board);
                play.lay_on(&mut self.board);
                self.replace_tiles(seat, &play.tiles(), random);
            }
            Move::Exchange(tiles) => {
                // The new tiles are drawn before the old ones go back.
                self.replace_tiles(seat, tiles, random);
                self.bag = self.bag.with(tiles);
            }
            Move::Pass => {}
        }
        self.scoreless = if score == 0 { self.scoreless + 1 } else { 0 };
        score
    }

    fn replace_tiles(&mut self, seat: usize, given_up: &Tiles, random: &mut Random) {
        let drawn = self.bag.draw(given_up.len(), random);
        self.racks[seat] = self.racks[seat].without(given_up).with(&drawn);
    }

    pub fn is_over(&self) -> bool {
        self.scoreless >= SCORELESS_LIMIT || self.racks.iter().any(Tiles::is_empty)
    }
}

/// Points won or lost at the end of a game for tiles that were not played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leftover {
    pub seat: usize,
    pub tiles: Tiles,
    pub points: i32,
}

/// Whoever has an empty rack went out. If nobody did, everyone loses the value of their own rack.
pub fn count_leftovers(racks: &[Tiles], rule: EndingRule, tile_set: TileSet) -> Vec<Leftover> {
    let Some(finisher) = racks.iter().position(Tiles::is_empty) else {
        return leftover_losses(racks, tile_set);
    };
    let tiles = Tiles::together(racks);
    let points = match rule {
        EndingRule::Double => 2 * tiles.points(tile_set),
        EndingRule::Transfer => tiles.points(tile_set),
    };
    let mut leftovers = vec![Leftover {
        seat: finisher,
        tiles,
        points,
    }];
    if rule == EndingRule::Transfer {
        leftovers.extend(leftover_losses(racks, tile_set));
    }
    leftovers
}

fn leftover_losses(racks: &[Tiles], tile_set: TileSet) -> Vec<Leftover> {
    let mut losses = Vec::new();
    for (seat, &tiles) in racks.iter().enumerate() {
        if !tiles.is_empty() {
            losses.push(Leftover {
                seat,
                tiles,
                points: -tiles.points(tile_set),
            });
        }
    }
    losses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seats_and_points(racks: [&str; 3], rule: EndingRule) -> Vec<(usize, i32)> {
        let racks = racks.map(Tiles::english);
        count_leftovers(&racks, rule, TileSet::english())
            .iter()
            .map(|leftover| (leftover.seat, leftover.points))
            .collect()
    }

    #[test]
    fn leftover_tiles_count_by_either_rule() {
        let racks = ["QI", "", "E?"];
        assert_eq!(seats_and_points(racks, EndingRule::Double), [(1, 24)]);
        assert_eq!(
            seats_and_points(racks, EndingRule::Transfer),
            [(1, 12), (0, -11), (2, -1)]
        );
    }

    #[test]
    fn if_nobody_went_out_each_loses_their_own_rack() {
        assert_eq!(
            seats_and_points(["QI", "K", "E?"], EndingRule::Double),
            [(0, -11), (1, -5), (2, -1)]
        );
    }
}
