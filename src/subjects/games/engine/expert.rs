//! The expert: it counts the tiles that it keeps as well as the score and, once the bag is empty, looks ahead.

use super::best::Searcher;
use super::every::all_plays;
use super::leaves::Leaves;
use super::subracks::TENTHS;
use crate::subjects::games::play::Play;
use crate::subjects::games::position::{Move, View};
use crate::subjects::games::tiles::{RACK_SIZE, Tiles, kind_points};
use crate::subjects::words::graph::WordGraph;

/// Once the bag is empty, not going out costs about this many points beyond the tiles left.
const COST_OF_STAYING_IN: i32 = 10;
/// How many of its likeliest plays are followed to the end of the game.
const ENDGAME_PLAYS: usize = 20;

pub(super) fn choose(searcher: &mut Searcher, view: View) -> Move {
    if view.in_bag > 0 || view.unseen().len() > RACK_SIZE {
        return most_valuable(searcher, Leaves::learned(), view).0;
    }
    let likeliest = advice(view, searcher.graph())
        .into_iter()
        .take(ENDGAME_PLAYS);
    let plays = likeliest.filter_map(|advice| {
        if let Move::Play(play) = advice.choice {
            Some(play)
        } else {
            None
        }
    });
    plays
        .min_by_key(|play| -lead_at_the_end(searcher, view, play))
        .map_or(Move::Pass, Move::Play)
}

/// What a play gains on the opponent if both then play on without looking ahead. With the bag empty, the opponent
/// must hold whichever tiles are unseen, as any player who counts them knows.
fn lead_at_the_end(searcher: &mut Searcher, view: View, first: &Play) -> i32 {
    let (mut board, mut racks) = (view.board.clone(), [view.rack, view.unseen()]);
    let (mut lead, mut passes, mut chosen) = (0, 0, Move::Play(*first));
    for (seat, sign) in [(0, 1), (1, -1)].into_iter().cycle() {
        passes += 1;
        if let Move::Play(play) = chosen {
            (lead, passes) = (lead + sign * play.score(&board), 0);
            racks[seat] = racks[seat].without(&play.tiles());
            play.lay_on(&mut board);
        }
        if racks[seat].is_empty() || passes == 2 {
            break;
        }
        chosen = most_valuable(
            searcher,
            Leaves::learned(),
            View {
                board: &board,
                rack: racks[1 - seat],
                in_bag: 0,
            },
        )
        .0;
    }
    lead + (racks[1].points() - racks[0].points()) * if passes == 2 { 1 } else { 2 }
}

/// What keeping some tiles is worth, in tenths: their learned worth while there are tiles to draw, and after that what
/// they would cost at the end.
fn keeping<'a>(leaves: &'a Leaves, view: &View) -> impl Fn(&[u8]) -> i32 + use<'a> {
    let for_going_out = (view.in_bag == 0).then(|| 2 * view.unseen().points());
    move |kept| match for_going_out {
        None => leaves.worth(kept),
        Some(points) if kept.is_empty() => points * TENTHS,
        Some(_) => {
            -(2 * kept.iter().map(|&kind| kind_points(kind)).sum::<i32>() + COST_OF_STAYING_IN)
                * TENTHS
        }
    }
}

/// The move for which the score and the worth of the tiles kept add up to most, and that sum in tenths.
pub(super) fn most_valuable(searcher: &mut Searcher, leaves: &Leaves, view: View) -> (Move, i32) {
    let play = searcher.best_play(view.board, &view.rack, Some(&keeping(leaves, &view)));
    let exchange = searcher.best_exchange().filter(|_| view.may_exchange());
    let moves = [
        exchange.map(|(tiles, value)| (Move::Exchange(tiles), value)),
        play.map(|(play, value)| (Move::Play(play), value)),
    ];
    moves
        .into_iter()
        .flatten()
        .max_by_key(|&(_, value)| value)
        .unwrap_or((Move::Pass, 0))
}

pub struct Advice {
    pub choice: Move,
    pub score: i32,
    pub keeps: Tiles,
    /// The score and the worth of the tiles kept, in points.
    pub value: f64,
}

/// Every play and the best exchange, most valuable first.
pub fn advice(view: View, graph: &WordGraph) -> Vec<Advice> {
    let worth = keeping(Leaves::learned(), &view);
    let advise = |choice, score: i32, given_up: Tiles| {
        let keeps = view.rack.without(&given_up);
        let tenths = score * TENTHS + worth(&keeps.kinds().collect::<Vec<_>>());
        Advice {
            choice,
            score,
            keeps,
            value: f64::from(tenths) / f64::from(TENTHS),
        }
    };
    let plays = all_plays(view.board, view.rack, graph).into_iter();
    let mut advice: Vec<_> = plays
        .map(|(play, score)| advise(Move::Play(play), score, play.tiles()))
        .collect();
    let choices = if view.may_exchange() {
        1..1 << view.rack.len()
    } else {
        0..0
    };
    let exchanges = choices.map(|chosen: u32| {
        let tiles = view
            .rack
            .kinds()
            .zip(0..)
            .filter(|(_, index)| chosen >> index & 1 == 1)
            .map(|(kind, _)| kind)
            .collect();
        advise(Move::Exchange(tiles), 0, tiles)
    });
    advice.extend(exchanges.max_by(|one, other| one.value.total_cmp(&other.value)));
    advice.sort_by(|one, other| other.value.total_cmp(&one.value));
    advice
}
