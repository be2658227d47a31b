//! A shape given as its corners, which are joined in order and back to the first.

use super::block::{Assumption, BadLine, Block, LogoLine, Translation};
use super::words::number;
use crate::base::error::Error;

const OPENERS: [char; 2] = ['(', '['];
const CLOSERS: [char; 2] = [')', ']'];

#[derive(Clone, Copy)]
struct Corner {
    line: usize,
    x: f64,
    y: f64,
}

impl Corner {
    fn is_at(&self, other: &Self) -> bool {
        self.x == other.x && self.y == other.y
    }
}

/// Whether a text is only numbers, and they make one corner, or three or more, or are in pairs.
pub fn are_corners(text: &str) -> bool {
    let Some(numbers) = numbers(text) else {
        return false;
    };
    let is_one_corner = numbers.len() == 2 && !text.contains(char::is_alphabetic);
    is_one_corner || numbers.len() >= 6 || has_bracketed_pairs(text)
}

/// Whether a text has three pairs in a row, as in `(0, 0), (0, 10), (5, 5)`, or starts with one.
pub fn has_bracketed_pairs(text: &str) -> bool {
    let pairs = groups(text).take_while(|(inside, _)| count_numbers(inside) == Some(2));
    let gaps: Vec<&str> = pairs.map(|(_, after)| after).take(3).collect();
    match gaps[..] {
        [] => false,
        [first, second, _] => {
            !first.contains(char::is_alphabetic) && !second.contains(char::is_alphabetic)
        }
        _ => text.trim_start().starts_with('('),
    }
}

/// Nothing if the block is not made of numbers.
pub fn translate(block: &Block) -> Result<Option<Translation>, BadLine> {
    // Each number, after its line.
    let mut coordinates: Vec<(usize, f64)> = Vec::new();
    for line in &block.lines {
        let Some(numbers) = numbers(&line.text) else {
            return Ok(None);
        };
        if has_a_group_that_is_no_pair(&line.text) {
            let error = Error::new("a corner needs two numbers, x and y");
            return Err(BadLine {
                line: line.number,
                error,
            });
        }
        coordinates.extend(numbers.into_iter().map(|number| (line.number, number)));
    }
    let Some(&(last_line, _)) = coordinates.last() else {
        return Ok(None);
    };

    let (pairs, left_over) = coordinates.as_chunks();
    let corners: Vec<Corner> = pairs
        .iter()
        .map(|&[(line, x), (_, y)]| Corner { line, x, y })
        .collect();
    if !left_over.is_empty() || !make_a_shape(&corners, block) {
        let error = Error::new("these numbers are not the corners of a shape")
            .hint("write corners as (0,0), (10,0), (0,10), or commands as fd 100 rt 90");
        return Err(BadLine {
            line: last_line,
            error,
        });
    }

    let mut translation = Translation {
        lines: outline(&corners, last_line),
        ..Translation::default()
    };
    if !has_brackets(block) {
        translation.assumption = Some(Assumption {
            line: corners[0].line,
            note: "the numbers were read as corners, x then y",
        });
    }
    Ok(Some(translation))
}

fn make_a_shape(corners: &[Corner], block: &Block) -> bool {
    if corners.len() < 2 {
        return false;
    }
    // `50 90 50 90 50 90` is more likely distances and turns.
    if !has_brackets(block) && encloses_nothing(corners) {
        return false;
    }
    block.name.is_some() || block.lines.iter().all(|line| are_corners(&line.text))
}

fn has_brackets(block: &Block) -> bool {
    block.lines.iter().any(|line| line.text.contains(OPENERS))
}

fn encloses_nothing(corners: &[Corner]) -> bool {
    let is_flat = corners.len() >= 3 && corners.iter().all(|corner| corner.y == corners[0].y);
    let goes_to_and_fro =
        corners.len() >= 4 && corners.windows(3).all(|three| three[0].is_at(&three[2]));
    is_flat || goes_to_and_fro
}

/// Logo that joins two or more corners, and closes three or more.
fn outline(corners: &[Corner], last_line: usize) -> Vec<LogoLine> {
    let first = corners[0];
    let mut lines = vec![LogoLine {
        number: first.line,
        text: format!("pu setxy {} {} pd", first.x, first.y),
    }];
    for corner in &corners[1..] {
        lines.push(stroke_to(corner, corner.line));
    }
    if corners.len() > 2 && !corners[corners.len() - 1].is_at(&first) {
        lines.push(stroke_to(&first, last_line));
    }
    lines
}

fn stroke_to(corner: &Corner, number: usize) -> LogoLine {
    let text = format!("setxy {} {}", corner.x, corner.y);
    LogoLine { number, text }
}

/// One pair of brackets may hold all the numbers. If there are more, each holds a corner.
fn has_a_group_that_is_no_pair(text: &str) -> bool {
    if text.matches(OPENERS).count() <= 1 {
        return false;
    }
    groups(text).any(|(inside, _)| count_numbers(inside).is_some_and(|count| count != 2))
}

/// What is inside each innermost pair of brackets, and what follows it up to the next.
fn groups(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(OPENERS)
        .skip(1)
        .filter_map(|group| group.split_once(CLOSERS))
}

fn count_numbers(inside_brackets: &str) -> Option<usize> {
    Some(numbers(&format!("({inside_brackets})"))?.len())
}

/// Nothing if the text holds anything but numbers and punctuation.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let for_a_comma = if has_decimal_commas(text) { "." } else { " " };
    text.replace('−', "-")
        .replace(',', for_a_comma)
        .split(|c: char| c.is_whitespace() || "()[]{};|".contains(c))
        .filter(|part| !matches!(*part, "" | "."))
        .map(number)
        .collect()
}

/// In `(0,5; 2)` it is the semicolon that parts x from y.
fn has_decimal_commas(text: &str) -> bool {
    let Some((_, last_group)) = text.rsplit_once(OPENERS) else {
        return false;
    };
    last_group
        .split(CLOSERS)
        .next()
        .is_some_and(|pair| pair.contains(';'))
}
