//! A database that a release wrote opens, whole, in every later one. The files under `tests/format`
//! never change.
//!
//! `made-by.txt` is the script that filled the database, and `answers.json` is what that release
//! printed, as JSON, for `questions.txt`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::{Map, Value, json};

use crate::desk::Desk;

const SCHEMA: &str = concat!(
    include_str!("../../schema/grades.sql"),
    include_str!("../../schema/games.sql"),
);

/// The names of the folders under `tests/format`.
fn released_formats() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format");
    let mut formats = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        formats.push(entry.unwrap().file_name().into_string().unwrap());
    }
    formats
}

fn desk_with_format(format: &str) -> Desk {
    let desk = Desk::new();
    desk.copy_in(&format!("tests/format/{format}"), "");
    fs::rename(desk.path("homeroom.db"), desk.path("desk.db")).unwrap();
    desk
}

fn table_names(db: &Connection) -> Vec<String> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    let mut statement = db.prepare(sql).unwrap();
    let names = statement.query_map([], |row| row.get(0)).unwrap();
    names.map(Result::unwrap).collect()
}

#[test]
fn each_formats_database_has_a_row_in_every_table() {
    for format in released_formats() {
        let desk = desk_with_format(&format);
        let db = desk.db();
        for table in table_names(&db) {
            let mut any_row = db.prepare(&format!("SELECT 1 FROM {table}")).unwrap();
            // That table has a row only during a write.
            let should_have_rows = table != "open_change_log";
            assert_eq!(any_row.exists([]).unwrap(), should_have_rows, "{table}");
        }
    }
}

#[test]
fn each_formats_database_gives_the_answers_that_it_always_gave() {
    for format in released_formats() {
        let desk = desk_with_format(&format);
        let questions = desk.read("questions.txt");
        let old_answers = desk.read("answers.json");
        let new_answers = desk.dialog("--format json", &[&questions]);
        assert_eq!(old_answers.lines().count(), questions.lines().count());
        assert_eq!(new_answers.lines().count(), questions.lines().count());

        let answers = old_answers.lines().zip(new_answers.lines());
        for (question, (old, new)) in questions.lines().zip(answers) {
            assert_same_answer(question, old, new);
        }
    }
}

/// A later release may add columns.
fn assert_same_answer(question: &str, old_json: &str, new_json: &str) {
    let old_rows: Vec<Map<String, Value>> = serde_json::from_str(old_json).unwrap();
    let new_rows: Vec<Map<String, Value>> = serde_json::from_str(new_json).unwrap();
    assert_eq!(old_rows.len(), new_rows.len(), "{question}");
    for (old_row, new_row) in old_rows.iter().zip(&new_rows) {
        for (key, value) in old_row {
            assert_eq!(new_row.get(key), Some(value), "{key} of `{question}`");
        }
    }
}

#[test]
fn the_format_1_database_is_sound_and_can_be_changed() {
    let desk = desk_with_format("1");
    desk.ok("check");
    desk.changes("grade set asample Midterm 1");
    desk.changes("game pass");
}

#[test]
fn each_formats_database_comes_to_the_same_schema_as_a_new_one() {
    let new_desk = Desk::new();
    new_desk.ok("status");
    let new_schema = schema_of(&new_desk.db());

    for format in released_formats() {
        let desk = desk_with_format(&format);
        desk.ok("status");
        let upgraded = schema_of(&desk.db());
        for name in new_schema.keys().chain(upgraded.keys()) {
            let expected = new_schema.get(name);
            assert_eq!(upgraded.get(name), expected, "{name} of format {format}");
        }
    }
}

/// The statement that creates each table, index, trigger and view, by its name.
fn schema_of(db: &Connection) -> BTreeMap<String, String> {
    let sql = "SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL";
    let mut statement = db.prepare(sql).unwrap();
    let mut rows = statement.query([]).unwrap();

    let mut schema = BTreeMap::new();
    while let Some(row) = rows.next().unwrap() {
        let sql: String = row.get("sql").unwrap();
        schema.insert(row.get("name").unwrap(), tokens(&sql).join(" "));
    }
    schema
}

/// A statement without what `ALTER TABLE` writes in its own way: spacing, comments, and the double
/// quotes around a name.
fn tokens(sql: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = sql.trim_start();
    while !rest.is_empty() {
        let (token, after) = rest.split_at(first_token_length(rest));
        if token != "\"" && !token.starts_with("--") {
            tokens.push(token);
        }
        rest = after.trim_start();
    }
    tokens
}

/// A token is a comment, a string, a word, or any other one character.
fn first_token_length(sql: &str) -> usize {
    if sql.starts_with("--") {
        return sql.find('\n').unwrap_or(sql.len());
    }
    if let Some(after_quote) = sql.strip_prefix('\'') {
        return after_quote.find('\'').unwrap() + "''".len();
    }
    match sql.find(|c: char| !c.is_alphanumeric() && c != '_') {
        Some(0) => sql.ceil_char_boundary(1),
        Some(word_length) => word_length,
        None => sql.len(),
    }
}

fn schema_made_by(sql: &str) -> BTreeMap<String, String> {
    let db = Connection::open_in_memory().unwrap();
    db.execute_batch(sql).unwrap();
    schema_of(&db)
}

#[test]
fn schemas_differ_by_column_order_checks_references_triggers_indexes_and_views() {
    let schema = schema_made_by(SCHEMA);
    for (text, replacement) in [
        ("login TEXT,\n    email TEXT", "email TEXT,\n    login TEXT"),
        ("CHECK (points >= 0)", "CHECK (points > 0)"),
        ("ON DELETE SET NULL", "ON DELETE CASCADE"),
        ("DEFAULT 86400", "DEFAULT 3600"),
        ("old.course_id, old.title", "old.course_id, ''"),
        ("(player_id, score)", "(player_id)"),
        ("THEN 'graded'", "THEN 'graded '"),
    ] {
        let edited = schema_made_by(&SCHEMA.replace(text, replacement));
        assert!(edited != schema, "{replacement}");
    }
}

#[test]
fn a_schema_that_alter_table_made_equals_one_that_was_written_out() {
    let altered = "CREATE TABLE pupil (id INTEGER, PRIMARY KEY (id)) STRICT;
                   CREATE INDEX by_id ON pupil (id);
                   ALTER TABLE pupil RENAME TO student;
                   ALTER TABLE student ADD COLUMN name TEXT NOT NULL DEFAULT '';";
    let written_out = "CREATE TABLE student (
                           id INTEGER,
                           -- As they'd sign it.
                           name TEXT NOT NULL DEFAULT '',
                           PRIMARY KEY (id)
                       ) STRICT;
                       CREATE INDEX by_id ON student (id);";
    assert_eq!(schema_made_by(altered), schema_made_by(written_out));
}

#[test]
fn an_upgrade_links_nobody_and_lets_old_work_find_its_period() {
    let desk = desk_with_format("1");
    desk.ok("term add Fall --from 2026-09-01 --until 2026-12-20 --course biology");
    let terms = desk.column("assignment list --course biology", "term");
    assert!(
        terms.as_array().unwrap().iter().all(|term| term == "Fall"),
        "{terms}"
    );
    assert!(
        desk.rows(r#"sql "select * from student_person""#)
            .is_empty()
    );
}

#[test]
fn an_upgrade_keeps_what_files_last_said() {
    let desk = desk_with_format("1");
    desk.copy_in("data/walkthrough", "");
    // Canvas brought these in, and since then only the hand-set scores differ from it.
    let upload = desk.ok("export grades --for canvas --changed --assignment Midterm");
    assert!(
        upload.contains("bsample") && !upload.contains("asample"),
        "{upload}"
    );

    let scores = desk.column("grade list", "score");
    desk.ok("import biology-week9.csv --course biology --again");
    assert_eq!(desk.column("grade list", "score"), scores);
    desk.changes("grade resolve --keep file");
    let midterm = desk.column("grade list Ben --assignment Midterm", "score");
    assert_eq!(midterm, json!([70]));
}
