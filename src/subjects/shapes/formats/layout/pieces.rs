//! Cutting a line into its words, brackets and parenthesised groups.

use std::mem::take;

use super::words::{is_command, is_filler, is_number};

/// How many bytes of a line are enough to tell what kind of line it is.
const FRONT_BYTES: usize = 200;

/// The separators between the pieces are dropped, and braces become brackets.
pub fn pieces(line: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    let mut open_parentheses = 0_usize;
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        if open_parentheses == 0 && ends_a_piece(&piece, character, characters.peek()) {
            add_piece(take(&mut piece), &mut pieces);
            match character {
                '[' | '{' => pieces.push("[".into()),
                ']' | '}' => pieces.push("]".into()),
                _ => {}
            }
            continue;
        }
        match character {
            '(' => open_parentheses += 1,
            ')' => open_parentheses = open_parentheses.saturating_sub(1),
            _ => {}
        }
        match character {
            '°' => {}
            '−' => piece.push('-'),
            _ => piece.push(character),
        }
    }
    add_piece(piece, &mut pieces);
    pieces
}

/// The start of a line, so that judging a very long one takes no longer than a short one.
pub fn front(line: &str) -> &str {
    &line[..line.floor_char_boundary(FRONT_BYTES)]
}

pub fn front_pieces(line: &str) -> Vec<String> {
    pieces(front(line))
}

/// All of a text that has no such mark.
pub fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}

fn ends_a_piece(piece: &str, character: char, next: Option<&char>) -> bool {
    if character == ',' {
        // `10,5` is a decimal or a point.
        let follows_a_digit = piece.ends_with(|c: char| c.is_ascii_digit());
        return !(follows_a_digit && next.is_some_and(char::is_ascii_digit));
    }
    character.is_whitespace() || ";|[]{}".contains(character)
}

/// Parts `F100R90`, `forward:100` and `100px` into their words and numbers. Any other piece stays
/// whole.
fn add_piece(piece: String, pieces: &mut Vec<String>) {
    let characters: Vec<char> = piece.trim_end_matches([':', '=']).chars().collect();
    let mut parts = Vec::new();
    for run in characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
        let part = String::from_iter(run);
        parts.push(part.trim_start_matches([':', '=']).to_owned());
    }

    if parts.iter().all(|part| is_known(part)) && !piece.starts_with([':', '=']) {
        pieces.extend(parts);
    } else {
        pieces.push(piece);
    }
}

fn is_known(part: &str) -> bool {
    is_command(part) || is_filler(part) || is_number(&part.replace(',', "."))
}
