//! A slip on the command line: names, each of one word or more, and after each its score.

use super::score::{as_score, scored_seat};
use crate::base::error::{Error, Result};
use crate::subjects::games::model::game::{Game, Seat};
use crate::subjects::games::model::settings::{GameKind, GameOrigin};

pub fn parse_typed(words: &[String], kind: GameKind) -> Result<Game> {
    let example = "give each name and then its score, as in `game record Ann 312 Bo 287`";
    parse_seats(words)
        .and_then(|seats| Game::new(kind, GameOrigin::Slip, seats))
        .map_err(|error| error.hint(example))
}

pub fn parse_seats(words: &[String]) -> Result<Vec<Seat>> {
    let words: Vec<&str> = words
        .iter()
        .map(|word| word.trim_end_matches(','))
        .collect();
    words
        .split_inclusive(|word| ends_a_seat(word))
        .map(parse_seat)
        .collect()
}

/// Any number does, so that `1.5` is refused as a score and not taken for a name. `Nan` is a name.
fn ends_a_seat(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

fn parse_seat(words: &[&str]) -> Result<Seat> {
    match words {
        [score] if as_score(score).is_some() => Err(Error::new(format!(
            "the score {score} has no name before it"
        ))),
        [name @ .., score] if !name.is_empty() && score.parse::<f64>().is_ok() => {
            scored_seat(&name.join(" "), score)
        }
        _ => Err(Error::new(format!("{} has no score", words.join(" ")))),
    }
}
