//! Merging a file's scores with the course's.
//!
//! Each score remembers what a file last said of it, which is the base. Against the base, either
//! the file has changed, or we have, or both: the first is taken, the second is kept, and the third
//! is a conflict for the user.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::remarks::FileRemarks;
use super::request::ImportCounts;
use super::terms;
use super::written::ScoresByCell;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::names::counted;
use crate::store::{ChangeId, Tx};
use crate::subjects::grades::formats::{Sheet, SheetEntry, System};
use crate::subjects::grades::model::{
    Assignment, Course, GivenScore, Score, ScorePlace, Student, Work,
};
use crate::subjects::grades::rules::{Calendar, exact};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::conflicts::ScoreConflict;
use crate::subjects::grades::sql::scores::StoredScore;
use crate::subjects::grades::wording::some_of;

/// A sheet, with a student for each of its people and an assignment for each of its columns.
pub(super) struct PlacedSheet<'a> {
    pub sheet: &'a Sheet,
    pub students: &'a [Student],
    pub assignments: &'a [Assignment],
}

impl PlacedSheet<'_> {
    fn student(&self, entry: &SheetEntry) -> &Student {
        &self.students[entry.cell().person]
    }

    fn assignment(&self, entry: &SheetEntry) -> &Assignment {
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

    fn first_score(&self, entry: &SheetEntry, change: ChangeId) -> StoredScore {
        let late_seconds = entry.late_seconds.unwrap_or(0);
        let work = self.given(entry).late_by(late_seconds.into());
        StoredScore {
            place: self.place(entry),
            work,
            comment: entry.comment.as_deref().map(String::from),
            change,
            imported: work,
        }
    }
}

/// `overwritten` has what the dialog wrote in this file, where the user has since changed that.
pub(super) fn merge(
    tx: &Tx<'_>,
    course: &Course,
    calendar: &Calendar,
    placed: &PlacedSheet<'_>,
    overwritten: &ScoresByCell,
    remarks: &mut FileRemarks<'_>,
) -> Result<ImportCounts> {
    let conflicts = sql::conflicts::all(tx, course.id)?;
    let mut merger = ScoreMerger {
        tx,
        placed,
        in_conflict: conflicts.iter().map(|conflict| conflict.place).collect(),
        counts: ImportCounts::default(),
        conflicts: 0,
        adjusted_echoes: 0,
        changed_columns: BTreeSet::new(),
    };
    let assignments = placed.assignments.iter();
    let is_closed: Vec<bool> = assignments.map(|one| calendar.is_closed(one)).collect();

    let entries = &placed.sheet.entries;
    let mut first_scores: Vec<&SheetEntry> = Vec::with_capacity(entries.len());
    for row in entries.chunk_by(|one, next| one.person == next.person) {
        interrupt::check()?;
        let stored = sql::scores::of_student(tx, placed.student(&row[0]).id)?;
        for entry in row {
            if is_closed[entry.cell().column] {
                merger.counts.unchanged += 1;
                continue;
            }
            let place = placed.place(entry);
            let Ok(found) = stored.binary_search_by_key(&place, |stored| stored.place) else {
                first_scores.push(entry);
                continue;
            };
            let mut old = stored[found].clone();
            if let Some(&written) = overwritten.get(&entry.cell()) {
                old.imported.score = written;
            }
            merger.merge(entry, &old, remarks)?;
        }
    }

    merger.counts.added += first_scores.len();
    let change = tx.change_id();
    let new_rows = first_scores
        .into_iter()
        .map(|entry| placed.first_score(entry, change));
    sql::scores::add_many(tx, new_rows)?;

    merger.tell_what_was_kept(remarks);
    let changed = merger.changed_columns.iter();
    let changed: Vec<&Assignment> = changed.map(|&column| &placed.assignments[column]).collect();
    terms::warn_of_earlier_periods(calendar, placed, &changed, remarks);
    warn_of_outliers(placed, remarks);
    Ok(merger.counts)
}

struct ScoreMerger<'a> {
    tx: &'a Tx<'a>,
    placed: &'a PlacedSheet<'a>,
    /// Since before this import.
    in_conflict: HashSet<ScorePlace>,
    counts: ImportCounts,
    conflicts: usize,
    adjusted_echoes: usize,
    changed_columns: BTreeSet<usize>,
}

impl ScoreMerger<'_> {
    fn merge(
        &mut self,
        entry: &SheetEntry,
        old: &StoredScore,
        remarks: &mut FileRemarks<'_>,
    ) -> Result<()> {
        let mine = old.work;
        let base = old.imported;
        let given = self.placed.given(entry);
        let gives_a_score = gives_a_score(entry, given, mine);
        let theirs = work_in_file(entry, base, gives_a_score.then_some(given));
        let Some(merged) = self.merged_work(old, theirs)? else {
            return self.note_conflict(entry, old, theirs, remarks);
        };

        if merged == mine {
            self.counts.unchanged += 1;
        } else if mine.score.is_ungraded() {
            self.counts.added += 1;
        } else {
            self.counts.changed += 1;
            self.changed_columns.insert(entry.cell().column);
            let label = self.placed.label(entry);
            remarks
                .notices
                .note(format!("changed: {label}: {mine} to {merged}"));
        }

        if gives_a_score {
            // Reverting the import that first gave this score must now leave it.
            if theirs == mine && base == mine && old.change != self.tx.change_id() {
                sql::imports::note_repeat(self.tx, old.place, old.change)?;
            }
            if self.in_conflict.contains(&old.place) {
                sql::conflicts::take(self.tx, old.place)?;
            }
        }

        let mut new = old.clone();
        new.imported = theirs;
        new.set_work(merged, self.tx);
        if new.comment.is_none() {
            new.comment = entry.comment.as_deref().map(String::from);
        }
        if new != *old {
            sql::scores::put(self.tx, &new)?;
        }
        Ok(())
    }

    /// None is a conflict.
    fn merged_work(&mut self, old: &StoredScore, theirs: Work) -> Result<Option<Work>> {
        let mine = old.work;
        let base = old.imported;
        let score = if self.is_handed_back(old, theirs.score)? {
            Some(mine.given())
        } else {
            merged_score(mine.given(), base.given(), theirs.given())
        };
        let late_seconds = three_way(mine.late_seconds, base.late_seconds, theirs.late_seconds);
        Ok(score
            .zip(late_seconds)
            .map(|(score, late_seconds)| score.late_by(late_seconds)))
    }

    /// Whether what looks like news is only a score that we sent out. It counts the adjusted ones.
    fn is_handed_back(&mut self, old: &StoredScore, theirs: Score) -> Result<bool> {
        if theirs == old.imported.score || theirs == old.work.score {
            return Ok(false);
        }
        let system = self.placed.sheet.system;
        if system == System::Plain || system.takes_uploads() {
            let exported = sql::history::exported(self.tx, old.place)?;
            if exported
                .iter()
                .any(|&sent| is_echo(Score::Graded(sent), theirs))
            {
                self.adjusted_echoes += 1;
                return Ok(true);
            }
        }
        Ok(system.takes_uploads() && is_echo(old.work.score, theirs))
    }

    fn note_conflict(
        &mut self,
        entry: &SheetEntry,
        old: &StoredScore,
        theirs: Work,
        remarks: &mut FileRemarks<'_>,
    ) -> Result<()> {
        self.conflicts += 1;
        self.counts.unchanged += 1;
        let label = self.placed.label(entry);
        let mine = old.work;
        remarks.notices.note(format!(
            "conflict: {label}: {mine} here, {theirs} in the file"
        ));

        let conflict = ScoreConflict {
            place: old.place,
            theirs,
            file: remarks.file.to_owned(),
        };
        sql::conflicts::put(self.tx, &conflict)
    }

    fn tell_what_was_kept(&self, remarks: &mut FileRemarks<'_>) {
        if self.adjusted_echoes > 0 {
            remarks.note(format!(
                "kept the raw value of {} that it holds as we exported them, curved or penalised",
                counted(self.adjusted_echoes, "score")
            ));
        }
        if self.conflicts > 0 {
            remarks.warn(format!(
                "{} changed both here and in the file; \
                 ours stand until `grade resolve --keep mine|file`",
                counted(self.conflicts, "score")
            ));
        }
    }
}

fn gives_a_score(entry: &SheetEntry, given: GivenScore, mine: Work) -> bool {
    if given.is_blank() {
        return false;
    }
    // A mark such as `inc` takes no score's place.
    if given.score.is_ungraded() {
        return mine.score.is_ungraded();
    }
    !entry.only_fills || mine.score.is_ungraded()
}

/// Where the file is silent, it is taken to say what it said last.
fn work_in_file(entry: &SheetEntry, base: Work, given: Option<GivenScore>) -> Work {
    let mut work = given.unwrap_or(base.given()).late_by(base.late_seconds);
    // A lateness of 0 beside no score is only a blank.
    if let Some(seconds) = entry.late_seconds
        && (given.is_some() || seconds > 0)
    {
        work.late_seconds = seconds.into();
    }
    work
}

/// None is a conflict.
fn merged_score(mine: GivenScore, base: GivenScore, theirs: GivenScore) -> Option<GivenScore> {
    if theirs.is_same_as(base) || theirs.is_same_as(mine) {
        return Some(mine);
    }
    // A system hands a mark back as its number.
    if theirs.score == mine.score {
        return Some(if theirs.mark.is_some() { theirs } else { mine });
    }
    mine.is_same_as(base).then_some(theirs)
}

/// None is a conflict.
fn three_way<T: PartialEq>(mine: T, base: T, theirs: T) -> Option<T> {
    if theirs == base || theirs == mine {
        return Some(mine);
    }
    if mine == base {
        return Some(theirs);
    }
    None
}

/// Whether a system would hand our score back as theirs: rounded, or with missing work as 0.
fn is_echo(ours: Score, theirs: Score) -> bool {
    match (ours, theirs) {
        (Score::Missing, Score::Graded(Decimal::ZERO)) => true,
        (Score::Graded(ours), Score::Graded(theirs)) => {
            ours == theirs || exact::rounded(&exact::of(ours), 2) == theirs
        }
        _ => false,
    }
}

/// Extra credit goes a little above full marks. Twice full marks is more likely a typing mistake,
/// or the wrong points possible.
fn warn_of_outliers(placed: &PlacedSheet<'_>, remarks: &mut FileRemarks<'_>) {
    let mut outliers = Vec::new();
    for entry in &placed.sheet.entries {
        let points = placed.assignment(entry).points;
        if let Score::Graded(score) = placed.given(entry).score
            && points > Decimal::ZERO
            && score.millionths() / 2 > points.millionths()
        {
            outliers.push(format!("{score} out of {points} on line {}", entry.line));
        }
    }
    if !outliers.is_empty() {
        let outliers = some_of(&outliers);
        remarks.warn(format!("more than twice full marks: {outliers}"));
    }
}
