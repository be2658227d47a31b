//! The Logo language, after UCBLogo. [`Logo`] is the way in.
//!
//! Text becomes lists of words (`scanner`), grouped into procedures and lines (`reader`). When a
//! list is first run, its words are split on operators (`token`) and compiled (`compile`). The
//! `machine` runs that code on a `world`, calling the `primitives`.
//!
//! `outline` and `mistakes` say what can be learnt about a program without running it.

mod code;
mod compile;
mod definition;
mod fault;
mod frame;
mod hints;
mod infix;
mod inputs;
mod interpreter;
mod list;
mod machine;
mod memory;
mod mistakes;
mod names;
mod operators;
pub mod outline;
mod primitive;
mod primitives;
mod procedures;
mod properties;
mod reader;
mod scanner;
mod shelf;
mod source;
#[cfg(test)]
mod tests;
mod token;
mod turtle;
mod value;
mod variables;
mod world;

pub use interpreter::{Logo, Pose, TurtleState};
pub use mistakes::mistakes;
pub use names::{is_name, is_reserved};
pub use primitives::{families, is_built_in, is_primitive};
pub use shelf::{Precedence, Shelf, ShelvedShape};
pub use source::Origin;
