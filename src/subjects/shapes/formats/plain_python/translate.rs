//! A whole program as Logo.

use std::collections::{HashMap, HashSet};

use super::statements::{Call, Statement, is_identifier, statements, string};
use super::{calls, expression};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::quoted;
use crate::subjects::shapes::formats::text::ShapeText;
use crate::subjects::shapes::formats::{logo_file, python_imports};
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::logo::{self, Origin};

/// Importing one of these draws nothing.
const HARMLESS_MODULES: [&str; 4] = ["turtle", "math", "random", "time"];
const DEEPEST_BLOCKS: usize = 20;
const MOST_VARIABLES: usize = 200;
const LONGEST_EXCERPT: usize = 72;
const FACE_EAST: &str = "rt 90";

/// A shape for each function, and one for the other lines.
pub fn read(input: &ShapeText, notices: &mut Notices) -> Result<Vec<Shape>> {
    let logo = to_logo(&input.origin, input.text).map_err(|error| match &input.origin {
        Origin::Named(file) => error.hint(format!(
            "`shape run {} --keep` runs it with Python, and keeps the drawing",
            quoted(file)
        )),
        Origin::Typed => error,
    })?;
    let mut shapes = logo_file::read(&input.origin, &logo, input.name, notices)?;
    for shape in &mut shapes {
        // The turn stays outside a procedure, for the shapes that call it.
        let is_only_a_procedure =
            shape.kind == ShapeKind::Procedure && shape.source.ends_with("\nend");
        if is_only_a_procedure && shape.inputs().is_none() {
            shape.source += &format!("\n{FACE_EAST} {}", shape.name);
        }
    }
    Ok(shapes)
}

pub fn to_logo(origin: &Origin, text: &str) -> Result<String> {
    let statements = statements(text);
    let mut translator = Translator::new(&statements);
    for statement in &statements {
        if translator.has_ended {
            break;
        }
        if translator.add(statement).is_none() {
            let excerpt: String = statement.text.chars().take(LONGEST_EXCERPT).collect();
            let error = Error::new("this can't be read exactly without running Python");
            return Err(origin.locate(error.with_excerpt(excerpt), statement.line));
        }
    }
    Ok(translator.finish())
}

/// A `def`'s inputs. Logo has one turtle, so an input that holds the turtle is left out.
struct Function<'a> {
    inputs: Vec<FunctionInput<'a>>,
    is_defined: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FunctionInput<'a> {
    Number(&'a str),
    Turtle(&'a str),
}

/// An open `def` or `for`.
struct Block<'a> {
    indent: usize,
    /// The function, if it is one.
    defines: Option<&'a str>,
    /// What is known again when it ends.
    variables_after: Vec<&'a str>,
}

/// Each method that returns an `Option` gives nothing for a statement that can't be read exactly.
#[derive(Default)]
struct Translator<'a> {
    functions: HashMap<&'a str, Function<'a>>,
    /// The names under which the module's own turtle is reached. An empty one is a bare call's.
    module_names: HashSet<&'a str>,
    /// Variables that are given a turtle anywhere in the text.
    turtle_names: HashSet<&'a str>,
    turtles_made: HashSet<&'a str>,
    /// Every name that is called with nothing before it.
    names_called: HashSet<&'a str>,
    /// The one turtle that draws: a variable's name, or empty for the module's own.
    drawer: Option<&'a str>,
    variables: Vec<&'a str>,
    blocks: Vec<Block<'a>>,
    procedures: Vec<String>,
    instructions: Vec<String>,
    has_ended: bool,
}

impl<'a> Translator<'a> {
    /// A function may use a turtle, or another function, that is made below it.
    fn new(statements: &[Statement<'a>]) -> Self {
        let mut translator = Self::default();
        for statement in statements {
            if let Some((name, value)) = assignment(statement.text)
                && makes(value, &["Turtle", "Pen"])
            {
                translator.turtle_names.insert(name);
            } else if let Some(call) = Call::of(statement.text)
                && call.receiver.is_empty()
            {
                translator.names_called.insert(call.name);
            }
        }
        for heading in statements
            .iter()
            .filter_map(|each| function_heading(each.text))
        {
            let inputs = heading
                .inputs
                .iter()
                .map(|&name| translator.input_named(name));
            let function = Function {
                inputs: inputs.collect(),
                is_defined: false,
            };
            translator.functions.insert(heading.name, function);
        }
        translator
    }

    fn input_named(&self, name: &'a str) -> FunctionInput<'a> {
        if ["t", "turtle", "pen"].contains(&name) || self.turtle_names.contains(name) {
            FunctionInput::Turtle(name)
        } else {
            FunctionInput::Number(name)
        }
    }

    fn finish(mut self) -> String {
        self.close_blocks(0);
        if let Some(first) = self.instructions.first_mut() {
            *first = format!("{FACE_EAST} {first}");
        }
        [self.procedures, self.instructions].concat().join("\n")
    }

    fn add(&mut self, statement: &Statement<'a>) -> Option<()> {
        let Statement { indent, text, .. } = *statement;
        self.close_blocks(indent);
        if self.blocks.is_empty() && indent > 0 {
            return None;
        }

        if text == "pass" || string(text).is_some() {
            Some(())
        } else if text.starts_with("import ") || text.starts_with("from ") {
            self.add_import(text)
        } else if let Some(heading) = function_heading(text) {
            self.begin_function(heading.name, indent)
        } else if let Some(heading) = text.strip_prefix("for ") {
            self.begin_loop(heading, indent)
        } else if let Some((name, value)) = assignment(text) {
            self.add_assignment(name, value)
        } else {
            self.add_call(&Call::of(text)?)
        }
    }

    fn open_function(&self) -> Option<&'a str> {
        self.blocks.first()?.defines
    }

    fn lines(&mut self) -> &mut Vec<String> {
        match self.open_function() {
            Some(_) => &mut self.procedures,
            None => &mut self.instructions,
        }
    }

    fn write(&mut self, logo: &str) {
        let line = "  ".repeat(self.blocks.len()) + logo;
        self.lines().push(line);
    }

    fn close_blocks(&mut self, indent: usize) {
        while let Some(block) = self.blocks.pop_if(|block| block.indent >= indent) {
            if block.defines.is_some() {
                self.procedures.push("end".into());
            } else if let Some(last) = self.lines().last_mut() {
                last.push(']');
            }
            self.variables = block.variables_after;
        }
    }

    fn add_import(&mut self, text: &'a str) -> Option<()> {
        let modules = python_imports::modules_named(text);
        let mut packages = modules.iter().filter_map(|name| name.split('.').next());
        if !packages.all(|package| HARMLESS_MODULES.contains(&package)) {
            return None;
        }
        let Some(list) = text.strip_prefix("import ") else {
            if python_imports::imports_turtle(text) {
                self.module_names.insert("");
            }
            // `from turtle import left as right` would change what a call means.
            return (!text.contains(" as ")).then_some(());
        };
        for entry in list.split(',') {
            if let ["turtle", "as", name] | [name @ "turtle"] =
                *entry.split_whitespace().collect::<Vec<_>>()
            {
                self.module_names.insert(name);
            }
        }
        Some(())
    }

    fn begin_function(&mut self, name: &'a str, indent: usize) -> Option<()> {
        let lower_name = name.to_lowercase();
        let is_logos = logo::is_reserved(name) || calls::LOGO_WORDS_USED.contains(&&*lower_name);
        // Logo would take two names that differ only in case for one.
        let is_taken = self
            .functions
            .iter()
            .any(|(other, function)| function.is_defined && other.to_lowercase() == lower_name);
        if is_logos || is_taken || !self.blocks.is_empty() || self.functions.len() > MOST_VARIABLES
        {
            return None;
        }

        let function = self.functions.get_mut(name)?;
        function.is_defined = true;
        let inputs = function.inputs.clone();
        self.blocks.push(Block {
            indent,
            defines: Some(name),
            variables_after: std::mem::take(&mut self.variables),
        });
        let mut title = format!("to {name}");
        for input in inputs {
            if let FunctionInput::Number(name) = input {
                self.add_variable(name)?;
                title += &format!(" :{name}");
            }
        }
        self.procedures.push(title);
        Some(())
    }

    fn add_variable(&mut self, name: &'a str) -> Option<()> {
        if self.variables.contains(&name) {
            return Some(());
        }
        let lower_name = name.to_lowercase();
        let has_a_twin = self
            .variables
            .iter()
            .any(|other| other.to_lowercase() == lower_name);
        if has_a_twin || !is_identifier(name) || self.variables.len() == MOST_VARIABLES {
            return None;
        }
        self.variables.push(name);
        Some(())
    }

    /// `i in range(4):`. The counter itself can't be used.
    fn begin_loop(&mut self, heading: &'a str, indent: usize) -> Option<()> {
        let (counter, range) = heading.strip_suffix(':')?.split_once(" in ")?;
        let counter = counter.trim();
        let range = Call::of(range.trim())?;
        let ("", "range", [count] | ["0", count]) = (range.receiver, range.name, &*range.inputs)
        else {
            return None;
        };
        let is_in_use = self.variables.contains(&counter) || self.turtle_names.contains(counter);
        if is_in_use || !is_identifier(counter) || self.blocks.len() == DEEPEST_BLOCKS {
            return None;
        }

        let count = expression::input(count, &self.variables)?;
        self.write(&format!("repeat {count} ["));
        self.blocks.push(Block {
            indent,
            defines: None,
            variables_after: self.variables.clone(),
        });
        Some(())
    }

    fn add_assignment(&mut self, name: &'a str, value: &str) -> Option<()> {
        if self.turtle_names.contains(name) {
            // Made again, or in a loop or a function, it would be a second turtle.
            let is_made_once = self.blocks.is_empty() && self.turtles_made.insert(name);
            return (is_made_once && makes(value, &["Turtle", "Pen"])).then_some(());
        }
        if makes(value, &["Screen"]) {
            return Some(());
        }
        let value = expression::input(value, &self.variables)?;
        self.add_variable(name)?;
        self.write(&format!("localmake \"{name} {value}"));
        Some(())
    }

    fn add_call(&mut self, call: &Call<'a>) -> Option<()> {
        if call.receiver.is_empty() && self.functions.contains_key(call.name) {
            return self.call_function(call);
        }
        if calls::is_the_end(call) && self.blocks.is_empty() {
            self.has_ended = true;
        } else if calls::is_the_end(call) {
            self.write("bye");
        } else if let Some(logo) = calls::background(call) {
            self.write(&logo);
        } else if !calls::is_idle(call) {
            self.draw_with(call.receiver)?;
            self.write(&calls::to_logo(call, &self.variables)?);
        }
        Some(())
    }

    fn call_function(&mut self, call: &Call<'a>) -> Option<()> {
        let function = self.functions.get(call.name)?;
        let is_too_early = !function.is_defined && self.open_function().is_none();
        if is_too_early || function.inputs.len() != call.inputs.len() {
            return None;
        }
        let mut logo = call.name.to_owned();
        for (input, &given) in function.inputs.clone().into_iter().zip(&call.inputs) {
            match input {
                FunctionInput::Turtle(_) => self.draw_with(given)?,
                FunctionInput::Number(_) => {
                    logo += &format!(" {}", expression::input(given, &self.variables)?);
                }
            }
        }
        self.write(&logo);
        Some(())
    }

    /// Fails unless the name is that of the one turtle that draws.
    fn draw_with(&mut self, name: &'a str) -> Option<()> {
        // Each call of the function has its own check.
        if let Some(function) = self.open_function()
            && self.functions[function]
                .inputs
                .contains(&FunctionInput::Turtle(name))
        {
            return Some(());
        }
        // A function that nothing calls is a shape by itself, and may leave its turtle unsaid.
        let is_never_called = |function| !self.names_called.contains(function);
        if name.is_empty() && self.open_function().is_some_and(is_never_called) {
            return Some(());
        }
        let turtle = if self.turtle_names.contains(name) {
            name
        } else if self.module_names.contains(name) {
            ""
        } else {
            return None;
        };
        (*self.drawer.get_or_insert(turtle) == turtle).then_some(())
    }
}

fn function_heading(text: &str) -> Option<Call<'_>> {
    let heading = Call::of(text.strip_prefix("def ")?.strip_suffix(':')?.trim())?;
    heading.receiver.is_empty().then_some(heading)
}

fn assignment(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=')?;
    is_identifier(name.trim()).then_some((name.trim(), value.trim()))
}

/// Whether a value is a call such as `turtle.Screen()`, of one of these classes.
fn makes(value: &str, classes: &[&str]) -> bool {
    Call::of(value).is_some_and(|call| classes.contains(&call.name) && call.has_idle_inputs())
}
