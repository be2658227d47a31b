//! Finding what would fail in a program, by compiling it without running it.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::code::{Code, Instruction, ListRole, Op};
use super::fault::Fault;
use super::reader::{self, Part};
use super::shelf::Shelf;
use super::source::{Origin, Span, line_number};
use super::value::Value;
use super::variables::Symbol;
use super::world::World;
use super::{compile, hints, primitives};
use crate::base::error::Error;
use crate::subjects::shapes::rules::settings::DrawSettings;

const MOST_REPORTED: usize = 20;
/// Looking into a suspect takes time in proportion to the whole text.
const MOST_LOOKED_INTO: usize = 200;

/// Something that would fail if it were reached.
pub struct Mistake {
    /// With the place marked, but no file or line.
    pub error: Error,
    pub line: usize,
    /// The name that means nothing, if that is what is wrong.
    pub unknown_name: Option<String>,
}

enum Suspect {
    UnknownName(Symbol),
    Fault(Error),
}

/// The first few mistakes, in the order of their lines.
pub fn mistakes(text: &str, shelf: Rc<dyn Shelf>) -> Vec<Mistake> {
    let mut world = World::new(primitives::table(), shelf, DrawSettings::default());
    let whole = world.sources.add(Origin::Typed, text);
    let mut suspects = match reader::read(text, whole) {
        Ok(parts) => find_suspects(&mut world, &parts),
        Err(syntax) => vec![(Suspect::Fault(syntax.error), syntax.span)],
    };
    suspects.sort_by_key(|(_, span)| span.start);
    suspects.truncate(MOST_LOOKED_INTO);

    let lower_text = text.to_lowercase();
    let mut mistakes = Vec::new();
    for (suspect, span) in suspects {
        let mut unknown_name = None;
        let error = match suspect {
            Suspect::Fault(error) => error,
            Suspect::UnknownName(symbol) => {
                let name = world.variables.name(symbol);
                if is_used_as_a_variable(name, &lower_text) {
                    continue;
                }
                unknown_name = Some(name.to_owned());
                hints::unknown_name(&world, symbol)
            }
        };
        mistakes.push(Mistake {
            error: world.sources.locate(error, span),
            line: line_number(text, span.start as usize),
            unknown_name,
        });
        if mistakes.len() == MOST_REPORTED {
            break;
        }
    }
    mistakes
}

/// A bare name may be a variable written without its colon.
fn is_used_as_a_variable(name: &str, lower_text: &str) -> bool {
    let prefixes = ["\"", ":", "for ["];
    prefixes
        .iter()
        .any(|prefix| lower_text.contains(&format!("{prefix}{name}")))
}

fn find_suspects(world: &mut World, parts: &[Part]) -> Vec<(Suspect, Span)> {
    for definition in parts.iter().filter_map(Part::definition) {
        world.define(definition);
    }

    let mut search = SuspectSearch {
        world,
        input_names: BTreeSet::new(),
        unsearched: Vec::new(),
        suspects: Vec::new(),
    };
    for part in parts {
        search.add_part(part);
    }
    while let Some(code) = search.unsearched.pop() {
        search.look_through(&code);
    }
    search.suspects
}

struct SuspectSearch<'a> {
    world: &'a mut World,
    /// The required inputs of every procedure, in lower case.
    input_names: BTreeSet<String>,
    unsearched: Vec<Rc<Code>>,
    suspects: Vec<(Suspect, Span)>,
}

impl SuspectSearch<'_> {
    fn add_part(&mut self, part: &Part) {
        match part {
            Part::Line(line, _) => self.unsearched.push(compile::line(self.world, line)),
            Part::Definition(definition) => {
                for input in &definition.required {
                    self.input_names.insert(input.to_lowercase());
                }
                for line in &definition.body {
                    self.unsearched.push(compile::line(self.world, line));
                }
            }
        }
    }

    fn look_through(&mut self, code: &Code) {
        // How the rest of a line reads depends on how many inputs an unknown name will take.
        let mut follows_an_unknown_name = false;
        for (index, instruction) in code.instructions.iter().enumerate() {
            let name = self.world.variables.name(instruction.name);
            match instruction.op {
                Op::LoadBare if !self.input_names.contains(name) => {
                    let suspect = Suspect::UnknownName(instruction.name);
                    self.suspects.push((suspect, instruction.span));
                    follows_an_unknown_name = true;
                }
                Op::CallPrimitive(_, count) => {
                    let blocks = blocks_taken(name, count);
                    self.add_blocks(&code.instructions[..index], blocks);
                }
                _ if follows_an_unknown_name => {}
                _ => self.add_if_it_fails(instruction),
            }
        }
    }

    fn add_if_it_fails(&mut self, instruction: &Instruction) {
        match &instruction.op {
            Op::FailUnused => {
                let error = Error::new("you don't say what to do with this");
                self.suspects
                    .push((Suspect::Fault(error), instruction.span));
            }
            Op::Fail(fault) => {
                if let Fault::At(error, span) = fault.as_ref() {
                    self.suspects.push((Suspect::Fault(error.clone()), *span));
                }
            }
            _ => {}
        }
    }

    /// Compiles the lists that were pushed just before a call, up to `most` of them.
    fn add_blocks(&mut self, before_call: &[Instruction], most: usize) {
        for input in before_call.iter().rev().take(most) {
            let Op::Push(Value::List(block)) = &input.op else {
                break;
            };
            let code = compile::list(self.world, block, ListRole::Instructions);
            self.unsearched.push(code);
        }
    }
}

/// How many of a primitive's last inputs may be lists of instructions.
fn blocks_taken(primitive: &str, inputs: usize) -> usize {
    match primitive {
        "repeat" | "for" | "forever" | "filled" | "run" | "catch" | "iftrue" | "ift"
        | "iffalse" | "iff" => 1,
        "if" | "ifelse" | "while" | "until" | "do.while" | "do.until" => inputs,
        _ => 0,
    }
}
