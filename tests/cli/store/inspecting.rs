//! `status` and `check`.

use serde_json::{Value, json};

use super::fixtures::desk_with_one_grade;
use crate::desk::{Desk, NOW};

fn status_item(desk: &Desk, item: &str) -> Value {
    let rows = desk.rows("status");
    let row = rows.iter().find(|row| row["item"] == item).unwrap();
    row["value"].clone()
}

#[test]
fn status_counts_what_the_database_holds() {
    let script = ["grade add Moe 50", "grade add Moe 60", "undo", "status"];
    let transcript = Desk::new().dialog_transcript("--db :memory:", &script);
    insta::assert_snapshot!(transcript);
}

#[test]
fn status_says_where_the_file_is_and_how_large() {
    let desk = desk_with_one_grade();
    let file = desk.path("desk.db");
    assert_eq!(status_item(&desk, "database"), json!(file.to_str()));
    let bytes = file.metadata().unwrap().len();
    assert_eq!(status_item(&desk, "size"), json!(bytes));
}

#[test]
fn status_dates_the_last_backup_while_it_exists() {
    let desk = desk_with_one_grade();
    desk.ok("backup safe.db");
    assert_eq!(status_item(&desk, "last backup"), json!(NOW));

    std::fs::remove_file(desk.path("safe.db")).unwrap();
    assert_eq!(status_item(&desk, "last backup"), Value::Null);
}

#[test]
fn check_finds_a_dangling_reference_and_a_damaged_undo_record() {
    let desk = desk_with_one_grade();
    let mut transcript = desk.transcript(&["check"]);

    let damage = "PRAGMA foreign_keys = OFF;
                  DELETE FROM student;
                  UPDATE undo_chunk SET edits = x'00'";
    desk.db().execute_batch(damage).unwrap();
    transcript += &desk.transcript(&["check", "undo"]);
    insta::assert_snapshot!(transcript);
}
