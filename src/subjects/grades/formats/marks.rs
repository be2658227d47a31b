//! Reading a cell that may hold a mark, and saying afterwards what each mark was taken for.

use std::collections::BTreeMap;

use super::cells::{self, Numbers, Said};
use super::sheet::{Sheet, System};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::subjects::grades::model::{MarkValue, Score, ScoreMark};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::wording::some_of;

pub struct CellReader<'a> {
    pub numbers: Numbers<'a>,
    marks: &'a Marks,
    system: System,
    /// The file's only letter is `A`, among numbers, where it is as likely to mean absent.
    pub doubts_a: bool,
    /// The course's own marks and letters that have come up.
    known: BTreeMap<String, MarkValue>,
    /// The others, each with the number of its cells.
    unknown: BTreeMap<String, (MarkValue, usize)>,
}

impl<'a> CellReader<'a> {
    pub fn new(numbers: Numbers<'a>, marks: &'a Marks, system: System) -> Self {
        Self {
            numbers,
            marks,
            system,
            doubts_a: false,
            known: BTreeMap::new(),
            unknown: BTreeMap::new(),
        }
    }

    pub fn said(&mut self, text: &str) -> Result<Said> {
        if text.is_empty() || text.starts_with(|c: char| c.is_ascii_digit()) {
            return self
                .numbers
                .said(text)
                .map_err(|error| explained(error, text));
        }
        if let Some(said) = cells::system_word(self.system, text) {
            return Ok(said);
        }
        if self.doubts_a && text.eq_ignore_ascii_case("a") && self.marks.is_letter(text) {
            return self.unknown_mark(text, MarkValue::Ungraded);
        }
        if let Some(&mark) = self.marks.get(text) {
            self.known.insert(mark.text.to_string(), mark.value);
            return Ok(Said::Mark(mark));
        }
        match cells::usual_mark(text) {
            Some(value) => self.unknown_mark(text, value),
            None => self
                .numbers
                .said(text)
                .map_err(|error| explained(error, text)),
        }
    }

    fn unknown_mark(&mut self, text: &str, value: MarkValue) -> Result<Said> {
        self.unknown.entry(text.to_owned()).or_insert((value, 0)).1 += 1;
        // Kept as a mark, a doubtful `A` would be valued as the letter.
        if cells::is_spreadsheet_error(text) || self.marks.is_letter(text) {
            return Ok(Said::Score(Score::Ungraded));
        }
        ScoreMark::new(text, value).map(Said::Mark)
    }

    pub fn finish(self, sheet: &mut Sheet) {
        self.numbers.finish(sheet);
        if !self.known.is_empty() && !sheet.is_own_sheet {
            let known = self.known.iter();
            let known: Vec<String> = known
                .map(|(text, value)| format!("{text} as {value}"))
                .collect();
            sheet
                .notes
                .push(format!("read the course's marks: {}", some_of(&known)));
        }
        if self.unknown.is_empty() || sheet.is_own_sheet {
            return;
        }
        let mut taken = Vec::new();
        for (text, (value, count)) in &self.unknown {
            taken.push(format!("{text} as {value} ({})", counted(*count, "cell")));
        }
        let mut warning = format!("read {}", some_of(&taken));
        if let Some(text) = self
            .unknown
            .keys()
            .find(|it| !cells::is_spreadsheet_error(it))
        {
            let setting = names::quoted(&format!("{text}=VALUE"));
            warning += &format!("; `mark set {setting}` says what a mark is worth");
        }
        sheet.warnings.push(warning);
    }
}

/// Whether these cells of scores hold numbers and the letter `A`, and no other letter.
pub fn has_a_among_numbers<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    let mut has_numbers = false;
    let mut has_a = false;
    for cell in cells {
        if cell.starts_with(|c: char| c.is_ascii_digit()) {
            has_numbers = true;
        } else if cell.eq_ignore_ascii_case("a") {
            has_a = true;
        } else if cells::is_a_letter_grade(cell) {
            return false;
        }
    }
    has_numbers && has_a
}

fn explained(error: Error, text: &str) -> Error {
    if cells::is_number(text) {
        return error;
    }
    error.hint("a score is a number, a blank, EX, missing, or a mark that `mark set` has made")
}
