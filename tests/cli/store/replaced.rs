//! A window that stays open while its database is restored or replaced.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::fixtures::{desk_with_a_daily_backup, desk_with_one_grade, score_count};
use crate::desk::{Desk, Run, assert_in_order};

/// A run of the program that is waiting for its next line.
struct Window {
    process: Child,
    out: BufReader<ChildStdout>,
}

impl Window {
    fn open(desk: &Desk, line: &str) -> Self {
        let mut command = desk.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let out = BufReader::new(process.stdout.take().unwrap());
        Self { process, out }
    }

    /// A shell that has read the grades. It waits at a dialog, since that is when a script is sure
    /// to have finished with the database.
    fn shell(desk: &Desk) -> Self {
        let mut window = Self::open(desk, "--format csv");
        window.types("grade list\ngrade enter 1");
        window.waits_for(':');
        window
    }

    fn types(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn waits_for(&mut self, character: char) {
        self.out.skip_until(character as u8).unwrap();
    }

    fn ends_with(mut self, lines: &str) -> Run {
        self.types(lines);
        let ended = self.process.wait_with_output().unwrap();
        Run {
            status: ended.status.code(),
            out: std::io::read_to_string(self.out).unwrap(),
            err: String::from_utf8(ended.stderr).unwrap(),
        }
    }
}

/// The two files have each had one change since they were the same.
fn desk_with_a_laptops_copy() -> Desk {
    let desk = desk_with_one_grade();
    fs::copy(desk.path("desk.db"), desk.path("laptop.db")).unwrap();
    desk.ok("grade set Moe 1 40");
    desk.ok("--db laptop.db grade set Moe 1 95");
    desk
}

#[test]
fn a_shell_goes_on_with_a_file_that_was_copied_over_its_own() {
    let desk = desk_with_a_laptops_copy();
    let window = Window::shell(&desk);
    desk.write("desk.db", fs::read(desk.path("laptop.db")).unwrap());

    let run = window.ends_with("q\ngrade list\ngrade add Larry 1");
    assert_in_order(&run.err, &["warning", "replaced", "Added"]);
    assert!(run.out.contains("graded,95"), "{run:?}");
    desk.ok("check");
}

#[cfg(unix)]
#[test]
fn a_shell_goes_on_with_a_file_that_was_moved_into_its_place() {
    let desk = desk_with_a_laptops_copy();
    let window = Window::shell(&desk);
    fs::rename(desk.path("laptop.db"), desk.path("desk.db")).unwrap();

    let run = window.ends_with("q\ngrade add Larry 1");
    assert_in_order(&run.err, &["warning", "replaced", "Added"]);
    assert_eq!(
        desk.column("grade list", "score"),
        serde_json::json!([95, 1])
    );
}

#[test]
fn a_shell_whose_file_was_emptied_stops() {
    let desk = desk_with_a_daily_backup();
    let window = Window::shell(&desk);
    desk.write("desk.db", "");

    let run = window.ends_with("q\ngrade add Larry 1");
    assert_in_order(&run.err, &["emptied", "restore"]);
    assert_eq!(desk.read("desk.db"), "");
}

#[test]
fn a_score_never_goes_to_the_student_who_has_the_id_after_a_restore() {
    let desk = Desk::new();
    desk.script("course add Art\nassignment add Test\nbackup before.db\nstudent add Dina");
    let mut window = Window::open(&desk, "grade enter Test");
    window.waits_for(':');
    desk.script("restore before.db\nstudent add Edgar");

    let run = window.ends_with("55");
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("restored"), "{}", run.err);
    assert_eq!(score_count(&desk), 0);
}

#[test]
fn another_windows_ordinary_work_disturbs_nothing() {
    let desk = desk_with_one_grade();
    let window = Window::shell(&desk);
    desk.script("grade add Larry 1\nstudent remove Larry --purge --force\ngrade add Curly 2\nundo");

    let run = window.ends_with("77\ngrade list");
    assert!(!run.err.contains("warning"), "{}", run.err);
    assert!(run.out.contains("graded,77"), "{run:?}");
}
