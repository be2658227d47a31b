//! A game turn by turn, beside the best that each rack could have done.

use super::engine::all_plays;
use super::play::Play;
use super::record::{Game, Turn};
use super::replay::Replay;
use super::tiles::Tiles;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::words::graph::WordGraph;

pub struct Reviewed<'a> {
    /// The turn's index in the game.
    pub index: usize,
    pub turn: &'a Turn,
    /// Nothing for a play that was withdrawn.
    pub scored: i64,
    /// Only some of the rack is known, so more may have been missed.
    pub partial_rack: bool,
    pub best: Option<(Play, i64)>,
    /// The best bingo, if there was one and none was played.
    pub missed_bingo: Option<Play>,
}

impl Reviewed<'_> {
    pub fn missed(&self) -> i64 {
        self.best.map_or(0, |(_, best)| (best - self.scored).max(0))
    }
}

/// Every move of a game with standard equipment.
pub fn review<'a>(game: &'a Game, graph: &WordGraph) -> Result<Vec<Reviewed<'a>>> {
    let (mut replay, mut reviewed) = (Replay::start(game), Vec::new());
    for (index, turn) in game.turns.iter().enumerate() {
        interrupt::check()?;
        if turn.action.is_a_move() {
            let rack = Tiles::parse_rack(&turn.rack)?;
            let plays = all_plays(&replay.state.board, rack, graph);
            let bingo = plays.iter().map(|&(play, _)| play).find(Play::is_bingo);
            reviewed.push(Reviewed {
                index,
                turn,
                scored: if game.stood(index) { turn.score } else { 0 },
                partial_rack: rack.len() < replay.state.held[turn.seat],
                best: plays.first().map(|&(play, score)| (play, score.into())),
                missed_bingo: bingo.filter(|_| !(turn.is_bingo() && game.stood(index))),
            });
        }
        replay.step(turn)?;
    }
    Ok(reviewed)
}
