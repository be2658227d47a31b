//! Marking a table of items and numbers. The order of its rows doesn't count.

use std::collections::{HashMap, VecDeque};

use super::Key;
use super::rows::{Found, Items};
use super::tokens::{self, Token};

const TOTAL: &str = "total sum";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    /// It may be left out, but must be right if it is there.
    Optional,
}

#[derive(Debug, Clone)]
pub struct Expected {
    pub item: String,
    pub value: u64,
    pub need: Need,
}

pub struct TableKey {
    /// Each with the form in which it is looked for.
    rows: Vec<(String, Expected)>,
    items: Items,
    total: Option<u64>,
    echo: Vec<Vec<Token>>,
}

impl TableKey {
    /// Word scores, which end in their total. The row for a blank entry may be left out.
    pub fn scores<'a>(scores: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let row = |(entry, points): (&str, u32)| {
            let need = if tokens::of(entry).is_empty() {
                Need::Optional
            } else {
                Need::Required
            };
            Expected {
                item: entry.trim().to_owned(),
                value: points.into(),
                need,
            }
        };
        let key = Self::counts(scores.into_iter().map(row), "");
        Self {
            total: Some(key.rows.iter().map(|(_, row)| row.value).sum()),
            ..key
        }
    }

    /// Counts, which may follow a copy of the text that was counted.
    pub fn counts(rows: impl IntoIterator<Item = Expected>, text: &str) -> Self {
        let rows: Vec<_> = rows
            .into_iter()
            .map(|row| (tokens::joined(&tokens::of(&row.item)), row))
            .collect();
        let echo = text
            .lines()
            .map(tokens::of)
            .filter(|line| !line.is_empty())
            .collect();
        Self {
            items: Items::new(rows.iter().map(|(item, _)| item.clone())),
            rows,
            total: None,
            echo,
        }
    }

    /// Blanks the copy of the text, in which "a 5" is not a count.
    fn drop_echo(&self, lines: &mut [Vec<Token>]) {
        const MOST_HEADINGS: usize = 50;
        let filled: Vec<usize> = (0..lines.len())
            .filter(|&at| !lines[at].is_empty())
            .collect();
        // An answer that is nothing but the text has no copy of it.
        if self.echo.is_empty() || filled.len() <= self.echo.len() {
            return;
        }
        let is_copy = |run: &&[usize]| run.iter().map(|&at| &lines[at]).eq(&self.echo);
        let copy = filled
            .windows(self.echo.len())
            .take(MOST_HEADINGS)
            .find(is_copy);
        copy.into_iter().flatten().for_each(|&at| lines[at].clear());
    }

    /// Takes out the line that gives the total, and returns its numbers.
    fn take_total(&self, lines: &mut [Vec<Token>]) -> Vec<Token> {
        let names_it = |line: &[Token]| line.iter().any(|token| token.is_one_of(TOTAL));
        let candidates: Vec<usize> = (0..lines.len())
            .filter(|&at| names_it(&lines[at]) && lines[at].iter().any(Token::is_number))
            .collect();
        let entries_like_it = self
            .rows
            .iter()
            .filter(|(item, _)| names_it(&tokens::of(item)))
            .count();
        let bare_last_number = || {
            let last = lines.iter().rposition(|line| !line.is_empty())?;
            matches!(&lines[last][..], [only] if only.is_number()).then_some(last)
        };
        let at = if candidates.len() > entries_like_it {
            candidates.last().copied()
        } else {
            bare_last_number()
        };
        let mut line = at
            .map(|at| std::mem::take(&mut lines[at]))
            .unwrap_or_default();
        line.retain(Token::is_number);
        line
    }

    /// The reading under which most rows are right.
    fn best_reading(&self, lines: &[Vec<Token>]) -> Vec<Found> {
        let values: HashMap<&str, u64> = self
            .rows
            .iter()
            .map(|(item, row)| (item.as_str(), row.value))
            .collect();
        let is_right = |found: &&Found| {
            values
                .get(&*found.item)
                .is_some_and(|&value| found.number.equals(value))
        };
        let merit = |reading: &Vec<Found>| reading.iter().filter(is_right).count() + reading.len();
        self.items
            .readings(lines)
            .into_iter()
            .rev()
            .max_by_key(merit)
            .unwrap_or_default()
    }

    /// A row that should not be there: within the table, or straight after it.
    fn extra_row(&self, lines: &[Vec<Token>], found: &[Found]) -> Option<String> {
        let (first, last) = (found.first()?.line, found.last()?.line);
        let has_blank_entry = self.rows.iter().any(|(item, _)| item.is_empty());
        let is_read = |at: usize| found.binary_search_by_key(&at, |found| found.line).is_ok();
        (first..lines.len().min(last + 2))
            .filter(|&at| !is_read(at))
            .find_map(|at| match &lines[at][..] {
                [only] if has_blank_entry && at < last && only.is_number() && !only.equals(0) => {
                    Some(format!("the blank entry is {}, should be 0", only.quoted()))
                }
                line => {
                    let (word, number) = self.items.stranger(line)?;
                    let is_true = self.total.is_none() && number.equals(0);
                    (!is_true).then(|| {
                        format!("\"{}\" on line {} should not be there", word.text, at + 1)
                    })
                }
            })
    }
}

impl Key for TableKey {
    fn first_difference(&self, answer: &str) -> Option<String> {
        let mut lines: Vec<Vec<Token>> = answer.lines().map(tokens::of).collect();
        self.drop_echo(&mut lines);
        // CSV and JSON, as `word score` itself writes them, have no place for a total.
        let is_data = answer.starts_with("word,points") || answer.starts_with("[{");
        let totals = if self.total.is_some() {
            self.take_total(&mut lines)
        } else {
            Vec::new()
        };
        let found = self.best_reading(&lines);
        if found.is_empty() && self.rows.iter().any(|(_, row)| row.need == Need::Required) {
            return Some(
                if answer.trim().is_empty() {
                    "it is empty"
                } else {
                    "no table was found in it"
                }
                .into(),
            );
        }
        let mut given: HashMap<&str, VecDeque<&Found>> = HashMap::new();
        found
            .iter()
            .for_each(|found| given.entry(&found.item).or_default().push_back(found));
        for (
            item,
            Expected {
                item: name,
                value,
                need,
            },
        ) in &self.rows
        {
            match given.get_mut(item.as_str()).and_then(VecDeque::pop_front) {
                Some(Found { number, .. }) if !number.equals(*value) => {
                    return Some(format!("{name} is {}, should be {value}", number.quoted()));
                }
                None if *need == Need::Required => {
                    return Some(format!("{name} is missing, should be {value}"));
                }
                _ => {}
            }
        }
        if let Some(again) = given
            .into_values()
            .flatten()
            .min_by_key(|found| (found.line, &found.item))
        {
            let name = self
                .rows
                .iter()
                .find(|(item, _)| *item == again.item)
                .map_or(&again.item, |(_, row)| &row.item);
            return Some(format!("{name} comes again on line {}", again.line + 1));
        }
        self.extra_row(&lines, &found)
            .or_else(|| match (self.total?, totals.last()) {
                (total, _) if totals.iter().any(|number| number.equals(total)) => None,
                (total, Some(number)) => Some(format!(
                    "the total is {}, should be {total}",
                    number.quoted()
                )),
                (total, None) => {
                    (!is_data).then(|| format!("the total is missing, should be {total}"))
                }
            })
    }
}
