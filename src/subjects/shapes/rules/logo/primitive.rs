//! What a primitive is. The primitives themselves are in `primitives`.

use std::rc::Rc;

use foldhash::HashMap;

use super::code::Code;
use super::fault::Fault;
use super::value::Value;
use super::world::World;
use crate::picture::Ink;

pub type Outcome = Result<Step, Fault>;

/// The compiler has checked the number of inputs.
pub type Action = fn(&mut World, &[Value]) -> Outcome;

/// A primitive that runs lists one after another, such as a loop.
///
/// It is called once to begin with, and again with the output of each list that it asks for. It
/// answers [`Step::Run`] to ask for one, and [`Step::Done`] or [`Step::Output`] to finish.
pub type Task = Box<dyn FnMut(&mut World, Option<Value>) -> Outcome>;

/// What a primitive has done, or wants the machine to do.
pub enum Step {
    Done,
    Output(Value),
    Run(Rc<Code>),
    Begin(Task),
    /// Run this, then fill the path that it took.
    Fill(Rc<Code>, Ink),
    /// Leave the nearest procedure.
    Return(Option<Value>),
    /// End the whole program.
    Quit,
}

/// How many inputs something takes.
#[derive(Debug, Clone, Copy)]
pub struct Arity {
    pub least: usize,
    /// Without parentheses.
    pub usual: usize,
    pub most: usize,
}

impl Arity {
    pub const ANY: usize = usize::MAX;
}

pub struct Primitive {
    /// Separated by spaces.
    names: &'static str,
    pub arity: Arity,
    pub action: Action,
}

/// A primitive that always takes so many inputs.
pub const fn primitive(names: &'static str, inputs: usize, action: Action) -> Primitive {
    let arity = Arity {
        least: inputs,
        usual: inputs,
        most: inputs,
    };
    Primitive {
        names,
        arity,
        action,
    }
}

impl Primitive {
    /// Lets it take from `least` to `most` inputs when the call is in parentheses.
    pub const fn in_parentheses(mut self, least: usize, most: usize) -> Self {
        self.arity.least = least;
        self.arity.most = most;
        self
    }
}

/// Every primitive, under each of its names.
pub struct PrimitiveTable {
    names: Vec<&'static str>,
    by_name: HashMap<&'static str, &'static Primitive>,
}

impl PrimitiveTable {
    pub fn new(primitives: impl IntoIterator<Item = &'static Primitive>) -> Self {
        let mut names = Vec::new();
        let mut by_name = HashMap::default();
        for primitive in primitives {
            for name in primitive.names.split(' ') {
                names.push(name);
                by_name.insert(name, primitive);
            }
        }
        Self { names, by_name }
    }

    /// In a fixed order, so that suggestions don't vary from run to run.
    pub fn names(&self) -> &[&str] {
        &self.names
    }

    /// The name is in lower case.
    pub fn find(&self, name: &str) -> Option<&'static Primitive> {
        self.by_name.get(name).copied()
    }
}
