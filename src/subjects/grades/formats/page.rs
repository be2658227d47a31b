//! What every layout needs in order to be written back: the lines to edit, and what they should come to say.

use std::ops::Range;

use crate::base::error::{Error, Result};
use crate::base::formula;
use crate::subjects::grades::model::{Assignment, Score};
use crate::subjects::grades::person::Person;
use crate::subjects::grades::sheet::Sheet;

/// A file's lines, counted from 1, as they are edited. An edited line may have become several.
#[derive(Debug, Clone, Default)]
pub struct Page {
    pub lines: Vec<Option<String>>,
    pub added: Vec<String>,
}

impl Page {
    pub fn of(text: &str) -> Self {
        Self {
            lines: text.lines().map(|line| Some(line.to_owned())).collect(),
            added: Vec::new(),
        }
    }

    pub fn line(&self, number: usize) -> &str {
        self.lines
            .get(number.wrapping_sub(1))
            .and_then(Option::as_deref)
            .unwrap_or_default()
    }

    /// Edit a line from right to left, so that the spans still to be used stay true.
    pub fn replace(&mut self, number: usize, span: Range<usize>, text: &str) {
        if let Some(Some(line)) = self.lines.get_mut(number.wrapping_sub(1))
            && line.get(span.clone()).is_some()
        {
            line.replace_range(span, text);
        }
    }

    pub fn set(&mut self, number: usize, text: &str) {
        self.replace(number, 0..self.line(number).len(), text);
    }

    pub fn insert_after(&mut self, number: usize, text: &str) {
        self.set(number, &format!("{}\n{text}", self.line(number)));
    }

    pub fn remove(&mut self, number: usize) {
        self.lines
            .get_mut(number.wrapping_sub(1))
            .into_iter()
            .for_each(|line| *line = None);
    }

    pub fn push(&mut self, line: String) {
        self.added.push(line);
    }
}

/// The course, laid out by the file's people and columns.
#[derive(Debug, Clone, Default)]
pub struct Wanted {
    /// For each of the file's people: none if the course no longer has them.
    pub listed: Vec<Option<WantedRow>>,
    /// Students with scores who are not in the file.
    pub newcomers: Vec<WantedRow>,
    /// The file's columns that the course no longer has.
    pub gone_columns: Vec<usize>,
    /// Assignments with scores that are not in the file.
    pub new_columns: Vec<Assignment>,
}

#[derive(Debug, Clone, Default)]
pub struct WantedRow {
    pub person: Person,
    /// For the file's columns, and then the new ones.
    pub scores: Vec<Score>,
}

impl WantedRow {
    /// Without the blanks at the end, but with at least `width` scores.
    pub fn up_to_last_score(&self, width: usize) -> &[Score] {
        let filled = self
            .scores
            .iter()
            .rposition(|score| *score != Score::Ungraded)
            .map_or(0, |last| last + 1);
        &self.scores[..filled.max(width).min(self.scores.len())]
    }
}

impl Wanted {
    pub fn must_be_numbered(&self) -> Result<()> {
        match self.new_columns.iter().find(|it| it.number().is_none()) {
            Some(named) => Err(Error::new(format!(
                "it holds numbered grades, and has no place for {}",
                named.title
            ))),
            None => Ok(()),
        }
    }

    /// A numbered grade comes and goes with undo, so its column is simply emptied.
    pub fn must_have_every_column(&self, sheet: &Sheet) -> Result<()> {
        match self
            .gone_columns
            .iter()
            .find(|&&at| sheet.columns[at].title.parse::<usize>().is_err())
        {
            Some(&at) => Err(Error::new(format!(
                "it has scores for {}, which the course no longer has",
                sheet.columns[at].title
            ))),
            None => Ok(()),
        }
    }
}

/// How a file writes its numbers: `50`, `50.0` or `12,5`.
#[derive(Debug, Clone, Copy, Default)]
pub struct NumberStyle {
    places: usize,
    pub has_comma: bool,
}

impl NumberStyle {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let numbers: Vec<&str> = cells.filter(|cell| super::cells::is_number(cell)).collect();
        let places = |number: &&str| {
            number
                .rsplit_once(['.', ','])
                .map_or(0, |(_, fraction)| fraction.len())
        };
        // Only a zero at the end shows that the places are fixed.
        let is_padded = numbers
            .iter()
            .any(|number| places(number) > 0 && number.ends_with('0'));
        let places = numbers
            .iter()
            .map(places)
            .min()
            .filter(|_| is_padded)
            .unwrap_or(0);
        Self {
            places,
            has_comma: numbers.iter().any(|it| it.contains(','))
                && !numbers.iter().any(|it| it.contains('.')),
        }
    }

    pub fn text(self, score: Score, blank: &str) -> String {
        match score {
            Score::Ungraded => blank.into(),
            Score::Graded(number) => format!("{number:.*}", self.places)
                .replace('.', if self.has_comma { "," } else { "." }),
            Score::Missing => "missing".into(),
            Score::Excused => "EX".into(),
        }
    }
}

/// A name among scores: in quotes unless it is plainly a name, and never a formula.
pub fn name_text(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphabetic() || " '’-.".contains(c));
    if is_plain {
        name.to_owned()
    } else {
        quoted(&formula::guard(name))
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
