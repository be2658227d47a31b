//! One named shape.

use strum::{EnumString, IntoStaticStr};

use crate::base::names;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ShapeKind {
    /// A Logo procedure of the shape's name, perhaps followed by instructions that show it off.
    Procedure,
    /// Logo instructions alone.
    Drawing,
    #[strum(serialize = "l-system")]
    LSystem,
    /// The marks that a Python program left.
    Recording,
}

impl ShapeKind {
    /// As it is stored and shown.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Only these can call one another.
    pub fn is_logo(self) -> bool {
        matches!(self, Self::Procedure | Self::Drawing)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub name: String,
    pub kind: ShapeKind,
    pub source: String,
}

impl Shape {
    pub fn new(name: impl Into<String>, kind: ShapeKind, source: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            kind,
            source: source.into(),
        }
    }

    /// Two shapes with the same key count as having the same name.
    pub fn key(&self) -> String {
        names::key(&self.name)
    }
}

pub struct StoredShape {
    pub shape: Shape,
    /// The full path of the file that it was imported from.
    pub file: Option<String>,
    pub saved_at: String,
}
