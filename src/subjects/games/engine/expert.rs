//! The expert counts the tiles that it keeps as well as the score and, once the bag is empty, looks
//! ahead.

use super::advice::advice;
use super::best::Searcher;
use super::leaves::Leaves;
use super::worth::KeptWorth;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::{Move, PlayerView};
use crate::subjects::games::model::tiles::RACK_SIZE;

/// How many of its likeliest plays are followed to the end of the game.
const ENDGAME_PLAYS: usize = 20;

pub fn choose(searcher: &mut Searcher, view: PlayerView) -> Move {
    let leaves = Leaves::learned(view.tile_set());
    // With the bag empty, a lone opponent must hold whichever tiles are unseen.
    let knows_every_tile = view.in_bag == 0 && view.unseen().len() <= RACK_SIZE;
    if !knows_every_tile {
        let (chosen, _) = most_valuable(searcher, leaves, view);
        return chosen;
    }

    let mut best = Move::Pass;
    let mut best_lead = i32::MIN;
    for likely in advice(view, searcher.graph()).iter().take(ENDGAME_PLAYS) {
        if let Move::Play(play) = &likely.choice {
            let lead = lead_at_the_end(searcher, view, play);
            if lead > best_lead {
                best = likely.choice;
                best_lead = lead;
            }
        }
    }
    best
}

/// What a play gains on the opponent if both then play on without looking ahead.
fn lead_at_the_end(searcher: &mut Searcher, view: PlayerView, first: &Play) -> i32 {
    let tile_set = view.tile_set();
    let mut board = view.board.clone();
    // Our own seat is 0.
    let mut racks = [view.rack, view.unseen()];
    let mut scores = [0, 0];
    let mut seat = 0;
    let mut passes = 0;
    let mut chosen = Move::Play(*first);
    loop {
        if let Move::Play(play) = chosen {
            scores[seat] += play.score(&board);
            racks[seat] = racks[seat].without(&play.tiles());
            play.lay_on(&mut board);
            passes = 0;
        } else {
            passes += 1;
        }
        if racks[seat].is_empty() || passes == 2 {
            break;
        }

        seat = 1 - seat;
        let next_view = PlayerView {
            board: &board,
            rack: racks[seat],
            in_bag: 0,
        };
        (chosen, _) = most_valuable(searcher, Leaves::learned(tile_set), next_view);
    }

    // Leftover tiles count double if someone went out.
    let factor = if passes == 2 { 1 } else { 2 };
    let for_leftovers = (racks[1].points(tile_set) - racks[0].points(tile_set)) * factor;
    scores[0] - scores[1] + for_leftovers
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
