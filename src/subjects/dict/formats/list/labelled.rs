//! Lists with a labelled line for each side, such as `English: fox` above `Spanish: zorro`. They
//! are read as a table whose header is the labels.

use super::record::ListRecord;
use crate::base::error::{Error, Result};
use crate::subjects::dict::formats::headings;
use crate::subjects::dict::formats::intake::excerpt;

const MOST_LABELS: usize = 6;

/// Takes the first cell of each line. They are labels if they make a header and then start again.
/// Otherwise there are none.
pub fn find_labels(first_cells: &[&str]) -> Vec<String> {
    // It takes two more to see them start again.
    let top_cells = first_cells.iter().take(MOST_LABELS + 2);
    let labels: Vec<String> = top_cells.map(|cell| full_label(cell)).collect();
    match headings::repeat_length(&labels) {
        Some(count) if headings::is_header(&labels[..count]) => labels[..count].to_vec(),
        _ => Vec::new(),
    }
}

fn full_label(label: &str) -> String {
    match label.to_lowercase().as_str() {
        "q" => "question".into(),
        "a" => "answer".into(),
        other => other.into(),
    }
}

/// Gathers labelled lines into rows.
pub struct LabelledRows<'a> {
    labels: &'a [String],
    /// The row that is being filled. None before the first labelled line.
    current: Option<ListRecord>,
}

impl<'a> LabelledRows<'a> {
    pub fn new(labels: &'a [String]) -> Self {
        Self {
            labels,
            current: None,
        }
    }

    /// Takes a line, and gives any record that is now whole. The first row given is the header.
    /// Comments and titles pass straight through.
    pub fn add(&mut self, record: ListRecord) -> Result<Option<ListRecord>> {
        let is_title = record.cells.len() < 2 && self.current.is_none();
        if is_title || record.is_comment() {
            return Ok(Some(record));
        }
        let column = self.column_of(&record)?;
        let value = record.cells[1..].join(", ");

        // The first label starts a new row, and so does one that this row has already had.
        if let Some(row) = &mut self.current
            && column > 0
            && row.cells[column].is_empty()
        {
            row.cells[column] = value;
            return Ok(None);
        }

        let line = record.line;
        let mut cells = vec![String::new(); self.labels.len()];
        cells[column] = value;
        let finished = self.current.replace(ListRecord { line, cells });
        Ok(Some(finished.unwrap_or_else(|| self.header(line))))
    }

    /// The last row.
    pub fn finish(self) -> Option<ListRecord> {
        self.current
    }

    fn header(&self, line: usize) -> ListRecord {
        let cells = self.labels.to_vec();
        ListRecord { line, cells }
    }

    fn column_of(&self, record: &ListRecord) -> Result<usize> {
        let label = full_label(record.cell(0));
        if let Some(column) = self.labels.iter().position(|known| *known == label) {
            return Ok(column);
        }
        let written = excerpt(record.cell(0));
        let cause = format!("\"{written}\" is not one of the labels that the list starts with");
        Err(Error::new(cause)
            .at_line(record.line)
            .hint("label every line; # starts a comment"))
    }
}
