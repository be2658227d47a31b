//! The gradebook, through the built program.

mod cards;
mod dialog;
mod exports;
#[cfg(unix)]
mod grid;
mod imports;
mod keeping;
mod layouts;
mod marks;
mod people;
mod pile;
mod policies;
mod retakes;
mod seeded_sources;
mod seeded_years;
mod sources;
mod surprises;
mod terms;
mod transcripts;
mod uploads;

use std::path::PathBuf;

use serde_json::Value;

use crate::desk::{Desk, project_path};

fn fixture(name: &str) -> PathBuf {
    project_path("tests/data/grades").join(name)
}

/// A desk with one of the sample exports imported as `c`.
fn desk_with(export: &str) -> Desk {
    let desk = Desk::new();
    desk.write(export, std::fs::read(fixture(export)).unwrap());
    desk.ok(&format!("import {export} --name c"));
    desk
}

/// A desk on which a script has been run.
fn desk_after(script: &str) -> Desk {
    let desk = Desk::new();
    desk.script(script);
    desk
}

/// Each student's current percent, as a JSON array.
fn currents(desk: &Desk, flags: &str) -> Value {
    desk.column(&format!("grade report {flags}"), "current")
}

/// `Moe 50 90; Larry 80 ungraded`.
fn scores(desk: &Desk, flags: &str) -> String {
    let rows = desk.rows(&format!("grade list {flags}"));
    let students: Vec<String> = rows
        .chunk_by(are_of_one_student)
        .map(name_and_scores)
        .collect();
    students.join("; ")
}

fn are_of_one_student(row: &Value, next: &Value) -> bool {
    row["student"] == next["student"] && row["id"] == next["id"]
}

fn name_and_scores(rows: &[Value]) -> String {
    let mut words = vec![unquoted(&rows[0]["student"])];
    for row in rows {
        let key = if row["score"].is_null() {
            "status"
        } else {
            "score"
        };
        words.push(unquoted(&row[key]));
    }
    words.join(" ")
}

/// A JSON string or number, as a person would type it.
fn unquoted(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
