//! Where each shape begins.
//!
//! A name with a mark after it (`square:`, `square =`, `[square]`, `def square():`) always begins a shape. A bare name
//! might instead call another shape, or be a slip, so it is judged by where it stands.

use std::collections::HashSet;

use super::words::{self, starts_with_command};
use super::{Block, Line, corners};
use crate::base::error::Notices;
use crate::base::names;
use crate::subjects::shapes::Entry;
use crate::subjects::shapes::logo::{self, Origin};

const MARKS: [&str; 8] = ["->", "=>", "→", ":", "=", " - ", " – ", " — "];
/// So little before a bare name is a slip of the hand, not an indent.
const STRAY_SPACES: usize = 1;
/// Words that only say that a name follows.
const LABELS: [&str; 3] = ["shape", "name", "figure"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mark {
    Bare,
    Marked,
    Def,
}

struct Heading<'a> {
    name: String,
    inputs: Vec<String>,
    rest: &'a str,
    mark: Mark,
}

/// A line with something on it.
struct Typed {
    line: Line,
    follows_a_gap: bool,
}

pub fn blocks(entry: &Entry, notices: &mut Notices) -> Vec<Block> {
    let mut typed = lines(entry.text);
    let titles = if entry.origin == Origin::Typed {
        0
    } else {
        count_titles(&typed)
    };
    for title in typed.drain(..titles) {
        entry.note_title(title.line.number, &title.line.text, notices);
    }
    let is_bare_name = |text: &str| {
        heading(text).is_some_and(|found| found.mark == Mark::Bare && found.rest.is_empty())
    };
    let has_gaps = typed
        .iter()
        .skip(1)
        .any(|typed| typed.follows_a_gap && is_bare_name(&typed.line.text));

    let (mut blocks, mut loose, mut named) =
        (Vec::<Block>::new(), Block::default(), HashSet::new());
    let (mut last, mut depth) = (None::<(Mark, usize)>, 0);
    for Typed {
        line,
        follows_a_gap,
    } in typed
    {
        let is_indented = last.is_some_and(|(_, indent)| line.indent > indent);
        let begins = |found: &Heading| match (found.mark, last) {
            (Mark::Marked | Mark::Def, _) => true,
            (_, Some((_, indent))) if depth > 0 || line.indent > indent + STRAY_SPACES => false,
            (_, None) => loose.lines.is_empty() || follows_a_gap,
            (_, Some((Mark::Bare, _))) if !found.rest.is_empty() => true,
            (_, Some((Mark::Bare, _))) => {
                follows_a_gap
                    || !(has_gaps
                        || named.contains(&names::key(&found.name))
                        || is_a_slip(&found.name))
            }
            _ => {
                follows_a_gap
                    || (!found.rest.is_empty() && !named.contains(&names::key(&found.name)))
            }
        };
        let found = heading(&line.text).filter(begins);
        depth = if found.is_some() { 0 } else { depth }
            + line.text.matches(['[', '(']).count() as isize
            - line.text.matches([']', ')']).count() as isize;
        let Some(Heading {
            name,
            inputs,
            rest,
            mark,
        }) = found
        else {
            // What follows a Python function, unindented, is the program itself.
            let is_outside = last.is_none_or(|(mark, _)| mark == Mark::Def && !is_indented);
            last = last.filter(|_| !is_outside);
            blocks
                .last_mut()
                .filter(|_| !is_outside)
                .unwrap_or(&mut loose)
                .lines
                .push(line);
            continue;
        };
        // A table may have a row for each command, with the shape's name on every one.
        let is_a_row = |text: &str| (1..=3).contains(&words::pieces(text).len());
        let goes_on = blocks.last().is_some_and(|block| {
            block.name.as_deref().map(names::key) == Some(names::key(&name))
                && is_a_row(rest)
                && block.lines.last().is_some_and(|line| is_a_row(&line.text))
        });
        if !goes_on {
            named.insert(names::key(&name));
            blocks.push(Block {
                name: Some(name),
                inputs,
                line: line.number,
                lines: Vec::new(),
            });
        }
        if let Some(block) = blocks.last_mut().filter(|_| !rest.is_empty()) {
            block.lines.push(Line {
                number: line.number,
                indent: line.indent,
                text: rest.into(),
            });
        }
        last = Some((mark, line.indent));
    }
    loose.line = loose.lines.first().map_or(0, |line| line.number);
    blocks.extend((!loose.lines.is_empty()).then_some(loose));
    blocks
}

fn lines(text: &str) -> Vec<Typed> {
    let (mut typed, mut follows_a_gap) = (Vec::new(), true);
    for (line, number) in text.lines().zip(1..) {
        let text = line.trim();
        if words::is_aside(text) {
            follows_a_gap |= !text.contains(char::is_alphanumeric);
            continue;
        }
        let text = [" # ", "\t#", " //"]
            .iter()
            .fold(text, |text, mark| text.split(mark).next().unwrap_or(text));
        let indent = line
            .chars()
            .take_while(|c| c.is_whitespace())
            .map(|c| if c == '\t' { 8 } else { 1 })
            .sum();
        typed.push(Typed {
            line: Line {
                number,
                indent,
                text: unquoted(text),
            },
            follows_a_gap,
        });
        follows_a_gap = false;
    }
    typed
}

/// Without a list's numbering or bullets, a spreadsheet's quotes, or the separators of its empty cells.
fn unquoted(text: &str) -> String {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = [". ", ") "]
        .iter()
        .find_map(|mark| after_number.strip_prefix(mark))
        .filter(|_| after_number.len() < text.len());
    let text = numbered
        .or_else(|| {
            ["- ", "* ", "• "]
                .iter()
                .find_map(|bullet| text.strip_prefix(bullet))
        })
        .unwrap_or(text);
    let text = text.trim_matches([',', ';', '|', '\t', ' ']);
    // Logo's own quote mark opens a word and never closes it.
    let is_quoted = text.starts_with(['"', '\'']) || text.ends_with('"');
    if is_quoted && words::call(text).is_none() {
        text.replace(['"', '\''], "")
    } else {
        text.into()
    }
}

/// How many lines at the top are neither commands nor the name of those below.
fn count_titles(typed: &[Typed]) -> usize {
    let Some(first) = typed.iter().position(|typed| has_orders(&typed.line.text)) else {
        return 0;
    };
    let (line, above) = (&typed[first].line, &typed[..first]);
    let is_named = heading(&line.text).is_some_and(|found| {
        found.mark != Mark::Bare
            || above
                .last()
                .is_none_or(|above| above.line.indent + STRAY_SPACES >= line.indent)
    });
    if is_named {
        // An earlier row of the same shape is a faulty row, not a title.
        let first_word = |text: &str| words::pieces(text).first().map(|word| names::key(word));
        let is_a_row = |typed: &&Typed| {
            typed.line.text.contains(char::is_numeric)
                && first_word(&typed.line.text) == first_word(&line.text)
        };
        return first - above.iter().rev().take_while(is_a_row).count();
    }
    // Between the name, or a gap, and the first command, a line may be a command with a slip in it.
    let name = above
        .iter()
        .rposition(|typed| heading(&typed.line.text).is_some_and(|found| !is_a_slip(&found.name)));
    name.or_else(|| {
        typed[..=first]
            .iter()
            .rposition(|typed| typed.follows_a_gap)
    })
    .unwrap_or(0)
}

/// Whether a line tells the turtle something, or tries to. `Shapes to draw` and `Teacher: Ms Lee` don't.
pub fn has_orders(text: &str) -> bool {
    let found = heading(text);
    let rest = found.as_ref().map_or(text, |found| found.rest);
    let second = rest.split_whitespace().nth(1);
    let is_logo = starts_with_command(rest)
        && (rest.contains(['[', '('])
            || second.map_or(logo::is_primitive(rest), |second| {
                second.starts_with(['"', ':'])
            }));
    let follows_a_mark = found.is_some_and(|found| found.mark != Mark::Bare)
        && (rest.starts_with(char::is_lowercase) || second.and_then(words::number).is_some());
    let pieces = words::pieces(&text[..text.floor_char_boundary(200)]);
    let spelt_out = pieces
        .iter()
        .position(|piece| piece.len() > 1 && words::command(piece).is_some());
    let is_a_faulty_move = spelt_out.is_some_and(|at| {
        at + 1 < pieces.len()
            && (text.contains([',', '\t', ';', '|']) || text.contains(char::is_numeric))
    });
    words::is_a_move(rest)
        || corners::are_corners(rest)
        || is_logo
        || follows_a_mark
        || is_a_faulty_move
        || words::has_a_move(rest)
        || words::has_a_grouped_path(rest)
}

/// Whether a word is a mistyped command, not a name.
fn is_a_slip(word: &str) -> bool {
    ["forward", "backward", "penup", "pendown", "right", "left"]
        .iter()
        .any(|command| strsim::osa_distance(&word.to_lowercase(), command) == 1)
}

fn is_name(text: &str) -> bool {
    let plain = |c: char| c.is_alphanumeric() || " _-.'’".contains(c);
    text.contains(char::is_alphabetic) && text.len() <= 100 && text.chars().all(plain)
}

fn is_body(text: &str) -> bool {
    text.is_empty()
        || starts_with_command(text.trim_start_matches(['[', '(', '{', ' ']))
        || corners::are_corners(text)
}

fn heading(text: &str) -> Option<Heading<'_>> {
    let new = |name: &str, rest, mark| Heading {
        name: names::tidy(name.trim_end_matches('.')),
        inputs: Vec::new(),
        rest,
        mark,
    };
    if let Some((title, rest)) = text
        .strip_prefix("def ")
        .and_then(|after| after.split_once(':'))
    {
        let (name, inputs) = words::call(title.trim())?;
        let inputs = inputs
            .split(',')
            .map(str::trim)
            .filter(|input| !["", "t", "turtle", "pen"].contains(input));
        return Some(Heading {
            inputs: inputs.map(String::from).collect(),
            ..new(name, rest.trim(), Mark::Def)
        });
    }
    if let Some(name) = text
        .strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'))
        .filter(|name| is_name(name) && !words::is_a_move(name))
    {
        return Some(new(name, "", Mark::Marked));
    }
    let marks = MARKS.iter().filter_map(|mark| text.split_once(mark));
    if let Some((name, after)) = marks
        .min_by_key(|(name, _)| name.len())
        .filter(|(name, _)| is_name(name))
    {
        let rest = after.trim_start_matches([' ', '\t', ',']);
        if LABELS.contains(&&*names::key(name)) && is_name(rest) && !words::is_a_move(rest) {
            return Some(new(rest, "", Mark::Marked));
        }
        let is_a_variable = name.ends_with(' ')
            && text[name.len()..].starts_with(':')
            && after.starts_with(char::is_alphabetic);
        // `forward: 100` and `repeat 4:` are commands, but `circle: repeat ...` is a shape.
        let is_a_command = starts_with_command(name)
            && (!is_body(rest) || name.contains(' ') && words::is_a_move(name));
        let is_an_amount =
            name.rsplit(' ').next().and_then(words::command).is_some() && !is_body(rest);
        if !(is_a_variable || is_a_command || is_an_amount) {
            return Some(new(name, rest, Mark::Marked));
        }
    }
    bare_heading(text).map(|(name, rest)| new(name, rest, Mark::Bare))
}

/// A name that is followed by nothing, or by commands or corners.
fn bare_heading(text: &str) -> Option<(&str, &str)> {
    let separates = |c: char| c.is_whitespace() || ",;|".contains(c);
    let (first, after) = text.split_once(separates).unwrap_or((text, ""));
    let after = after.trim_start_matches(separates);
    if LABELS.contains(&&*first.to_lowercase())
        && text[first.len()..].starts_with(' ')
        && !is_body(after)
    {
        return bare_heading(after);
    }
    // A circle with no radius, or a right triangle, is a shape.
    let is_a_shape = match words::command(first) {
        Some(("circle", _)) => is_body(after),
        Some(("rt" | "lt", _)) => {
            first.len() > 3 && after.starts_with(char::is_alphabetic) && !is_body(after)
        }
        _ => {
            words::command(first).is_none()
                && !logo::is_reserved(first)
                && is_body(after)
                && !words::is_a_move(text)
                && !["hideturtle", "clean", "fill", "reset"].contains(&first)
        }
    };
    if starts_with_command(text) && !is_a_shape {
        return None;
    }
    let mut ends = text
        .char_indices()
        .filter(|&(_, c)| separates(c))
        .map(|(at, _)| at)
        .chain([text.len()])
        .take(12);
    let end = ends.find(|&end| is_body(text[end..].trim_start_matches(separates)))?;
    let (name, rest) = (&text[..end], text[end..].trim_start_matches(separates));
    let has_a_number = name
        .split_whitespace()
        .skip(1)
        .any(|word| words::number(word).is_some());
    (is_name(name) && !has_a_number && !name.eq_ignore_ascii_case("end")).then_some((name, rest))
}
