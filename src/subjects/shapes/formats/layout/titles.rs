//! Telling the titles at the top of a file from its first shape.

use super::block::TypedLine;
use super::corners::are_corners;
use super::heading::{Heading, STRAY_SPACES};
use super::moves::{has_a_grouped_path, has_a_move, is_a_move, starts_with_command};
use super::pieces::{front_pieces, pieces};
use super::words::{is_command, is_number};
use crate::base::names;
use crate::subjects::shapes::rules::logo;

/// How many lines at the top are neither commands nor the name of those below.
pub fn count_titles(lines: &[TypedLine]) -> usize {
    let Some(first_orders) = lines.iter().position(|line| has_orders(&line.text)) else {
        return 0;
    };
    let line = &lines[first_orders];
    let above = &lines[..first_orders];

    if names_its_own_shape(line, above.last()) {
        // An earlier row of the same shape is a faulty row, not a title.
        let rows = above
            .iter()
            .rev()
            .take_while(|row| is_a_row_like(row, line));
        return first_orders - rows.count();
    }
    // The shape begins at its name, or else after a gap. Any line between there and the first
    // orders is a faulty command.
    if let Some(name) = above.iter().rposition(could_be_a_name) {
        return name;
    }
    let after_a_gap = lines[..=first_orders]
        .iter()
        .rposition(|line| line.follows_a_gap);
    after_a_gap.unwrap_or(0)
}

/// A bare name that is indented is a call within the shape above.
fn names_its_own_shape(line: &TypedLine, above: Option<&TypedLine>) -> bool {
    let Some(heading) = Heading::of(&line.text) else {
        return false;
    };
    let is_indented = above.is_some_and(|above| line.indent > above.indent + STRAY_SPACES);
    !(heading.is_bare() && is_indented)
}

fn is_a_row_like(row: &TypedLine, other: &TypedLine) -> bool {
    row.text.contains(char::is_numeric) && first_key(row) == first_key(other)
}

fn first_key(line: &TypedLine) -> Option<String> {
    pieces(&line.text).first().map(|word| names::key(word))
}

fn could_be_a_name(line: &TypedLine) -> bool {
    Heading::of(&line.text).is_some_and(|heading| !heading.is_a_mistyped_command())
}

/// Whether a line tells the turtle something, or tries to. `Shapes to draw` and `Teacher: Ms Lee`
/// don't.
pub fn has_orders(text: &str) -> bool {
    let mut body = text;
    if let Some(heading) = Heading::of(text) {
        body = heading.rest;
        if !heading.is_bare() && is_unlike_a_title(body) {
            return true;
        }
    }
    is_a_move(body)
        || are_corners(body)
        || is_logo(body)
        || is_a_faulty_move(text)
        || has_a_move(body)
        || has_a_grouped_path(body)
}

/// What follows the colon in a title starts with a capital, and has no amount.
fn is_unlike_a_title(after_mark: &str) -> bool {
    after_mark.starts_with(char::is_lowercase) || second_word(after_mark).is_some_and(is_number)
}

/// A command with Logo's punctuation after it, or a primitive alone.
fn is_logo(text: &str) -> bool {
    if !starts_with_command(text) {
        return false;
    }
    if text.contains(['[', '(']) {
        return true;
    }
    match second_word(text) {
        Some(input) => input.starts_with(['"', ':']),
        None => logo::is_primitive(text),
    }
}

/// A command with something after it, in a table's row or near a number: `square,forward,n/a`.
fn is_a_faulty_move(text: &str) -> bool {
    if !text.contains([',', '\t', ';', '|']) && !text.contains(char::is_numeric) {
        return false;
    }
    let mut all_but_last = front_pieces(text);
    all_but_last.pop();
    all_but_last
        .iter()
        .any(|piece| piece.len() > 1 && is_command(piece))
}

fn second_word(text: &str) -> Option<&str> {
    text.split_whitespace().nth(1)
}
