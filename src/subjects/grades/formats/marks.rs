//! Reading a cell that may hold a mark, and saying afterwards what each mark was taken for.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::cells::{self, Numbers, Said};
use super::sheet::{Sheet, System};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::subjects::grades::model::{MarkText, MarkValue, Score, ScoreMark};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::wording::some_of;

pub struct CellReader<'a> {
    pub numbers: Numbers<'a>,
    marks: &'a Marks,
    system: System,
    pub habits: Habits,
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
            habits: Habits::default(),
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
        let text = cells::without_points(text);
        if let Some(said) = cells::system_word(self.system, text) {
            return Ok(said);
        }
        if self.habits.has_a_among_numbers
            && text.eq_ignore_ascii_case("a")
            && self.marks.is_letter(text)
        {
            return self.unknown_mark(text, MarkValue::Ungraded);
        }
        if let Some(&mark) = self.marks.get(text) {
            self.known.insert(mark.text.to_string(), mark.value);
            return Ok(Said::Mark(mark));
        }
        match cells::usual_mark(text) {
            Some(value) => self.unknown_mark(text, value),
            None if self.habits.own_words.contains(text) => {
                self.unknown_mark(text, MarkValue::Ungraded)
            }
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
        // A teacher's own words may be too long for a mark.
        let mark = ScoreMark::new(text, value);
        Ok(mark.map_or(Said::Score(Score::Ungraded), Said::Mark))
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
            .find(|it| !cells::is_spreadsheet_error(it) && it.parse::<MarkText>().is_ok())
        {
            let setting = names::quoted(&format!("{text}=VALUE"));
            warning += &format!("; `mark set {setting}` says what a mark is worth");
        }
        sheet.warnings.push(warning);
    }
}

/// What a file's cells of scores show, taken together, of how its teacher writes marks.
#[derive(Default)]
pub struct Habits {
    /// Its only letter is `A`, which is then as likely to mean absent.
    has_a_among_numbers: bool,
    /// Words that stand among the numbers too often to be slips, such as `NP` for absent.
    own_words: HashSet<String>,
}

impl Habits {
    pub fn of<'c>(scores: impl Iterator<Item = &'c str>) -> Self {
        let mut numbers = 0;
        let mut words: HashMap<&str, usize> = HashMap::default();
        for cell in scores {
            if cell.starts_with(|c: char| c.is_ascii_digit()) {
                numbers += 1;
            } else if !cell.is_empty() {
                *words.entry(cells::without_points(cell)).or_default() += 1;
            }
        }

        let is_a = |word: &str| word.eq_ignore_ascii_case("a");
        let has_other_letters = words
            .keys()
            .any(|it| cells::is_a_letter_grade(it) && !is_a(it));
        let mut habits = Self {
            has_a_among_numbers: numbers > 0
                && !has_other_letters
                && words.keys().any(|it| is_a(it)),
            own_words: HashSet::default(),
        };
        for (word, count) in words {
            if numbers > 0 && is_a_habit(word, count) {
                habits.own_words.insert(word.to_owned());
            }
        }
        habits
    }
}

/// A letter that the scale lacks is a grade all the same, and must not be left ungraded.
fn is_a_habit(word: &str, count: usize) -> bool {
    let is_a_grade = cells::is_a_letter_grade(&word.to_uppercase()) || cells::is_score(word);
    let least_count = if cells::is_like_a_mark(word) { 2 } else { 3 };
    count >= least_count && !is_a_grade && !word.is_empty() && !word.contains(char::is_numeric)
}

fn explained(error: Error, text: &str) -> Error {
    if cells::is_number(text) {
        return error;
    }
    error.hint("a score is a number, a blank, EX, missing, or a mark that `mark set` has made")
}
