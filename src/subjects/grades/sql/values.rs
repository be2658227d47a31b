//! How the model's values are kept in columns.

use std::str::FromStr;

use chrono::NaiveDate;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql};

use crate::base::decimal::Decimal;
use crate::base::error::Error;
use crate::subjects::grades::model::{
    Due, LatePolicy, MarkText, Override, Remark, Score, ScorePlace, WordSource, Work,
};

// What a `state` column holds.
pub(super) const UNGRADED: i64 = 0;
pub(super) const GRADED: i64 = 1;
pub(super) const MISSING: i64 = 2;
pub(super) const EXCUSED: i64 = 3;

pub(super) fn state_of(score: Score) -> i64 {
    match score {
        Score::Ungraded => UNGRADED,
        Score::Graded(_) => GRADED,
        Score::Missing => MISSING,
        Score::Excused => EXCUSED,
    }
}

/// From a state column, and the earned column after it.
pub(super) fn read_score(row: &Row<'_>, state_column: usize) -> rusqlite::Result<Score> {
    Ok(match row.get(state_column)? {
        GRADED => Score::Graded(row.get(state_column + 1)?),
        MISSING => Score::Missing,
        EXCUSED => Score::Excused,
        _ => Score::Ungraded,
    })
}

/// From a state column, and the earned, lateness and mark columns after it.
pub(super) fn read_work(row: &Row<'_>, state_column: usize) -> rusqlite::Result<Work> {
    Ok(Work {
        score: read_score(row, state_column)?,
        late_seconds: row.get(state_column + 2)?,
        mark: row.get(state_column + 3)?,
    })
}

/// From a row that starts with `student_id` and `assignment_id`.
pub(super) fn read_place(row: &Row<'_>) -> rusqlite::Result<ScorePlace> {
    Ok(ScorePlace::new(row.get(0)?, row.get(1)?))
}

/// From a column of days, which may be null.
pub(super) fn read_day(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<NaiveDate>> {
    let day = row.get_ref(column)?.as_str_or_null()?;
    Ok(day.and_then(|day| day.parse().ok()))
}

pub(super) fn day_text(day: Option<NaiveDate>) -> Option<String> {
    day.map(|day| day.to_string())
}

/// From a percent column, and the unit, grace and floor columns after it.
pub(super) fn read_late(
    row: &Row<'_>,
    percent_column: usize,
) -> rusqlite::Result<Option<LatePolicy>> {
    let Some(percent) = row.get(percent_column)? else {
        return Ok(None);
    };
    Ok(Some(LatePolicy {
        percent,
        unit_seconds: row.get(percent_column + 1)?,
        grace_seconds: row.get(percent_column + 2)?,
        floor: row.get(percent_column + 3)?,
    }))
}

/// From a letter column, and the reason and comment columns after it.
pub(super) fn read_remark(row: &Row<'_>, letter_column: usize) -> rusqlite::Result<Remark> {
    let letter: Option<String> = row.get(letter_column)?;
    let reason: Option<String> = row.get(letter_column + 1)?;
    Ok(Remark {
        overridden: letter.map(|letter| Override {
            letter,
            reason: reason.unwrap_or_default(),
        }),
        comment: row.get(letter_column + 2)?,
    })
}

impl ToSql for Decimal {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.millionths().to_sql(slot)
    }
}

impl FromSql for Decimal {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self::from_millionths)
    }
}

impl ToSql for Due {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.to_string().to_sql(slot)
    }
}

impl FromSql for Due {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        parse_text(value)
    }
}

impl ToSql for MarkText {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.as_str().to_sql(slot)
    }
}

impl FromSql for MarkText {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        parse_text(value)
    }
}

impl ToSql for WordSource {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.as_str().to_sql(slot)
    }
}

impl FromSql for WordSource {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::named)
    }
}

fn parse_text<T: FromStr<Err = Error>>(value: ValueRef<'_>) -> FromSqlResult<T> {
    let text = value.as_str()?;
    text.parse()
        .map_err(|error| FromSqlError::Other(Box::new(error)))
}
