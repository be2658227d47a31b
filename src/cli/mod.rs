//! What every subject's commands have to work with. It names no subject.

pub mod filters;
pub mod held;
pub mod import;
pub mod output;
mod places;
mod safekeeping;
pub mod session;
pub mod subject;
mod talk;
pub mod window;

use clap::ValueHint;

pub use places::Places;
pub use session::{Keyboard, Session};

/// Marks a last positional argument that, in the REPL and in scripts, takes the rest of the line as
/// it was typed.
pub const AS_TYPED: ValueHint = ValueHint::Other;
