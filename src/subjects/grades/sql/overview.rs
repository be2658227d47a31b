//! What the gradebook tells the commands that span all subjects.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store;

const COUNTS: [(&str, &str); 4] = [
    ("courses", "SELECT count(*) FROM course"),
    ("students", "SELECT count(*) FROM student"),
    ("assignments", "SELECT count(*) FROM assignment"),
    ("scores", "SELECT count(*) FROM score WHERE state"),
];

/// Each gives a sentence for every row that breaks a rule that the schema cannot state.
const FAULT_QUERIES: [&str; 9] = [
    "SELECT s.name || ' has a score on ' || a.title || ', which is in another course'
     FROM score JOIN student s ON s.id = student_id JOIN assignment a ON a.id = assignment_id
     WHERE s.course_id <> a.course_id",
    "SELECT title || ' is in a category of another course'
     FROM assignment a JOIN category c ON c.id = category_id
     WHERE c.course_id <> a.course_id",
    "SELECT 'two assignments of one course are titled ' || title
     FROM assignment JOIN assignment_period period ON assignment_id = id
     GROUP BY course_id, period.term_id, title HAVING count(*) > 1",
    "SELECT title || ' is in a term of another course, or in one that is made of others'
     FROM assignment a JOIN term t ON t.id = a.term_id
     WHERE t.course_id <> a.course_id OR t.id IN (SELECT term_id FROM term_part)",
    "SELECT 'the periods ' || a.name || ' and ' || b.name || ' overlap'
     FROM term a JOIN term b USING (course_id)
     WHERE a.id < b.id AND a.first_day <= b.last_day AND b.first_day <= a.last_day",
    "SELECT DISTINCT name || ' is open, yet it has stored grades'
     FROM term_grade JOIN term ON id = term_id WHERE closed_on IS NULL",
    "SELECT 'two students of one course have the id ' || school_id
     FROM student WHERE school_id IS NOT NULL
     GROUP BY course_id, school_id HAVING count(*) > 1",
    "SELECT 'the letter scale of ' || name || ' does not reach down to 0'
     FROM grade_letter JOIN course ON id = course_id
     GROUP BY id HAVING min(lowest) <> 0",
    "SELECT 'more than one course is marked as in use'
     WHERE (SELECT sum(in_use) FROM course) > 1",
];

pub fn holdings(db: &Connection) -> Result<Vec<(&'static str, i64)>> {
    let mut holdings = Vec::new();
    for (what, sql) in COUNTS {
        let count = db.query_row(sql, [], |row| row.get(0))?;
        holdings.push((what, count));
    }
    Ok(holdings)
}

pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for sql in FAULT_QUERIES {
        faults.append(&mut store::column(db, sql, [])?);
    }
    Ok(faults)
}
