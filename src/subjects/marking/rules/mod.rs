//! The two kinds of right answer, a table and a text, and how each is compared with a pupil's.

mod copied_text;
mod line_fault;
mod rows;
mod table;
mod text;
mod tokens;
mod total;

#[cfg(test)]
mod tests;

pub use table::TableKey;
pub use text::TextKey;
