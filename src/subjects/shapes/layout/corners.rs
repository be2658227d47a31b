//! A shape given as its corners, which are joined in order and back to the first.

use super::Block;
use super::commands::{Refusal, Translation};
use super::words::number;
use crate::base::error::Error;

/// Whether a text is nothing but two or more numbers.
pub fn are_corners(text: &str) -> bool {
    numbers(text).is_some_and(|numbers| {
        numbers.len() >= 6
            || (numbers.len() == 2 && !text.contains(char::is_alphabetic))
            || has_bracketed_pairs(text)
    })
}

/// Whether a text has three pairs in a row, as in `(0, 0), (0, 10), (5, 5)`, or starts with one.
pub fn has_bracketed_pairs(text: &str) -> bool {
    let groups = text
        .split(['(', '['])
        .skip(1)
        .filter_map(|group| group.split_once([')', ']']));
    let pairs = groups.take_while(|(inside, _)| {
        numbers(&format!("({inside})")).is_some_and(|pair| pair.len() == 2)
    });
    let gaps: Vec<_> = pairs.map(|(_, after)| after).take(3).collect();
    match gaps[..] {
        [first, second, _] => {
            !first.contains(char::is_alphabetic) && !second.contains(char::is_alphabetic)
        }
        _ => !gaps.is_empty() && text.trim_start().starts_with('('),
    }
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    // In `(0,5; 2)` it is the semicolon that parts x from y.
    let inside_brackets = text
        .rsplit(['(', '['])
        .next()
        .filter(|last| last.len() < text.len())
        .unwrap_or_default();
    let has_decimal_commas = inside_brackets
        .split([')', ']'])
        .next()
        .is_some_and(|pair| pair.contains(';'));
    let text = text
        .replace('−', "-")
        .replace(',', if has_decimal_commas { "." } else { " " });
    let parts = text.split(|c: char| c.is_whitespace() || "()[]{};|".contains(c));
    parts
        .filter(|part| !matches!(*part, "" | "."))
        .map(number)
        .collect()
}

/// Nothing if the block is not made of numbers.
pub fn translate(block: &Block) -> Option<Result<Translation, Refusal>> {
    let mut found = Vec::new();
    for line in &block.lines {
        found.extend(
            numbers(&line.text)?
                .into_iter()
                .map(|number| (line.number, number)),
        );
        let mut groups = line
            .text
            .split(['(', '['])
            .skip(1)
            .filter_map(|group| group.split_once([')', ']']));
        let is_nested = line.text.matches(['(', '[']).count() > 1;
        if groups.any(|(inside, _)| {
            is_nested && numbers(&format!("({inside})")).is_some_and(|pair| pair.len() != 2)
        }) {
            return Some(Err((
                line.number,
                Error::new("a corner needs two numbers, x and y"),
            )));
        }
    }
    let &(last_line, _) = found.last()?;
    // With no brackets, `50 90 50 90 50 90` is more likely distances and turns: as corners it encloses nothing.
    let is_bare = block
        .lines
        .iter()
        .all(|line| !line.text.contains(['(', '[']));
    let is_flat = found.len() >= 6
        && found
            .iter()
            .skip(1)
            .step_by(2)
            .all(|(_, y)| *y == found[1].1);
    let retraces = found.len() >= 8
        && found
            .iter()
            .zip(&found[4..])
            .all(|((_, one), (_, later))| one == later);
    if found.len() % 2 == 1
        || is_bare && (is_flat || retraces)
        || found.len() < 4
        || block.name.is_none() && block.lines.iter().any(|line| !are_corners(&line.text))
    {
        let error = Error::new("these numbers are not the corners of a shape");
        return Some(Err((
            last_line,
            error.hint("write corners as (0,0), (10,0), (0,10), or commands as fd 100 rt 90"),
        )));
    }
    let mut corners: Vec<_> = found
        .chunks(2)
        .map(|pair| (pair[0].0, (pair[0].1, pair[1].1)))
        .collect();
    if corners.len() > 2 && corners[0].1 != corners[corners.len() - 1].1 {
        corners.push((last_line, corners[0].1));
    }
    let lines = corners
        .into_iter()
        .enumerate()
        .map(|(index, (line, (x, y)))| {
            (
                line,
                if index == 0 {
                    format!("pu setxy {x} {y} pd")
                } else {
                    format!("setxy {x} {y}")
                },
            )
        });
    let assumed = is_bare.then_some((found[0].0, "the numbers were read as corners, x then y"));
    Some(Ok(Translation {
        lines: lines.collect(),
        assumed,
        ..Translation::default()
    }))
}
