//! The many spellings of a turtle command.

use crate::subjects::shapes::logo;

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

/// Logo's word, what it takes, and the other spellings. In these an underscore stands for a space, or for nothing.
const COMMANDS: [(&str, Takes, &str); 13] = [
    (
        "fd",
        Takes::Distance,
        "f fw fwd forward forwards move draw go move_forward go_forward",
    ),
    (
        "bk",
        Takes::Distance,
        "b bw back backward backwards move_back move_backward go_back go_backward",
    ),
    ("lt", Takes::Angle, "l left turn_left rotate_left"),
    (
        "rt",
        Takes::Angle,
        "r right turn rotate turn_right rotate_right",
    ),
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
/// Python's, for a window that isn't here.
const IDLE: [&str; 8] = [
    "speed",
    "done",
    "mainloop",
    "exitonclick",
    "tracer",
    "update",
    "shape",
    "title",
];
const FILLERS: [&str; 11] = [
    "step", "steps", "unit", "units", "pixels", "px", "degree", "degrees", "deg", "times", "then",
];

pub fn command(word: &str) -> Option<(&'static str, Takes)> {
    let letters = |word: &str| {
        word.chars()
            .filter(|c| !matches!(c, '_' | '-'))
            .map(|c| c.to_ascii_lowercase())
            .collect::<Vec<_>>()
    };
    if word.len() > 20 || !word.starts_with(char::is_alphabetic) || word.ends_with('-') {
        return None;
    }
    let word = letters(word);
    let is_it = |spelling: &str| {
        spelling
            .chars()
            .filter(|&c| c != '_')
            .eq(word.iter().copied())
    };
    let found = COMMANDS
        .iter()
        .find(|(logo, _, others)| is_it(logo) || others.split(' ').any(is_it));
    found.map(|&(logo, takes, _)| (logo, takes))
}

pub fn is_filler(word: &str) -> bool {
    FILLERS
        .iter()
        .any(|filler| filler.eq_ignore_ascii_case(word))
}

/// A line that says nothing about any shape: a blank, a comment, a ruled line, or Python's setting up.
pub fn is_aside(line: &str) -> bool {
    let is_idle = call(line).is_some_and(|(name, _)| IDLE.contains(&name));
    let is_setting_up = line.starts_with("import turtle")
        || line.starts_with("from turtle ")
        || line.ends_with("Turtle()")
        || line.ends_with("Screen()");
    let is_ruled = line
        .chars()
        .all(|c| c.is_whitespace() || "-=_*~,;|\"".contains(c));
    is_ruled || line.starts_with(['#', ';']) || line.starts_with("//") || is_idle || is_setting_up
}

/// The name and inputs of `forward(100)` or `t.forward(100)`.
pub fn call(piece: &str) -> Option<(&str, &str)> {
    let (name, inputs) = piece.strip_suffix(')')?.split_once('(')?;
    let name = name.rsplit('.').next()?;
    (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .then_some((name, inputs))
}

pub fn number(piece: &str) -> Option<f64> {
    piece.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A line's words, brackets and parenthesised groups, without the separators between them.
pub fn pieces(line: &str) -> Vec<String> {
    let (mut pieces, mut piece, mut depth) = (Vec::new(), String::new(), 0_usize);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let between_digits = piece.ends_with(|c: char| c.is_ascii_digit())
            && characters.peek().is_some_and(char::is_ascii_digit);
        let is_bracket = depth == 0 && "[]{}".contains(character);
        let separates = character.is_whitespace()
            || ";|".contains(character)
            || (character == ',' && !between_digits);
        if is_bracket || (depth == 0 && separates) {
            unfuse(std::mem::take(&mut piece), &mut pieces);
            pieces.extend(
                is_bracket.then(|| if "[{".contains(character) { "[" } else { "]" }.to_owned()),
            );
        } else if character != '°' {
            depth = (depth + usize::from(character == '('))
                .saturating_sub(usize::from(character == ')'));
            piece.push(if character == '−' { '-' } else { character });
        }
    }
    unfuse(piece, &mut pieces);
    pieces
}

/// Parts `F100R90`, `forward:100` and `100px` into their words and numbers.
fn unfuse(piece: String, pieces: &mut Vec<String>) {
    let characters: Vec<char> = piece.trim_end_matches([':', '=']).chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
    let parts: Vec<String> = runs
        .map(|run| {
            run.iter()
                .collect::<String>()
                .trim_start_matches([':', '='])
                .to_owned()
        })
        .collect();
    let is_known = |part: &String| {
        command(part).is_some() || is_filler(part) || number(&part.replace(',', ".")).is_some()
    };
    if parts.iter().all(is_known) && !piece.starts_with([':', '=']) {
        pieces.extend(parts);
    } else {
        pieces.push(piece);
    }
}

/// The command at the front of some pieces, and how many of them spell it.
pub fn leading_command(pieces: &[String]) -> Option<((&'static str, Takes), usize)> {
    let of_two = pieces
        .get(..2)
        .filter(|two| two[1].starts_with(char::is_alphabetic))
        .and_then(|two| command(&two.concat()));
    // `b k` is not `bk`.
    let of_two = of_two
        .filter(|_| pieces[0].len() > 1)
        .map(|found| (found, 2));
    of_two.or_else(|| Some((command(pieces.first()?)?, 1)))
}

fn front(text: &str) -> Vec<String> {
    pieces(&text[..text.floor_char_boundary(200)])
}

pub fn starts_with_command(text: &str) -> bool {
    let pieces = front(text);
    let Some(first) = pieces.first() else {
        return false;
    };
    let name = call(first).map_or(first.as_str(), |(name, _)| name);
    let stem = name
        .trim_start_matches('(')
        .trim_end_matches(|c: char| c.is_ascii_digit());
    leading_command(&pieces).is_some()
        || command(name).is_some()
        || (stem != "to" && logo::is_reserved(stem))
        || logo::is_primitive(name) && name != "to"
}

/// Whether the pieces start with a command and its number.
fn leads_with_a_move(pieces: &[String]) -> bool {
    let is_amount =
        |piece: &str| piece.starts_with(|c: char| c.is_ascii_digit() || "-.:(".contains(c));
    let called = pieces.first().and_then(|first| command(call(first)?.0));
    called.is_some()
        || leading_command(pieces).is_some_and(|((_, takes), length)| {
            takes != Takes::Nothing && pieces.get(length).is_some_and(|next| is_amount(next))
        })
}

pub fn is_a_move(text: &str) -> bool {
    let pieces = front(text);
    leads_with_a_move(&pieces)
        || leading_command(&pieces)
            .is_some_and(|((_, takes), length)| takes == Takes::Nothing && pieces.len() == length)
}

/// Whether a line is plainly for a turtle. Grades such as `F, 55` are not enough.
pub fn has_a_move(line: &str) -> bool {
    let pieces = front(&line.replace(['"', '\''], " ").replace("( ", " "));
    let moves: Vec<_> = (0..pieces.len())
        .filter(|&at| leads_with_a_move(&pieces[at..]))
        .collect();
    let is_whole_line = matches!(&pieces[..], [_, amount] if moves == [0] && !amount.contains(','));
    let is_logo = pieces
        .first()
        .is_some_and(|first| first.len() > 1 && logo::is_reserved(first))
        && line.contains([':', '[', '"']);
    let is_prose = |piece: &&String| {
        piece.chars().all(char::is_alphabetic)
            && command(piece).is_none()
            && !is_filler(piece)
            && !logo::is_primitive(piece)
    };
    let is_spelt_out =
        moves.iter().any(|&at| pieces[at].len() > 1) && pieces.iter().filter(is_prose).count() <= 3;
    is_spelt_out || is_a_path(&pieces) || is_whole_line || is_logo
}

/// Several moves, with a turn among them.
fn is_a_path(pieces: &[String]) -> bool {
    let moves = || (0..pieces.len()).filter(|&at| leads_with_a_move(&pieces[at..]));
    moves().any(|at| matches!(command(&pieces[at]), Some((_, Takes::Angle)))) && moves().count() > 1
}

/// As in `4 x (fd 50, rt 90)`.
pub fn has_a_grouped_path(line: &str) -> bool {
    line.split('(')
        .skip(1)
        .take(4)
        .any(|group| is_a_path(&front(group)))
}
