//! Logo text as definitions and lines of instructions.
//!
//! A line is only a list of words split on spaces, like any list in brackets. Operators and inputs are sorted out when
//! it is run, since that needs to know every procedure.

use std::rc::Rc;

use super::primitives;
use super::scanner::{self, Item};
use super::source::Span;
use super::value::{Link, List, Value, parse_number};
use crate::base::error::Error;

/// For brackets, parentheses and inputs to inputs.
pub const DEEPEST: usize = 250;

pub enum Part {
    Definition(Rc<Definition>),
    Line(List, Span),
}

impl Part {
    pub fn definition(&self) -> Option<&Rc<Definition>> {
        if let Self::Definition(definition) = self {
            Some(definition)
        } else {
            None
        }
    }
}

pub struct Definition {
    pub name: String,
    pub required: Vec<String>,
    /// Each with the expression that stands in for it.
    pub optional: Vec<(String, List)>,
    /// Takes any further inputs as a list.
    pub rest: Option<String>,
    /// How many inputs it takes without parentheses.
    pub usual: usize,
    pub body: Vec<List>,
    /// From `to` through `end`.
    pub span: Span,
}

impl Definition {
    /// A drawing's lines, so that other programs can call it.
    pub fn of_lines(name: &str, body: Vec<List>, span: Span) -> Self {
        Self {
            name: name.into(),
            required: Vec::new(),
            optional: Vec::new(),
            rest: None,
            usual: 0,
            body,
            span,
        }
    }

    /// As in `sides [size]`.
    pub fn inputs(&self) -> String {
        let optional = self.optional.iter().map(|(name, _)| format!("[{name}]"));
        let rest = self.rest.iter().map(|name| format!("[{name}...]"));
        self.required
            .iter()
            .cloned()
            .chain(optional)
            .chain(rest)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub struct Unread {
    pub error: Error,
    pub span: Span,
    pub remedy: Remedy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    MoreLines,
    Correction,
}

pub fn wrong(cause: impl Into<String>, span: Span) -> Unread {
    Unread {
        error: Error::new(cause),
        span,
        remedy: Remedy::Correction,
    }
}

/// Reads a whole text, whose span is `whole`.
pub fn read(text: &str, whole: Span) -> Result<Vec<Part>, Unread> {
    if text.len() > crate::subjects::shapes::PROGRAM.most {
        return Err(Unread {
            error: crate::subjects::shapes::PROGRAM.exceeded(),
            span: Span::NOWHERE,
            remedy: Remedy::Correction,
        });
    }
    let (mut parts, mut open) = (Vec::new(), None::<Definition>);
    for line in scanner::lines(text, whole)? {
        let mut rest = &line[..];
        while let Some(first) = rest.first() {
            if is_word(&first.0, "to") {
                if let Some(unended) = open {
                    return Err(has_no_end(&unended, Remedy::Correction));
                }
                let (definition, body) = title(rest)?;
                (open, rest) = (Some(definition), body);
                continue;
            }
            let end = rest.iter().position(|item| is_word(&item.0, "end"));
            let instructions = &rest[..end.unwrap_or(rest.len())];
            if let [first, .., last] | [first @ last] = instructions {
                let (list, span) = (
                    List::typed(instructions.to_vec()),
                    Span {
                        start: first.1.start,
                        end: last.1.end,
                    },
                );
                match &mut open {
                    Some(definition) => definition.body.push(list),
                    None => parts.push(Part::Line(list, span)),
                }
            }
            let Some(end) = end else { break };
            let mut definition = open
                .take()
                .ok_or_else(|| wrong("this `end` has no `to` before it", rest[end].1))?;
            definition.span.end = rest[end].1.end;
            parts.push(Part::Definition(Rc::new(definition)));
            rest = &rest[end + 1..];
        }
    }
    open.map_or(Ok(parts), |unended| {
        Err(has_no_end(&unended, Remedy::MoreLines))
    })
}

fn has_no_end(definition: &Definition, remedy: Remedy) -> Unread {
    let error = Error::new(format!("`to {}` has no `end`", definition.name))
        .hint("finish it with a line that says end");
    Unread {
        error,
        span: definition.span,
        remedy,
    }
}

pub fn is_word(value: &Value, word: &str) -> bool {
    matches!(value, Value::Word(found) if found.text.eq_ignore_ascii_case(word))
}

/// Whether a word can be typed as a call.
pub fn is_name(word: &str) -> bool {
    let odd = |c: char| c.is_whitespace() || c.is_control() || "+-*/=<>()[]{};|\\~".contains(c);
    !(word.is_empty()
        || word.contains(odd)
        || word.starts_with([':', '"'])
        || parse_number(word).is_some())
}

/// Reads a `to` line, and returns any instructions that follow its inputs.
fn title(line: &[Item]) -> Result<(Definition, &[Item]), Unread> {
    let (name, span) = line
        .get(1)
        .ok_or_else(|| wrong("`to` needs the name of a procedure", line[0].1))?;
    let name = name
        .as_text()
        .filter(|name| is_name(name) && !is_word(&line[1].0, "end"));
    let name = name.ok_or_else(|| {
        let error = Error::new(format!("a procedure can't be called {}", line[1].0.brief()));
        Unread {
            error: error.hint("use letters, digits, dots and underscores"),
            span: *span,
            remedy: Remedy::Correction,
        }
    })?;
    if primitives::is_reserved(&name.to_lowercase()) {
        return Err(wrong(format!("{name} is already defined by Logo"), *span));
    }
    let mut definition = Definition::of_lines(
        &name,
        Vec::new(),
        Span {
            start: line[0].1.start,
            end: span.end,
        },
    );
    // Colons are optional, so bare words are inputs unless the line goes on to do something.
    let after = &line[2..];
    let plain = |(item, _): &Item| {
        item.as_text()
            .is_some_and(|word| is_name(&word.replace([':', '"', ','], "")))
    };
    let inputs = match after {
        // After optional inputs, a number says how many are usual.
        [.., (Value::List(_), _), (last, _)] if last.as_number().is_some() => {
            &after[..after.len() - 1]
        }
        _ => after,
    };
    let only_inputs = inputs.iter().all(|item| match &item.0 {
        Value::List(list) => list.head().and_then(optional_name).is_some(),
        word => plain(item) && !is_word(word, "end"),
    });
    let mut usual = None;
    let mut rest = after;
    while let [(item, span), later @ ..] = rest {
        match (item, item.as_text()) {
            (Value::List(list), _) => {
                let name = list.head().and_then(optional_name);
                let name = name
                    .ok_or_else(|| wrong("an optional input is written [:name default]", *span))?;
                if list.len() > 1 {
                    definition.optional.push((name, list.rest()));
                } else {
                    definition.rest = Some(name);
                }
            }
            (_, Some(word)) if only_inputs && parse_number(&word).is_some() => {
                usual = word.parse().ok()
            }
            (_, Some(word)) if word.starts_with(':') || (only_inputs && plain(&rest[0])) => {
                let names = word
                    .split(',')
                    .map(|name| name.trim_start_matches([':', '"']));
                definition
                    .required
                    .extend(names.filter(|name| !name.is_empty()).map(String::from));
            }
            _ => break,
        }
        rest = later;
    }
    let most = if definition.rest.is_some() {
        usize::MAX
    } else {
        definition.required.len() + definition.optional.len()
    };
    definition.usual = usual.unwrap_or(0).clamp(definition.required.len(), most);
    Ok((definition, rest))
}

fn optional_name(first: &Link) -> Option<String> {
    let word = first.item.as_text()?;
    let name = word.trim_start_matches([':', '"']);
    (is_name(name) && (word.starts_with(':') || !primitives::is_reserved(&name.to_lowercase())))
        .then(|| name.into())
}

pub fn too_deep() -> Error {
    Error::new(format!("this is nested deeper than the limit of {DEEPEST}"))
}
