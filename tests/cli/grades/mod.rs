//! The gradebook, through the built program.

mod dialog;
mod exports;
mod imports;
mod keeping;
mod policies;
mod surprises;
mod transcripts;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::desk::Desk;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/grades")
        .join(name)
}

/// A desk with one of the sample exports imported as `c`.
fn desk_with(export: &str) -> Desk {
    let desk = Desk::new();
    desk.write(export, std::fs::read(fixture(export)).unwrap());
    desk.ok(&format!("import {export} --name c"));
    desk
}

/// `Moe 50 90; Larry 80 ungraded`.
fn scores(desk: &Desk, flags: &str) -> String {
    let rows = desk.rows(&format!("grade list {flags}"));
    let student = |rows: &[Value]| {
        let score = |row: &Value| {
            if row["score"].is_null() {
                row["status"].as_str().unwrap().to_owned()
            } else {
                row["score"].to_string()
            }
        };
        rows.iter().fold(
            rows[0]["student"].as_str().unwrap().to_owned(),
            |line, row| format!("{line} {}", score(row)),
        )
    };
    rows.chunk_by(|a, b| (&a["student"], &a["id"]) == (&b["student"], &b["id"]))
        .map(student)
        .collect::<Vec<_>>()
        .join("; ")
}
