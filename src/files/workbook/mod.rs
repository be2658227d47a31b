//! A sheet of an xlsx, xls or ods workbook as tab-separated text, a line a row, so that every
//! importer reads workbooks.

mod archive;
mod cell;
mod damage;
mod grid;
mod ods;
mod sheets;

pub use grid::{MergedCells, column_letters};
pub(super) use sheets::{SheetText, Workbook, has_signature};
