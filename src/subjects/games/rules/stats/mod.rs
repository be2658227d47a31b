//! What finished games add up to. Each function takes games of one kind.

mod figures;
mod ratings;
mod records;
#[cfg(test)]
mod tests;

pub use figures::{Figures, Rivalry, figures, head_to_head, ranked, with_byes_and_caps};
pub use ratings::{RatingStep, Ratings, StartRatings};
pub use records::records;
