//! All of the gradebook's SQL, a file for each group of tables.

pub mod assignments;
pub mod courses;
pub mod history;
pub mod imports;
pub mod scores;
pub mod students;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, Row, ToSql};

use super::model::{Due, Score, Work};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::store;

fn run(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

fn insert(db: &Connection, sql: &str, params: impl Params) -> Result<i64> {
    Ok(db.prepare_cached(sql)?.insert(params)?)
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
        value
            .as_str()?
            .parse()
            .map_err(|error| FromSqlError::Other(Box::new(error)))
    }
}

fn state_of(score: Score) -> i64 {
    match score {
        Score::Ungraded => 0,
        Score::Graded(_) => 1,
        Score::Missing => 2,
        Score::Excused => 3,
    }
}

/// From a state column and the earned column after it.
fn score_at(row: &Row<'_>, at: usize) -> rusqlite::Result<Score> {
    Ok(match row.get(at)? {
        1 => Score::Graded(row.get(at + 1)?),
        2 => Score::Missing,
        3 => Score::Excused,
        _ => Score::Ungraded,
    })
}

/// From state, earned and lateness columns.
fn work_at(row: &Row<'_>, at: usize) -> rusqlite::Result<Work> {
    Ok(Work {
        score: score_at(row, at)?,
        late_seconds: row.get(at + 2)?,
    })
}

pub fn holdings(db: &Connection) -> Result<Vec<(&'static str, i64)>> {
    let count = |(what, table)| {
        Ok((
            what,
            db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| {
                row.get(0)
            })?,
        ))
    };
    [
        ("courses", "course"),
        ("students", "student"),
        ("assignments", "assignment"),
        ("scores", "score WHERE state"),
    ]
    .into_iter()
    .map(count)
    .collect()
}

/// What the schema's own constraints cannot rule out.
pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let sql = "
        SELECT s.name || ' has a score on ' || a.title || ', which is in another course'
        FROM score JOIN student s ON s.id = student_id JOIN assignment a ON a.id = assignment_id
        WHERE s.course_id <> a.course_id
        UNION ALL SELECT title || ' is in a category of another course'
        FROM assignment a JOIN category c ON c.id = category_id WHERE c.course_id <> a.course_id
        UNION ALL SELECT 'two assignments of one course are titled ' || title
        FROM assignment GROUP BY course_id, title HAVING count(*) > 1
        UNION ALL SELECT 'two students of one course have the id ' || school_id
        FROM student WHERE school_id IS NOT NULL GROUP BY course_id, school_id HAVING count(*) > 1
        UNION ALL SELECT 'the letter scale of ' || name || ' does not reach down to 0'
        FROM grade_letter JOIN course ON id = course_id GROUP BY id HAVING min(lowest) <> 0
        UNION ALL SELECT 'more than one course is marked as in use' WHERE (SELECT sum(in_use) FROM course) > 1";
    store::column(db, sql, [])
}
