//! What one cell says of a score.

use super::sheet::{Sheet, SheetColumn, SheetEntry, System};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark, NumberFault, Precision};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::subjects::grades::model::{Amount, HUNDRED, MarkValue, Score, ScoreMark};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Said {
    Score(Score),
    Percent(Decimal),
    /// `17/20`.
    OutOf(Decimal, Decimal),
    Mark(ScoreMark),
}

/// Reads the numbers of one file.
pub struct Numbers<'a> {
    /// Asked only when a number such as `1,234` makes the decimal mark matter, since it reads the whole file.
    find_mark: Box<dyn Fn() -> Mark + 'a>,
    mark: Option<Mark>,
    trusts_dots: bool,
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

/// The number that a cell shows, for judging a layout: 85 for `85%`, and 17 for `17/20`.
pub fn figure(text: &str) -> Option<f64> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || "-+−.,".contains(c)) {
        return None;
    }
    let number = |text: &str| match Decimal::parse(text, Mark::Unknown) {
        Ok((number, _)) => Some(number.to_f64()),
        Err(NumberFault::NotANumber) => None,
        Err(NumberFault::Ambiguous) => text.replace(',', ".").parse().ok(),
        // An id may be longer than any score.
        Err(_) => text.parse().ok().filter(|huge: &f64| huge.is_finite()),
    };
    match split_fraction(text) {
        Some((earned, possible)) => number(possible).and(number(earned)),
        None => number(text.trim_end_matches('%')),
    }
}

/// `17/20` or `17 out of 20`.
fn split_fraction(text: &str) -> Option<(&str, &str)> {
    text.split_once('/').or_else(|| text.split_once(" out of "))
}

pub fn is_figure(text: &str) -> bool {
    figure(text).is_some()
}

/// Scores in a word game run to hundreds, as few marks do.
pub fn is_a_games_score(text: &str) -> bool {
    figure(text).is_some_and(|figure| figure > 150.0)
}

/// The value of a number's last digit: 0.01 for `7.25`. Digits past the fourth place don't count.
pub fn last_place(number: &str) -> f64 {
    let fraction = number
        .rsplit_once(['.', ','])
        .map_or("", |(_, fraction)| fraction);
    let places = fraction.bytes().take_while(u8::is_ascii_digit).count();
    0.1_f64.powi(places.min(4) as i32)
}

/// A score, a mark, or a slip in typing one.
pub fn could_be_a_score(text: &str) -> bool {
    let is_out_of_points = without_points(text) != text;
    is_figure(text)
        || is_score(text)
        || is_usual_mark(text)
        || is_a_letter_grade(text)
        || is_out_of_points
}

/// `abs` for `abs/20`, and nothing for `/20`.
pub fn without_points(text: &str) -> &str {
    match text.rsplit_once('/') {
        Some((word, points)) if !word.contains(char::is_numeric) && is_number(points.trim()) => {
            word.trim_end()
        }
        _ => text,
    }
}

/// `20`, `/20`, `(20)` or `20 pts`.
pub fn is_points(text: &str) -> bool {
    Decimal::parse(bare_points(text), Mark::Dot).is_ok()
}

fn bare_points(text: &str) -> &str {
    let text = text.trim_matches(['/', '(', ')']);
    let number = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '%' || c == ' ');
    // `7B` is a class.
    let unit = &text[number.len()..];
    if unit.len() == 1 && unit != "%" {
        text
    } else {
        number
    }
}

/// With its year, and not as a spreadsheet's serial number.
pub fn is_date(text: &str) -> bool {
    text.len() >= 6
        && text.contains(char::is_numeric)
        && !is_number(text)
        && dates::moment(text, DayOrder::DayFirst).is_ok()
}

/// On anybody's scale.
pub fn is_a_letter_grade(text: &str) -> bool {
    matches!(
        text.trim_end_matches(['+', '-', '−', '*']).as_bytes(),
        [b'A'..=b'F']
    )
}

/// What teachers write in place of a score, without having said what it is worth. None is a number.
pub fn usual_mark(text: &str) -> Option<MarkValue> {
    const UNGRADED: [&str; 7] = ["abs", "absent", "ab", "inc", "incomplete", "tbd", "tba"];
    let bare = text.trim_end_matches('.');
    if bare.eq_ignore_ascii_case("m") {
        return Some(MarkValue::Missing);
    }
    let is_listed = UNGRADED.iter().any(|word| bare.eq_ignore_ascii_case(word));
    let is_a_query = (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte == b'?');
    (is_listed || is_a_query || is_spreadsheet_error(text)).then_some(MarkValue::Ungraded)
}

/// A teacher's own, such as `NS` or `*`.
pub fn is_like_a_mark(text: &str) -> bool {
    text.chars().count() <= 3 && !text.contains(|c: char| c.is_lowercase() || c.is_numeric())
}

pub fn is_usual_mark(text: &str) -> bool {
    usual_mark(text).is_some()
}

/// `#N/A`, `#DIV/0!`, `#NAME?` and their translations.
pub fn is_spreadsheet_error(text: &str) -> bool {
    text.starts_with('#') && (text.ends_with(['!', '?']) || text.starts_with("#N"))
}

/// The words that a system has for a score, beyond those that every file may use.
pub fn system_word(system: System, text: &str) -> Option<Said> {
    match (system, &*text.to_lowercase()) {
        (System::Canvas, "n/a") => Some(Said::Score(Score::Excused)),
        (System::Canvas, "incomplete") => Some(Said::Percent(Decimal::ZERO)),
        (System::Canvas | System::Blackboard, "complete") => Some(Said::Percent(HUNDRED)),
        (System::PowerSchool, "mis") => Some(Said::Score(Score::Missing)),
        (System::Moodle, "not yet graded") => Some(Said::Score(Score::Ungraded)),
        (System::Blackboard, word) if is_waiting(word) => Some(Said::Score(Score::Ungraded)),
        _ => None,
    }
}

/// Short text with a digit in it, such as `8o` or `l9`.
pub fn looks_mistyped(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().count() <= 5
        && text.chars().filter(|c| c.is_alphabetic()).count() <= 1
}

impl<'a> Numbers<'a> {
    pub fn new(find_mark: impl Fn() -> Mark + 'a) -> Self {
        Self {
            find_mark: Box::new(find_mark),
            mark: None,
            trusts_dots: false,
            rounded: 0,
        }
    }

    pub fn with(mark: Mark) -> Self {
        Self::new(move || mark)
    }

    /// For a workbook, whose number cells come with a dot whatever its text cells have.
    pub fn trusting_dots(self) -> Self {
        Self {
            trusts_dots: true,
            ..self
        }
    }

    pub fn number(&mut self, text: &str) -> Result<Decimal> {
        let read = match Decimal::parse(text, Mark::Mixed) {
            Err(NumberFault::Ambiguous) if self.trusts_dots && text.contains('.') => {
                Decimal::parse(text, Mark::Dot)
            }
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
        let bare = bare_points(text);
        let points = self.number(if bare.is_empty() { text } else { bare })?;
        if points < Decimal::ZERO {
            let cause = format!("{points} points possible is below zero");
            return Err(Error::new(cause));
        }
        Ok(points)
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
        match self.number(text) {
            Ok(number) => Ok(Said::Score(Score::Graded(number))),
            Err(error) => self.fraction(text).ok_or(error),
        }
    }

    fn fraction(&mut self, text: &str) -> Option<Said> {
        let (earned, possible) = split_fraction(text)?;
        Some(Said::OutOf(
            self.number(earned).ok()?,
            self.points(possible).ok()?,
        ))
    }

    pub fn finish(self, sheet: &mut Sheet) {
        if self.rounded > 0 {
            let numbers = counted(self.rounded, "number");
            sheet
                .notes
                .push(format!("rounded {numbers} to six decimals"));
        }
    }
}

/// How a column's numbers have been written so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seen {
    plain: bool,
    percent: bool,
}

impl Seen {
    /// Gives the entry its score, and notes in the column whatever the cell shows of it.
    pub fn enter(
        &mut self,
        said: Said,
        entry: &mut SheetEntry,
        column: &mut SheetColumn,
    ) -> Result<()> {
        match (said, column.points) {
            (Said::Score(score), _) => {
                self.plain |= score.number().is_some();
                entry.score = score;
            }
            (Said::Percent(percent), Some(points)) => {
                entry.score = Score::Graded(Amount::Percent(percent).of(points));
            }
            (Said::Percent(percent), None) => {
                self.percent = true;
                entry.set_percent(percent);
            }
            (Said::OutOf(earned, possible), _) => {
                set_points(column, possible)?;
                entry.score = Score::Graded(earned);
            }
            (Said::Mark(mark), _) => entry.set_mark(mark),
        }
        column.in_percent = self.percent && !self.plain && column.points.is_none();
        Ok(())
    }
}

pub fn set_points(column: &mut SheetColumn, points: Decimal) -> Result<()> {
    let known = *column.points.get_or_insert(points);
    if known != points {
        let cause = format!("it is out of {points} here, and out of {known} above");
        return Err(Error::new(cause));
    }
    Ok(())
}

/// Blackboard's provisional score, as in `Needs Grading(99.00)`, is not yet a grade.
fn is_waiting(lower: &str) -> bool {
    let waiting = [
        "needs grading",
        "needs marking",
        "in progress",
        "incomplete",
        "ready to post",
    ];
    waiting.iter().any(|word| lower.starts_with(word))
}
