//! Each score of an upload, beside what the system last said of it.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::subjects::grades::book::{Book, ScoreForm};
use crate::subjects::grades::formats::System;
use crate::subjects::grades::model::{Score, StudentRecord, WordSource};
use crate::subjects::grades::rules::merging::is_echo;
use crate::subjects::grades::sql;

#[derive(Debug, Clone, Copy)]
pub(super) struct UploadCell {
    pub ours: Score,
    /// Ungraded if the system has said nothing.
    pub theirs: Score,
    /// Ours is only what the system's own N/A was taken for.
    pub is_stand_in: bool,
}

/// What a cell would do to the system, if that is as its last export had it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Nothing,
    Sets,
    Blanks,
    Excuses,
}

impl UploadCell {
    pub fn effect(self, system: System) -> Effect {
        if self.is_stand_in || self.ours == self.theirs || is_echo(self.ours, self.theirs) {
            return Effect::Nothing;
        }
        match self.ours {
            Score::Graded(_) | Score::Missing => Effect::Sets,
            Score::Excused if takes_excuses(system) => Effect::Excuses,
            Score::Excused | Score::Ungraded if self.theirs.is_ungraded() => Effect::Nothing,
            Score::Excused | Score::Ungraded => Effect::Blanks,
        }
    }

    pub fn is_blank(self, system: System) -> bool {
        self.ours.is_ungraded() || (self.ours == Score::Excused && !takes_excuses(system))
    }
}

pub(super) fn takes_excuses(system: System) -> bool {
    system == System::Canvas
}

/// One student's, for each of the book's assignments.
pub(super) fn row_of(
    db: &Connection,
    book: &Book,
    record: &StudentRecord,
    system: System,
    form: ScoreForm,
) -> Result<Vec<UploadCell>> {
    let source = WordSource::named(system.name());
    let stored = sql::scores::of_student(db, record.student.id)?;
    let mut cells = Vec::new();
    for (assignment, ours) in book
        .policy
        .assignments
        .iter()
        .zip(book.scores(record, form))
    {
        let found = stored.binary_search_by_key(&assignment.id, |one| one.place.assignment);
        let stored = found.ok().map(|position| &stored[position]);
        let last_word = stored.and_then(|stored| stored.words.last(&source));
        cells.push(UploadCell {
            ours,
            theirs: last_word.unwrap_or_default().score,
            is_stand_in: stored.is_some_and(|one| one.stand_in_for.as_ref() == Some(&source)),
        });
    }
    Ok(cells)
}
