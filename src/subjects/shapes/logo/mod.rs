//! The Logo language, after UCBLogo.
//!
//! Text is read into lists of words (`reader`), which are split again (`token`) and compiled (`compile`) when they are
//! first run. `machine` runs the code on a `world`, through the `primitives`.

mod code;
mod compile;
mod hints;
mod machine;
mod primitives;
mod procedures;
mod reader;
mod scanner;
mod source;
pub mod survey;
#[cfg(test)]
mod tests;
mod token;
mod turtle;
mod value;
mod variables;
mod world;

use std::rc::Rc;

use self::code::Code;
use self::procedures::Meaning;
pub use self::procedures::{Shelf, Shelved, Standing};
pub use self::reader::is_name;
use self::reader::{Definition, Part};
pub use self::source::Origin;
use self::source::Span;
use self::value::Value;
use self::world::World;
use super::Settings;
use super::canvas::Drawing;
use super::limits::Meter;
use crate::base::error::{Error, Result};
use crate::base::names::{counted, quoted};
use crate::picture::{Point, Scene};

pub fn is_primitive(word: &str) -> bool {
    primitives::find(&word.to_lowercase()).is_some() || is_reserved(word)
}

/// Whether no procedure may have this name.
pub fn is_reserved(word: &str) -> bool {
    primitives::is_reserved(&word.to_lowercase())
}

/// A turtle, with the variables and procedures of all that has been run on it.
pub struct Logo(World);

impl Logo {
    pub fn new(shelf: Rc<dyn Shelf>, settings: Settings) -> Self {
        Self(World::new(shelf, settings))
    }

    pub fn run(&mut self, origin: &Origin, text: &str) -> Result<()> {
        let parts = self.0.read(origin, text)?;
        self.run_parts(origin, &parts)
    }

    /// Does one more piece of work, with a fresh budget. If it fails, the turtle and the picture are as they were.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.0.turtle.clone();
        self.0.meter = Meter::new(self.0.settings.limits);
        let outcome = work(self).inspect_err(|_| self.0.turtle = before);
        // The old meter takes its sign of progress with it.
        self.0.meter = Meter::new(self.0.settings.limits);
        outcome
    }

    /// Draws a stored shape. With no inputs that is its own drawing, if it has one; otherwise its procedure is called.
    pub fn draw(&mut self, name: &str, source: &str, inputs: &str) -> Result<()> {
        let origin = Origin::Named(format!("shape {name}"));
        let (parts, inputs) = (self.0.read(&origin, source)?, self.values(inputs)?);
        let has_drawing = parts.iter().any(|part| matches!(part, Part::Line(..)));
        match parts.iter().find_map(Part::definition) {
            _ if has_drawing && inputs.is_empty() => self.run_parts(&origin, &parts),
            Some(definition) => self.call(&origin, definition, inputs),
            None => Err(Error::new(format!("{name} takes no inputs"))),
        }
    }

    /// Takes the library as it now is, forgetting the procedures that were read from the old one.
    pub fn restock(&mut self, shelf: Rc<dyn Shelf>) {
        self.0.shelf = shelf;
        self.0.procedures.forget();
    }

    /// Where the turtle is, and its heading.
    pub fn pose(&self) -> (Point, f64) {
        (self.0.turtle.at(), self.0.turtle.heading())
    }

    /// What has been printed since this was last asked.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.0.printed)
    }

    pub fn scene(&self) -> &Scene {
        self.0.turtle.canvas.scene()
    }

    /// Wipes the picture and puts the turtle back as it began.
    pub fn reset(&mut self) {
        self.0.turtle = self.0.fresh_turtle();
    }

    pub fn finish(self) -> Drawing {
        self.0.turtle.finish()
    }

    fn run_parts(&mut self, origin: &Origin, parts: &[Part]) -> Result<()> {
        // A line may call a procedure that is defined below it. A second definition still waits its turn.
        parts
            .iter()
            .rev()
            .filter_map(Part::definition)
            .for_each(|definition| self.0.define(definition));
        self.0.has_quit = false;
        for part in parts {
            match part {
                _ if self.0.has_quit => break,
                Part::Definition(definition) => self.0.define(definition),
                Part::Line(line, _) => {
                    let code = compile::line(&mut self.0, line);
                    self.execute(origin, code)?;
                }
            }
        }
        Ok(())
    }

    fn call(
        &mut self,
        origin: &Origin,
        definition: &Rc<Definition>,
        inputs: Vec<Value>,
    ) -> Result<()> {
        self.0.define(definition);
        let name = self.0.variables.symbol(&definition.name);
        let takes = self
            .0
            .procedures
            .get(name)
            .map(|procedure| Meaning::Procedure(Rc::clone(procedure)).inputs());
        if let Some(takes) =
            takes.filter(|takes| !(takes.least..=takes.most).contains(&inputs.len()))
        {
            let (name, given) = (&definition.name, inputs.len());
            let (verb, count) = if given < takes.least {
                ("needs", takes.least)
            } else {
                ("takes", takes.most)
            };
            let usage = format!(
                "shape draw {} {}",
                quoted(name),
                definition.inputs().to_uppercase()
            );
            let error = Error::new(format!(
                "{name} {verb} {}, not {given}",
                counted(count, "input")
            ));
            return Err(error.hint(format!("`{}`", usage.trim_end())));
        }
        let code = compile::call(&mut self.0, name, inputs);
        if let Some(output) = self.execute(origin, code)? {
            output.write(
                &mut self.0.printed,
                usize::try_from(self.0.settings.limits.ink).unwrap_or(usize::MAX),
            );
            self.0.printed.push('\n');
        }
        Ok(())
    }

    /// Inputs typed after a shape's name: numbers, words with or without their quote, and lists.
    fn values(&mut self, inputs: &str) -> Result<Vec<Value>> {
        let parts = self.0.read(&Origin::Typed, &format!("[{inputs}\n]"))?;
        let Some(Part::Line(line, _)) = parts.first() else {
            return Ok(Vec::new());
        };
        let Some(Value::List(inputs)) = line.iter().next().filter(|_| line.len() == 1) else {
            return Err(Error::new("the brackets in the inputs don't match"));
        };
        let value = |input: &Value| match (input.as_number(), input.as_text()) {
            (Some(number), _) => Value::number(number),
            (_, Some(word)) => Value::word(word.strip_prefix('"').unwrap_or(&word)),
            _ => input.clone(),
        };
        Ok(inputs.iter().map(value).collect())
    }

    fn execute(&mut self, origin: &Origin, code: Rc<Code>) -> Result<Option<Value>> {
        machine::run(&mut self.0, code).map_err(|(error, span)| self.explain(origin, error, span))
    }

    /// Names what was asked for, even if the fault lies in a shape that it called.
    fn explain(&self, asked: &Origin, error: Error, span: Span) -> Error {
        if error.kind() == crate::base::error::ErrorKind::Cancelled {
            return error;
        }
        let placed = self.0.sources.place(error, span);
        match asked {
            Origin::Named(name) if self.0.sources.origin(span) != Some(asked) => {
                placed.within(name)
            }
            _ => placed,
        }
    }
}
