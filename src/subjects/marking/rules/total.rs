//! The total that ends a table of word scores.

use super::tokens::{Token, TokenLine, tokenize};
use crate::subjects::marking::model::ExpectedRow;

const TOTAL_WORDS: &str = "total sum";

pub struct ExpectedTotal {
    value: u64,
    /// How many of the table's own entries, such as the word "total", look like its total.
    lookalike_rows: usize,
}

impl ExpectedTotal {
    pub fn of(rows: &[ExpectedRow]) -> Self {
        let lookalikes = rows
            .iter()
            .filter(|row| mentions_total(&tokenize(&row.item)));
        Self {
            value: rows.iter().map(|row| row.value).sum(),
            lookalike_rows: lookalikes.count(),
        }
    }

    /// Blanks the line that gives the total, and returns the numbers that were on it.
    pub fn take_numbers_from(&self, lines: &mut [TokenLine]) -> Vec<Token> {
        let Some(line) = self.find_line(lines) else {
            return Vec::new();
        };
        let mut numbers = std::mem::take(&mut lines[line]);
        numbers.retain(Token::is_number);
        numbers
    }

    fn find_line(&self, lines: &[TokenLine]) -> Option<usize> {
        let labelled: Vec<usize> = (0..lines.len())
            .filter(|&line| is_labelled_total(&lines[line]))
            .collect();
        if labelled.len() > self.lookalike_rows {
            return labelled.last().copied();
        }

        // With no label, the total is a number alone on the last line.
        let last = lines.iter().rposition(|line| !line.is_empty())?;
        match &lines[last][..] {
            [only] if only.is_number() => Some(last),
            _ => None,
        }
    }

    /// `numbers` are those that [`Self::take_numbers_from`] found in the answer.
    pub fn difference(&self, numbers: &[Token], answer: &str) -> Option<String> {
        let total = self.value;
        if numbers.iter().any(|number| number.equals(total)) {
            return None;
        }
        if let Some(number) = numbers.last() {
            let given = number.quoted();
            return Some(format!("the total is {given}, should be {total}"));
        }
        if is_our_csv_or_json(answer) {
            return None;
        }
        Some(format!("the total is missing, should be {total}"))
    }
}

fn mentions_total(line: &[Token]) -> bool {
    line.iter().any(|token| token.is_one_of(TOTAL_WORDS))
}

fn is_labelled_total(line: &[Token]) -> bool {
    mentions_total(line) && line.iter().any(Token::is_number)
}

/// CSV and JSON, as `word score` itself writes them, have no place for a total.
fn is_our_csv_or_json(answer: &str) -> bool {
    answer.starts_with("word,points") || answer.starts_with("[{")
}
