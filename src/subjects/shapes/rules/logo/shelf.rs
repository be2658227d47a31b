//! What the interpreter needs to know of the shape library.

/// The stored shapes that a program may call.
pub trait Shelf {
    /// The name is in lower case.
    fn find(&self, name: &str) -> Option<ShelvedShape<'_>>;
    fn names(&self) -> Vec<&str>;
}

pub struct ShelvedShape<'a> {
    pub source: &'a str,
    pub precedence: Precedence,
}

/// Which is called when a shape and a primitive have the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// The user wrote `to circle`, so their procedure is the one that they want.
    HidesPrimitive,
    /// The shape only took its name from a file such as `list.logo`, or is in the gallery.
    YieldsToPrimitive,
}
