//! One player's result, as text.

use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::subjects::games::model::game::{LARGEST_SCORE, Seat};

const MILLION: i64 = 1_000_000;

/// A whole number, which a spreadsheet may have written as `312.0`.
pub fn as_score(text: &str) -> Option<i64> {
    let (number, _) = Decimal::parse(text, Mark::default()).ok()?;
    let score = number.millionths() / MILLION;
    let is_whole = number.millionths() % MILLION == 0;
    if !is_whole || score.abs() > LARGEST_SCORE {
        return None;
    }
    Some(score)
}

pub fn scored_seat(player: &str, score: &str) -> Result<Seat> {
    if score.is_empty() {
        return Err(Error::new("a score is missing"));
    }
    let Some(score) = as_score(score) else {
        return Err(Error::new(format!("\"{score}\" is not a score")));
    };
    Ok(Seat {
        score,
        ..Seat::of(player)?
    })
}
