//! The parts of a program and the names that it calls, found without running it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::fault::{Remedy, SyntaxError};
use super::list::List;
use super::reader::{self, Part};
use super::source::{Origin, Sources, Span};
use super::token::{Token, tokens};
use super::value::Value;
use crate::base::error::Result;

/// Primitives that show a list and never run it.
const PRINTERS: [&str; 5] = ["label", "print", "pr", "show", "type"];
/// Primitives that may be given a procedure's name as a word.
const CALLERS: [&str; 7] = [
    "foreach", "map", "filter", "reduce", "apply", "invoke", "run",
];

/// A procedure, or one line of top-level instructions.
pub struct Section {
    pub procedure: Option<ProcedureTitle>,
    /// Its bytes in the text.
    pub range: Range<usize>,
}

pub struct ProcedureTitle {
    pub name: String,
    /// As in `sides [size]`.
    pub inputs: String,
}

fn read(text: &str) -> Result<Vec<Part>, SyntaxError> {
    reader::read(text, Span::of_text(0, text))
}

pub fn sections(origin: &Origin, text: &str) -> Result<Vec<Section>> {
    match read(text) {
        Ok(parts) => Ok(parts.iter().map(section_of).collect()),
        Err(SyntaxError { error, span, .. }) => {
            let mut sources = Sources::default();
            sources.add(origin.clone(), text);
            Err(sources.locate(error, span))
        }
    }
}

fn section_of(part: &Part) -> Section {
    match part {
        Part::Line(_, span) => Section {
            procedure: None,
            range: span.range(),
        },
        Part::Definition(definition) => Section {
            procedure: Some(ProcedureTitle {
                name: definition.name.clone(),
                inputs: definition.describe_inputs(),
            }),
            range: definition.span.range(),
        },
    }
}

/// Whether a bracket or a `to` is still open, or the last line ends in `~`.
pub fn is_unfinished(text: &str) -> bool {
    match read(text) {
        Ok(_) => text.trim_end().ends_with('~'),
        Err(error) => error.remedy == Remedy::MoreLines,
    }
}

pub fn ends_with_a_definition(text: &str) -> bool {
    let parts = read(text).unwrap_or_default();
    matches!(parts.last(), Some(Part::Definition(_)))
}

/// Every word, in lower case, that the program might call. Any list might be run, unless it is only
/// printed.
pub fn possible_calls(text: &str) -> BTreeSet<String> {
    let mut unsearched: Vec<List> = Vec::new();
    for part in read(text).unwrap_or_default() {
        match part {
            Part::Line(line, _) => unsearched.push(line),
            Part::Definition(definition) => {
                unsearched.extend_from_slice(&definition.body);
                for input in &definition.optional {
                    unsearched.push(input.default.clone());
                }
            }
        }
    }

    let mut calls = BTreeSet::new();
    while let Some(list) = unsearched.pop() {
        search_list(&list, &mut calls, &mut unsearched);
    }
    calls
}

/// Adds the names in one list to `calls`, and the lists inside it to `unsearched`.
fn search_list(list: &List, calls: &mut BTreeSet<String>, unsearched: &mut Vec<List>) {
    let mut follows_a_printer = false;
    let mut follows_a_caller = false;
    for (token, _) in tokens(list) {
        match token {
            Token::Name(name) => {
                let name = name.to_lowercase();
                follows_a_printer = PRINTERS.contains(&name.as_str());
                follows_a_caller |= CALLERS.contains(&name.as_str());
                calls.insert(name);
            }
            Token::Literal(Value::List(inner)) if !follows_a_printer => unsearched.push(inner),
            Token::Literal(Value::Word(word)) if follows_a_caller => {
                calls.insert(word.text.to_lowercase());
            }
            _ => {}
        }
    }
}
