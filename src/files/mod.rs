//! Files in: bytes to text, lines and rows, each with its line number. It knows no subject.
//!
//! Everything a subject reads is clean: UTF-8, composed (NFC), with LF line ends and no byte-order marks, whatever the
//! file's encoding. A gzip file reads as its contents and a workbook as tab-separated text.

mod blocks;
mod decode;
pub mod folder;
mod ledger;
mod lines;
pub mod literal;
mod ods;
mod separator;
mod source;
mod table;
mod workbook;

#[cfg(test)]
mod tests;

pub use blocks::Blocks;
#[allow(unused_imports)]
pub use decode::{decode_bytes, encoding_named};
pub use ledger::Ledger;
pub use lines::Lines;
pub use separator::Separator;
pub use source::{Likeness, Reading, Source, stream};
pub use table::{Row, Rows};
