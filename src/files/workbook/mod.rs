//! A sheet of an xlsx, xls or ods workbook as tab-separated text, a line a row, so that every
//! importer reads workbooks.

mod archive;
mod cell;
mod damage;
mod grid;
mod ods;
mod sheets;

pub(super) use sheets::{as_text, has_signature};
