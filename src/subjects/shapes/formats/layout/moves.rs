//! Whether a line tells a turtle to move. A move is a command with its amount, such as `fd 100`.

use super::pieces::front_pieces;
use super::python;
use super::words::{Takes, command, is_command, is_filler, leading_command, without_last_digits};
use crate::subjects::shapes::rules::logo;

/// With more words than this that mean nothing to a turtle, a line is a sentence.
const MOST_PROSE_WORDS: usize = 3;
const MOST_GROUPS_LOOKED_INTO: usize = 4;

/// Whether the first word is a command in any spelling, or a word of Logo.
pub fn starts_with_command(text: &str) -> bool {
    let pieces = front_pieces(text);
    let Some(first) = pieces.first() else {
        return false;
    };
    if leading_command(&pieces).is_some() {
        return true;
    }
    let name = python::call(first).map_or(first.as_str(), |call| call.name);
    let stem = without_last_digits(name.trim_start_matches('('));
    // `to` begins a procedure, or a sentence.
    if stem == "to" {
        return false;
    }
    is_command(name) || logo::is_reserved(stem) || logo::is_primitive(name)
}

/// Whether a text starts with a move, or is only a command that needs no amount.
pub fn is_a_move(text: &str) -> bool {
    let pieces = front_pieces(text);
    if starts_with_a_move(&pieces) {
        return true;
    }
    leading_command(&pieces)
        .is_some_and(|(found, length)| found.takes == Takes::Nothing && length == pieces.len())
}

/// Whether a line is plainly for a turtle. Grades such as `F, 55` are not enough.
pub fn has_a_move(line: &str) -> bool {
    let pieces = front_pieces(&line.replace(['"', '\''], " ").replace("( ", " "));
    let moves = places_of_moves(&pieces);

    let is_spelt_out = moves.iter().any(|&place| pieces[place].len() > 1);
    let prose = pieces.iter().filter(|piece| is_prose(piece));
    if is_spelt_out && prose.count() <= MOST_PROSE_WORDS {
        return true;
    }
    // `F 55`, alone on its line.
    if moves == [0] && pieces.len() == 2 && !pieces[1].contains(',') {
        return true;
    }
    is_a_path(&pieces) || is_logo(line, &pieces)
}

/// As in `4 x (fd 50, rt 90)`.
pub fn has_a_grouped_path(line: &str) -> bool {
    let mut groups = line.split('(').skip(1).take(MOST_GROUPS_LOOKED_INTO);
    groups.any(|group| is_a_path(&front_pieces(group)))
}

fn starts_with_a_move(pieces: &[String]) -> bool {
    if let Some(first) = pieces.first()
        && let Some(call) = python::call(first)
        && is_command(call.name)
    {
        return true;
    }
    let Some((found, length)) = leading_command(pieces) else {
        return false;
    };
    found.takes != Takes::Nothing && pieces.get(length).is_some_and(|next| is_amount(next))
}

fn is_amount(piece: &str) -> bool {
    piece.starts_with(|c: char| c.is_ascii_digit() || "-.:(".contains(c))
}

fn places_of_moves(pieces: &[String]) -> Vec<usize> {
    (0..pieces.len())
        .filter(|&place| starts_with_a_move(&pieces[place..]))
        .collect()
}

/// Several moves, with a turn among them.
fn is_a_path(pieces: &[String]) -> bool {
    let moves = places_of_moves(pieces);
    moves.len() > 1 && moves.iter().any(|&place| is_a_turn(&pieces[place]))
}

fn is_a_turn(word: &str) -> bool {
    command(word).is_some_and(|found| found.takes == Takes::Angle)
}

/// One of Logo's core words, on a line with Logo's punctuation.
fn is_logo(line: &str, pieces: &[String]) -> bool {
    let Some(first) = pieces.first() else {
        return false;
    };
    first.len() > 1 && logo::is_reserved(first) && line.contains([':', '[', '"'])
}

fn is_prose(piece: &str) -> bool {
    piece.chars().all(char::is_alphabetic)
        && !is_command(piece)
        && !is_filler(piece)
        && !logo::is_primitive(piece)
}
