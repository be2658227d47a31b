//! Compiled Logo: instructions for a stack machine, each with the place that it came from.

use std::cell::Cell;
use std::rc::Rc;

use super::fault::Fault;
use super::infix::Infix;
use super::memory::HeldItems;
use super::primitive::Primitive;
use super::source::Span;
use super::value::Value;
use super::variables::Symbol;

pub struct Code {
    pub instructions: Vec<Instruction>,
    edition: Edition,
    role: ListRole,
    _held: HeldItems,
}

impl Code {
    pub fn new(instructions: Vec<Instruction>, edition: Edition, role: ListRole) -> Rc<Self> {
        Rc::new(Self {
            _held: HeldItems::new(1 + instructions.len()),
            instructions,
            edition,
            role,
        })
    }
}

/// Counts changes to the procedures. A new procedure may take another number of inputs, so code
/// from an earlier edition is stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Edition(u64);

impl Edition {
    pub fn advance(&mut self) {
        self.0 += 1;
    }
}

/// What a list is compiled as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListRole {
    /// Instructions, of which the last may give a value.
    Instructions,
    /// The bounds of a `for`: expressions, whose values are gathered in a list.
    Bounds,
}

pub struct Instruction {
    pub op: Op,
    /// The variable, procedure, primitive or operator.
    pub name: Symbol,
    pub output_use: OutputUse,
    pub span: Span,
}

/// A jump holds the index of the instruction that it goes to.
pub enum Op {
    Push(Value),
    Load,
    /// A word that names no procedure: a variable if there is one, and otherwise a mistake.
    LoadBare,
    Store,
    Jump(usize),
    /// Jumps if the variable has a value.
    JumpIfSet(usize),
    /// Takes the result of a comparison, and jumps if it is false.
    JumpUnless(usize),
    Negate,
    Infix(Infix),
    /// An operator whose right side is a number in the source.
    InfixWithNumber(Infix, f64),
    /// With the number of inputs.
    CallPrimitive(&'static Primitive, usize),
    /// With the number of inputs.
    CallProcedure(usize),
    /// Fails, because nothing takes the value that was just made.
    FailUnused,
    /// What could not be compiled fails only if it is reached.
    Fail(Box<Fault>),
}

/// What becomes of a call's output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputUse {
    /// There must be one, for this procedure or operator.
    InputTo(Symbol),
    /// There must be none.
    Unwanted,
    /// If there is one, it is the output of the whole list.
    ResultOfList,
}

/// The code last made from a list or a procedure.
#[derive(Default)]
pub struct CodeCache(Cell<Option<Rc<Code>>>);

impl CodeCache {
    /// Code that is stale, or was compiled for another role, is dropped.
    #[inline]
    pub fn get(&self, edition: Edition, role: ListRole) -> Option<Rc<Code>> {
        let code = self.0.take()?;
        if code.edition != edition || code.role != role {
            return None;
        }
        self.set(&code);
        Some(code)
    }

    #[inline]
    pub fn set(&self, code: &Rc<Code>) {
        self.0.set(Some(Rc::clone(code)));
    }

    pub fn clear(&self) {
        self.0.set(None);
    }
}
