//! Compiled Logo: instructions in postfix order, each with the place that it came from.

use std::cell::Cell;
use std::rc::Rc;

use super::primitives::Primitive;
use super::source::{Fault, Span};
use super::value::{Held, Value};
use super::variables::Symbol;

pub struct Code {
    pub instructions: Vec<Instruction>,
    /// How many procedures had been defined. A new one may take another number of inputs, so older code is stale.
    pub edition: u64,
    pub reading: Reading,
    pub _held: Held,
}

/// What a list is taken to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Instructions, of which the last may give a value.
    Instructions,
    /// Expressions, whose values are gathered in a list.
    Expressions,
}

pub struct Instruction {
    pub op: Op,
    /// The variable, procedure, primitive or operator.
    pub name: Symbol,
    pub usage: Usage,
    pub span: Span,
}

pub enum Op {
    Push(Value),
    Load,
    /// A word that names no procedure: a variable if there is one, else a mistake.
    LoadBare,
    Store,
    /// Goes to this instruction if the variable has a value.
    SkipIfSet(usize),
    /// Takes the result of a comparison, and goes to this instruction if it is false.
    SkipUnless(usize),
    Skip(usize),
    Negate,
    Infix(Infix),
    /// With a number that was typed as its right side.
    InfixWith(Infix, f64),
    /// With the number of inputs.
    Primitive(&'static Primitive, usize),
    Procedure(usize),
    /// The value just made is wanted by nothing.
    Unused,
    /// What could not be compiled fails only if it is reached.
    Fail(Box<Fault>),
}

/// What becomes of a call's output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    InputTo(Symbol),
    Nothing,
    /// The output of the list, if there is one.
    Result,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Infix {
    AtMost,
    AtLeast,
    Unequal,
    Equal,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Infix {
    /// Longer signs come first.
    pub const ALL: [Self; 10] = {
        use Infix::*;
        [
            AtMost, AtLeast, Unequal, Equal, Less, Greater, Add, Subtract, Multiply, Divide,
        ]
    };

    pub fn sign(self) -> &'static str {
        ["<=", ">=", "<>", "=", "<", ">", "+", "-", "*", "/"][self as usize]
    }

    pub fn tightness(self) -> u8 {
        match self {
            Self::Multiply | Self::Divide => 3,
            Self::Add | Self::Subtract => 2,
            _ => 1,
        }
    }

    pub fn compares(self) -> bool {
        self.tightness() == 1
    }

    /// Nothing if the result is not a finite number.
    #[inline]
    pub fn of_numbers(self, a: f64, b: f64) -> Option<Value> {
        let number = |result: f64| result.is_finite().then_some(Value::number(result));
        let truth = |result: bool| Some(Value::truth(result));
        match self {
            Self::AtMost => truth(a <= b),
            Self::AtLeast => truth(a >= b),
            Self::Unequal => truth(a != b),
            Self::Equal => truth(a == b),
            Self::Less => truth(a < b),
            Self::Greater => truth(a > b),
            Self::Add => number(a + b),
            Self::Subtract => number(a - b),
            Self::Multiply => number(a * b),
            Self::Divide => number(a / b),
        }
    }
}

/// The code last made from a list or a procedure.
#[derive(Default)]
pub struct Cache(Cell<Option<Rc<Code>>>);

impl Cache {
    #[inline]
    pub fn get(&self, edition: u64, reading: Reading) -> Option<Rc<Code>> {
        let code = self
            .0
            .take()
            .filter(|code| code.edition == edition && code.reading == reading)?;
        Some(self.keep(code))
    }

    #[inline]
    pub fn keep(&self, code: Rc<Code>) -> Rc<Code> {
        self.0.set(Some(Rc::clone(&code)));
        code
    }

    pub fn clear(&self) {
        self.0.take();
    }
}
