//! A report that may have too many rows to hold.
//!
//! As CSV, TSV or JSON its rows are written out as they come. They go to a temporary file and not
//! straight to the reader, who may be slow while the database is locked for the query.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::cell::Cell;
use super::format::Format;
use super::model::Report;
use super::style::Look;
use super::{json, separated};
use crate::base::error::Result;

const ROWS_AT_A_TIME: usize = 1024;
const MOST_BYTES_IN_MEMORY: usize = 4 << 20;

pub struct LongReport {
    /// The columns, and the rows that have not been written out.
    report: Report,
    format: Format,
    /// None if every row must be held.
    spool: Option<SpooledTempFile>,
    rows_spooled: usize,
}

impl LongReport {
    /// `report` gives the columns. A format that measures its columns holds every row all the same.
    pub fn new(report: Report, format: Format) -> Self {
        let can_stream = matches!(format, Format::Csv | Format::Tsv | Format::Json);
        Self {
            report,
            format,
            spool: can_stream.then(|| SpooledTempFile::new(MOST_BYTES_IN_MEMORY)),
            rows_spooled: 0,
        }
    }

    /// One that holds every row, so that they can be sorted.
    pub fn held(report: Report, format: Format) -> Self {
        Self {
            spool: None,
            ..Self::new(report, format)
        }
    }

    /// For columns that are known only just before the first row.
    pub fn start(&mut self, report: Report) {
        self.report = report;
    }

    pub fn push(&mut self, row: Vec<Cell>) -> Result<()> {
        self.report.push(row);
        if self.report.rows.len() >= ROWS_AT_A_TIME {
            self.spool_rows()?;
        }
        Ok(())
    }

    /// The whole report, unless some rows have been written out.
    pub fn into_report(self) -> std::result::Result<Report, Box<Self>> {
        if self.rows_spooled > 0 {
            return Err(Box::new(self));
        }
        Ok(self.report)
    }

    pub fn write(mut self, out: &mut dyn Write) -> Result<()> {
        if self.rows_spooled == 0 {
            return self.report.write(self.format, Look::default(), out);
        }
        self.spool_rows()?;
        if let Some(spool) = &mut self.spool {
            spool.rewind()?;
            io::copy(spool, out)?;
        }
        if self.format == Format::Json {
            json::write_end(out)?;
        }
        Ok(())
    }

    fn spool_rows(&mut self) -> Result<()> {
        let Some(spool) = &mut self.spool else {
            return Ok(());
        };
        let is_start = self.rows_spooled == 0;
        match self.format {
            Format::Json => json::write_part(&self.report, is_start, spool)?,
            Format::Tsv => separated::write_part(&self.report, b'\t', is_start, spool)?,
            _ => separated::write_part(&self.report, b',', is_start, spool)?,
        }
        self.rows_spooled += self.report.rows.len();
        self.report.rows.clear();
        Ok(())
    }
}
