//! Going through a file's scores, student by student. `hearing` decides on each that has a row.

use foldhash::HashMap;

use super::hearing::{Hearing, Outcome};
use super::placed::PlacedSheet;
use super::remarks::FileRemarks;
use super::request::ImportCounts;
use super::speaker::Speaker;
use super::summary::ScoreNews;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::grades::formats::SheetEntry;
use crate::subjects::grades::model::{AssignmentId, Score, ScorePlace};
use crate::subjects::grades::rules::Calendar;
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::scores::{FirstScore, StoredScore};
use crate::subjects::grades::wording::some_of;

pub(super) fn merge(
    calendar: &Calendar,
    hearing: &Hearing<'_>,
    remarks: &mut FileRemarks<'_>,
) -> Result<(ImportCounts, ScoreNews)> {
    let Hearing { tx, placed, .. } = *hearing;
    let mut open_columns: HashMap<AssignmentId, usize> = HashMap::default();
    let mut is_open = Vec::new();
    for (column, assignment) in placed.assignments.iter().enumerate() {
        is_open.push(!calendar.is_closed(assignment));
        if is_open[column] {
            open_columns.insert(assignment.id, column);
        }
    }

    let mut news = ScoreNews::for_columns(is_open.len());
    let mut first_scores: Vec<&SheetEntry> = Vec::with_capacity(placed.sheet.entries.len());
    for (person, student) in placed.students.iter().enumerate() {
        interrupt::check()?;
        let stored = sql::scores::of_student(tx, student.id)?;
        for entry in placed.sheet.row(person) {
            let column = entry.cell().column;
            if !is_open[column] {
                continue;
            }
            let place = placed.place(entry);
            let outcome = match stored.binary_search_by_key(&place, |stored| stored.place) {
                Ok(found) => hearing.hear(entry, &stored[found])?,
                Err(_) if we_wrote_at(hearing.speaker, place) => {
                    hearing.hear(entry, &StoredScore::blank(place))?
                }
                Err(_) => {
                    first_scores.push(entry);
                    Outcome::Added
                }
            };
            news.add(column, &student.person.name, outcome);
        }
        for old in &stored {
            if let Some(&column) = open_columns.get(&old.place.assignment)
                && placed.sheet.entry(person, column).is_none()
            {
                news.add(column, &student.person.name, hearing.hear_blank(old)?);
            }
        }
    }

    let new_rows = first_scores
        .into_iter()
        .map(|entry| first_score(placed, entry));
    sql::scores::add_first(tx, &hearing.speaker.source, new_rows)?;
    warn_of_outliers(placed, remarks);
    Ok((news.counts(placed.sheet.entries.len()), news))
}

/// A score that has gone since we exported it must not come back just for being in the sheet.
fn we_wrote_at(speaker: &Speaker, place: ScorePlace) -> bool {
    let exported = speaker.exported.as_ref();
    exported.is_some_and(|exported| exported.contains_key(&place))
}

fn first_score<'a>(placed: &PlacedSheet<'_>, entry: &'a SheetEntry) -> FirstScore<'a> {
    let late_seconds = entry.late_seconds.unwrap_or(0);
    FirstScore {
        place: placed.place(entry),
        work: placed.given(entry).late_by(late_seconds.into()),
        comment: entry.comment.as_deref(),
        is_stand_in: entry.only_fills,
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
