//! What the engine is told of a stored game, and whether a typed position could be a game's at all.

use super::replay::Replay;
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::subjects::games::engine::{Situation, lead_of};
use crate::subjects::games::model::board::{Board, CENTRE, SIZE, Spot, column_letter, places};
use crate::subjects::games::model::game::{Game, MOST_AT_A_BOARD};
use crate::subjects::games::model::position::{PlayerView, SCORELESS_LIMIT};
use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles};

/// A turn that is about to be taken.
pub struct TurnAhead<'a> {
    pub game: &'a Game,
    /// How many of the game's turns have been taken.
    pub turn_count: usize,
    /// The state after those.
    pub replay: &'a Replay,
    pub seat: usize,
}

impl<'a> TurnAhead<'a> {
    pub fn situation(&self, rack: Tiles) -> Situation<'a> {
        let table = &self.replay.table;
        let seats = 0..self.game.seats.len();
        let scores: Vec<i64> = seats
            .map(|seat| self.game.score_after(seat, self.turn_count))
            .collect();
        Situation {
            view: PlayerView {
                board: &table.board,
                rack,
                in_bag: table.in_bag,
            },
            lead: lead_of(self.seat, &scores),
            scoreless: table.scoreless,
            opponent_holds: (scores.len() == 2).then(|| table.held[1 - self.seat]),
        }
    }
}

/// A position as someone has written it. The mover comes first.
pub struct TypedPosition<'a> {
    pub board: &'a Board,
    /// Any but the first may be incomplete or left off.
    pub racks: &'a [Tiles],
    /// One for each player, or none.
    pub scores: &'a [i64],
    pub scoreless: u32,
}

impl<'a> TypedPosition<'a> {
    /// Refuses a position that no game could reach. Words on the board need not be good.
    pub fn situation(&self) -> Result<Situation<'a>> {
        let players = self.players()?;
        check_layout(self.board)?;
        self.check_supply()?;
        if self.scoreless >= SCORELESS_LIMIT {
            let cause = format!("the game is over, after {} scoreless turns", self.scoreless);
            return Err(Error::new(cause));
        }

        let rack = self.racks[0];
        if rack.is_empty() {
            return Err(no_rack_to_move());
        }
        let unseen = self.board.off_board().without(&rack).len();
        if unseen < players - 1 {
            return Err(Error::new(
                "the game is over, since an opponent has no tiles left",
            ));
        }
        let in_bag = unseen.saturating_sub((players - 1) * RACK_SIZE);
        if in_bag > 0 && rack.len() < RACK_SIZE {
            let held = counted(rack.len(), "tile");
            return Err(Error::new(format!(
                "the player to move has only {held}, but the bag still has {in_bag}"
            ))
            .hint("give the whole rack, and check that no tile is missing from the board"));
        }
        Ok(Situation {
            view: PlayerView {
                board: self.board,
                rack,
                in_bag,
            },
            lead: if self.scores.is_empty() {
                0
            } else {
                lead_of(0, self.scores)
            },
            scoreless: self.scoreless,
            opponent_holds: (players == 2).then_some(unseen - in_bag),
        })
    }

    fn players(&self) -> Result<usize> {
        let players = self.racks.len().max(self.scores.len()).max(2);
        if players > MOST_AT_A_BOARD {
            let cause = format!("a board game has 2 to {MOST_AT_A_BOARD} players, not {players}");
            return Err(Error::new(cause));
        }
        if !self.scores.is_empty() && self.scores.len() != players {
            let scores = counted(self.scores.len(), "score");
            return Err(Error::new(format!(
                "there are {players} players, but {scores}"
            )));
        }
        Ok(players)
    }

    fn check_supply(&self) -> Result<()> {
        let tile_set = self.board.tile_set();
        let in_sight = self.board.tiles().with(&Tiles::together(self.racks));
        let excess = in_sight.without(&Tiles::full_set(tile_set));
        if !excess.is_empty() {
            let excess = excess.written(tile_set);
            let cause = format!("the position has more tiles than the set: {excess}");
            return Err(Error::new(cause).hint("on the board, a blank is a small letter"));
        }
        Ok(())
    }
}

pub fn no_rack_to_move() -> Error {
    Error::new("the player to move has no rack")
        .hint("their rack comes first after the board, as in `AEINRS?/`")
}

/// The tiles must be joined, and spread from the centre.
fn check_layout(board: &Board) -> Result<()> {
    if board.is_empty() {
        return Ok(());
    }
    if board.line(CENTRE).get(CENTRE).is_none() {
        return Err(Error::new(
            "the board has tiles, but none on the centre square, 8H",
        ));
    }
    if board.tiles().len() == 1 {
        return Err(Error::new(
            "the board has one tile, and a word needs at least two",
        ));
    }

    let joined = joined_to_centre(board);
    for row in 0..SIZE {
        let adrift = board.line(row).filled & !joined.line(row).filled;
        if let Some(column) = places(adrift).next() {
            let square = format!("{}{}", row + 1, column_letter(column));
            let cause = format!("the tile at {square} is not joined to those at the centre");
            return Err(Error::new(cause));
        }
    }
    Ok(())
}

fn joined_to_centre(board: &Board) -> Board {
    let mut joined = Board::empty(board.tile_set());
    let mut waiting = vec![Spot {
        line: CENTRE,
        place: CENTRE,
    }];
    while let Some(Spot { line, place }) = waiting.pop() {
        for place in board.line(line).word_at(place) {
            let spot = Spot { line, place };
            if let Some(tile) = board.line(line).get(place)
                && joined.line(line).get(place).is_none()
            {
                joined.set(spot, tile);
                waiting.push(spot.turned());
            }
        }
    }
    joined
}
