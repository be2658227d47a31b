//! Running programs and stored shapes, one after another, on one turtle.

use std::mem::take;
use std::rc::Rc;

use super::code::Code;
use super::definition::Definition;
use super::machine::{self, Failure};
use super::reader::Part;
use super::shelf::Shelf;
use super::source::Origin;
use super::turtle::Turtle;
use super::value::Value;
use super::world::World;
use super::{compile, primitives};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::{counted, quoted};
use crate::picture::{Point, Scene};
use crate::subjects::shapes::rules::canvas::Drawing;
use crate::subjects::shapes::rules::limits::Meter;
use crate::subjects::shapes::rules::settings::DrawSettings;

/// Where the turtle is and which way it faces. The default is how it starts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub position: Point,
    pub heading: f64,
}

/// The turtle, its pen and its picture as they once were.
pub struct TurtleState(Turtle);

impl TurtleState {
    /// Whether the two have the same picture, place and pen.
    pub fn looks_like(&self, Self(other): &Self) -> bool {
        let Self(turtle) = self;
        turtle.position() == other.position()
            && turtle.heading() == other.heading()
            && turtle.is_pen_down == other.is_pen_down
            && turtle.pen_mode == other.pen_mode
            && turtle.pen_width == other.pen_width
            && turtle.colour.ink == other.colour.ink
            && turtle.canvas.scene() == other.canvas.scene()
    }
}

/// A turtle, with the variables and procedures of all that has been run on it.
pub struct Logo {
    world: World,
}

impl Logo {
    pub fn new(shelf: Rc<dyn Shelf>, settings: DrawSettings) -> Self {
        Self {
            world: World::new(primitives::table(), shelf, settings),
        }
    }

    pub fn run(&mut self, origin: &Origin, text: &str) -> Result<()> {
        let parts = self.world.read(origin, text)?;
        self.run_parts(origin, &parts)
    }

    /// Draws a stored shape. With no inputs that runs its top-level lines, if it has any. Otherwise
    /// its procedure is called.
    pub fn draw(&mut self, name: &str, source: &str, inputs: &str) -> Result<()> {
        let origin = Origin::of_shape(name);
        let parts = self.world.read(&origin, source)?;
        let inputs = self.read_inputs(inputs)?;

        let has_lines = parts.iter().any(|part| matches!(part, Part::Line(..)));
        if has_lines && inputs.is_empty() {
            return self.run_parts(&origin, &parts);
        }
        match parts.iter().find_map(Part::definition) {
            Some(definition) => self.call(&origin, definition, inputs),
            None => Err(Error::new(format!("{name} takes no inputs"))),
        }
    }

    /// Does one more piece of work, with a fresh budget. If it fails, the turtle and the picture
    /// are as they were.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let turtle_before = self.world.turtle.clone();
        self.restart_meter();

        let outcome = work(self);
        if outcome.is_err() {
            self.world.turtle = turtle_before;
        }
        // Dropping the used meter takes its progress indicator off the screen.
        self.restart_meter();
        outcome
    }

    /// Takes the library as it now is, forgetting the procedures that were read from the old one.
    pub fn replace_shelf(&mut self, shelf: Rc<dyn Shelf>) {
        self.world.shelf = shelf;
        self.world.procedures.forget_all();
    }

    pub fn pose(&self) -> Pose {
        Pose {
            position: self.world.turtle.position(),
            heading: self.world.turtle.heading(),
        }
    }

    pub fn turtle_state(&self) -> TurtleState {
        TurtleState(self.world.turtle.clone())
    }

    pub fn restore_turtle(&mut self, TurtleState(turtle): TurtleState) {
        self.world.turtle = turtle;
    }

    /// What has been printed since this was last asked.
    pub fn take_printed(&mut self) -> String {
        take(&mut self.world.printed)
    }

    pub fn scene(&self) -> &Scene {
        self.world.turtle.canvas.scene()
    }

    /// Wipes the picture and puts the turtle back as it began.
    pub fn reset(&mut self) {
        self.world.turtle = self.world.fresh_turtle();
    }

    pub fn finish(self) -> Drawing {
        self.world.turtle.finish()
    }

    fn restart_meter(&mut self) {
        self.world.meter = Meter::new(self.world.settings.limits);
    }

    fn run_parts(&mut self, origin: &Origin, parts: &[Part]) -> Result<()> {
        // A line may call a procedure that is defined below it. Going backwards leaves the first
        // definition of each name in force until a second is reached.
        for definition in parts.iter().rev().filter_map(Part::definition) {
            self.world.define(definition);
        }

        self.world.has_quit = false;
        for part in parts {
            if self.world.has_quit {
                break;
            }
            match part {
                Part::Definition(definition) => self.world.define(definition),
                Part::Line(line, _) => {
                    let code = compile::line(&mut self.world, line);
                    self.execute(origin, code)?;
                }
            }
        }
        Ok(())
    }

    /// Calls a procedure, and prints its output if it has one.
    fn call(
        &mut self,
        origin: &Origin,
        definition: &Rc<Definition>,
        inputs: Vec<Value>,
    ) -> Result<()> {
        self.world.define(definition);
        check_input_count(definition, inputs.len())?;

        let name = self.world.variables.symbol(&definition.name);
        let code = compile::call(&mut self.world, name, inputs);
        if let Some(output) = self.execute(origin, code)? {
            let most = self.world.settings.limits.most_characters();
            output.write(&mut self.world.printed, most);
            self.world.printed.push('\n');
        }
        Ok(())
    }

    /// Inputs typed after a shape's name: numbers, words with or without their quote, and lists.
    fn read_inputs(&mut self, inputs: &str) -> Result<Vec<Value>> {
        // The line end keeps a comment from swallowing the closing bracket.
        let parts = self.world.read(&Origin::Typed, &format!("[{inputs}\n]"))?;
        let Some(Part::Line(line, _)) = parts.first() else {
            return Ok(Vec::new());
        };
        match line.first() {
            Some(Value::List(inputs)) if line.len() == 1 => {
                Ok(inputs.iter().map(input_value).collect())
            }
            _ => Err(Error::new("the brackets in the inputs don't match")),
        }
    }

    fn execute(&mut self, origin: &Origin, code: Rc<Code>) -> Result<Option<Value>> {
        machine::run(&mut self.world, code).map_err(|failure| self.explain(origin, failure))
    }

    /// Names what was asked for, even if the fault lies in a shape that it called.
    fn explain(&self, asked: &Origin, Failure { error, span }: Failure) -> Error {
        if error.kind() == ErrorKind::Cancelled {
            return error;
        }
        let error = self.world.sources.locate(error, span);
        let lies_elsewhere = self.world.sources.origin(span) != Some(asked);
        match asked {
            Origin::Named(name) if lies_elsewhere => error.within(name),
            _ => error,
        }
    }
}

fn input_value(typed: &Value) -> Value {
    if let Some(number) = typed.as_number() {
        return Value::number(number);
    }
    match typed.as_text() {
        Some(word) => Value::word(word.strip_prefix('"').unwrap_or(&word)),
        None => typed.clone(),
    }
}

fn check_input_count(definition: &Definition, given: usize) -> Result<()> {
    let arity = definition.arity();
    let rule = if given < arity.least {
        format!("needs {}", counted(arity.least, "input"))
    } else if given > arity.most {
        format!("takes {}", counted(arity.most, "input"))
    } else {
        return Ok(());
    };

    let name = &definition.name;
    let inputs = definition.describe_inputs().to_uppercase();
    let usage = format!("shape draw {} {inputs}", quoted(name));
    Err(Error::new(format!("{name} {rule}, not {given}")).hint(format!("`{}`", usage.trim_end())))
}
