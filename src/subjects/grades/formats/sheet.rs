//! What a file says, in one shape for every format. It knows nothing of any course.

use std::hash::Hasher;

use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{
    Category, Due, GivenScore, HUNDRED, MarkValue, Person, Score, ScoreMark,
};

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
    PowerSchool,
    Schoology,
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
            Self::PowerSchool => "PowerSchool",
            Self::Schoology => "Schoology",
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    pub system: System,
    /// It is a wide sheet that we exported. Its system is `Plain`.
    pub is_own_sheet: bool,
    pub people: Vec<SheetPerson>,
    pub columns: Vec<SheetColumn>,
    /// In order of person and then column, with no blanks and no place twice.
    pub entries: Vec<SheetEntry>,
    pub categories: Vec<Category>,
    /// The file gives no titles, so its columns are 1, 2 and so on.
    pub is_numbered: bool,
    /// What was assumed or passed over.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct SheetPerson {
    pub person: Person,
    pub canvas_id: Option<String>,
    pub line: usize,
    /// The system's identity columns as they came, which a file for it must repeat.
    pub echo: Vec<(String, String)>,
}

#[derive(Debug, Clone, Default)]
pub struct SheetColumn {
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

impl SheetColumn {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }
}

/// What a file says of one person on one column. It is kept small, as there may be millions.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SheetEntry {
    pub person: u32,
    pub column: u32,
    pub line: u32,
    /// Out of 100, if there is a `share`.
    pub score: Score,
    pub share: Option<Box<Share>>,
    /// The system says only that the work was not set or not handed in there, which is no reason to
    /// replace a score.
    pub only_fills: bool,
    pub late_seconds: Option<u32>,
    pub comment: Option<Box<str>>,
}

/// A cell that is worth a share of whatever its assignment is out of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Share {
    Mark(ScoreMark),
    Percent(Decimal),
}

/// A place in a sheet, by indexes into its people and columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SheetCell {
    pub person: usize,
    pub column: usize,
}

impl SheetEntry {
    /// The limits on a file keep all three counts far within `u32`.
    pub fn new(person: usize, column: usize, line: usize, score: Score) -> Self {
        Self {
            person: person as u32,
            column: column as u32,
            line: line as u32,
            score,
            ..Self::default()
        }
    }

    pub fn cell(&self) -> SheetCell {
        SheetCell {
            person: self.person as usize,
            column: self.column as usize,
        }
    }

    pub fn set_mark(&mut self, mark: ScoreMark) {
        self.score = mark.value.score(HUNDRED);
        self.share = Some(Box::new(Share::Mark(mark)));
    }

    /// For a percent in a column whose points the file does not give.
    pub fn set_percent(&mut self, percent: Decimal) {
        self.score = Score::Graded(percent);
        self.share = Some(Box::new(Share::Percent(percent)));
    }

    /// On an assignment that is out of so many points.
    pub fn given(&self, possible: Decimal) -> GivenScore {
        match self.share.as_deref() {
            None => self.score.into(),
            Some(Share::Mark(mark)) => mark.given(possible),
            Some(&Share::Percent(percent)) => MarkValue::Percent(percent).score(possible).into(),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.score == Score::Ungraded
            && self.share.is_none()
            && self.late_seconds.unwrap_or(0) == 0
            && self.comment.is_none()
    }
}

impl Sheet {
    /// Makes sure that there are this many numbered columns.
    pub fn number_columns(&mut self, count: usize) {
        self.is_numbered = true;
        for number in self.columns.len() + 1..=count {
            self.columns.push(SheetColumn::titled(number.to_string()));
        }
    }

    pub fn is_roster(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn is_one_untitled_column(&self) -> bool {
        self.is_numbered && self.columns.len() == 1
    }

    /// Whether a score's column is told only by its position, as it would be in an empty file.
    pub fn has_no_titles(&self) -> bool {
        self.is_numbered || self.columns.is_empty()
    }

    /// One person's entries.
    pub fn row(&self, person: usize) -> &[SheetEntry] {
        let entries = &self.entries;
        let start = entries.partition_point(|entry| entry.cell().person < person);
        let end = entries.partition_point(|entry| entry.cell().person <= person);
        &entries[start..end]
    }

    pub fn entry(&self, person: usize, column: usize) -> Option<&SheetEntry> {
        let row = self.row(person);
        let found = row.binary_search_by_key(&column, |entry| entry.cell().column);
        found.ok().map(|index| &row[index])
    }

    pub fn score(&self, person: usize, column: usize) -> Score {
        self.entry(person, column)
            .map_or(Score::Ungraded, |entry| entry.score)
    }

    /// The same for the same students and scores, however the file was saved. It is stored, so the
    /// way in which it is worked out must never change.
    pub fn fingerprint(&self) -> i64 {
        let mut hash = Fingerprint(0xcbf2_9ce4_8422_2325);
        for SheetPerson { person, .. } in &self.people {
            for (_, text) in person.handles() {
                hash.write(text.as_bytes());
            }
            if let Some(section) = &person.section {
                hash.write(section.as_bytes());
            }
        }
        for column in &self.columns {
            hash.write(column.title.as_bytes());
            hash.write_i64(column.points.map_or(-1, Decimal::millionths));
        }
        for entry in &self.entries {
            hash.write_u64(u64::from(entry.person) << 32 | u64::from(entry.column));
            match (entry.given(HUNDRED).mark, entry.score) {
                (Some(mark), _) => hash.write(mark.as_str().as_bytes()),
                (None, Score::Graded(number)) => hash.write_i64(number.millionths()),
                (None, other) => hash.write(other.status().as_bytes()),
            }
            hash.write_u64(entry.late_seconds.unwrap_or(0).into());
            if let Some(comment) = &entry.comment {
                hash.write(comment.as_bytes());
            }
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
        for &byte in bytes {
            self.write_u64(byte.into());
        }
        // An end mark, so that `ab` and `c` differ from `a` and `bc`.
        self.write_u64(u64::MAX);
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29);
    }
}
