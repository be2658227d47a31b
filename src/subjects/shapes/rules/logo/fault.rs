//! The two ways in which a program is wrong: it can't be read, or it fails as it runs.

use super::source::Span;
use super::value::Value;
use crate::base::error::{Error, ErrorKind};

/// The limit on brackets, parentheses and inputs to inputs.
pub const DEEPEST_NESTING: usize = 250;

pub fn too_deep() -> Error {
    Error::new(format!(
        "this is nested deeper than the limit of {DEEPEST_NESTING}"
    ))
}

/// Why a text can't be read.
pub struct SyntaxError {
    pub error: Error,
    pub span: Span,
    pub remedy: Remedy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    /// The text only stops short, so a prompt can ask for the rest.
    MoreLines,
    Correction,
}

impl SyntaxError {
    pub fn new(cause: impl Into<String>, span: Span) -> Self {
        Self::of(Error::new(cause), span)
    }

    pub fn of(error: Error, span: Span) -> Self {
        Self {
            error,
            span,
            remedy: Remedy::Correction,
        }
    }
}

/// Why a running program stopped.
#[derive(Clone)]
pub enum Fault {
    /// The machine adds the name of the primitive that was given the input.
    BadInput(Box<BadInput>),
    /// At the instruction now running.
    Here(Error),
    At(Error, Span),
    /// By the program's own `throw "error`.
    Thrown(Error),
}

#[derive(Clone)]
pub struct BadInput {
    pub given: Value,
    /// Completes "it needs ...".
    pub wanted: &'static str,
}

impl Fault {
    /// UCBLogo's number for it, or 0 if we don't tell it from the rest. Nothing if it is a limit or
    /// Ctrl-C, which no program may catch.
    pub fn number_for_catch(&self) -> Option<u8> {
        match self {
            Self::BadInput(_) => Some(7),
            Self::Thrown(_) => Some(35),
            Self::Here(error) | Self::At(error, _) => {
                (error.kind() == ErrorKind::Refused).then_some(0)
            }
        }
    }

    /// Gives it a place, if it has none.
    #[cold]
    pub fn placed(self, span: Span) -> Self {
        match self {
            Self::Here(error) => Self::At(error, span),
            other => other,
        }
    }

    #[cold]
    pub fn new(cause: impl Into<String>) -> Self {
        Self::Here(Error::new(cause))
    }

    #[cold]
    pub fn at(cause: impl Into<String>, span: Span) -> Self {
        Self::At(Error::new(cause), span)
    }

    #[cold]
    pub fn bad_input(given: &Value, wanted: &'static str) -> Self {
        let given = given.clone();
        Self::BadInput(Box::new(BadInput { given, wanted }))
    }

    #[cold]
    pub fn unused(value: &Value) -> Self {
        Self::new(format!("you don't say what to do with {}", value.brief()))
    }

    #[cold]
    pub fn too_large() -> Self {
        Self::new("the result is too large")
    }

    #[cold]
    pub fn zero_divisor(divisor: &Value) -> Self {
        Self::bad_input(divisor, "a number other than 0 to divide by")
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Here(error)
    }
}
