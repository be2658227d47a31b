//! Results out: a [`Report`] as a table, CSV, TSV, JSON, Markdown, HTML or xlsx, text on the
//! [`Console`], and files written in one step. It knows no subject.

mod cell;
mod column;
mod console;
mod control;
mod draft;
mod file_type;
mod format;
mod html;
mod json;
mod long;
mod model;
mod separated;
mod sort;
mod stack;
mod style;
mod table;
mod write;
mod xlsx;

#[cfg(test)]
mod tests;

pub(crate) use cell::row;
pub use cell::{Cell, bar};
pub use column::Column;
pub use console::Console;
pub use control::harmless;
pub use draft::Draft;
pub use file_type::refuse_unwritable_type;
pub use format::Format;
pub use long::LongReport;
pub use model::Report;
pub use style::{Look, Styled, Tone, wrapped};
