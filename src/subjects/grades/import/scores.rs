//! Merging a file's scores with the course's.
//!
//! Each score remembers what a file last said of it. Against that, either the file has changed, or we have, or both:
//! the first is taken, the second is kept, and the third is a conflict for the user.

use foldhash::{HashMap, HashSet};

use super::{Counts, Remarks};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::names::counted;
use crate::store::Tx;
use crate::subjects::grades::model::{Assignment, Course, Score, Student, Work};
use crate::subjects::grades::rules::exact;
use crate::subjects::grades::sheet::{Entry, Sheet, System};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::scores::{Conflict, Place, Stored};
use crate::subjects::grades::wording::some_of;

/// One value three ways. None is a conflict.
fn three_way<T: PartialEq>(mine: T, base: T, theirs: T) -> Option<T> {
    match () {
        () if theirs == base || theirs == mine => Some(mine),
        () if mine == base => Some(theirs),
        () => None,
    }
}

/// Whether a system is only handing back what an upload of ours gave it: rounded, or with missing work as 0.
fn is_echo(ours: Score, theirs: Score) -> bool {
    match (ours, theirs) {
        (Score::Missing, Score::Graded(Decimal::ZERO)) => true,
        (Score::Graded(ours), Score::Graded(theirs)) => {
            ours == theirs || exact::rounded(&exact::of(ours), 2) == theirs
        }
        _ => false,
    }
}

struct Merger<'a> {
    tx: &'a Tx<'a>,
    system: System,
    in_conflict: HashSet<Place>,
    counts: Counts,
    conflicts: usize,
    echoes: usize,
}

/// `bases` holds, by person and column, what we ourselves last wrote in this file.
pub(super) fn merge(
    tx: &Tx<'_>,
    course: &Course,
    sheet: &Sheet,
    (students, assignments): (&[Student], &[Assignment]),
    bases: &HashMap<(u32, u32), Score>,
    remarks: &mut Remarks<'_>,
) -> Result<Counts> {
    let in_conflict = sql::scores::conflicts(tx, course.id)?
        .into_iter()
        .map(|conflict| conflict.place)
        .collect();
    let place = |entry: &Entry| Place {
        student: students[entry.person as usize].id,
        assignment: assignments[entry.column as usize].id,
    };
    let mut merger = Merger {
        tx,
        system: sheet.system,
        in_conflict,
        counts: Counts::default(),
        conflicts: 0,
        echoes: 0,
    };
    let mut fresh: Vec<&Entry> = Vec::with_capacity(sheet.entries.len());
    for row in sheet.entries.chunk_by(|a, b| a.person == b.person) {
        interrupt::check()?;
        let student = &students[row[0].person as usize];
        let stored = sql::scores::of_student(tx, student.id)?;
        for entry in row {
            let (place, base) = (place(entry), bases.get(&(entry.person, entry.column)));
            let mut old = match stored.binary_search_by_key(&place, |it| it.place) {
                Ok(at) => stored[at].clone(),
                Err(_) => {
                    fresh.push(entry);
                    continue;
                }
            };
            old.imported.score = base.copied().unwrap_or(old.imported.score);
            merger.merge(
                entry,
                &old,
                &format_args!(
                    "{}, {}",
                    student.person.name, assignments[entry.column as usize].title
                ),
                remarks,
            )?;
        }
    }
    merger.counts.added += fresh.len();
    let new = |entry: &Entry| {
        let work = Work {
            score: entry.score,
            late_seconds: entry.late_seconds.unwrap_or(0).into(),
        };
        Stored {
            place: place(entry),
            work,
            comment: entry.comment.as_deref().map(String::from),
            change: tx.change_id(),
            imported: work,
        }
    };
    sql::scores::add_many(tx, fresh.into_iter().map(new))?;
    if merger.echoes > 0 {
        remarks.note(format!(
            "kept the raw value of {} that it holds as we exported them, curved or penalised",
            counted(merger.echoes, "score")
        ));
    }
    if merger.conflicts > 0 {
        let scores = counted(merger.conflicts, "score");
        remarks.warn(format!(
            "{scores} changed both here and in the file; ours stand until `grade resolve --keep mine|file`"
        ));
    }
    warn_of_outliers(sheet, assignments, remarks);
    Ok(merger.counts)
}

impl Merger<'_> {
    fn merge(
        &mut self,
        entry: &Entry,
        old: &Stored,
        whose: &std::fmt::Arguments<'_>,
        remarks: &mut Remarks<'_>,
    ) -> Result<()> {
        let (mine, base) = (old.work, old.imported);
        let says_nothing =
            entry.score == Score::Ungraded || (entry.only_fills && mine.score != Score::Ungraded);
        let late_seconds = entry
            .late_seconds
            .filter(|&seconds| seconds > 0 || !says_nothing)
            .map_or(base.late_seconds, i64::from);
        let theirs = Work {
            score: if says_nothing {
                base.score
            } else {
                entry.score
            },
            late_seconds,
        };
        let is_news = theirs.score != base.score && theirs.score != mine.score;
        let is_adjusted = is_news
            && !matches!(self.system, System::Gradescope | System::Classroom)
            && sql::history::exported(self.tx, old.place)?
                .into_iter()
                .any(|sent| is_echo(Score::Graded(sent), theirs.score));
        let is_ours = is_adjusted
            || (is_news && self.system.takes_uploads() && is_echo(mine.score, theirs.score));
        self.echoes += usize::from(is_adjusted);
        let score = if is_ours {
            Some(mine.score)
        } else {
            three_way(mine.score, base.score, theirs.score)
        };
        let Some((score, late_seconds)) = score.zip(three_way(
            mine.late_seconds,
            base.late_seconds,
            theirs.late_seconds,
        )) else {
            (self.conflicts, self.counts.unchanged) =
                (self.conflicts + 1, self.counts.unchanged + 1);
            remarks.notices.note(format!(
                "conflict: {whose}: {mine} here, {theirs} in the file"
            ));
            let conflict = Conflict {
                place: old.place,
                work: theirs,
                file: remarks.file.to_owned(),
                change: self.tx.change_id(),
            };
            return sql::scores::put_conflict(self.tx, &conflict);
        };
        let comment = old
            .comment
            .clone()
            .or_else(|| entry.comment.as_deref().map(String::from));
        let mut new = Stored {
            imported: theirs,
            comment,
            ..old.clone()
        };
        new.set(
            Work {
                score,
                late_seconds,
            },
            self.tx,
        );
        match (new.work == mine, mine.score) {
            (true, _) => self.counts.unchanged += 1,
            (false, Score::Ungraded) => self.counts.added += 1,
            (false, _) => {
                self.counts.changed += 1;
                remarks
                    .notices
                    .note(format!("changed: {whose}: {mine} to {}", new.work));
            }
        }
        if !says_nothing && theirs == mine && base == mine && old.change != self.tx.change_id() {
            sql::imports::note_repeat(self.tx, old.place, old.change)?;
        }
        if !says_nothing && self.in_conflict.contains(&old.place) {
            sql::scores::take_conflict(self.tx, old.place)?;
        }
        if new == *old {
            Ok(())
        } else {
            sql::scores::put(self.tx, &new)
        }
    }
}

/// Extra credit goes a little above full marks. Twice full marks is more likely a slip, or the wrong points possible.
fn warn_of_outliers(sheet: &Sheet, assignments: &[Assignment], remarks: &mut Remarks<'_>) {
    let is_outlier = |entry: &&Entry| {
        let points = assignments[entry.column as usize].points.millionths();
        points > 0
            && entry
                .score
                .number()
                .is_some_and(|score| score.millionths() / 2 > points)
    };
    let said = |entry: &Entry| {
        format!(
            "{} out of {} on line {}",
            entry.score, assignments[entry.column as usize].points, entry.line
        )
    };
    let outliers: Vec<String> = sheet.entries.iter().filter(is_outlier).map(said).collect();
    if !outliers.is_empty() {
        remarks.warn(format!(
            "more than twice full marks: {}",
            some_of(&outliers)
        ));
    }
}
