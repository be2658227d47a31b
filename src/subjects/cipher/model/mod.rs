//! Keys, messages, clues and answers.

mod answer;
mod clue;
mod key;
pub mod letters;
mod machine;
mod message;

pub use answer::{Confidence, CrackAnswer};
pub use clue::{Clue, Pin};
pub use key::{CipherKey, CipherKind, MULTIPLIERS};
pub use machine::{CipherDirection, CipherMachine};
pub use message::{Message, Sample, Spacing};
