//! Marking a table of items and numbers. The order of its rows doesn't count.

use std::collections::{HashMap, VecDeque};

use super::copied_text::CopiedText;
use super::rows::{FoundRow, RowFinder};
use super::tokens::{self, Token, TokenLine, tokenize};
use super::total::ExpectedTotal;
use crate::subjects::marking::model::{AnswerKey, ExpectedRow, Need};

pub struct TableKey {
    rows: Vec<KeyRow>,
    finder: RowFinder,
    copied_text: CopiedText,
    /// A table of scores has one, and a table of counts has none.
    total: Option<ExpectedTotal>,
}

struct KeyRow {
    /// The item in the form in which it is looked for. It is empty for a blank entry.
    normalized: String,
    expected: ExpectedRow,
}

impl TableKey {
    /// Word scores, which end in their total. The row for a blank entry may be left out.
    pub fn scores<'a>(scores: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let rows: Vec<ExpectedRow> = scores
            .into_iter()
            .map(|(entry, points)| score_row(entry, points))
            .collect();
        let total = Some(ExpectedTotal::of(&rows));
        Self {
            total,
            ..Self::counts(rows, "")
        }
    }

    /// Counts, which may follow a copy of the text that was counted.
    pub fn counts(rows: impl IntoIterator<Item = ExpectedRow>, text: &str) -> Self {
        let rows: Vec<KeyRow> = rows
            .into_iter()
            .map(|expected| KeyRow {
                normalized: tokens::normalized(&expected.item),
                expected,
            })
            .collect();
        Self {
            finder: RowFinder::new(rows.iter().map(|row| row.normalized.clone())),
            rows,
            copied_text: CopiedText::new(text),
            total: None,
        }
    }

    /// The rows under the layout that finds most, where a right row counts twice. A tie goes to the
    /// commoner layout.
    fn find_rows(&self, lines: &[TokenLine]) -> Vec<FoundRow> {
        let values: HashMap<&str, u64> = self
            .rows
            .iter()
            .map(|row| (row.normalized.as_str(), row.expected.value))
            .collect();

        let mut best = Vec::new();
        let mut best_merit = 0;
        for rows in self.finder.rows_by_layout(lines) {
            let right = rows.iter().filter(|row| is_right(row, &values)).count();
            let merit = rows.len() + right;
            if merit > best_merit {
                best = rows;
                best_merit = merit;
            }
        }
        best
    }

    fn needs_a_row(&self) -> bool {
        let mut needs = self.rows.iter().map(|row| row.expected.need);
        needs.any(|need| need == Need::Required)
    }

    /// The first row that is wrong or missing, or else the first that comes once too often.
    fn wrong_row(&self, found: &[FoundRow]) -> Option<String> {
        let mut unmatched: HashMap<&str, VecDeque<&FoundRow>> = HashMap::new();
        for row in found {
            unmatched.entry(&row.item).or_default().push_back(row);
        }

        for row in &self.rows {
            let candidates = unmatched.get_mut(row.normalized.as_str());
            let given = candidates.and_then(VecDeque::pop_front);
            if let Some(difference) = row_difference(&row.expected, given) {
                return Some(difference);
            }
        }

        let left_over = unmatched.into_values().flatten();
        let repeat = left_over.min_by_key(|row| (row.line, &row.item))?;
        let item = self.as_written(&repeat.item);
        Some(format!("{item} comes again on line {}", repeat.line + 1))
    }

    /// An item as the right answer writes it.
    fn as_written<'a>(&'a self, normalized: &'a str) -> &'a str {
        match self.rows.iter().find(|row| row.normalized == normalized) {
            Some(row) => &row.expected.item,
            None => normalized,
        }
    }

    /// A row that should not be there: within the table, or straight after it.
    fn extra_row(&self, lines: &[TokenLine], found: &[FoundRow]) -> Option<String> {
        let first = found.first()?.line;
        let last = found.last()?.line;
        let has_blank_entry = self.rows.iter().any(|row| row.normalized.is_empty());

        for (line, tokens) in lines.iter().enumerate().take(last + 2).skip(first) {
            let holds_a_known_row = found.binary_search_by_key(&line, |row| row.line).is_ok();
            if holds_a_known_row {
                continue;
            }
            if has_blank_entry
                && line < last
                && let Some(number) = lone_number_above_zero(tokens)
            {
                return Some(format!("the blank entry is {number}, should be 0"));
            }
            if let Some(word) = self.unwanted_item(tokens) {
                let line = line + 1;
                return Some(format!("\"{word}\" on line {line} should not be there"));
            }
        }
        None
    }

    fn unwanted_item<'a>(&self, tokens: &'a [Token]) -> Option<&'a str> {
        let row = self.finder.unknown_row(tokens)?;
        // It is true that an item which the text lacks comes 0 times.
        let is_table_of_counts = self.total.is_none();
        if is_table_of_counts && row.number.equals(0) {
            return None;
        }
        Some(&row.word.text)
    }
}

impl AnswerKey for TableKey {
    fn first_difference(&self, answer: &str) -> Option<String> {
        let mut lines: Vec<TokenLine> = answer.lines().map(tokenize).collect();
        self.copied_text.erase_from(&mut lines);
        let given_totals = match &self.total {
            Some(total) => total.take_numbers_from(&mut lines),
            None => Vec::new(),
        };

        let found = self.find_rows(&lines);
        if found.is_empty() && self.needs_a_row() {
            if answer.trim().is_empty() {
                return Some("it is empty".into());
            }
            return Some("no table was found in it".into());
        }
        if let Some(difference) = self.wrong_row(&found) {
            return Some(difference);
        }
        if let Some(difference) = self.extra_row(&lines, &found) {
            return Some(difference);
        }
        self.total.as_ref()?.difference(&given_totals, answer)
    }
}

fn score_row(entry: &str, points: u32) -> ExpectedRow {
    let is_blank = tokenize(entry).is_empty();
    ExpectedRow {
        item: entry.trim().to_owned(),
        value: points.into(),
        need: if is_blank {
            Need::Optional
        } else {
            Need::Required
        },
    }
}

fn is_right(row: &FoundRow, values: &HashMap<&str, u64>) -> bool {
    let value = values.get(row.item.as_str());
    value.is_some_and(|&value| row.number.equals(value))
}

fn row_difference(expected: &ExpectedRow, given: Option<&FoundRow>) -> Option<String> {
    let ExpectedRow { item, value, need } = expected;
    match given {
        Some(row) if !row.number.equals(*value) => {
            let number = row.number.quoted();
            Some(format!("{item} is {number}, should be {value}"))
        }
        None if *need == Need::Required => Some(format!("{item} is missing, should be {value}")),
        _ => None,
    }
}

fn lone_number_above_zero(tokens: &[Token]) -> Option<&str> {
    match tokens {
        [only] if only.is_number() && !only.equals(0) => Some(only.quoted()),
        _ => None,
    }
}
