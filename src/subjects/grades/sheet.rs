//! What a file says, in one shape for every format. It knows nothing of any course.

use std::hash::Hasher;

use super::formats::Layout;
use super::model::{Category, Due, Score};
use super::person::Person;
use crate::base::decimal::Decimal;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum System {
    #[default]
    Plain,
    Canvas,
    Moodle,
    Gradescope,
    Blackboard,
    Brightspace,
    Classroom,
}

impl System {
    /// Whether we write files that it takes in, so that its exports may hand our own scores back.
    pub fn takes_uploads(self) -> bool {
        matches!(
            self,
            Self::Canvas | Self::Moodle | Self::Blackboard | Self::Brightspace
        )
    }

    /// As it is stored and shown. A plain file has none.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Gradescope => "Gradescope",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
            Self::Classroom => "Classroom",
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    pub system: System,
    pub people: Vec<Listed>,
    pub columns: Vec<Column>,
    /// In order of person and then column, with no blanks and no place twice.
    pub entries: Vec<Entry>,
    pub categories: Vec<Category>,
    /// The file gives no titles, so its columns are 1, 2 and so on.
    pub is_numbered: bool,
    pub layout: Layout,
    /// What was assumed or passed over.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Listed {
    pub person: Person,
    pub canvas_id: Option<String>,
    pub line: usize,
    /// The system's identity columns as they came.
    pub echo: Vec<(String, String)>,
}

#[derive(Debug, Clone, Default)]
pub struct Column {
    pub title: String,
    pub system_id: String,
    /// As a file for that system must have it.
    pub heading: String,
    pub points: Option<Decimal>,
    /// What the points seem to be, where the file does not say.
    pub estimate: Option<Decimal>,
    /// The scores are percents, of points that the file does not give.
    pub in_percent: bool,
    pub category: Option<String>,
    pub due: Option<Due>,
}

impl Column {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry {
    pub person: u32,
    pub column: u32,
    pub line: u32,
    pub score: Score,
    /// The system says only that the work was not set or not handed in there, which is no reason to replace a score.
    pub only_fills: bool,
    pub late_seconds: Option<u32>,
    pub comment: Option<Box<str>>,
}

impl Entry {
    /// Intake's limits keep all three counts far within `u32`.
    pub fn new(person: usize, column: usize, line: usize, score: Score) -> Self {
        Self {
            person: person as u32,
            column: column as u32,
            line: line as u32,
            score,
            ..Self::default()
        }
    }

    pub fn is_blank(&self) -> bool {
        self.score == Score::Ungraded
            && self.late_seconds.unwrap_or(0) == 0
            && self.comment.is_none()
    }
}

impl Sheet {
    /// Makes sure that there are this many numbered columns.
    pub fn number_columns(&mut self, count: usize) {
        self.is_numbered = true;
        self.columns
            .extend((self.columns.len()..count).map(|at| Column::titled((at + 1).to_string())));
    }

    /// One person's entries.
    pub fn row(&self, person: usize) -> &[Entry] {
        let [start, end] = [person, person + 1]
            .map(|at| self.entries.partition_point(|it| (it.person as usize) < at));
        &self.entries[start..end]
    }

    pub fn score(&self, person: usize, column: usize) -> Score {
        let row = self.row(person);
        row.binary_search_by_key(&column, |entry| entry.column as usize)
            .map_or(Score::Ungraded, |at| row[at].score)
    }

    /// The same for the same students and scores, however the file was saved. It is stored, so it must never change.
    pub fn fingerprint(&self) -> i64 {
        let mut hash = Fingerprint(0xcbf2_9ce4_8422_2325);
        for Listed { person, .. } in &self.people {
            person
                .handles()
                .map(|(_, text)| text)
                .chain(person.section.as_deref())
                .for_each(|text| hash.write(text.as_bytes()));
        }
        for column in &self.columns {
            hash.write(column.title.as_bytes());
            hash.write_i64(column.points.map_or(-1, Decimal::millionths));
        }
        for entry in &self.entries {
            hash.write_u64(u64::from(entry.person) << 32 | u64::from(entry.column));
            match entry.score {
                Score::Graded(number) => hash.write_i64(number.millionths()),
                other => hash.write(other.status().as_bytes()),
            }
            hash.write_u64(entry.late_seconds.unwrap_or(0).into());
            entry
                .comment
                .iter()
                .for_each(|comment| hash.write(comment.as_bytes()));
        }
        hash.finish().cast_signed()
    }
}

/// The standard library's hashers may differ from one release to the next.
struct Fingerprint(u64);

impl Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
        self.write_u64(u64::MAX);
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29);
    }
}
