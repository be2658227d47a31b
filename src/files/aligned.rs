//! Tables that are lined up with spaces, where only a cell's place says which column it is in.

use std::ops::Range;

use super::separator::Separator;
use super::source::Source;
use crate::base::error::Result;

/// A longer text was written by no person, and is not looked at for columns.
const MOST_BYTES: usize = 1_000_000;
const MOST_CHARACTERS_IN_A_LINE: usize = 2000;
const LEAST_ROWS: usize = 3;

impl Source {
    /// The same lines with a tab between columns, if they are lined up with spaces.
    pub fn with_tabs_for_spaces(&self) -> Result<Option<Self>> {
        let may_be_so = matches!(self.separator()?, None | Some(Separator::COMMA));
        if !may_be_so || tabbed(self.head()?).is_none() {
            return Ok(None);
        }
        let text = self.text()?;
        if text.len() > MOST_BYTES {
            return Ok(None);
        }
        Ok(tabbed(&text).map(|text| Self::from_bytes(self.name(), format!("{text}\n"))))
    }
}

/// A line with no wide gap, such as a title or a name with no scores yet, is one cell.
pub(super) fn tabbed(text: &str) -> Option<String> {
    // A table that is copied from a web page is padded with no-break spaces.
    let text = text.replace('\u{a0}', " ");
    let is_a_row = |line: &&str| line.trim().contains("  ") && line.contains(char::is_alphanumeric);
    let rows = text.lines().filter(is_a_row);
    let filled_lines = text
        .lines()
        .filter(|line| line.contains(char::is_alphanumeric));
    let count = rows.clone().count();
    if count < LEAST_ROWS || count * 2 <= filled_lines.count() || text.contains('\t') {
        return None;
    }
    let columns = columns_of(rows)?;

    let mut lines = Vec::new();
    for line in text.lines() {
        let letters: Vec<char> = line.trim_end().chars().collect();
        if !is_a_row(&line) && !keeps_to(&letters, &columns) {
            lines.push(line.trim().to_owned());
            continue;
        }
        let cells: Vec<String> = columns
            .iter()
            .map(|column| cell_at(&letters, column))
            .collect();
        if is_a_row(&line) && cells.iter().any(|cell| shows_another_divider(cell)) {
            return None;
        }
        lines.push(cells.join("\t"));
    }
    Some(lines.join("\n"))
}

/// Punctuation at a cell's edge divides, and then the spaces only pad. A wide gap inside a cell
/// divides too, in a line that does not keep to the columns.
fn shows_another_divider(cell: &str) -> bool {
    const DIVIDERS: [char; 5] = [',', ';', '|', ':', '='];
    let has_a_gap_before_a_number = cell
        .split("  ")
        .skip(1)
        .any(|rest| rest.trim_start().starts_with(char::is_numeric));
    cell.starts_with(DIVIDERS)
        || cell.ends_with(DIVIDERS)
        || cell.starts_with("- ")
        || has_a_gap_before_a_number
}

/// What lies between the gaps, of two spaces or more, that run down through every row.
fn columns_of<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Vec<Range<usize>>> {
    let mut is_inked = [false; MOST_CHARACTERS_IN_A_LINE];
    for row in rows {
        for (at, letter) in row.trim_end().chars().enumerate() {
            *is_inked.get_mut(at)? |= letter != ' ';
        }
    }
    let mut columns: Vec<Range<usize>> = Vec::new();
    for at in (0..is_inked.len()).filter(|&at| is_inked[at]) {
        match columns.last_mut() {
            Some(last) if at <= last.end + 1 => last.end = at + 1,
            _ => columns.push(at..at + 1),
        }
    }
    (columns.len() > 1).then_some(columns)
}

/// Whether all that a line has is within one column.
fn keeps_to(letters: &[char], columns: &[Range<usize>]) -> bool {
    let start = letters
        .iter()
        .position(|&letter| letter != ' ')
        .unwrap_or(0);
    columns
        .iter()
        .any(|column| column.start <= start && letters.len() <= column.end)
}

fn cell_at(letters: &[char], column: &Range<usize>) -> String {
    let within = letters.iter().take(column.end).skip(column.start);
    within.collect::<String>().trim().to_owned()
}
