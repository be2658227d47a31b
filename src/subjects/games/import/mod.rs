//! Storing the games in a file. The same game twice is one game.

mod byes;
mod ratings;
mod record;
mod request;
mod results;
mod tournament;

pub use ratings::import_ratings;
pub use record::import_gcg;
pub use request::{Arrival, ImportRequest};
pub use results::import_sheet;
pub use tournament::import_tournament;
