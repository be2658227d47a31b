//! The sizes past which input is refused, all well above real use. `docs/limits.md` states them.

use super::error::{Error, Result};
use super::names::grouped;

const MB: usize = 1_000_000;

pub const FILE: Limit = Limit::bytes("a file that is imported", 500 * MB);
pub const WHOLE_TEXT: Limit = Limit::bytes("a text that is kept whole", 100 * MB);
pub const UNPACKED_GZIP: Limit = Limit::bytes("an unpacked gzip file", 500 * MB);
pub const UNPACKED_WORKBOOK: Limit = Limit::bytes("an unpacked workbook", 200 * MB);
pub const LINE: Limit = Limit::bytes("a line", 16 * MB);
pub const CELL: Limit = Limit::bytes("a cell", MB);
pub const QUERY_RESULT: Limit = Limit::bytes("the result of a query", 1000 * MB);
pub const ROWS: Limit = Limit::count("rows in a table", 5_000_000);
pub const COLUMNS: Limit = Limit::count("columns in a table", 20_000);
pub const WORKBOOK_CELLS: Limit = Limit::count("cells in a sheet", 20_000_000);
pub const FOLDER_DEPTH: Limit = Limit::count("folders within folders", 32);
pub const BRACKET_DEPTH: Limit = Limit::count("brackets within brackets", 32);

pub struct Limit {
    /// What is measured, as the refusal words it.
    what: &'static str,
    unit: LimitUnit,
    pub most: usize,
}

enum LimitUnit {
    Bytes,
    Count,
}

impl Limit {
    pub const fn bytes(what: &'static str, most: usize) -> Self {
        Self {
            what,
            unit: LimitUnit::Bytes,
            most,
        }
    }

    pub const fn count(what: &'static str, most: usize) -> Self {
        Self {
            what,
            unit: LimitUnit::Count,
            most,
        }
    }

    #[inline]
    pub fn check(&self, size: usize) -> Result<()> {
        if size > self.most {
            return Err(self.exceeded());
        }
        Ok(())
    }

    #[cold]
    pub fn exceeded(&self) -> Error {
        let limit = match self.unit {
            LimitUnit::Bytes => format!("{} MB for {}", grouped(self.most / MB), self.what),
            LimitUnit::Count => format!("{} {}", grouped(self.most), self.what),
        };
        Error::new(format!("it is past the limit of {limit}"))
    }
}
