//! A file on its way out: headings and rows, for the command to write as CSV or a workbook.

use crate::base::decimal::Decimal;

#[derive(Debug, Clone)]
pub struct Grid {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<GridField>>,
    pub warnings: Vec<String>,
    /// Said last of all.
    pub summary: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GridField {
    Blank,
    Text(String),
    Number(Decimal),
    /// Written with two decimals.
    Percent(Decimal),
}

impl Grid {
    pub(super) fn headed(headings: Vec<String>) -> Self {
        Self {
            headings,
            rows: Vec::new(),
            warnings: Vec::new(),
            summary: None,
        }
    }

    /// A short row is filled out with blanks.
    pub(super) fn push(&mut self, mut row: Vec<GridField>) {
        row.resize(self.headings.len(), GridField::Blank);
        self.rows.push(row);
    }

    /// A row about the columns: a label, blanks under the rest of the first `label_width` headings,
    /// and then the fields.
    pub(super) fn push_labelled(
        &mut self,
        label: &str,
        label_width: usize,
        fields: Vec<GridField>,
    ) {
        let mut row = vec![GridField::text(label)];
        row.resize(label_width, GridField::Blank);
        row.extend(fields);
        self.push(row);
    }
}

impl GridField {
    pub(super) fn text(text: &str) -> Self {
        if text.is_empty() {
            return Self::Blank;
        }
        Self::Text(text.to_owned())
    }

    pub(super) fn text_if_any(text: Option<&str>) -> Self {
        text.map_or(Self::Blank, Self::text)
    }

    pub(super) fn percent_if_any(percent: Option<Decimal>) -> Self {
        percent.map_or(Self::Blank, Self::Percent)
    }
}
