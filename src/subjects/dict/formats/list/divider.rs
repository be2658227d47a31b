//! Cutting a list's file into records.

use std::ops::ControlFlow;

use super::labelled::{self, LabelledRows};
use super::marks::{self, SURE_MARKS, WIDE_GAP};
use super::record::{ListRecord, is_decoration};
use super::rows;
use crate::base::error::Result;
use crate::files::{Separator, Source};
use crate::subjects::words::formats::numbering::unnumbered;

pub const MOST_TOP_RECORDS: usize = 300;

/// The marks that a typist may put between each of several columns.
const COLUMN_MARKS: [&str; 4] = [WIDE_GAP, " - ", " – ", " — "];
/// What may open and close a whole cell. The last is Markdown's bold.
const QUOTES: [(&str, &str); 4] = [("\"", "\""), ("'", "'"), ("“", "”"), ("**", "**")];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ListDivider {
    /// What stands between a word and its translation.
    mark: String,
    /// What ends a pair, if the end of a line does not.
    between_cards: Option<String>,
    /// Most lines have a bullet or a number. Otherwise `1. Mai` is a word like any other.
    is_numbered: bool,
    /// Every line has the mark more than once: `fox - n. - zorro`.
    has_columns: bool,
    /// Empty, unless each side has a line of its own that starts with one of these.
    labels: Vec<String>,
    /// A quoted cell may not run on to the next line.
    keeps_to_lines: bool,
    /// `"#` starts a line, so a program has quoted a word that is no comment.
    quotes_its_hashes: bool,
}

impl ListDivider {
    /// `head` is the top of the file.
    pub fn new(head: &str, mark: &str, between_cards: Option<&str>) -> Self {
        Self {
            mark: mark.to_owned(),
            between_cards: between_cards.map(String::from),
            is_numbered: are_most_lines_numbered(head),
            has_columns: false,
            labels: Vec::new(),
            keeps_to_lines: false,
            quotes_its_hashes: head.contains("\n\"#") && !head.contains("\n#"),
        }
    }

    /// Looks for columns and labels in a sample of the lines.
    pub fn fitted_to(mut self, lines: &[&str]) -> Self {
        let mut first_cells = Vec::new();
        let mut all_have_columns = COLUMN_MARKS.contains(&self.mark.as_str());
        for line in lines {
            if let Some((first_cell, _)) = marks::split_in_two(line, &self.mark) {
                first_cells.push(first_cell.trim());
                all_have_columns = all_have_columns && self.columns_of(line).is_some();
            }
        }
        self.has_columns = all_have_columns && first_cells.len() > 1;
        self.labels = labelled::find_labels(&first_cells);
        self
    }

    /// For a table whose cells are exactly as they should be.
    pub fn keeping_numbers(mut self) -> Self {
        self.is_numbered = false;
        self
    }

    pub fn keeping_to_lines(mut self) -> Self {
        self.keeps_to_lines = true;
        self
    }

    pub fn is_comment(&self, record: &ListRecord) -> bool {
        let is_a_word = self.quotes_its_hashes && record.line > 1 && record.filled_count() > 1;
        record.is_comment() && !(is_a_word && record.cell(0).starts_with('#'))
    }

    /// The line of the first quotation mark that seems to be a list's own text.
    pub fn find_stray_quote(&self, source: &Source) -> Option<usize> {
        if self.between_cards.is_some() || source.is_workbook() {
            return None;
        }
        rows::find_stray_quote(source, self.table_separator()?)
    }

    pub fn mark(&self) -> &str {
        &self.mark
    }

    /// Whether prose and lists of names have its mark too.
    pub fn is_weak(&self) -> bool {
        !SURE_MARKS.contains(&self.mark()) && self.mark != "|"
    }

    /// For messages.
    pub fn name(&self) -> String {
        match self.mark() {
            "\t" => "tab".into(),
            " " => "single space".into(),
            WIDE_GAP => "wide gap".into(),
            mark => format!("\"{}\"", mark.trim()),
        }
    }

    /// The first records that are not comments: enough to show the columns.
    pub fn top_records(&self, source: &Source) -> Vec<ListRecord> {
        // A very wide file stops sooner, but not before it is well past any titles.
        const MOST_CELLS: usize = 6000;
        const FEWEST_RECORDS: usize = 13;

        let mut records = Vec::new();
        let mut cell_count = 0;
        // A full reading will report any fault.
        let _ = self.each_record(source, |record| {
            cell_count += record.cells.len();
            if !self.is_comment(&record) {
                records.push(record);
            }
            let has_enough_cells = cell_count >= MOST_CELLS && records.len() >= FEWEST_RECORDS;
            if records.len() >= MOST_TOP_RECORDS || has_enough_cells {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        });
        records
    }

    /// Every record that holds something, until `each` has seen enough.
    pub fn each_record(
        &self,
        source: &Source,
        mut each: impl FnMut(ListRecord) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        if self.labels.is_empty() {
            return self.each_unjoined_record(source, each);
        }

        let mut rows = LabelledRows::new(&self.labels);
        let mut flow = ControlFlow::Continue(());
        self.each_unjoined_record(source, |line| {
            if let Some(row) = rows.add(line)? {
                flow = each(row)?;
            }
            Ok(flow)
        })?;
        if flow.is_continue()
            && let Some(last_row) = rows.finish()
        {
            // There is nothing more to stop.
            let _ = each(last_row)?;
        }
        Ok(())
    }

    /// Here each labelled line is still a record by itself.
    fn each_unjoined_record(
        &self,
        source: &Source,
        each: impl FnMut(ListRecord) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        if let Some(between_cards) = &self.between_cards {
            self.each_card(source, between_cards, each)
        } else if let Some(separator) = self.table_separator() {
            self.each_row(source, separator, each)
        } else {
            self.each_line(source, each)
        }
    }

    /// With one of these marks the file is read as CSV, so a cell may be quoted.
    fn table_separator(&self) -> Option<Separator> {
        match self.mark.parse() {
            Ok(character @ ('\t' | ',' | ';' | '|')) => Separator::new(character),
            _ => None,
        }
    }

    fn each_card(
        &self,
        source: &Source,
        between_cards: &str,
        mut each: impl FnMut(ListRecord) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut line = 1;
        for card_and_end in source.text()?.split_inclusive(between_cards) {
            let card = card_and_end
                .strip_suffix(between_cards)
                .unwrap_or(card_and_end);
            if let Some(text_start) = card.find(|c: char| !c.is_whitespace()) {
                let record = ListRecord {
                    line: line + count_line_ends(&card[..text_start]),
                    cells: self.cells_of(card),
                };
                if each(record)?.is_break() {
                    break;
                }
            }
            line += count_line_ends(card_and_end);
        }
        Ok(())
    }

    fn each_row(
        &self,
        source: &Source,
        separator: Separator,
        mut each: impl FnMut(ListRecord) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        rows::each_row(source, separator, self.keeps_to_lines, |mut record| {
            if let Some(first) = record.cells.first_mut() {
                *first = self.without_number(first).to_owned();
            }
            each(record)
        })
    }

    fn each_line(
        &self,
        source: &Source,
        mut each: impl FnMut(ListRecord) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut lines = source.lines()?;
        while let Some(line) = lines.next_line()? {
            for card in self.cards_in(line.text) {
                if is_decoration(card.trim()) {
                    continue;
                }
                let record = ListRecord {
                    line: line.number,
                    cells: self.cells_of(card),
                };
                if each(record)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Where spaces divide the sides, a line holds only one pair.
    fn cards_in<'a>(&self, line: &'a str) -> Vec<&'a str> {
        if !self.mark.trim().is_empty()
            && let Some(split) = marks::split_into_cards(line, &self.mark)
        {
            return split.cards;
        }
        vec![line]
    }

    fn cells_of(&self, card: &str) -> Vec<String> {
        let card = self.without_number(card.trim());
        let Some((word, translation)) = marks::split_in_two(card, &self.mark) else {
            return vec![card.to_owned()];
        };
        if self.has_columns
            && let Some(columns) = self.columns_of(card)
        {
            return columns.into_iter().map(unquoted).collect();
        }

        let (word, translation) = self.without_rest_of_mark(word, translation);
        vec![tidy_side(word), tidy_side(translation)]
    }

    /// A mark may be drawn out: `fox ...... zorro`, `fox ==> zorro`, `fox ----> zorro`.
    fn without_rest_of_mark<'a>(&self, before: &'a str, after: &'a str) -> (&'a str, &'a str) {
        match self.mark() {
            "..." => (before.trim_end_matches('.'), after.trim_start_matches('.')),
            "=" | "=>" => (before.trim_end_matches('='), after.trim_start_matches('=')),
            "-->" => (before.trim_end_matches('-'), after),
            _ => (before, after),
        }
    }

    /// None unless there are more than two.
    fn columns_of<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let columns = marks::split_into_columns(line, &self.mark);
        if columns.len() > 2 {
            Some(columns)
        } else {
            None
        }
    }

    fn without_number<'a>(&self, line: &'a str) -> &'a str {
        if self.is_numbered {
            unnumbered(line)
        } else {
            line
        }
    }
}

fn are_most_lines_numbered(head: &str) -> bool {
    let lines = head
        .lines()
        .map(str::trim)
        .filter(|line| !is_decoration(line));
    let numbered = lines.clone().filter(|line| unnumbered(line) != *line);
    numbered.count() * 2 > lines.count()
}

fn count_line_ends(text: &str) -> usize {
    text.matches('\n').count()
}

/// A line that was copied from a program ends in a comma: `"fox": "zorro",`.
fn tidy_side(side: &str) -> String {
    unquoted(side.trim().trim_end_matches([',', ';']))
}

fn unquoted(cell: &str) -> String {
    for (open, close) in QUOTES {
        if let Some(rest) = cell.strip_prefix(open)
            && let Some(inside) = rest.strip_suffix(close)
            && !inside.contains(close)
        {
            return inside.to_owned();
        }
    }
    cell.to_owned()
}
