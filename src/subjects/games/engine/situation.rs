//! All that the player to move can know: what they see, and how the game stands.

use super::chances::{certain_chance, movers_chance};
use super::endgame::Endgame;
use super::worth::TENTHS;
use crate::subjects::games::model::position::{Move, PlayerView, SCORELESS_LIMIT};
use crate::subjects::games::model::tiles::RACK_SIZE;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub view: PlayerView<'a>,
    /// The mover's score less the best of the others'.
    pub lead: i32,
    /// How many turns in a row have scored nothing.
    pub scoreless: u32,
    /// How many tiles the opponent holds, if there is only one opponent.
    pub opponent_holds: Option<usize>,
}

/// How a situation can be judged.
pub enum Stage<'a> {
    /// Two players, and tiles to draw.
    Drawing,
    Endgame(Endgame<'a>),
    /// There are more players, or some of the mover's own tiles are not known.
    Unclear,
}

impl<'a> Situation<'a> {
    pub fn stage(&self) -> Stage<'a> {
        let Some(held @ 1..) = self.opponent_holds else {
            return Stage::Unclear;
        };
        let view = self.view;
        let unseen = view.unseen();
        if unseen.len() != view.in_bag + held || view.rack.is_empty() {
            return Stage::Unclear;
        }
        if view.in_bag == 0 {
            return Stage::Endgame(Endgame {
                board: view.board,
                racks: [view.rack, unseen],
                pass_ends_game: self.scoreless + 1 >= SCORELESS_LIMIT,
            });
        }
        if held == RACK_SIZE && view.rack.len() == RACK_SIZE {
            Stage::Drawing
        } else {
            Stage::Unclear
        }
    }

    /// A rough chance of winning after a move, in percent, for when the rack is not known.
    pub fn win_by_score_after(&self, made: &Move) -> Option<f64> {
        let held = self.opponent_holds?;
        let Move::Play(play) = made else {
            return Some(100.0 * (1.0 - movers_chance(-self.lead * TENTHS, self.view.in_bag)));
        };
        let board = self.view.board;
        let lead = self.lead + play.score(board);
        let left = board.off_board().without(&play.tiles());
        let goes_out = left.len() == held;
        let chance = if goes_out {
            certain_chance(lead + 2 * left.points(board.tile_set()))
        } else {
            let in_bag = self.view.in_bag.saturating_sub(play.tile_count());
            1.0 - movers_chance(-lead * TENTHS, in_bag)
        };
        Some(100.0 * chance)
    }
}

/// A seat's score less the best of the others'.
pub fn lead_of(seat: usize, scores: &[i64]) -> i32 {
    // Far past any chance of a comeback, and far short of overflowing in tenths.
    const GREATEST_LEAD: i64 = 1_000_000;
    let others = (0..scores.len()).filter(|&other| other != seat);
    let best = others.map(|other| scores[other]).max().unwrap_or(0);
    let lead = scores[seat].saturating_sub(best);
    lead.clamp(-GREATEST_LEAD, GREATEST_LEAD) as i32
}
