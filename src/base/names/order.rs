//! The order in which a person would list names.

use std::cmp::Ordering;

use super::matching::without_accents;

/// Without regard to case or accents, and with `hw2` before `hw10`.
pub fn natural_order(one: &str, other: &str) -> Ordering {
    let by_runs = Runs(one).cmp(Runs(other));
    by_runs.then_with(|| one.cmp(other))
}

/// A stretch of digits, or of anything else. Numbers come before text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Run<'a> {
    /// With no leading zeros, so that the longer is the greater.
    Number {
        length: usize,
        digits: &'a str,
    },
    Text(String),
}

/// The runs of what is left of a name.
struct Runs<'a>(&'a str);

impl<'a> Iterator for Runs<'a> {
    type Item = Run<'a>;

    fn next(&mut self) -> Option<Run<'a>> {
        let text = self.0;
        let is_number = text.chars().next()?.is_ascii_digit();
        let end = text.find(|c: char| c.is_ascii_digit() != is_number);
        let (run, rest) = text.split_at(end.unwrap_or(text.len()));
        self.0 = rest;

        if !is_number {
            return Some(Run::Text(without_accents(&run.to_lowercase())));
        }
        let digits = run.trim_start_matches('0');
        let length = digits.len();
        Some(Run::Number { length, digits })
    }
}
