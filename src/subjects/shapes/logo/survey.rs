//! What can be learnt about a program without running it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::code::{Code, Op, Reading};
use super::reader::{self, Part, Remedy};
use super::source::{Fault, Origin, Sources, Span};
use super::token::{Token, tokens};
use super::value::{List, Value};
use super::world::World;
use super::{Shelf, compile, hints};
use crate::base::error::{Error, Result};
use crate::subjects::shapes::Settings;

/// A procedure, or one line of top-level instructions.
pub struct Piece {
    pub procedure: Option<Title>,
    pub range: Range<usize>,
}

pub struct Title {
    pub name: String,
    /// As in `sides [size]`.
    pub inputs: String,
}

fn read(text: &str) -> Result<Vec<Part>, reader::Unread> {
    reader::read(
        text,
        Span {
            start: 0,
            end: u32::try_from(text.len()).unwrap_or(u32::MAX),
        },
    )
}

pub fn pieces(origin: &Origin, text: &str) -> Result<Vec<Piece>> {
    let parts = read(text).map_err(|unread| {
        let mut sources = Sources::default();
        sources.add(origin.clone(), text);
        sources.place(unread.error, unread.span)
    })?;
    let piece = |part: Part| match part {
        Part::Line(_, span) => Piece {
            procedure: None,
            range: span.range(),
        },
        Part::Definition(definition) => Piece {
            procedure: Some(Title {
                name: definition.name.clone(),
                inputs: definition.inputs(),
            }),
            range: definition.span.range(),
        },
    };
    Ok(parts.into_iter().map(piece).collect())
}

/// Whether a bracket or a `to` is still open, or the last line asks to go on.
pub fn is_unfinished(text: &str) -> bool {
    read(text).map_or_else(
        |unread| unread.remedy == Remedy::MoreLines,
        |_| text.trim_end().ends_with('~'),
    )
}

/// Every word, in lower case, that the program might call. Any list might be run, unless it is only printed.
pub fn possible_calls(text: &str) -> BTreeSet<String> {
    const PRINTERS: [&str; 5] = ["label", "print", "pr", "show", "type"];
    const CALLERS: [&str; 7] = [
        "foreach", "map", "filter", "reduce", "apply", "invoke", "run",
    ];
    let mut lists: Vec<List> = Vec::new();
    for part in read(text).unwrap_or_default() {
        match part {
            Part::Line(line, _) => lists.push(line),
            Part::Definition(definition) => {
                lists.extend(
                    definition
                        .body
                        .iter()
                        .chain(definition.optional.iter().map(|(_, list)| list))
                        .cloned(),
                );
            }
        }
    }
    let mut calls = BTreeSet::new();
    while let Some(list) = lists.pop() {
        let (mut last_name, mut takes_names) = (String::new(), false);
        for (token, _) in tokens(&list) {
            match token {
                Token::Name(name) => {
                    last_name = name.to_lowercase();
                    takes_names |= CALLERS.contains(&&*last_name);
                    calls.insert(last_name.clone());
                }
                Token::Literal(Value::List(inner)) if !PRINTERS.contains(&&*last_name) => {
                    lists.push(inner)
                }
                Token::Literal(Value::Word(word)) if takes_names => {
                    drop(calls.insert(word.text.to_lowercase()))
                }
                _ => {}
            }
        }
    }
    calls
}

/// Something that would fail if it were reached.
pub struct Slip {
    /// With the place marked, but no file or line.
    pub error: Error,
    pub line: usize,
    /// The name that nothing answers to, if that is what is wrong.
    pub unknown: Option<String>,
}

/// The first few slips, in the order of their lines.
pub fn slips(text: &str, shelf: Rc<dyn Shelf>) -> Vec<Slip> {
    const MOST: usize = 20;
    let mut world = World::new(shelf, Settings::default());
    let whole = world.sources.add(Origin::Typed, text);
    let mut faults = match reader::read(text, whole) {
        Ok(parts) => faults(&mut world, &parts),
        Err(unread) => vec![(Found::Fault(unread.error), unread.span)],
    };
    // A name may be a variable written without its colon.
    let lower = text.to_lowercase();
    let is_variable = |name: &str| {
        ["\"", ":", "for ["]
            .iter()
            .any(|before| lower.contains(&format!("{before}{name}")))
    };
    faults.sort_by_key(|(_, span)| span.start);
    let slip = |(found, span): (Found, Span)| {
        let (error, unknown) = match found {
            Found::Fault(error) => (error, None),
            Found::Unknown(name) if is_variable(world.variables.name(name)) => return None,
            Found::Unknown(name) => (
                hints::unknown(&world, name),
                Some(world.variables.name(name).to_owned()),
            ),
        };
        let line = text
            .get(..span.start as usize)
            .map_or(1, |before| before.matches('\n').count() + 1);
        Some(Slip {
            error: world.sources.place(error, span),
            line,
            unknown,
        })
    };
    faults
        .into_iter()
        .take(10 * MOST)
        .filter_map(slip)
        .take(MOST)
        .collect()
}

enum Found {
    Unknown(super::variables::Symbol),
    Fault(Error),
}

fn faults(world: &mut World, parts: &[Part]) -> Vec<(Found, Span)> {
    parts
        .iter()
        .filter_map(Part::definition)
        .for_each(|definition| world.define(definition));
    let mut inputs = BTreeSet::new();
    let mut waiting: Vec<Rc<Code>> = Vec::new();
    for part in parts {
        match part {
            Part::Line(line, _) => waiting.push(compile::line(world, line)),
            Part::Definition(definition) => {
                inputs.extend(definition.required.iter().map(|input| input.to_lowercase()));
                waiting.extend(
                    definition
                        .body
                        .iter()
                        .map(|line| compile::line(world, line)),
                );
            }
        }
    }
    let mut found = Vec::new();
    while let Some(code) = waiting.pop() {
        // How the rest of a line reads depends on how many inputs an unknown name will take.
        let mut is_certain = true;
        for (index, instruction) in code.instructions.iter().enumerate() {
            match &instruction.op {
                Op::LoadBare if !inputs.contains(world.variables.name(instruction.name)) => {
                    found.push((Found::Unknown(instruction.name), instruction.span));
                    is_certain = false;
                }
                Op::Unused if is_certain => {
                    found.push((
                        Found::Fault(Error::new("you don't say what to do with this")),
                        instruction.span,
                    ));
                }
                Op::Fail(fault) if is_certain => {
                    if let Fault::At(error, span) = &**fault {
                        found.push((Found::Fault(error.clone()), *span));
                    }
                }
                &Op::Primitive(_, count) => {
                    let blocks = blocks_taken(world.variables.name(instruction.name), count);
                    let before = code.instructions[..index].iter().rev().take(blocks);
                    for list in before.map_while(|input| {
                        if let Op::Push(Value::List(list)) = &input.op {
                            Some(list)
                        } else {
                            None
                        }
                    }) {
                        waiting.push(compile::list(world, list, Reading::Instructions));
                    }
                }
                _ => {}
            }
        }
    }
    found
}

/// How many of a primitive's last inputs are lists of instructions.
fn blocks_taken(primitive: &str, inputs: usize) -> usize {
    match primitive {
        "repeat" | "for" | "forever" | "filled" | "run" | "iftrue" | "ift" | "iffalse" | "iff" => 1,
        "if" | "ifelse" | "while" | "until" | "do.while" | "do.until" => inputs,
        _ => 0,
    }
}
