//! What a name calls: one of the program's own procedures, a stored shape or a primitive.

use std::rc::Rc;

use super::code::Cache;
use super::primitives::{Inputs, Primitive};
use super::reader::Definition;
use super::variables::{Symbol, Variables};

/// The stored shapes that a program may call.
pub trait Shelf {
    /// The name is in lower case.
    fn find(&self, name: &str) -> Option<Shelved<'_>>;
    fn names(&self) -> Vec<&str>;
}

pub struct Shelved<'a> {
    pub source: &'a str,
    pub standing: Standing,
}

/// Which wins when a shape and a primitive have one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// Someone wrote `to circle`, and meant it.
    HidesPrimitive,
    /// It only came from a file called `list.logo`, or from the gallery.
    YieldsToPrimitive,
}

pub struct Procedure {
    pub name: Symbol,
    pub definition: Rc<Definition>,
    /// The required inputs, then the optional ones.
    pub inputs: Vec<Symbol>,
    pub rest: Option<Symbol>,
    pub cache: Cache,
}

impl Procedure {
    pub fn new(definition: Rc<Definition>, variables: &mut Variables) -> Self {
        let names = definition
            .required
            .iter()
            .chain(definition.optional.iter().map(|(name, _)| name));
        Self {
            name: variables.symbol(&definition.name),
            inputs: names.map(|name| variables.symbol(name)).collect(),
            rest: definition.rest.as_ref().map(|name| variables.symbol(name)),
            cache: Cache::default(),
            definition,
        }
    }
}

pub enum Meaning {
    Primitive(&'static Primitive),
    Procedure(Rc<Procedure>),
}

impl Meaning {
    pub fn inputs(&self) -> Inputs {
        match self {
            Self::Primitive(primitive) => primitive.inputs,
            Self::Procedure(procedure) => Inputs {
                least: procedure.definition.required.len(),
                usual: procedure.definition.usual,
                most: if procedure.rest.is_some() {
                    usize::MAX
                } else {
                    procedure.inputs.len()
                },
            },
        }
    }
}

#[derive(Default)]
pub struct Procedures {
    by_symbol: Vec<Option<Rc<Procedure>>>,
    edition: u64,
}

impl Procedures {
    pub fn edition(&self) -> u64 {
        self.edition
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<&Rc<Procedure>> {
        self.by_symbol.get(name.index())?.as_ref()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_symbol
            .iter()
            .flatten()
            .map(|procedure| procedure.definition.name.as_str())
    }

    /// Adds a procedure that changes what its name means, so that all code is compiled afresh.
    pub fn define(&mut self, procedure: Procedure) {
        self.edition += 1;
        self.load(procedure);
    }

    pub fn forget(&mut self) {
        *self = Self {
            by_symbol: Vec::new(),
            edition: self.edition + 1,
        };
    }

    /// Adds a procedure that its name already stood for.
    pub fn load(&mut self, procedure: Procedure) -> Rc<Procedure> {
        let index = procedure.name.index();
        self.by_symbol
            .resize(self.by_symbol.len().max(index + 1), None);
        Rc::clone(self.by_symbol[index].insert(Rc::new(procedure)))
    }
}
