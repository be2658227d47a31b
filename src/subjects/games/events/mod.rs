//! Running an event. Each operation takes the event's book as it stands within the transaction.

mod book;
pub mod entrants;
pub mod manage;
pub mod results;
mod round_edits;
pub mod rounds;

pub use book::{entrant_called, load};
