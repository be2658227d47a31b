//! What finished games add up to. Each function takes games of one kind.

mod figures;
mod ratings;
mod records;
#[cfg(test)]
mod tests;

pub use figures::{Figures, Rivalry, figures, head_to_head, standings};
pub use ratings::Ratings;
pub use records::records;
