//! Which of the known arrangements a file's lines fit.

use super::HOW;
use super::line::{Line, is_code, is_hard};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::formats::vocabulary as words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// `Moe,50,90`
    OneLine,
    /// `Moe 50`, and further down `Moe 90`.
    LineEach,
    /// `Moe`, with the scores on the lines below.
    NameAbove,
    /// `Moe,Quiz,50`, or `Moe` with `Quiz 50` below.
    Titled,
}

impl Arrangement {
    pub fn description(self) -> &'static str {
        match self {
            Self::OneLine => "a name and its scores on each line",
            Self::LineEach => "a name and one score on each line",
            Self::NameAbove => "names with their scores below them",
            Self::Titled => "names, titles and scores",
        }
    }
}

/// The parts of a line's text that are neither an email nor an id.
pub fn name_fields(line: &Line) -> Vec<&str> {
    let fields = line.fields.iter().map(|span| line.at(span)).enumerate();
    fields
        .filter(|&(at, field)| at == 0 || !(field.contains('@') || is_code(field)))
        .map(|(_, field)| field)
        .collect()
}

pub fn of(lines: &[Line]) -> Result<Arrangement> {
    let refuse = |line: &Line, cause: &str| Err(Error::new(cause).at_line(line.number).hint(HOW));
    let scored = || lines.iter().filter(|line| !line.scores.is_empty());
    let Some(first) = scored().next() else {
        return Ok(Arrangement::OneLine);
    };
    if lines[0].fields.is_empty() {
        return refuse(&lines[0], "these scores belong to no student");
    }
    if let Some(odd) = scored().find(|line| {
        name_fields(line).len() != name_fields(first).len() || name_fields(line).len() > 2
    }) {
        let odd = if name_fields(first).len() > name_fields(odd).len().max(1) {
            first
        } else {
            odd
        };
        return match name_fields(odd)[..] {
            [_, .., last] => refuse(odd, &format!("\"{last:.40}\" is not a number")),
            _ => refuse(odd, "this line is not laid out like the others"),
        };
    }
    let distinct = |field: usize| {
        scored()
            .filter_map(|line| name_fields(line).get(field).map(|it| names::key(it)))
            .collect::<foldhash::HashSet<_>>()
            .len()
    };
    let ends_in_work = |line: &&Line| {
        line.name()
            .rsplit([' ', ',', ';', '|', '\t', ':'])
            .find(|word| word.contains(char::is_alphabetic))
            .is_some_and(words::is_work)
    };
    let count = scored().count();
    let is_titled = match name_fields(first).len() {
        0 => return Ok(Arrangement::NameAbove),
        1 if lines[0].scores.is_empty() => {
            distinct(0) < count
                && lines.iter().filter(|line| line.scores.is_empty()).count() > 1
                && !is_hard(lines[0].lead())
                || scored().any(|line| words::is_work(line.name()))
        }
        1 => match scored()
            .find(|line| words::is_work(line.name()))
            .or(scored()
                .find(ends_in_work)
                .filter(|_| scored().filter(ends_in_work).count() * 2 > count))
        {
            Some(line) => {
                return refuse(
                    line,
                    &format!(
                        "\"{:.40}\" looks like an assignment, not a student",
                        line.name()
                    ),
                );
            }
            None => false,
        },
        _ => {
            scored().any(|line| ends_in_work(&line))
                || (distinct(0) < count
                    && distinct(1) < count
                    && scored().all(|line| line.scores.len() == 1)
                    && distinct(0) * distinct(1) <= count * 2)
        }
    };
    if is_titled {
        let is_known =
            name_fields(first).len() == 2 || scored().any(|line| words::is_work(line.name()));
        return match scored().find(|line| line.scores.len() > 1) {
            Some(line) => refuse(
                line,
                "this line names an assignment and has more than one number",
            ),
            None if !is_known => refuse(
                first,
                "it is not clear which lines name students and which assignments",
            ),
            None => Ok(Arrangement::Titled),
        };
    }
    // In `Moe 2,50` among lines like `Larry,80`, the 2 may be part of the name.
    let is_spaced = |line: &&Line| !is_hard(line.lead()) && line.gaps().next().is_some_and(is_hard);
    if let Some(odd) = scored()
        .find(is_spaced)
        .filter(|_| scored().any(|line| is_hard(line.lead())))
    {
        return refuse(
            odd,
            &format!(
                "\"{}\" could be a score or part of the name",
                odd.at(&odd.scores[0])
            ),
        );
    }
    let key = |line: &Line| {
        (
            names::key(line.name()),
            line.id.as_ref().map(|id| line.at(id).to_owned()),
        )
    };
    let has_repeats = scored().map(key).collect::<foldhash::HashSet<_>>().len() < count;
    if !has_repeats || scored().any(|line| line.scores.len() > 1) {
        return Ok(Arrangement::OneLine);
    }
    match lines
        .iter()
        .find(|line| line.scores.is_empty() && !is_hard(line.lead()))
    {
        Some(head) => refuse(head, "this line could be a student or a heading"),
        None => Ok(Arrangement::LineEach),
    }
}
