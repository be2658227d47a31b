//! A sheet, with a student for each of its people and an assignment for each of its columns.

use crate::subjects::grades::formats::{Sheet, SheetEntry};
use crate::subjects::grades::model::{Assignment, GivenScore, ScorePlace, Student};

pub(super) struct PlacedSheet<'a> {
    pub sheet: &'a Sheet,
    pub students: &'a [Student],
    pub assignments: &'a [Assignment],
}

impl PlacedSheet<'_> {
    pub fn student(&self, entry: &SheetEntry) -> &Student {
        &self.students[entry.cell().person]
    }

    pub fn assignment(&self, entry: &SheetEntry) -> &Assignment {
        &self.assignments[entry.cell().column]
    }

    pub fn place(&self, entry: &SheetEntry) -> ScorePlace {
        ScorePlace::new(self.student(entry).id, self.assignment(entry).id)
    }

    pub fn given(&self, entry: &SheetEntry) -> GivenScore {
        entry.given(self.assignment(entry).points)
    }

    pub fn label(&self, entry: &SheetEntry) -> String {
        let name = &self.student(entry).person.name;
        format!("{name}, {}", self.assignment(entry).title)
    }
}
