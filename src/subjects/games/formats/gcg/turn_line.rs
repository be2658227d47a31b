//! A turn's line, such as `>ann: AEINRST 8D RETAINS +66 66`.
//!
//! Programs differ in what they leave out, so its fields are told by their shapes and not by their
//! places.

use crate::base::error::{Error, Result};
use crate::subjects::games::model::game::LARGEST_SCORE;
use crate::subjects::games::model::turn::{Action, Turn};

/// As Quackle writes one.
pub const UNKNOWN_RACK: &str = "_";

pub struct TurnLine<'a> {
    /// Where it is in the file.
    pub line: usize,
    pub nickname: &'a str,
    /// Its seat is not yet known.
    pub turn: Turn,
    pub total: i64,
}

impl<'a> TurnLine<'a> {
    /// Takes what follows the `>`.
    pub fn parse(line: usize, text: &'a str) -> Result<Self> {
        // A nickname may hold a colon.
        let Some((nickname, rest)) = text.split_once(": ").or_else(|| text.split_once(':')) else {
            return Err(malformed("the turn has no colon after the nickname"));
        };
        let fields: Vec<&str> = rest.split_whitespace().collect();
        let Some((rack_and_move, score, total)) = split_at_scores(&fields) else {
            return Err(malformed("the turn has no score and total"));
        };
        if is_too_large(score) || is_too_large(total) {
            return Err(Error::new("the score is too large to be true"));
        }
        Ok(Self {
            line,
            nickname: nickname.trim(),
            turn: parse_turn(rack_and_move, score)?,
            total,
        })
    }
}

fn malformed(cause: &str) -> Error {
    Error::new(cause).hint("a turn looks like `>ann: AEINRST 8D RETAINS +66 66`")
}

/// The last two numbers in a row are the score and the total. Whatever follows them is ignored.
fn split_at_scores<'a>(fields: &'a [&'a str]) -> Option<(&'a [&'a str], i64, i64)> {
    for (index, pair) in fields.windows(2).enumerate().rev() {
        if let Some(score) = parse_number(pair[0])
            && let Some(total) = parse_number(pair[1])
        {
            return Some((&fields[..index], score, total));
        }
    }
    None
}

/// Also reads `+-6`.
fn parse_number(field: &str) -> Option<i64> {
    field.strip_prefix('+').unwrap_or(field).parse().ok()
}

fn is_too_large(score: i64) -> bool {
    !(-LARGEST_SCORE..=LARGEST_SCORE).contains(&score)
}

fn parse_turn(rack_and_move: &[&str], score: i64) -> Result<Turn> {
    match rack_and_move {
        [rack @ .., square, word] if is_square(square) => Ok(Turn {
            rack: parse_rack(rack)?,
            square: square.to_ascii_uppercase(),
            tiles: word.to_string(),
            ..Turn::new(0, Action::Play, score)
        }),
        [rack @ .., field] => {
            let Some((action, tiles)) = parse_other_move(field, score, !rack.is_empty()) else {
                return Err(malformed("the turn has no move"));
            };
            Ok(Turn {
                rack: parse_rack(rack)?,
                tiles: tiles.to_uppercase(),
                ..Turn::new(0, action, score)
            })
        }
        [] => Err(malformed("the turn has no move")),
    }
}

fn is_square(field: &str) -> bool {
    field.bytes().any(|byte| byte.is_ascii_digit())
        && field.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Anything but a play, with the tiles that it names.
fn parse_other_move(field: &str, score: i64, has_rack: bool) -> Option<(Action, &str)> {
    match field {
        "--" => return Some((Action::Withdrawn, "")),
        "-" | "-0" => return Some((Action::Pass, "")),
        "(challenge)" => return Some((Action::ChallengeBonus, "")),
        "(time)" => return Some((Action::Time, "")),
        _ => {}
    }
    if let Some(tiles) = field.strip_prefix('-') {
        return Some((Action::Exchange, tiles));
    }

    let leftovers = field.strip_prefix('(')?.strip_suffix(')')?;
    // A leftover blank scores nothing either way, but whoever went out has no rack.
    if score > 0 || (score == 0 && !has_rack) {
        Some((Action::WentOut, leftovers))
    } else {
        Some((Action::TilesLeft, leftovers))
    }
}

fn parse_rack(fields: &[&str]) -> Result<String> {
    match fields {
        [] | ["UNKNOWN" | UNKNOWN_RACK] => Ok(String::new()),
        [rack] => Ok(rack.to_uppercase()),
        _ => Err(malformed("the turn has too many fields")),
    }
}
