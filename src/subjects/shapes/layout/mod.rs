//! Shape files as people type them: named lists of commands or corners, in no fixed notation.
//!
//! `headings` finds where each shape begins, `corners` and `commands` turn its lines into Logo, and Logo's own check
//! then refuses anything that was not understood.

mod commands;
mod corners;
mod headings;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashMap;
use std::rc::Rc;

use self::commands::Translation;
pub use self::headings::has_orders;
use self::words::starts_with_command;
use super::logo::survey;
use super::{Entry, Kind, Library, Shape};
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::files::literal::{self, Literal, Value};

/// A shape's lines, as they were typed.
#[derive(Debug, Default)]
struct Block {
    /// Nothing for commands that come under no name.
    name: Option<String>,
    inputs: Vec<String>,
    line: usize,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    number: usize,
    indent: usize,
    text: String,
}

pub fn read(entry: &Entry, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    let blocks = match dictionary(entry.text)? {
        Some(blocks) => blocks,
        None => headings::blocks(entry, notices),
    };
    let (mut shapes, mut lines_of_names) = (Vec::new(), HashMap::new());
    let mark = commands::decimal_mark(&blocks);
    for block in &blocks {
        crate::base::interrupt::check()?;
        let name = block.name.as_deref().unwrap_or(entry.name);
        if let Some(earlier) = lines_of_names.insert(names::key(name), block.line) {
            return Err(entry.at(
                block.line,
                Error::new(format!("{name} was already defined on line {earlier}")),
            ));
        }
        let translation = match corners::translate(block) {
            Some(translation) => translation,
            None => commands::translate(block, mark),
        };
        let translation = translation.map_err(|(line, error)| entry.at(line, error))?;
        if translation.lines.is_empty() {
            return Err(entry.at(block.line, Error::new(format!("{name} has no commands"))));
        }
        if let Some((line, assumption)) = translation.assumed {
            entry.note(line, assumption, notices);
        }
        shapes.push(shape(name, block, translation));
    }

    let known = Rc::new(
        library
            .clone()
            .with(shapes.iter().map(|(shape, _)| shape.clone())),
    );
    for (shape, lines) in &shapes {
        if let Some(slip) = survey::slips(&shape.source, known.clone())
            .into_iter()
            .next()
        {
            return Err(entry.at(lines[(slip.line - 1).min(lines.len() - 1)], slip.error));
        }
    }
    Ok(shapes.into_iter().map(|(shape, _)| shape).collect())
}

/// The shape, and the line of the file that each line of its source came from.
fn shape(name: &str, block: &Block, translation: Translation) -> (Shape, Vec<usize>) {
    let (mut numbers, lines): (Vec<_>, Vec<_>) = translation.lines.into_iter().unzip();
    let inputs: Vec<_> = block
        .inputs
        .iter()
        .map(|input| format!(":{input}"))
        .collect();
    let mut shape = match block.name {
        Some(_) => Shape::of_lines(name, &inputs.join(" "), &lines.join("\n")),
        None => Shape {
            name: name.into(),
            kind: Kind::Drawing,
            source: lines.join("\n"),
        },
    };
    // Python's turtle starts facing east. The turn stays outside a procedure, for the sake of shapes that call it.
    match (shape.kind, translation.is_python && inputs.is_empty()) {
        (Kind::Procedure, true) => shape.source += &format!("\nrt 90 {name}"),
        (_, true) => shape.source.insert_str(0, "rt 90 "),
        _ => {}
    }
    if shape.kind == Kind::Procedure {
        numbers.insert(0, block.line);
    }
    (shape, numbers)
}

/// A Python or JSON dictionary from names to commands or corners.
fn dictionary(text: &str) -> Result<Option<Vec<Block>>> {
    fn flatten(literal: &Literal, lines: &mut Vec<Line>) {
        let mut add = |text: String| {
            lines.push(Line {
                number: literal.line,
                indent: 0,
                text,
            })
        };
        let word = |item: &Literal| {
            if let Value::Text(word) | Value::Bare(word) = &item.value {
                Some(word.clone())
            } else {
                None
            }
        };
        match &literal.value {
            Value::Text(text) | Value::Bare(text) => text.lines().for_each(|line| add(line.into())),
            Value::List(items) => match items.iter().map(word).collect::<Option<Vec<_>>>() {
                Some(words) => add(words.join(", ").replace('\n', " ")),
                None => items.iter().for_each(|item| flatten(item, lines)),
            },
            Value::Map(pairs) => flatten(
                &Literal {
                    line: literal.line,
                    value: Value::List(
                        pairs
                            .iter()
                            .flat_map(|(a, b)| [a.clone(), b.clone()])
                            .collect(),
                    ),
                },
                lines,
            ),
        }
    }
    let Some((before, after)) = text.split_once('{') else {
        return Ok(None);
    };
    if !(before.trim().is_empty() || before.trim_end().ends_with('='))
        || !after.trim_start().starts_with(['"', '\''])
    {
        return Ok(None);
    }
    let line = before.matches('\n').count() + 1;
    let Value::Map(pairs) = literal::parse(&text[before.len()..], line)?.value else {
        return Ok(None);
    };
    let block = |(name, body): &(Literal, Literal)| {
        let Value::Text(text) = &name.value else {
            return Err(Error::new("this is not a name").at_line(name.line));
        };
        let mut block = Block {
            name: Some(names::given("shape", text)?),
            line: name.line,
            ..Block::default()
        };
        flatten(body, &mut block.lines);
        Ok(block)
    };
    pairs.iter().map(block).collect::<Result<_>>().map(Some)
}

/// The share of a text's lines that give the turtle something to do.
pub fn share_of_commands(text: &str) -> f64 {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !words::is_aside(line) && !line.eq_ignore_ascii_case("end"));
    let (mut all, mut commands) = (0.0, 0.0);
    for line in lines {
        let is_command = words::has_a_move(line)
            || words::has_a_grouped_path(line)
            || corners::has_bracketed_pairs(line);
        // A name on a line of its own tells little either way.
        all += if is_command || line.split_whitespace().nth(2).is_some() {
            1.0
        } else {
            0.5
        };
        commands += f64::from(is_command);
    }
    if all > 0.0 { commands / all } else { 0.0 }
}

/// As in `fd 100; rt 90`, where Logo would see a comment.
pub fn has_semicolons_between_commands(text: &str) -> bool {
    let parts = |(before, after): (&str, &str)| {
        before.ends_with(|c: char| !c.is_whitespace()) && words::is_a_move(after)
    };
    text.lines()
        .filter_map(|line| line.split_once(';'))
        .any(parts)
}

/// Whether commands are spelt in a way that Logo doesn't know.
pub fn is_loose(text: &str) -> bool {
    let mut pieces = text
        .lines()
        .flat_map(|line| words::pieces(line.split(';').next().unwrap_or_default()));
    let is_foreign = |word: String| {
        starts_with_command(&word)
            && !super::logo::is_primitive(word.trim_end_matches(|c: char| c.is_ascii_digit()))
    };
    has_semicolons_between_commands(text)
        || corners::has_bracketed_pairs(text)
        || text.contains(", ") && !text.contains(['"', ';'])
        || pieces.any(is_foreign)
}
