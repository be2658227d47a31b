//! A game turn by turn, beside the best that each rack could have done.

use super::replay::Replay;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::engine::all_plays;
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::games::model::turn::Turn;
use crate::subjects::words::graph::WordGraph;

pub struct ReviewedTurn<'a> {
    /// Counted from 1.
    pub number: usize,
    pub turn: &'a Turn,
    /// Nothing for a play that was withdrawn.
    pub scored: i64,
    /// Only some of the rack is known, so more may have been missed.
    pub has_partial_rack: bool,
    pub best: Option<(Play, i64)>,
    /// The best bingo, if there was one and none was played.
    pub missed_bingo: Option<Play>,
}

impl ReviewedTurn<'_> {
    pub fn missed_points(&self) -> i64 {
        match self.best {
            Some((_, best)) => (best - self.scored).max(0),
            None => 0,
        }
    }
}

/// Every move of a game with standard equipment.
pub fn review<'a>(game: &'a Game, graph: &WordGraph) -> Result<Vec<ReviewedTurn<'a>>> {
    let mut replay = Replay::start(game);
    let mut reviewed = Vec::new();
    for (index, turn) in game.turns.iter().enumerate() {
        interrupt::check()?;
        if turn.action.is_a_move() {
            reviewed.push(review_turn(game, index, &replay, graph)?);
        }
        replay.step(turn)?;
    }
    Ok(reviewed)
}

fn review_turn<'a>(
    game: &'a Game,
    index: usize,
    before: &Replay,
    graph: &WordGraph,
) -> Result<ReviewedTurn<'a>> {
    let turn = &game.turns[index];
    let rack = Tiles::parse_rack(&turn.rack, game.tile_set)?;
    let plays = all_plays(&before.table.board, rack, graph);
    let stood = !game.was_withdrawn(index);
    let missed_bingo = if turn.is_bingo() && stood {
        None
    } else {
        plays.iter().map(|&(play, _)| play).find(Play::is_bingo)
    };
    Ok(ReviewedTurn {
        number: index + 1,
        turn,
        scored: if stood { turn.score } else { 0 },
        has_partial_rack: rack.len() < before.table.held[turn.seat],
        best: plays.first().map(|&(play, score)| (play, score.into())),
        missed_bingo,
    })
}
