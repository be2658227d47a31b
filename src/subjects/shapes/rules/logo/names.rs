//! What a procedure may be called.

use super::value::parse_number;

/// The core of the language. A program may define any other primitive's name for itself.
const RESERVED: &str = "to end forward fd right rt repeat pendown pd penup pu left lt back bk \
    hideturtle ht make for setpencolor setpc if repcount clearscreen cs random setxy stop \
    setheading seth sin setpensize home setpos wait showturtle st ifelse sqrt cos output op \
    setx sety";

/// Whether no procedure may have this name.
pub fn is_reserved(word: &str) -> bool {
    let word = word.to_lowercase();
    RESERVED.split(' ').any(|reserved| reserved == word)
}

/// Whether a word can be typed as a call.
pub fn is_name(word: &str) -> bool {
    if word.is_empty() || word.starts_with([':', '"']) || word.contains(ends_a_name) {
        return false;
    }
    parse_number(word).is_none()
}

fn ends_a_name(character: char) -> bool {
    character.is_whitespace() || character.is_control() || "+-*/=<>()[]{};|\\~".contains(character)
}
