//! Swiss pairing, as the cheapest way to pair everyone (a weighted matching).
//!
//! A repeat costs more than all else together, so there is one only where no pairing avoids it.
//! Then come a difference in wins, two players who are both due to start or both not, and last a
//! departure from the top half of each group meeting its bottom half.

use mwmatching::Matching;

use super::field::{Draw, Field};

const REPEAT_COST: i64 = 1 << 25;
/// Further meetings cost no more, which keeps the matching's sums within an `i32`.
const MOST_REPEATS_COUNTED: u32 = 7;
/// For the square of the difference in half wins.
const WINS_COST: i64 = 1000;
/// For each start by which the less uneven of the two is out.
const START_COST: i64 = 300;
const MOST_FOR_PLACES: i64 = 140;

pub fn draw(field: &Field) -> Draw {
    let mut best: Option<Draw> = None;
    for bye in field.bye_candidates() {
        let draw = draw_without(field, Some(bye));
        let repeats = field.repeats(&draw.pairs);
        if best
            .as_ref()
            .is_none_or(|best| repeats < field.repeats(&best.pairs))
        {
            best = Some(draw);
        }
        // The bye moves up from the lowest placed only to avoid a repeat.
        if repeats == 0 {
            break;
        }
    }
    best.unwrap_or_else(|| draw_without(field, None))
}

fn draw_without(field: &Field, bye: Option<usize>) -> Draw {
    let playing = field.playing_without(bye);
    let mates = Matching::new(edges(field, &playing))
        .max_cardinality()
        .solve();
    let mut pairs = Vec::new();
    for (place, &mate) in mates.iter().enumerate() {
        if place < mate {
            pairs.push([playing[place], playing[mate]]);
        }
    }
    // With equal claims, the better placed starts on every other board.
    for pair in pairs.iter_mut().skip(1).step_by(2) {
        pair.reverse();
    }
    field.with_starts_settled(&pairs, bye)
}

/// Every pair, by their places in `playing`. The matching seeks the greatest weight.
fn edges(field: &Field, playing: &[usize]) -> Vec<(usize, usize, i32)> {
    let heaviest = REPEAT_COST * i64::from(MOST_REPEATS_COUNTED + 1);
    let most_for_the_rest = REPEAT_COST / (playing.len() as i64 / 2 + 1);
    let fewest_meetings = fewest_meetings(field, playing);
    let mut edges = Vec::new();
    for (upper, &one) in playing.iter().enumerate() {
        let half_wins = field.players[one].half_wins;
        let group = playing
            .iter()
            .filter(|&&player| field.players[player].half_wins == half_wins);
        let group_size = group.count();
        for (lower, &other) in playing.iter().enumerate().skip(upper + 1) {
            let repeats = (field.meetings[one][other] - fewest_meetings).min(MOST_REPEATS_COUNTED);
            let rest = mismatch(field, [one, other], lower - upper, group_size);
            let cost = REPEAT_COST * i64::from(repeats) + rest.min(most_for_the_rest);
            edges.push((upper, lower, (heaviest - cost) as i32));
        }
    }
    edges
}

fn fewest_meetings(field: &Field, playing: &[usize]) -> u32 {
    let mut fewest = u32::MAX;
    for (place, &one) in playing.iter().enumerate() {
        for &other in &playing[..place] {
            fewest = fewest.min(field.meetings[one][other]);
        }
    }
    fewest
}

/// `group_size` is how many have as many wins as the first of the pair.
fn mismatch(field: &Field, pair: [usize; 2], places_apart: usize, group_size: usize) -> i64 {
    let [one, other] = pair.map(|player| &field.players[player]);
    let wins_apart = one.half_wins - other.half_wins;
    // Between groups, the last of one should meet the first of the next.
    let ideal_distance = if wins_apart == 0 { group_size / 2 } else { 1 };
    let for_places = (places_apart.abs_diff(ideal_distance) as i64).min(MOST_FOR_PLACES);

    let are_due_the_same = one.extra_starts() * other.extra_starts() > 0;
    let clash = if are_due_the_same {
        one.extra_starts().abs().min(other.extra_starts().abs())
    } else {
        0
    };
    WINS_COST * wins_apart.pow(2) + START_COST * i64::from(clash.pow(2)) + for_places
}
