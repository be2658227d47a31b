//! Logo text as definitions and lines of instructions.
//!
//! A line is only a list of words split on spaces, like any list in brackets. Operators and inputs
//! are sorted out when it is run, since that needs to know every procedure.

use std::rc::Rc;

use super::definition::{self, Definition};
use super::fault::{Remedy, SyntaxError};
use super::list::{List, Spanned};
use super::scanner;
use super::source::Span;
use crate::base::error::Error;
use crate::subjects::shapes::rules::limits::SOURCE_SIZE;

/// One thing at the top level of a program.
pub enum Part {
    Definition(Rc<Definition>),
    Line(List, Span),
}

impl Part {
    pub fn definition(&self) -> Option<&Rc<Definition>> {
        match self {
            Self::Definition(definition) => Some(definition),
            Self::Line(..) => None,
        }
    }
}

/// Reads a whole text, whose span is `whole`.
pub fn read(text: &str, whole: Span) -> Result<Vec<Part>, SyntaxError> {
    if let Err(error) = SOURCE_SIZE.check(text.len()) {
        return Err(SyntaxError::of(error, Span::NOWHERE));
    }

    let mut reader = PartReader::default();
    for line in scanner::lines(text, whole)? {
        reader.add_line(&line)?;
    }
    match reader.unended {
        Some(unended) => Err(has_no_end(&unended, Remedy::MoreLines)),
        None => Ok(reader.parts),
    }
}

#[derive(Default)]
struct PartReader {
    parts: Vec<Part>,
    /// The procedure whose `end` is still to come.
    unended: Option<Definition>,
}

impl PartReader {
    /// One line may hold a title, instructions and an `end`, as in `to f fd 10 end`.
    fn add_line(&mut self, line: &[Spanned]) -> Result<(), SyntaxError> {
        let mut rest = line;
        while let Some(first) = rest.first() {
            if first.value.is_word("to") {
                rest = self.begin_definition(rest)?;
                continue;
            }
            let Some(end) = rest.iter().position(|item| item.value.is_word("end")) else {
                self.add_instructions(rest);
                break;
            };
            self.add_instructions(&rest[..end]);
            self.end_definition(rest[end].span)?;
            rest = &rest[end + 1..];
        }
        Ok(())
    }

    /// Returns what follows the title.
    fn begin_definition<'a>(&mut self, line: &'a [Spanned]) -> Result<&'a [Spanned], SyntaxError> {
        if let Some(unended) = &self.unended {
            return Err(has_no_end(unended, Remedy::Correction));
        }
        let (definition, instructions) = definition::read_title(line)?;
        self.unended = Some(definition);
        Ok(instructions)
    }

    fn add_instructions(&mut self, instructions: &[Spanned]) {
        let Some(first) = instructions.first() else {
            return;
        };
        let last = &instructions[instructions.len() - 1];
        let line = List::of_spanned(instructions.to_vec());
        match &mut self.unended {
            Some(definition) => definition.body.push(line),
            None => self
                .parts
                .push(Part::Line(line, first.span.through(last.span))),
        }
    }

    fn end_definition(&mut self, end: Span) -> Result<(), SyntaxError> {
        let Some(mut definition) = self.unended.take() else {
            return Err(SyntaxError::new("this `end` has no `to` before it", end));
        };
        definition.span = definition.span.through(end);
        self.parts.push(Part::Definition(Rc::new(definition)));
        Ok(())
    }
}

fn has_no_end(definition: &Definition, remedy: Remedy) -> SyntaxError {
    let error = Error::new(format!("`to {}` has no `end`", definition.name))
        .hint("finish it with a line that says end");
    SyntaxError {
        error,
        span: definition.span,
        remedy,
    }
}
