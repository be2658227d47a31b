//! The expert counts the tiles that it keeps as well as the score and, once the bag is empty, looks
//! a little way ahead.

use super::best::Searcher;
use super::effort::NEVER;
use super::endgame::Solver;
use super::leaves::Leaves;
use super::situation::{Situation, Stage};
use super::worth::KeptWorth;
use crate::subjects::games::model::position::{Move, PlayerView};
use crate::subjects::games::model::tiles::RACK_SIZE;

/// How many positions it searches for a move of the endgame.
const ENDGAME_NODES: u64 = 14;

pub fn choose(searcher: &mut Searcher, situation: &Situation) -> Move {
    let view = situation.view;
    // With the bag empty, a lone opponent must hold whichever tiles are unseen. Several are taken
    // as one, if they hold few enough.
    if view.in_bag == 0 {
        let against_one = Situation {
            opponent_holds: Some(view.unseen().len().min(RACK_SIZE)),
            ..*situation
        };
        if let Stage::Endgame(endgame) = against_one.stage() {
            let best = Solver::new(searcher.graph(), endgame, ENDGAME_NODES).next_best(NEVER);
            return best.map_or(Move::Pass, |best| best.choice);
        }
    }
    let (chosen, _) = most_valuable(searcher, Leaves::learned(view.tile_set()), view);
    chosen
}

/// The move for which the score and the worth of the tiles kept add up to most, and that sum in
/// tenths. A play is preferred to an exchange of the same value.
pub fn most_valuable(searcher: &mut Searcher, leaves: &Leaves, view: PlayerView) -> (Move, i32) {
    let worth = KeptWorth::new(leaves, &view);
    let play = searcher.best_play(view.board, &view.rack, Some(&worth));
    if view.may_exchange()
        && let Some((tiles, value)) = searcher.best_exchange()
        && play.is_none_or(|(_, play_value)| value > play_value)
    {
        return (Move::Exchange(tiles), value);
    }
    match play {
        Some((play, value)) => (Move::Play(play), value),
        None => (Move::Pass, 0),
    }
}
