//! Hands a report to the writer for its format.

use std::io::Write;

use super::format::Format;
use super::model::Report;
use super::style::Look;
use super::{html, json, separated, table, xlsx};
use crate::base::error::Result;

impl Report {
    /// `look` matters only to the formats that people read.
    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Table | Format::Plain | Format::Markdown => {
                table::write(self, format, look, out)
            }
            Format::Html => html::write(self, out),
            Format::Csv => separated::write(self, b',', out),
            Format::Tsv => separated::write(self, b'\t', out),
            Format::Json => json::write(self, out),
            Format::Xlsx => xlsx::write(self, out),
        }
    }
}
