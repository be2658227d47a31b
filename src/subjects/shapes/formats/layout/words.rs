//! The many spellings of a turtle command.

/// What a command needs after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Distance,
    Angle,
    Point,
    Setting,
    Count,
}

#[derive(Debug, Clone, Copy)]
pub struct TurtleCommand {
    /// As Logo spells it.
    pub word: &'static str,
    pub takes: Takes,
}

/// Logo's word, what it takes, and the other spellings. In these an underscore stands for a space,
/// or for nothing.
#[rustfmt::skip]
const COMMANDS: [(&str, Takes, &str); 13] = [
    ("fd", Takes::Distance, "f fw fwd forward forwards move draw go move_forward go_forward"),
    ("bk", Takes::Distance, "b bw back backward backwards move_back move_backward go_back \
                             go_backward"),
    ("lt", Takes::Angle, "l left turn_left rotate_left"),
    ("rt", Takes::Angle, "r right turn rotate turn_right rotate_right"),
    ("pu", Takes::Nothing, "u up pen_up"),
    ("pd", Takes::Nothing, "d down pen_down"),
    ("home", Takes::Nothing, ""),
    ("setxy", Takes::Point, "go_to move_to set_position"),
    ("seth", Takes::Setting, "set_heading"),
    ("setpc", Takes::Setting, "color colour pen_color pen_colour"),
    ("setpensize", Takes::Setting, "width pen_size pen_width"),
    ("circle", Takes::Setting, ""),
    ("repeat", Takes::Count, "loop"),
];
const LONGEST_SPELLING: usize = 20;

const FILLERS: [&str; 11] = [
    "step", "steps", "unit", "units", "pixels", "px", "degree", "degrees", "deg", "times", "then",
];
const ENDS: [&str; 5] = ["end", "endrepeat", "end repeat", "endloop", "end loop"];

/// The command that a word spells, whatever its case, underscores and hyphens.
pub fn command(typed: &str) -> Option<TurtleCommand> {
    if typed.len() > LONGEST_SPELLING
        || !typed.starts_with(char::is_alphabetic)
        || typed.ends_with('-')
    {
        return None;
    }
    let mut letters = typed.to_ascii_lowercase();
    letters.retain(|c| c != '_' && c != '-');

    for &(word, takes, others) in &COMMANDS {
        if word == letters || others.split(' ').any(|other| spells(other, &letters)) {
            return Some(TurtleCommand { word, takes });
        }
    }
    None
}

fn spells(spelling: &str, letters: &str) -> bool {
    spelling.bytes().filter(|&c| c != b'_').eq(letters.bytes())
}

pub fn is_command(word: &str) -> bool {
    command(word).is_some()
}

/// The command at the front of some pieces, and how many of them spell it.
pub fn leading_command(pieces: &[String]) -> Option<(TurtleCommand, usize)> {
    // `turn left` is one command, but `b k` is not `bk`.
    if let [first, second, ..] = pieces
        && first.len() > 1
        && second.starts_with(char::is_alphabetic)
        && let Some(found) = command(&pieces[..2].concat())
    {
        return Some((found, 2));
    }
    let found = command(pieces.first()?)?;
    Some((found, 1))
}

/// A word that adds nothing to a command, as in `forward 10 steps`.
pub fn is_filler(word: &str) -> bool {
    FILLERS
        .iter()
        .any(|filler| filler.eq_ignore_ascii_case(word))
}

/// Whether a text closes a loop or a shape.
pub fn is_end(text: &str) -> bool {
    ENDS.iter().any(|end| end.eq_ignore_ascii_case(text))
}

pub fn number(piece: &str) -> Option<f64> {
    piece.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn is_number(piece: &str) -> bool {
    number(piece).is_some()
}

/// The `fd` of `fd100`.
pub fn without_last_digits(word: &str) -> &str {
    word.trim_end_matches(|c: char| c.is_ascii_digit())
}
