//! What calamine doesn't tell of an ods workbook: which cells are percents or merged, and how large
//! it is.
//!
//! A cell or a row may say that it repeats a million times, and calamine makes every copy. So the
//! limits are checked here first.

use std::collections::HashSet;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::damage::unreadable;
use super::grid::{MergedCells, Position};
use crate::base::error::Result;
use crate::base::limits;

#[derive(Default)]
pub(super) struct OdsSheet {
    pub percents: HashSet<Position>,
    pub merged: Vec<MergedCells>,
}

/// Each sheet in `content.xml`, or a refusal if it is past the limits.
pub(super) fn survey(content: &str) -> Result<Vec<OdsSheet>> {
    let mut reader = Reader::from_str(content);
    // As calamine has it.
    reader.config_mut().check_end_names = false;
    let mut survey = OdsSurvey::default();
    loop {
        match reader.read_event().map_err(|_| unreadable())? {
            Event::Start(tag) | Event::Empty(tag) => survey.add_tag(&tag)?,
            Event::Text(text) => survey.add_bytes(text.len())?,
            Event::CData(text) => survey.add_bytes(text.len())?,
            Event::GeneralRef(entity) => survey.add_bytes(entity.len())?,
            Event::Eof => return Ok(survey.sheets),
            _ => {}
        }
    }
}

#[derive(Default)]
struct OdsSurvey {
    sheets: Vec<OdsSheet>,
    /// The size of the filled cells so far, with every repeat written out.
    bytes: usize,
    /// The columns of this sheet, up to its furthest filled cell.
    width: usize,
    /// The rows that the latest row stands for.
    rows: Range<usize>,
    /// The columns that the latest cell stands for.
    columns: Range<usize>,
    /// How many copies of that cell there will be. None are made of an empty one.
    copies: usize,
}

impl OdsSurvey {
    fn add_tag(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        match tag.name().0 {
            "table:table" => {
                self.sheets.push(OdsSheet::default());
                self.rows = 0..0;
                self.width = 0;
            }
            "table:table-row" => {
                self.rows = next_span(&self.rows, tag, "number-rows-repeated");
                self.columns = 0..0;
                self.copies = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => self.add_cell(tag)?,
            _ => {}
        }
        Ok(())
    }

    fn add_cell(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        self.columns = next_span(&self.columns, tag, "number-columns-repeated");
        if !has_value(tag) {
            self.copies = 0;
            return Ok(());
        }
        self.width = self.width.max(self.columns.end);
        self.copies = self.rows.len().saturating_mul(self.columns.len());
        limits::WORKBOOK_CELLS.check(self.rows.end.saturating_mul(self.width))?;
        self.add_bytes(tag.len())?;
        if self.copies > 0 && attribute(tag, "value-type").as_deref() == Some("percentage") {
            self.mark_as_percents();
        }
        self.note_merging(tag);
        Ok(())
    }

    fn note_merging(&mut self, tag: &BytesStart<'_>) {
        let line = self.rows.start.saturating_add(1);
        let column = self.columns.start;
        let merged = MergedCells {
            lines: next_span(&(line..line), tag, "number-rows-spanned"),
            columns: next_span(&(column..column), tag, "number-columns-spanned"),
        };
        if let Some(sheet) = self.sheets.last_mut()
            && (merged.lines.len() > 1 || merged.columns.len() > 1)
        {
            sheet.merged.push(merged);
        }
    }

    /// Counts a part of the latest cell, once for each copy.
    fn add_bytes(&mut self, length: usize) -> Result<()> {
        let repeated = length.saturating_mul(self.copies);
        self.bytes = self.bytes.saturating_add(repeated);
        limits::UNPACKED_WORKBOOK.check(self.bytes)
    }

    fn mark_as_percents(&mut self) {
        let Some(sheet) = self.sheets.last_mut() else {
            return;
        };
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                sheet.percents.insert(Position { row, column });
            }
        }
    }
}

/// The rows or columns that a tag stands for: as many after `previous` as it says it repeats.
fn next_span(previous: &Range<usize>, tag: &BytesStart<'_>, repeats: &str) -> Range<usize> {
    let count = attribute(tag, repeats).and_then(|count| count.parse().ok());
    previous.end..previous.end.saturating_add(count.unwrap_or(1))
}

/// A filled cell has `office:value-type`, `office:value`, `office:date-value` or the like.
fn has_value(tag: &BytesStart<'_>) -> bool {
    tag.attributes()
        .flatten()
        .any(|attribute| attribute.key.0.contains("value"))
}

/// The value of the attribute with this name, under any prefix.
fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    tag.attributes()
        .flatten()
        .find(|attribute| attribute.key.0.ends_with(name))
        .map(|attribute| attribute.value.into_owned())
}
