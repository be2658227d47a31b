//! What one cell says of a score.

use super::sheet::{Sheet, SheetColumn};
use crate::base::decimal::{Decimal, Mark, NumberFault, Precision};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::subjects::grades::model::{Amount, HUNDRED, Score};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Said {
    Score(Score),
    Percent(Decimal),
    /// `17/20`.
    OutOf(Decimal, Decimal),
}

/// Reads the numbers of one file.
pub struct Numbers<'a> {
    /// Asked only when a number such as `1,234` makes the decimal mark matter, since it reads the whole file.
    find_mark: Box<dyn Fn() -> Mark + 'a>,
    mark: Option<Mark>,
    rounded: usize,
}

pub fn is_blank_word(text: &str) -> bool {
    [
        "", "-", "--", "–", "—", "n/a", "na", "none", "null", "nan", "pending",
    ]
    .iter()
    .any(|word| text.eq_ignore_ascii_case(word))
}

pub fn is_score(text: &str) -> bool {
    !text.is_empty() && Numbers::with(Mark::Dot).said(text).is_ok()
}

pub fn is_number(text: &str) -> bool {
    Decimal::parse(text.trim_end_matches('%'), Mark::Dot) != Err(NumberFault::NotANumber)
}

/// A score that is not blank: a number, a percent, a fraction, or a word such as `EX`.
pub fn is_grade(text: &str) -> bool {
    is_number(text) || (is_score(text) && !is_blank_word(text))
}

/// Short text with a digit in it, such as `8o` or `l9`.
pub fn looks_mistyped(text: &str) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    digits > 0
        && text.chars().count() <= 5
        && text.chars().filter(|c| c.is_alphabetic()).count() <= 1
}

impl<'a> Numbers<'a> {
    pub fn new(find_mark: impl Fn() -> Mark + 'a) -> Self {
        Self {
            find_mark: Box::new(find_mark),
            mark: None,
            rounded: 0,
        }
    }

    pub fn with(mark: Mark) -> Self {
        Self::new(move || mark)
    }

    pub fn number(&mut self, text: &str) -> Result<Decimal> {
        let read = match Decimal::parse(text, Mark::Mixed) {
            Err(NumberFault::Ambiguous) => {
                Decimal::parse(text, *self.mark.get_or_insert_with(&self.find_mark))
            }
            read => read,
        };
        let (number, precision) = read.map_err(|fault| fault.about(text))?;
        self.rounded += usize::from(precision == Precision::Rounded);
        Ok(number)
    }

    pub fn points(&mut self, text: &str) -> Result<Decimal> {
        let bare = text
            .trim_start_matches('/')
            .trim_end_matches(|c: char| c.is_alphabetic() || c == '%' || c == ' ');
        match self.number(if bare.is_empty() { text } else { bare })? {
            points if points < Decimal::ZERO => Err(Error::new(format!(
                "{points} points possible is below zero"
            ))),
            points => Ok(points),
        }
    }

    pub fn said(&mut self, text: &str) -> Result<Said> {
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            if is_blank_word(text) {
                return Ok(Said::Score(Score::Ungraded));
            }
            if let Some(state) = Score::of_word(text) {
                return Ok(Said::Score(state));
            }
        }
        if let Some(percent) = text.strip_suffix('%') {
            return self.number(percent).map(Said::Percent);
        }
        self.number(text)
            .map(|number| Said::Score(Score::Graded(number)))
            .or_else(|error| {
                let (earned, possible) = text.split_once('/').ok_or_else(|| error.clone())?;
                self.number(earned)
                    .and_then(|earned| Ok(Said::OutOf(earned, self.points(possible)?)))
                    .map_err(|_| error)
            })
    }

    pub fn finish(self, sheet: &mut Sheet) {
        if self.rounded > 0 {
            sheet.notes.push(format!(
                "rounded {} to six decimals",
                counted(self.rounded, "number")
            ));
        }
    }
}

/// How a column's numbers have been written so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seen {
    pub plain: bool,
    percent: bool,
}

impl Seen {
    pub fn any(self) -> bool {
        self.plain || self.percent
    }

    /// The score in points, noting in the column whatever the cell shows of it.
    pub fn score(&mut self, said: Said, column: &mut SheetColumn) -> Result<Score> {
        let score = match said {
            Said::Score(score) => {
                self.plain |= score.number().is_some();
                score
            }
            Said::Percent(percent) => {
                self.percent = true;
                column.in_percent |= column.points.is_none();
                Score::Graded(Amount::Percent(percent).of(column.points.unwrap_or(HUNDRED)))
            }
            Said::OutOf(earned, possible) => {
                self.plain = true;
                set_points(column, possible)?;
                Score::Graded(earned)
            }
        };
        // Among plain numbers a percent can be taken only as a score out of 100.
        if column.in_percent && self.plain {
            set_points(column, HUNDRED)?;
            column.in_percent = false;
        }
        Ok(score)
    }
}

pub fn set_points(column: &mut SheetColumn, points: Decimal) -> Result<()> {
    match column
        .points
        .replace(points)
        .or(column.in_percent.then_some(HUNDRED))
    {
        Some(other) if other != points => Err(Error::new(format!(
            "{} is out of both {other} and {points}",
            column.title
        ))),
        _ => Ok(()),
    }
}
