//! Lists with a labelled line for each side, such as `English: fox` above `Spanish: zorro`, read as a table whose
//! header is the labels.

use super::divider::Record;
use super::{excerpt, headings};
use crate::base::error::{Error, Result};

const MOST_LABELS: usize = 6;

fn in_full(label: &str) -> String {
    match &*label.to_lowercase() {
        "q" => "question".into(),
        "a" => "answer".into(),
        other => other.into(),
    }
}

/// The labels, if what stands before the divider is a header that then starts again. Otherwise there are none.
pub fn labels(fronts: impl Iterator<Item = String>) -> Vec<String> {
    let fronts: Vec<String> = fronts
        .take(MOST_LABELS + 2)
        .map(|front| in_full(&front))
        .collect();
    let labels = headings::period(&fronts).map(|period| &fronts[..period]);
    labels
        .filter(|labels| headings::is_header(labels))
        .unwrap_or_default()
        .to_vec()
}

/// Gathers labelled lines into rows.
pub struct Rows<'a> {
    labels: &'a [String],
    open: Option<Record>,
}

impl<'a> Rows<'a> {
    pub fn new(labels: &'a [String]) -> Self {
        Self { labels, open: None }
    }

    /// Takes a line, and gives any record that is now whole. The first is the header.
    pub fn add(&mut self, record: Record) -> Result<Option<Record>> {
        let (line, label) = (record.line, in_full(record.cell(0)));
        if record.is_comment() || record.cells.len() < 2 && self.open.is_none() {
            return Ok(Some(record));
        }
        let Some(column) = self.labels.iter().position(|known| *known == label) else {
            let cause = format!(
                "\"{}\" is not one of the labels that the list starts with",
                excerpt(record.cell(0))
            );
            return Err(Error::new(cause)
                .at_line(line)
                .hint("label every line; # starts a comment"));
        };
        let mut whole = None;
        if self
            .open
            .as_ref()
            .is_none_or(|open| column == 0 || !open.cell(column).is_empty())
        {
            let fresh = Record {
                line,
                cells: vec![String::new(); self.labels.len()],
            };
            whole = self.open.replace(fresh).or_else(|| {
                Some(Record {
                    line,
                    cells: self.labels.to_vec(),
                })
            });
        }
        if let Some(open) = &mut self.open {
            open.cells[column] = record.cells[1..].join(", ");
        }
        Ok(whole)
    }

    pub fn finish(self) -> Option<Record> {
        self.open
    }
}
