//! A game turn by turn, beside the best that each rack could have done.

use rayon::prelude::*;

use super::replay::Replay;
use super::situation::TurnAhead;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::engine::{Appraisal, Judge, Situation, all_plays};
use crate::subjects::games::model::board::{Board, Spot};
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::games::model::turn::{Action, Turn};
use crate::subjects::words::graph::WordGraph;

/// A loss of less than this rounds to nothing, in points or in percent.
const LEAST_SHOWN: f64 = 0.05;
/// A move that loses fewer points of winning chances than this turned nothing.
const LEAST_TURNING: f64 = 3.0;

pub struct ReviewedTurn<'a> {
    /// Counted from 1.
    pub number: usize,
    pub turn: &'a Turn,
    /// Nothing for a play that was withdrawn.
    pub scored: i64,
    /// Only some of the rack is known, so the move is not judged.
    pub has_partial_rack: bool,
    pub top_scoring: Option<(Play, i64)>,
    /// The top-scoring bingo, if there was one and none was played.
    pub unplayed_bingo: Option<Play>,
    /// The words that it made which are not in the lexicon, whether or not they were challenged.
    pub false_words: Vec<String>,
    pub verdict: Option<Verdict>,
    /// The player's chance of winning after it, in percent, in a game of two.
    pub win: Option<f64>,
}

/// A move beside the one that a hint would have put first.
pub struct Verdict {
    pub played: Appraisal,
    pub advised: Appraisal,
}

impl Verdict {
    pub fn value_lost(&self) -> f64 {
        (self.advised.value - self.played.value).max(0.0)
    }

    /// In percentage points.
    pub fn win_lost(&self) -> Option<f64> {
        Some((self.advised.win? - self.played.win?).max(0.0))
    }

    pub fn is_a_loss(&self) -> bool {
        self.value_lost().max(self.win_lost().unwrap_or(0.0)) >= LEAST_SHOWN
    }
}

impl ReviewedTurn<'_> {
    pub fn missed_points(&self) -> Option<i64> {
        let (_, top) = self.top_scoring?;
        Some((top - self.scored).max(0))
    }

    /// A bingo is not missed if the move made was as good as any.
    pub fn missed_bingo(&self) -> Option<Play> {
        if self
            .verdict
            .as_ref()
            .is_some_and(|verdict| !verdict.is_a_loss())
        {
            return None;
        }
        self.unplayed_bingo
    }

    pub fn win_lost(&self) -> Option<f64> {
        self.verdict.as_ref()?.win_lost()
    }

    /// One of two seats' chance of winning after this turn.
    pub fn win_of(&self, seat: usize) -> Option<f64> {
        let win = self.win?;
        Some(if seat == self.turn.seat {
            win
        } else {
            100.0 - win
        })
    }
}

/// The moves that some seats made in a game with standard equipment.
pub fn review<'a>(
    game: &'a Game,
    seats: &[usize],
    judge: Judge,
    after_each_turn: impl Fn() + Sync,
) -> Result<Vec<ReviewedTurn<'a>>> {
    let mut replay = Replay::start(game);
    let mut befores = Vec::new();
    for (index, turn) in game.turns.iter().enumerate() {
        if is_reviewed(turn, seats) {
            befores.push((index, replay.clone()));
        }
        replay.step(turn)?;
    }
    befores
        .par_iter()
        .map(|(index, before)| {
            let reviewed = review_turn(game, *index, before, judge)?;
            after_each_turn();
            // A judgement that was cut short is not the one that a hint would give.
            interrupt::check().map(|()| reviewed)
        })
        .collect()
}

pub fn is_reviewed(turn: &Turn, seats: &[usize]) -> bool {
    turn.action.is_a_move() && seats.contains(&turn.seat)
}

fn review_turn<'a>(
    game: &'a Game,
    index: usize,
    before: &Replay,
    judge: Judge,
) -> Result<ReviewedTurn<'a>> {
    let turn = &game.turns[index];
    let board = &before.table.board;
    let graph = judge.knowledge.graph();
    let rack = Tiles::parse_rack(&turn.rack, game.tile_set)?;
    let ahead = TurnAhead {
        game,
        turn_count: index,
        replay: before,
        seat: turn.seat,
    };
    let situation = ahead.situation(rack);

    let attempted = move_of(turn, board)?;
    let stood = !game.was_withdrawn(index);
    let made = if stood { attempted } else { Some(Move::Pass) };
    let has_partial_rack = rack.len() < before.table.held[turn.seat];
    let verdict = match made {
        Some(made) if !has_partial_rack && !rack.is_empty() => verdict_on(&made, &situation, judge),
        _ => None,
    };
    let win = match &verdict {
        Some(verdict) => verdict.played.win,
        None => situation.win_by_score_after(&made.unwrap_or(Move::Pass)),
    };

    let plays = all_plays(board, rack, graph);
    let unplayed_bingo = if turn.is_bingo() && stood {
        None
    } else {
        plays.iter().map(|&(play, _)| play).find(Play::is_bingo)
    };
    Ok(ReviewedTurn {
        number: index + 1,
        turn,
        scored: if stood { turn.score } else { 0 },
        has_partial_rack,
        top_scoring: plays.first().map(|&(play, score)| (play, score.into())),
        unplayed_bingo,
        false_words: match attempted {
            Some(Move::Play(play)) => false_words(&play, board, graph),
            _ => Vec::new(),
        },
        verdict,
        win,
    })
}

/// There is none for a turn that was lost, or an exchange of tiles that were not noted.
fn move_of(turn: &Turn, board: &Board) -> Result<Option<Move>> {
    Ok(match turn.action {
        Action::Play => {
            let play = Play::parse(board, Spot::parse(&turn.square)?, &turn.tiles)?;
            Some(Move::Play(play))
        }
        Action::Exchange => match Tiles::parse_rack(&turn.tiles, board.tile_set()) {
            Ok(tiles) if !tiles.is_empty() => Some(Move::Exchange(tiles)),
            _ => None,
        },
        Action::Pass => Some(Move::Pass),
        _ => None,
    })
}

fn verdict_on(made: &Move, situation: &Situation, judge: Judge) -> Option<Verdict> {
    let judgement = judge.judge(situation, 1, Some(made));
    Some(Verdict {
        played: judgement.played?,
        advised: judgement.moves.into_iter().next()?,
    })
}

/// The words of a play that are not in the lexicon, in capitals.
pub fn false_words(play: &Play, board: &Board, graph: &WordGraph) -> Vec<String> {
    let mut words = Vec::new();
    for word in play.words(board) {
        if !graph.spells(&word) {
            let faces = word.iter().map(|&letter| board.tile_set().face(letter));
            words.push(faces.collect());
        }
    }
    words
}

/// The turn that did most to decide a game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TurningPoint {
    /// Among the reviewed turns.
    pub index: usize,
    pub cause: TurningCause,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TurningCause {
    /// No other move threw away as much.
    Mistake { advised: Move, its_win: f64 },
    /// Nobody went far wrong, and here the player's chance moved most. It was this before.
    Swing { from: f64 },
}

pub fn turning_point(turns: &[ReviewedTurn]) -> Option<TurningPoint> {
    let losses = turns.iter().map(ReviewedTurn::win_lost);
    if let Some((index, lost)) = greatest(losses)
        && lost >= LEAST_TURNING
    {
        let advised = &turns[index].verdict.as_ref()?.advised;
        let cause = TurningCause::Mistake {
            advised: advised.choice,
            its_win: advised.win?,
        };
        return Some(TurningPoint { index, cause });
    }

    let before = |index: usize| turns[index.checked_sub(1)?].win_of(turns[index].turn.seat);
    let swings = (0..turns.len()).map(|index| Some((turns[index].win? - before(index)?).abs()));
    let (index, _) = greatest(swings)?;
    let cause = TurningCause::Swing {
        from: before(index)?,
    };
    Some(TurningPoint { index, cause })
}

/// Of equals, the first, with its index.
fn greatest(numbers: impl Iterator<Item = Option<f64>>) -> Option<(usize, f64)> {
    numbers
        .enumerate()
        .filter_map(|(index, number)| Some((index, number?)))
        .min_by(|(_, one), (_, other)| other.total_cmp(one))
}
