//! Files in: bytes to text, lines and rows, each with its line number. It knows no subject.
//!
//! Everything that a subject reads is clean, whatever the file's encoding: UTF-8, composed (NFC),
//! with LF line ends and no byte-order marks. A gzip file reads as its contents, and a workbook as
//! tab-separated text.
//!
//! Start at [`Source`]. Its bytes go through `input`, then `blocks` (which calls `encoding` and
//! `clean`), and then `lines`, `table` and `grid`.

mod aligned;
mod bad_lines;
mod blocks;
mod clean;
mod encoding;
pub mod folder;
mod grid;
mod input;
mod ledger;
mod likeness;
mod lines;
pub mod literal;
mod not_text;
mod quotes;
mod separator;
mod source;
mod table;
mod verbatim;
mod workbook;

#[cfg(test)]
mod tests;

pub use bad_lines::BadLines;
pub use blocks::Blocks;
pub use encoding::{decode_bytes, encoding_named};
pub use grid::{Grid, GridRow};
pub use ledger::Ledger;
pub use likeness::Likeness;
pub use lines::Lines;
pub use separator::Separator;
pub use source::{Reading, Source, stream};
pub use table::Row;
pub use verbatim::VerbatimText;
pub use workbook::column_letters;
