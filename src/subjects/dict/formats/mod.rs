//! The files that hold dictionaries.
//!
//! `recognise` tells the layouts apart, and `read` hands a file to the reader for its layout. Every
//! reader gives its pairs to an `Intake`.

pub mod anki;
mod cedict;
mod dictd;
mod ding;
mod headings;
mod html;
mod intake;
mod kaikki;
mod lines;
mod list;
mod literal;
mod options;
pub mod print;
mod published;
mod read;
mod recognise;
mod stardict;
mod unread;
mod wording;

#[cfg(test)]
mod tests;

pub use list::sheet;
pub use options::{DictionaryLayout, ReadOptions};
pub use read::read;
pub use recognise::{companions, default_name, is_known_by_name, likeness};
