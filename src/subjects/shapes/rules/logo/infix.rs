//! The operators that stand between their inputs.

use strum::VariantArray;

/// A sign comes before any shorter one with which it starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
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

/// How tightly an operator binds, from loosest to tightest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tightness {
    /// An input to a procedure takes in every operator.
    Input,
    Comparison,
    Sum,
    Product,
    Negation,
}

impl Infix {
    pub fn at_start_of(text: &str) -> Option<Self> {
        let mut operators = Self::VARIANTS.iter().copied();
        operators.find(|infix| text.starts_with(infix.sign()))
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Unequal => "<>",
            Self::Equal => "=",
            Self::Less => "<",
            Self::Greater => ">",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
        }
    }

    pub fn tightness(self) -> Tightness {
        match self {
            Self::Multiply | Self::Divide => Tightness::Product,
            Self::Add | Self::Subtract => Tightness::Sum,
            _ => Tightness::Comparison,
        }
    }
}
