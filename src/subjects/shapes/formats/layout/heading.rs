//! Reading a shape's name from the front of a line.

use super::corners::are_corners;
use super::moves::{is_a_move, starts_with_command};
use super::python;
use super::words::{command, is_command, is_number};
use crate::base::names;
use crate::subjects::shapes::rules::logo;

/// What may stand between a name and its commands.
const MARKS: [&str; 8] = ["->", "=>", "→", ":", "=", " - ", " – ", " — "];
/// Words that only say that a name follows.
const LABELS: [&str; 3] = ["shape", "name", "figure"];
/// Commands that stand alone on a line, as a name does.
const LONE_COMMANDS: [&str; 4] = ["hideturtle", "clean", "fill", "reset"];
const LONG_COMMANDS: [&str; 6] = ["forward", "backward", "penup", "pendown", "right", "left"];
const LONGEST_NAME: usize = 100;
const MOST_WORDS_IN_A_BARE_NAME: usize = 12;

/// So little before a bare name is a slip of the hand, not an indent.
pub const STRAY_SPACES: usize = 1;

pub struct Heading<'a> {
    pub name: String,
    pub inputs: Vec<String>,
    /// What follows the name on its line.
    pub rest: &'a str,
    pub style: HeadingStyle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HeadingStyle {
    /// `square`, which might instead be a call.
    Bare,
    /// `square:`, `square =` or `[square]`.
    Marked,
    /// `def square():`.
    Python,
}

impl<'a> Heading<'a> {
    /// The heading that a line could be, judged without the lines round it.
    pub fn of(text: &'a str) -> Option<Self> {
        if let Some(after_def) = text.strip_prefix("def ")
            && let Some((title, rest)) = after_def.split_once(':')
        {
            return python_heading(title, rest);
        }
        bracketed_heading(text)
            .or_else(|| marked_heading(text))
            .or_else(|| bare_heading(text))
    }

    fn new(name: &str, rest: &'a str, style: HeadingStyle) -> Self {
        Self {
            name: names::tidy(name.trim_end_matches('.')),
            inputs: Vec::new(),
            rest,
            style,
        }
    }

    pub fn is_bare(&self) -> bool {
        self.style == HeadingStyle::Bare
    }

    /// Whether the name is one letter away from a command, as `penupp` is.
    pub fn is_a_mistyped_command(&self) -> bool {
        let name = self.name.to_lowercase();
        LONG_COMMANDS
            .iter()
            .any(|command| strsim::osa_distance(&name, command) == 1)
    }
}

fn python_heading<'a>(title: &str, rest: &'a str) -> Option<Heading<'a>> {
    let call = python::call(title.trim())?;
    let mut heading = Heading::new(call.name, rest.trim(), HeadingStyle::Python);
    heading.inputs = call.inputs().map(String::from).collect();
    Some(heading)
}

fn bracketed_heading(text: &str) -> Option<Heading<'_>> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    if !is_name(name) || is_a_move(name) {
        return None;
    }
    Some(Heading::new(name, "", HeadingStyle::Marked))
}

fn marked_heading(text: &str) -> Option<Heading<'_>> {
    let splits = MARKS.iter().filter_map(|mark| text.split_once(mark));
    let (name, after_mark) = splits.min_by_key(|(name, _)| name.len())?;
    if !is_name(name) {
        return None;
    }
    let rest = after_mark.trim_start_matches([' ', '\t', ',']);

    // `Shape: square`.
    if LABELS.contains(&names::key(name).as_str()) && is_name(rest) && !is_a_move(rest) {
        return Some(Heading::new(rest, "", HeadingStyle::Marked));
    }
    // The colon of `polygon :sides` is Logo's.
    let is_a_variable = name.ends_with(' ')
        && text[name.len()..].starts_with(':')
        && after_mark.starts_with(char::is_alphabetic);
    if is_a_variable || is_a_marked_command(name, rest) {
        return None;
    }
    Some(Heading::new(name, rest, HeadingStyle::Marked))
}

/// `forward: 100` and `repeat 4: fd 10` are commands, but `circle: repeat ...` is a shape.
fn is_a_marked_command(before_mark: &str, rest: &str) -> bool {
    let starts_with_one = starts_with_command(before_mark);
    if starts_with_one && before_mark.contains(' ') && is_a_move(before_mark) {
        return true;
    }
    let ends_with_one = before_mark.rsplit(' ').next().is_some_and(is_command);
    (starts_with_one || ends_with_one) && !is_body(rest)
}

/// A name that is followed by nothing, or by commands or corners.
fn bare_heading(text: &str) -> Option<Heading<'_>> {
    let (first, after_first) = text.split_once(is_separator).unwrap_or((text, ""));
    let after_first = after_first.trim_start_matches(is_separator);

    // `shape square`.
    if LABELS.contains(&first.to_lowercase().as_str())
        && text[first.len()..].starts_with(' ')
        && !is_body(after_first)
    {
        return bare_heading(after_first);
    }
    if starts_with_command(text) && !is_named_like_a_command(text, first, after_first) {
        return None;
    }

    let (name, rest) = split_before_body(text)?;
    let has_an_amount = name.split_whitespace().skip(1).any(is_number);
    if !is_name(name) || has_an_amount || name.eq_ignore_ascii_case("end") {
        return None;
    }
    Some(Heading::new(name, rest, HeadingStyle::Bare))
}

/// Whether a line that starts with a command is a shape's heading all the same.
fn is_named_like_a_command(text: &str, first: &str, after_first: &str) -> bool {
    match command(first).map(|found| found.word) {
        // A circle with no radius.
        Some("circle") => is_body(after_first),
        // `right triangle`.
        Some("rt" | "lt") => {
            first.len() > 3 && after_first.starts_with(char::is_alphabetic) && !is_body(after_first)
        }
        Some(_) => false,
        // One of Logo's lesser words, such as `arc`, with no inputs.
        None => {
            !logo::is_reserved(first)
                && !LONE_COMMANDS.contains(&first)
                && is_body(after_first)
                && !is_a_move(text)
        }
    }
}

/// Splits after the fewest words that leave a body.
fn split_before_body(text: &str) -> Option<(&str, &str)> {
    let separators = text.match_indices(is_separator).map(|(offset, _)| offset);
    for end in separators
        .chain([text.len()])
        .take(MOST_WORDS_IN_A_BARE_NAME)
    {
        let rest = text[end..].trim_start_matches(is_separator);
        if is_body(rest) {
            return Some((&text[..end], rest));
        }
    }
    None
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|".contains(character)
}

fn is_name(text: &str) -> bool {
    text.len() <= LONGEST_NAME
        && text.contains(char::is_alphabetic)
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-.'’".contains(c))
}

/// Whether a text could follow a name: nothing, commands or corners.
fn is_body(text: &str) -> bool {
    text.is_empty()
        || starts_with_command(text.trim_start_matches(['[', '(', '{', ' ']))
        || are_corners(text)
}
