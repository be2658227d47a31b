//! The procedures that a run knows: the program's own, and stored shapes that it has named.

use std::rc::Rc;

use super::code::{CodeCache, Edition};
use super::definition::Definition;
use super::primitive::{Arity, Primitive};
use super::variables::{Symbol, Variables};

/// A definition whose names have been looked up, ready to call.
pub struct Procedure {
    pub name: Symbol,
    pub definition: Rc<Definition>,
    /// The required inputs, then the optional ones.
    pub inputs: Vec<Symbol>,
    pub rest: Option<Symbol>,
    pub cache: CodeCache,
}

impl Procedure {
    pub fn new(definition: Rc<Definition>, variables: &mut Variables) -> Self {
        let optional = definition.optional.iter().map(|input| &input.name);
        let input_names = definition.required.iter().chain(optional);
        Self {
            name: variables.symbol(&definition.name),
            inputs: input_names.map(|name| variables.symbol(name)).collect(),
            rest: definition.rest.as_ref().map(|name| variables.symbol(name)),
            cache: CodeCache::default(),
            definition,
        }
    }

    pub fn optional_inputs(&self) -> &[Symbol] {
        &self.inputs[self.definition.required.len()..]
    }
}

/// What a name calls.
pub enum Callee {
    Primitive(&'static Primitive),
    Procedure(Rc<Procedure>),
}

impl Callee {
    pub fn arity(&self) -> Arity {
        match self {
            Self::Primitive(primitive) => primitive.arity,
            Self::Procedure(procedure) => procedure.definition.arity(),
        }
    }
}

#[derive(Default)]
pub struct Procedures {
    by_symbol: Vec<Option<Rc<Procedure>>>,
    edition: Edition,
}

impl Procedures {
    pub fn edition(&self) -> Edition {
        self.edition
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<&Rc<Procedure>> {
        self.by_symbol.get(name.index())?.as_ref()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let procedures = self.by_symbol.iter().flatten();
        procedures.map(|procedure| procedure.definition.name.as_str())
    }

    /// Adds a procedure that changes what its name means, so that all code is compiled afresh.
    pub fn define(&mut self, procedure: Procedure) {
        self.edition.advance();
        self.load(procedure);
    }

    /// Adds a stored shape. Its name already stood for it, so compiled code stays good.
    pub fn load(&mut self, procedure: Procedure) -> Rc<Procedure> {
        let index = procedure.name.index();
        if index >= self.by_symbol.len() {
            self.by_symbol.resize(index + 1, None);
        }
        let procedure = Rc::new(procedure);
        self.by_symbol[index] = Some(Rc::clone(&procedure));
        procedure
    }

    pub fn forget_all(&mut self) {
        self.by_symbol.clear();
        self.edition.advance();
    }
}
