//! A Python or JSON dictionary from names to commands or corners.

use super::block::{Block, TypedLine};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::literal::{self, Literal, Value};

/// Nothing if the text is not a dictionary.
pub fn blocks(text: &str) -> Result<Option<Vec<Block>>> {
    let Some(start) = opening_brace(text) else {
        return Ok(None);
    };
    let line = text[..start].matches('\n').count() + 1;
    let Value::Map(pairs) = literal::parse(&text[start..], line)?.value else {
        return Ok(None);
    };

    let mut blocks = Vec::new();
    for (key, body) in &pairs {
        let Value::Text(name) = &key.value else {
            return Err(Error::new("this is not a name").at_line(key.line));
        };
        let mut block = Block {
            name: Some(names::given("shape", name)?),
            first_line: key.line,
            ..Block::default()
        };
        add_lines(body, &mut block.lines);
        blocks.push(block);
    }
    Ok(Some(blocks))
}

/// Whether it holds shapes and no calls, and so is no program.
pub fn is_a_dictionary(text: &str) -> bool {
    matches!(blocks(text), Ok(Some(_))) && !text.contains('(')
}

/// A dictionary comes first or after `shapes =`, and its first key is in quotes.
fn opening_brace(text: &str) -> Option<usize> {
    let (before, after) = text.split_once('{')?;
    let comes_first = before.trim().is_empty() || before.trim_end().ends_with('=');
    if !comes_first || !after.trim_start().starts_with(['"', '\'']) {
        return None;
    }
    Some(before.len())
}

fn add_lines(literal: &Literal, lines: &mut Vec<TypedLine>) {
    let items: Vec<&Literal> = match &literal.value {
        Value::Text(text) | Value::Bare(text) => {
            lines.extend(text.lines().map(|line| line_of(literal, line.into())));
            return;
        }
        Value::List(items) => items.iter().collect(),
        Value::Map(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).collect(),
    };

    // A flat list, such as `["f", 10]`, is one line.
    let words: Option<Vec<&str>> = items.iter().copied().map(word_of).collect();
    if let Some(words) = words {
        lines.push(line_of(literal, words.join(", ").replace('\n', " ")));
        return;
    }
    for item in items {
        add_lines(item, lines);
    }
}

fn word_of(literal: &Literal) -> Option<&str> {
    match &literal.value {
        Value::Text(word) | Value::Bare(word) => Some(word),
        Value::List(_) | Value::Map(_) => None,
    }
}

fn line_of(literal: &Literal, text: String) -> TypedLine {
    TypedLine {
        number: literal.line,
        text,
        ..TypedLine::default()
    }
}
