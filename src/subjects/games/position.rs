//! A game whose tiles we deal: the board, the bag, the racks, and what a move does to them.

use std::fmt::{self, Display};

use super::board::Board;
use super::play::Play;
use super::tiles::{RACK_SIZE, Random, Tiles};

/// This many turns in a row without a score end the game.
pub const SCORELESS_LIMIT: u32 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Play(Play),
    Exchange(Tiles),
    Pass,
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(play) => play.fmt(f),
            Self::Exchange(tiles) => write!(f, "exchange {tiles}"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// All that the player to move can know. The computer is given nothing else.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub rack: Tiles,
    pub in_bag: usize,
}

impl View<'_> {
    pub fn may_exchange(&self) -> bool {
        self.in_bag >= RACK_SIZE
    }

    /// The tiles in the bag and on the other racks, together.
    pub fn unseen(&self) -> Tiles {
        Tiles::FULL_SET
            .without(&self.board.tiles())
            .without(&self.rack)
    }
}

#[derive(Debug, Clone)]
pub struct Position {
    pub board: Board,
    pub bag: Tiles,
    pub racks: Vec<Tiles>,
    pub scoreless: u32,
}

impl Position {
    pub fn deal(players: usize, random: &mut Random) -> Self {
        let mut bag = Tiles::FULL_SET;
        let racks = (0..players).map(|_| bag.draw(RACK_SIZE, random)).collect();
        Self {
            board: Board::default(),
            bag,
            racks,
            scoreless: 0,
        }
    }

    pub fn view(&self, seat: usize) -> View<'_> {
        View {
            board: &self.board,
            rack: self.racks[seat],
            in_bag: self.bag.len(),
        }
    }

    /// Makes a legal move and returns its score.
    pub fn make(&mut self, seat: usize, chosen: &Move, random: &mut Random) -> i32 {
        let (mut score, mut given_up) = (0, Tiles::default());
        match chosen {
            Move::Play(play) => {
                (score, given_up) = (play.score(&self.board), play.tiles());
                play.lay_on(&mut self.board);
            }
            Move::Exchange(tiles) => given_up = *tiles,
            Move::Pass => {}
        }
        self.racks[seat] = self.racks[seat]
            .without(&given_up)
            .with(&self.bag.draw(given_up.len(), random));
        if let Move::Exchange(tiles) = chosen {
            self.bag = self.bag.with(tiles);
        }
        self.scoreless = if score == 0 { self.scoreless + 1 } else { 0 };
        score
    }

    pub fn is_over(&self) -> bool {
        self.scoreless >= SCORELESS_LIMIT || self.racks.iter().any(Tiles::is_empty)
    }
}

/// What becomes of the tiles left over when a player goes out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Twice their value goes to the finisher, as in North American clubs.
    Double,
    /// Their value goes to the finisher and comes off their holders, as at home and in the UK.
    Transfer,
}

/// Points won or lost at the end for some tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Adjustment {
    pub seat: usize,
    pub tiles: Tiles,
    pub points: i32,
}

impl Ending {
    /// If nobody went out, everyone loses the value of their own rack.
    pub fn adjustments(self, racks: &[Tiles], finisher: Option<usize>) -> Vec<Adjustment> {
        let holders = racks
            .iter()
            .enumerate()
            .filter(|(_, rack)| !rack.is_empty());
        let losses = holders.map(|(seat, &tiles)| Adjustment {
            seat,
            tiles,
            points: -tiles.points(),
        });
        let Some(seat) = finisher else {
            return losses.collect();
        };
        let tiles = racks
            .iter()
            .fold(Tiles::default(), |all, rack| all.with(rack));
        match self {
            Self::Double => vec![Adjustment {
                seat,
                tiles,
                points: 2 * tiles.points(),
            }],
            Self::Transfer => [Adjustment {
                seat,
                tiles,
                points: tiles.points(),
            }]
            .into_iter()
            .chain(losses)
            .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leftover_tiles_count_by_either_convention() {
        let racks = ["QI", "", "E?"].map(|rack| Tiles::parse(rack).unwrap());
        let points = |ending: Ending, finisher| -> Vec<_> {
            ending
                .adjustments(&racks, finisher)
                .iter()
                .map(|each| (each.seat, each.points))
                .collect()
        };
        assert_eq!(points(Ending::Double, Some(1)), [(1, 24)]);
        assert_eq!(
            points(Ending::Transfer, Some(1)),
            [(1, 12), (0, -11), (2, -1)]
        );
        assert_eq!(points(Ending::Double, None), [(0, -11), (2, -1)]);
    }
}
