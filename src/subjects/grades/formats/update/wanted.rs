//! What a file should come to say.

use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::Sheet;
use crate::subjects::grades::model::{Assignment, Person, Score};

/// The course, laid out by the file's people and columns.
#[derive(Debug, Clone)]
pub struct WantedSheet {
    /// For each of the file's people: none if the course no longer has them.
    pub listed: Vec<Option<WantedRow>>,
    /// Students with scores who are not in the file.
    pub newcomers: Vec<WantedRow>,
    /// The file's columns that have scores and that the course no longer has.
    pub gone_columns: Vec<usize>,
    /// Assignments with scores that are not in the file.
    pub new_columns: Vec<Assignment>,
}

#[derive(Debug, Clone)]
pub struct WantedRow {
    pub person: Person,
    /// For the file's columns, and then the new ones.
    pub scores: Vec<Score>,
}

impl WantedRow {
    pub fn has_scores(&self) -> bool {
        self.scores.iter().any(|score| !score.is_ungraded())
    }

    /// Without the blanks at the end, but with at least `width` scores.
    pub(super) fn up_to_last_score(&self, width: usize) -> &[Score] {
        let mut scores = self.scores.as_slice();
        while scores.len() > width
            && let [rest @ .., Score::Ungraded] = scores
        {
            scores = rest;
        }
        scores
    }
}

impl WantedSheet {
    /// Whether the file says all this already.
    pub fn is_same_as(&self, sheet: &Sheet) -> bool {
        for (person, row) in self.listed.iter().enumerate() {
            let Some(row) = row else {
                return false;
            };
            for (column, &score) in row.scores.iter().enumerate() {
                if score != sheet.score(person, column) {
                    return false;
                }
            }
        }
        self.newcomers.is_empty()
    }

    /// Of the file's columns, and then the new ones.
    pub(super) fn titles<'a>(&'a self, sheet: &'a Sheet) -> Vec<&'a str> {
        let old = sheet.columns.iter().map(|column| column.title.as_str());
        let new = self.new_columns.iter().map(|new| new.title.as_str());
        old.chain(new).collect()
    }

    pub(super) fn check_all_numbered(&self) -> Result<()> {
        match self.new_columns.iter().find(|new| new.number().is_none()) {
            Some(named) => Err(Error::new(format!(
                "it holds numbered grades, and has no place for {}",
                named.title
            ))),
            None => Ok(()),
        }
    }

    /// A numbered grade comes and goes with undo, so its column may simply be emptied.
    pub(super) fn check_no_column_gone(&self, sheet: &Sheet) -> Result<()> {
        for &column in &self.gone_columns {
            let title = &sheet.columns[column].title;
            if title.parse::<usize>().is_err() {
                let cause = format!("it has scores for {title}, which the course no longer has");
                return Err(Error::new(cause));
            }
        }
        Ok(())
    }
}
