//! What the course that a file is for can tell of it.

use foldhash::HashSet;

use super::LayoutMemory;
use crate::base::names;
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::model::Score;
use crate::subjects::grades::rules::Marks;

pub struct CourseKnowledge<'a> {
    pub marks: &'a Marks,
    /// The keys of its assignments' titles.
    pub titles: &'a HashSet<String>,
    pub memory: &'a LayoutMemory,
}

impl CourseKnowledge<'_> {
    pub(super) fn has_assignment(&self, title: &str) -> bool {
        !self.titles.is_empty() && self.titles.contains(&names::key(title))
    }

    /// Whether it is a word that may stand for a score.
    pub(super) fn is_a_mark(&self, cell: &str) -> bool {
        self.marks.get(cell).is_some()
            || cells::is_usual_mark(cell)
            || Score::of_word(cell).is_some()
    }
}
