//! The forms that `shape define` takes.

use super::logo::survey;
use super::{Kind, Shape, layout, logo_file};

/// A name and what follows it, as a text that [`super::read`] takes, or nothing if more lines are to come.
///
/// They are a whole procedure, L-system or `name: commands` line, or else a name, any inputs and the instructions. With
/// no instructions on the first line, those run on to `end`.
pub fn typed(name: &str, rest: &str) -> Option<String> {
    let (whole, rest) = (format!("{name} {rest}"), rest.trim_end());
    let marked = |mark: &str| rest.trim_start_matches(' ').starts_with(mark);
    let starts_with_to = |text: &str| {
        text.split_whitespace()
            .next()
            .is_some_and(|first| first.eq_ignore_ascii_case("to"))
    };
    if starts_with_to(name) {
        return (!survey::is_unfinished(&whole)).then_some(whole);
    }
    if name.contains('{') || marked("{") {
        return whole.contains('}').then_some(whole);
    }
    if name.contains([':', '=']) || marked(": ") || marked("=") {
        return (!survey::is_unfinished(&whole.replace(';', ","))).then_some(whole);
    }
    if rest.starts_with('\n') && starts_with_to(rest) {
        return (!survey::is_unfinished(rest)).then(|| rest.into());
    }
    let (inputs, body) = split_inputs(rest);
    let before_end = body
        .len()
        .checked_sub(3)
        .and_then(|at| body.split_at_checked(at))
        .and_then(|(before, last)| {
            (last.eq_ignore_ascii_case("end") && before.ends_with(char::is_whitespace))
                .then_some(before)
        });
    let runs_on = body
        .lines()
        .next()
        .is_none_or(|first| first.trim().is_empty());
    if before_end.is_none() && (runs_on || survey::is_unfinished(body)) {
        return None;
    }
    let lines = before_end.unwrap_or(body).trim();
    let is_logo = !inputs.is_empty() || !layout::is_loose(lines);
    Some(match Shape::of_lines(name, inputs, lines) {
        _ if !is_logo => format!(
            "{name}:\n{}",
            lines
                .lines()
                .map(|line| format!("  {line}\n"))
                .collect::<String>()
        ),
        shape if shape.kind == Kind::Procedure => shape.source,
        shape => logo_file::mark_drawing(&shape),
    })
}

/// Parts `:sides [:size 50] repeat ...` after the last input.
fn split_inputs(text: &str) -> (&str, &str) {
    let mut rest = text;
    loop {
        let next = rest.trim_start_matches([' ', '\t']);
        let length = match next.as_bytes() {
            [b':', ..] => next.find(char::is_whitespace).unwrap_or(next.len()),
            [b'[', b':', ..] => {
                let mut depth = 0;
                let closes = |c: char| {
                    depth += i32::from(c == '[') - i32::from(c == ']');
                    depth == 0
                };
                next.find(closes).map_or(next.len(), |end| end + 1)
            }
            _ => return (text[..text.len() - rest.len()].trim(), rest),
        };
        rest = &next[length..];
    }
}
