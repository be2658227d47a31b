//! `undo`, `redo` and `log`. That undo restores the data exactly is tested in `../undo.rs`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::fixtures::desk_with_one_grade;
use crate::desk::Desk;

/// A homeroom that stays open and waits for each line.
struct OpenWindow {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl OpenWindow {
    fn start(desk: &Desk) -> Self {
        let mut process = desk
            .command("--format json")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Self {
            input: process.stdin.take().unwrap(),
            output: BufReader::new(process.stdout.take().unwrap()).lines(),
            process,
        }
    }

    /// Runs the line, and then counts the scores that this window sees.
    fn scores_after(&mut self, line: &str) -> i64 {
        writeln!(self.input, "{line}").unwrap();
        writeln!(self.input, "sql select count(score) n from grade_sheet").unwrap();
        let answer = self.output.next().unwrap().unwrap();
        let rows: Value = serde_json::from_str(&answer).unwrap();
        rows[0]["n"].as_i64().unwrap()
    }

    fn close(mut self) {
        drop(self.input);
        assert!(self.process.wait().unwrap().success());
    }
}

#[test]
fn a_waiting_window_blocks_nobody_and_its_steps_are_not_undone_unasked() {
    let desk = desk_with_one_grade();
    let mut window = OpenWindow::start(&desk);
    assert_eq!(window.scores_after("grade add Larry 80"), 2);
    assert!(desk.refused("undo").contains("another open window"));

    desk.ok("grade add Curly 70");
    assert_eq!(window.scores_after(""), 3);

    assert_eq!(window.scores_after("grade add Larry 40"), 4);
    desk.ok("undo --force");
    assert_eq!(window.scores_after("grade add Larry 41"), 4);

    window.close();
    desk.ok("undo");
}

#[test]
fn undo_and_redo_say_what_they_did_and_the_log_keeps_it() {
    let transcript = desk_with_one_grade().transcript(&[
        "redo",
        "grade add Larry 80",
        "undo",
        "undo",
        "undo",
        "redo",
        "log",
        "log larry --format csv",
        "log --since 2026-10-15 --until today --limit 1",
        "log --until yesterday",
        "log --sort id --limit 1 --format json",
    ]);
    insta::assert_snapshot!(transcript);
}

#[test]
fn undo_is_refused_after_another_program_has_edited_the_row() {
    let desk = desk_with_one_grade();
    let their_edit = "UPDATE score SET comment = 'theirs'";
    desk.db().execute_batch(their_edit).unwrap();
    insta::assert_snapshot!(desk.transcript(&["undo"]));
}

#[test]
fn undo_leaves_a_written_file_alone_and_an_export_or_a_backup_is_no_step() {
    let desk = desk_with_one_grade();
    desk.ok("export grades -o sheet.csv");
    desk.ok("backup safe.db");
    assert_eq!(desk.column("log", "action"), json!(["do"]));

    desk.ok("undo");
    assert!(desk.read("sheet.csv").contains("Moe"));
    assert_eq!(desk.column("--db safe.db grade list", "score"), json!([50]));
}
