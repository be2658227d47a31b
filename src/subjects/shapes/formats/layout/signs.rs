//! Signs that a whole text is meant for a turtle, and that it is not plain Logo.

use super::columns::in_usual_order;
use super::corners::has_bracketed_pairs;
use super::lines::is_aside;
use super::moves::{has_a_grouped_path, has_a_move, is_a_move, starts_with_command};
use super::pieces::{before, pieces};
use super::words::without_last_digits;
use crate::subjects::shapes::rules::logo;

/// The share of a text's lines that give the turtle something to do.
pub fn share_of_commands(text: &str) -> f64 {
    let mut commands = 0.0;
    let mut others = 0.0;
    for line in in_usual_order(text).lines().map(str::trim) {
        if is_aside(line) || line.eq_ignore_ascii_case("end") {
            continue;
        }
        if has_a_move(line) || has_a_grouped_path(line) || has_bracketed_pairs(line) {
            commands += 1.0;
        } else if line.split_whitespace().nth(2).is_some() {
            others += 1.0;
        } else {
            // A word or two may be a shape's name, which tells little either way.
            others += 0.5;
        }
    }
    if commands == 0.0 {
        return 0.0;
    }
    commands / (commands + others)
}

/// As in `fd 100; rt 90`, where Logo would see a comment.
pub fn has_semicolons_between_commands(text: &str) -> bool {
    let mut splits = text.lines().filter_map(|line| line.split_once(';'));
    splits.any(|(left, right)| left.ends_with(|c: char| !c.is_whitespace()) && is_a_move(right))
}

/// Whether commands are spelt in a way that Logo doesn't know.
pub fn is_loose(text: &str) -> bool {
    has_semicolons_between_commands(text)
        || has_bracketed_pairs(text)
        || has_commas_between_commands(text)
        || text.lines().any(has_a_command_unknown_to_logo)
}

/// Logo has commas only in its quoted words and comments.
fn has_commas_between_commands(text: &str) -> bool {
    text.contains(", ") && !text.contains(['"', ';'])
}

fn has_a_command_unknown_to_logo(line: &str) -> bool {
    pieces(before(line, ";"))
        .iter()
        .any(|word| starts_with_command(word) && !logo::is_primitive(without_last_digits(word)))
}
