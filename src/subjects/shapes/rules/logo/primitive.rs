//! What a primitive is. The primitives themselves are in `primitives`.

use std::rc::Rc;

use foldhash::HashMap;

use super::code::Code;
use super::fault::Fault;
use super::value::Value;
use super::variables::Symbol;
use super::world::World;
use crate::picture::Ink;

pub type Outcome = Result<Step, Fault>;

/// The compiler has checked the number of inputs.
pub type Action = fn(&mut World, &[Value]) -> Outcome;

/// A primitive that runs lists one after another, such as a loop.
///
/// It is called once to begin with, and again with the output of each list that it asks for. It
/// answers [`Step::Run`] to ask for one, and [`Step::Done`], [`Step::Output`] or
/// [`Step::RunLast`] to finish.
pub type Task = Box<dyn FnMut(&mut World, Option<Value>) -> Outcome>;

/// What a primitive has done, or wants the machine to do.
pub enum Step {
    Done,
    Output(Value),
    Run(Rc<Code>),
    /// End the task and run this in its place, so that a call at its end is a tail call.
    RunLast(Rc<Code>),
    Begin(Task),
    /// Run this, until it ends or the tag is thrown.
    Catch(Rc<Code>, Symbol),
    Throw(Symbol, Option<Value>),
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
    /// With all of its names, as its table has them.
    #[inline]
    pub fn is_named(&self, names: &str) -> bool {
        self.names == names
    }

    /// Lets it take from `least` to `most` inputs when the call is in parentheses.
    pub const fn in_parentheses(mut self, least: usize, most: usize) -> Self {
        self.arity.least = least;
        self.arity.most = most;
        self
    }
}

pub struct Family {
    pub title: &'static str,
    pub core: &'static [Primitive],
    /// These have everyday names, such as `case` and `cascade`. Any shape of the same name hides
    /// one, and a shape file's reader takes them for names, not commands.
    pub library: &'static [Primitive],
}

impl Family {
    /// The names of each primitive, separated by spaces.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.core.iter().chain(self.library).map(|each| each.names)
    }
}

/// Every primitive, under each of its names.
#[derive(Default)]
pub struct PrimitiveTable {
    names: Vec<&'static str>,
    core: HashMap<&'static str, &'static Primitive>,
    library: HashMap<&'static str, &'static Primitive>,
}

impl PrimitiveTable {
    pub fn new(families: &[Family]) -> Self {
        let mut table = Self::default();
        for family in families {
            for (primitives, by_name) in [
                (family.core, &mut table.core),
                (family.library, &mut table.library),
            ] {
                for primitive in primitives {
                    by_name.extend(primitive.names.split(' ').map(|name| (name, primitive)));
                }
            }
            table
                .names
                .extend(family.spellings().flat_map(|names| names.split(' ')));
        }
        table
    }

    /// The name is in lower case.
    pub fn is_core(&self, name: &str) -> bool {
        self.core.contains_key(name)
    }

    /// In a fixed order, so that suggestions don't vary from run to run.
    pub fn names(&self) -> &[&str] {
        &self.names
    }

    /// The name is in lower case.
    pub fn find(&self, name: &str) -> Option<&'static Primitive> {
        self.core
            .get(name)
            .or_else(|| self.library.get(name))
            .copied()
    }
}
