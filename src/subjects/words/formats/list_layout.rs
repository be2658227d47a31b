//! Where the entries of a word list are, as the top of its file shows it.

use super::numbering::unnumbered;
use crate::base::error::Result;
use crate::base::names;
use crate::files::{Row, Separator, Source};

/// A header, or the first numbered entry, is looked for in so many lines.
const MOST_TITLE_LINES: usize = 6;
const WORD_HEADINGS: [&str; 2] = ["word", "words"];
const TOTAL_LABELS: [&str; 4] = ["total", "totals", "sum", "grand total"];
/// What may stand beside the words in a table that is only a word list.
const COMPANION_HEADINGS: [&str; 12] = [
    "", "#", "no", "no.", "number", "points", "score", "valid", "why", "blanks", "side", "letter",
];
/// What divides the columns of a result that was saved as plain text.
const COLUMN_GAP: &str = "  ";

#[derive(Default)]
pub struct ListLayout {
    /// How many lines at the top are titles or the header.
    pub heading_lines: usize,
    /// A list that a spreadsheet saved may have quotes round its entries and cells beside them.
    separator: Option<Separator>,
    /// The column that a header names, or else the only one with letters in it.
    pub column: Option<usize>,
    /// A header names the words, and nothing that another kind of table would have.
    pub is_headed_as_a_list: bool,
    is_numbered: bool,
    /// It is a result of our own, in columns lined up with spaces, and the words come first.
    is_aligned: bool,
}

impl ListLayout {
    pub fn of(source: &Source) -> Result<Self> {
        let head = source.head()?;
        let mut layout = Self::default();
        if source.is_workbook() || matches!(source.extension().as_str(), "csv" | "tsv") {
            layout.separator = Some(source.separator()?.unwrap_or(Separator::COMMA));
            layout.find_column(head);
        } else if head.lines().next().is_some_and(is_aligned_header) {
            layout.is_aligned = true;
            layout.is_headed_as_a_list = true;
            layout.heading_lines = 1;
        }
        layout.find_numbering(head);
        Ok(layout)
    }

    /// The entry on a line.
    pub fn entry(&self, line: &str) -> String {
        if is_fence(line) {
            return String::new();
        }
        if self.is_aligned {
            return aligned_entry(line).to_owned();
        }
        let row = self.split(0, line);
        let text = match (&row, self.column) {
            (Some(row), Some(column)) => row.get(column),
            (Some(row), None) if row.filled_width() <= 1 => row.get(0),
            _ => line,
        };
        if self.is_numbered {
            unnumbered(text.trim()).to_owned()
        } else {
            text.trim().to_owned()
        }
    }

    /// Whether the last line adds up the others, and is not the word `total` with its own score.
    pub fn ends_with_a_total(&self, lines: &[&str]) -> bool {
        let Some((last, others)) = lines.split_last() else {
            return false;
        };
        let entry = self.entry(last);
        let label = entry.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':' || c == ' ');
        if !is_among(&TOTAL_LABELS, label) {
            return false;
        }
        if (self.is_aligned && entry == "Total") || label != entry {
            return true;
        }
        let Some(total) = self.split(0, last) else {
            return false;
        };
        let rows: Vec<Row> = others
            .iter()
            .filter_map(|line| self.split(0, line))
            .collect();
        (0..total.width()).any(|column| is_sum_of_column(&total, &rows, column))
    }

    pub fn has_open_quote(&self, line: &str) -> bool {
        self.separator.is_some() && line.contains('"') && self.split(0, line).is_none()
    }

    /// The entries in the top of a file, blank ones included.
    pub fn entries_in(&self, head: &str) -> Vec<String> {
        let lines = head.lines().skip(self.heading_lines);
        lines.map(|line| self.entry(line)).collect()
    }

    /// A line's cells, if the file is a table and the line's quotes are in order.
    fn split(&self, line_number: usize, line: &str) -> Option<Row> {
        Row::split(line_number, line, self.separator?).ok()
    }

    fn find_column(&mut self, head: &str) {
        let rows: Vec<Row> = (1..)
            .zip(head.lines())
            .filter_map(|(number, line)| self.split(number, line))
            .filter(|row| row.filled_width() > 0)
            .collect();
        let Some((header, column)) = find_header(&rows) else {
            self.column = only_column_with_letters(&rows);
            return;
        };
        self.heading_lines = header.line;
        self.column = Some(column);
        self.is_headed_as_a_list = has_only_companions_beside(header, column);
    }

    /// A list is numbered if most of its entries are. Any lines above the first of them are titles.
    fn find_numbering(&mut self, head: &str) {
        let entries = self.entries_in(head);
        let filled = entries.iter().filter(|entry| !entry.is_empty()).count();
        let numbered = entries.iter().filter(|entry| has_number(entry)).count();
        if numbered * 2 <= filled {
            return;
        }
        self.is_numbered = true;
        let mut top = entries.iter().take(MOST_TITLE_LINES);
        self.heading_lines += top.position(|entry| has_number(entry)).unwrap_or(0);
    }
}

/// What stands above and below a list that was pasted from Markdown.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn is_sum_of_column(total: &Row, rows: &[Row], column: usize) -> bool {
    let numbers = rows
        .iter()
        .filter_map(|row| row.get(column).parse::<i64>().ok());
    let sum = numbers.fold(0, i64::saturating_add);
    sum > 0 && total.get(column).parse() == Ok(sum)
}

fn is_aligned_header(line: &str) -> bool {
    let Some((first, others)) = line.split_once(COLUMN_GAP) else {
        return false;
    };
    let mut others = others.split_whitespace().peekable();
    is_among(&WORD_HEADINGS, first)
        && others.peek().is_some()
        && others.all(|heading| is_among(&COMPANION_HEADINGS, heading))
}

fn aligned_entry(line: &str) -> &str {
    let (entry, _) = line.split_once(COLUMN_GAP).unwrap_or((line, ""));
    entry.trim()
}

fn has_number(entry: &str) -> bool {
    unnumbered(entry) != entry
}

/// The row that names a column of words, and that column.
fn find_header(rows: &[Row]) -> Option<(&Row, usize)> {
    for (index, row) in rows.iter().take(MOST_TITLE_LINES).enumerate() {
        let Some(column) = row.cells().position(|cell| is_among(&WORD_HEADINGS, cell)) else {
            continue;
        };
        // Below the first row, a lone `word` is only an entry.
        if index == 0 || has_several_headings(row) {
            return Some((row, column));
        }
    }
    None
}

fn has_several_headings(row: &Row) -> bool {
    row.cells().filter(|cell| could_be_a_heading(cell)).count() > 1
}

fn could_be_a_heading(cell: &str) -> bool {
    !cell.is_empty() && !cell.starts_with(|c: char| c.is_ascii_digit())
}

fn has_only_companions_beside(header: &Row, word_column: usize) -> bool {
    let mut cells = header.cells().enumerate();
    cells.all(|(column, cell)| column == word_column || is_among(&COMPANION_HEADINGS, cell))
}

fn is_among(headings: &[&str], cell: &str) -> bool {
    headings.contains(&names::key(cell).as_str())
}

fn only_column_with_letters(rows: &[Row]) -> Option<usize> {
    let mut found = None;
    for row in rows {
        for (column, cell) in row.cells().enumerate() {
            if !cell.contains(char::is_alphabetic) {
                continue;
            }
            if found.is_some_and(|earlier| earlier != column) {
                return None;
            }
            found = Some(column);
        }
    }
    found
}
