//! A workbook's cell as the text that its author would have typed.

use calamine::{CellErrorType, Data, ExcelDateTime};
use chrono::NaiveTime;

use crate::base::decimal::to_fifteen_digits;
use crate::base::formula;

const SECONDS_IN_A_DAY: f64 = 86_400.0;
const WIDEST_PADDING: usize = 20;

/// How a cell's format changes what its number means to the person who typed it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberStyle {
    Plain,
    Percent,
    /// With leading zeros up to this width, as ids often are.
    Padded(usize),
}

impl NumberStyle {
    /// From a format code of Excel's, such as `0.0%` or `00000`.
    pub fn of_format(code: &str) -> Self {
        if has_percent_sign(code) {
            return Self::Percent;
        }
        let is_all_zeros = code.bytes().all(|byte| byte == b'0');
        if is_all_zeros && (2..=WIDEST_PADDING).contains(&code.len()) {
            return Self::Padded(code.len());
        }
        Self::Plain
    }
}

/// A sign that is quoted or escaped is only a label, and does not count.
fn has_percent_sign(code: &str) -> bool {
    let mut outside_quotes = code.split('"').step_by(2);
    outside_quotes.any(|part| part.replace(r"\%", "").contains('%'))
}

pub(super) fn cell_text(value: &Data, style: NumberStyle) -> String {
    match value {
        Data::Empty => String::new(),
        Data::String(text) => string_text(text),
        Data::Int(number) => number_text(*number as f64, style),
        Data::Float(number) => number_text(*number, style),
        Data::DateTime(moment) => moment_text(moment),
        Data::Error(CellErrorType::GettingData) => "#N/A".into(),
        other => other.to_string(),
    }
}

/// On one line, and guarded and quoted so that reading it as a table's cell gives the text back.
fn string_text(text: &str) -> String {
    let guarded = formula::guard(text.trim());
    let one_line = guarded
        .replace("\r\n", " ")
        .replace(['\n', '\r', '\t'], " ");
    if one_line.starts_with('"') {
        return format!("\"{}\"", one_line.replace('"', "\"\""));
    }
    one_line
}

fn number_text(number: f64, style: NumberStyle) -> String {
    match style {
        NumberStyle::Plain => to_fifteen_digits(number).to_string(),
        NumberStyle::Percent => format!("{}%", to_fifteen_digits(number * 100.0)),
        NumberStyle::Padded(width) => format!("{:0width$}", to_fifteen_digits(number)),
    }
}

fn moment_text(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    // Less than a day is a time with no date.
    if moment.is_duration() || days < 1.0 {
        let total = (days * SECONDS_IN_A_DAY).round() as i64;
        let hours = total / 3600;
        let minutes = total / 60 % 60;
        let seconds = total % 60;
        return format!("{hours:02}:{minutes:02}:{seconds:02}");
    }
    match moment.as_datetime() {
        Some(midnight) if midnight.time() == NaiveTime::MIN => midnight.date().to_string(),
        Some(moment) => moment.format("%Y-%m-%d %H:%M:%S").to_string(),
        None => moment.to_string(),
    }
}
