//! The forms that `shape define` takes.

use super::layout;
use super::logo_file::{mark_drawing, starts_with_to};
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::logo::outline::is_unfinished;
use crate::subjects::shapes::rules::shape::indented;

/// What was typed after `shape define`, as a text that `read` takes. Nothing if more lines are to
/// come.
pub fn finished_definition(name: &str, rest: &str) -> Option<String> {
    let whole = format!("{name} {rest}");
    let rest = rest.trim_end();
    let after_name = rest.trim_start_matches(' ');

    let is_finished = if starts_with_to(name) {
        // `to box ... end`
        !is_unfinished(&whole)
    } else if name.contains('{') || after_name.starts_with('{') {
        // `Weed { ... }`
        whole.contains('}')
    } else if name.contains([':', '='])
        || after_name.starts_with(": ")
        || after_name.starts_with('=')
    {
        // `box: fd 10; rt 90`, whose semicolons start no comment.
        !is_unfinished(&whole.replace(';', ","))
    } else {
        return definition_under_a_name(name, rest);
    };
    if is_finished { Some(whole) } else { None }
}

/// A name is followed by any inputs and the instructions, or on the next line by a whole procedure.
fn definition_under_a_name(name: &str, rest: &str) -> Option<String> {
    if rest.starts_with('\n') && starts_with_to(rest) {
        if is_unfinished(rest) {
            return None;
        }
        return Some(rest.into());
    }

    let (inputs, body) = split_inputs(rest);
    let lines = finished_body(body)?.trim();
    if inputs.is_empty() && layout::is_loose(lines) {
        return Some(format!("{name}:\n{}", indented(lines)));
    }
    let shape = Shape::of_lines(name, inputs, lines);
    if shape.kind == ShapeKind::Procedure {
        Some(shape.source)
    } else {
        Some(mark_drawing(&shape))
    }
}

/// The instructions, less any `end`. If there are none on the first line, they run on to `end`.
fn finished_body(body: &str) -> Option<&str> {
    if let Some((_, last_word)) = body.rsplit_once(char::is_whitespace)
        && last_word.eq_ignore_ascii_case("end")
    {
        return body.strip_suffix(last_word);
    }
    let first_line = body.lines().next()?;
    if first_line.trim().is_empty() || is_unfinished(body) {
        return None;
    }
    Some(body)
}

/// Parts `:sides [:size 50] repeat ...` after the last input.
fn split_inputs(text: &str) -> (&str, &str) {
    let mut body = text;
    while let Some(rest) = after_an_input(body) {
        body = rest;
    }
    let inputs = &text[..text.len() - body.len()];
    (inputs.trim(), body)
}

/// Nothing if the text does not start with an input.
fn after_an_input(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t']);
    if text.starts_with(':') {
        Some(text.trim_start_matches(|c: char| !c.is_whitespace()))
    } else if text.starts_with("[:") {
        Some(after_a_list(text))
    } else {
        None
    }
}

/// Empty if the list that starts the text is never closed.
fn after_a_list(text: &str) -> &str {
    let mut depth = 0;
    for (offset, character) in text.char_indices() {
        match character {
            '[' => depth += 1,
            ']' if depth == 1 => return &text[offset + 1..],
            ']' => depth -= 1,
            _ => {}
        }
    }
    ""
}
