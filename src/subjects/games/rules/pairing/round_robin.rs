//! A round robin by the circle method. The last place stays put, and the rest stand in a ring that
//! turns one step a round.
//!
//! Players keep their places in the order of entry. In an odd field the last place is empty, and a
//! late arrival takes it. Whoever is due to meet an empty place, or someone absent, has a bye.

use super::field::{Draw, Field};
use super::swiss;

pub fn draw(field: &Field) -> Draw {
    let mut places: Vec<Option<usize>> = (0..field.players.len()).map(Some).collect();
    places.sort_by_key(|place| place.map(|player| field.players[player].entry_order));
    if !places.len().is_multiple_of(2) {
        places.push(None);
    }

    let turns = (0..places.len().saturating_sub(1)).map(|turn| draw_at_turn(field, &places, turn));
    let with_games = turns.filter(|draw| !draw.pairs.is_empty());
    let Some(circle) = with_games.min_by_key(|draw| times_used(field, draw)) else {
        return swiss::draw(field);
    };
    if field.repeats(&circle.pairs) == 0 {
        return circle;
    }
    // A late arrival, or a round paired in another way, may have spoilt the circle.
    let matched = swiss::draw(field);
    if most_meetings(field, &matched) < most_meetings(field, &circle) {
        return matched;
    }
    // In a second cycle, the starts are the other way round.
    let mut circle = circle;
    for pair in &mut circle.pairs {
        if !field.meetings[pair[0]][pair[1]].is_multiple_of(2) {
            pair.reverse();
        }
    }
    circle
}

fn most_meetings(field: &Field, draw: &Draw) -> u32 {
    let meetings = draw
        .pairs
        .iter()
        .map(|&[one, other]| field.meetings[one][other]);
    meetings.max().unwrap_or(0)
}

/// Least for the turn of the ring that is due.
fn times_used(field: &Field, draw: &Draw) -> (u32, u32) {
    let byes = draw.byes.iter().map(|&player| field.players[player].byes);
    (most_meetings(field, draw), byes.max().unwrap_or(0))
}

/// Everyone stands once at each distance on either side of `turn`, and the side that starts
/// alternates with the distance, so starts come out even.
fn draw_at_turn(field: &Field, places: &[Option<usize>], turn: usize) -> Draw {
    let ring = places.len() - 1;
    let mut draw = Draw::default();
    for distance in 0..places.len() / 2 {
        let (mut pair, parity) = match distance {
            0 => ([turn, ring], turn),
            _ => (
                [(turn + distance) % ring, (turn + ring - distance) % ring],
                distance,
            ),
        };
        if !parity.is_multiple_of(2) {
            pair.reverse();
        }
        match pair.map(|place| places[place].filter(|&player| field.players[player].is_playing)) {
            [Some(first), Some(second)] => draw.pairs.push([first, second]),
            [Some(alone), None] | [None, Some(alone)] => draw.byes.push(alone),
            [None, None] => {}
        }
    }
    draw
}
