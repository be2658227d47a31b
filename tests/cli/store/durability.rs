//! Nothing is lost, whatever happens to the process or the disk.

use std::fs;
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::json;

use super::fixtures::{desk_with_one_grade, score_count};
use crate::desk::{Desk, assert_in_order};

const MANY: i64 = 10_000;

fn write_many_grades(desk: &Desk) {
    let mut csv = String::from("student,assignment,score\n");
    for row in 0..MANY {
        csv += &format!("Student {},hw{},{}\n", row / 20, row % 20, row % 101);
    }
    desk.write("many.csv", csv);
}

/// An import that has begun to write, and that cannot commit while `reader` is reading.
struct HeldImport {
    process: Child,
    reader: Connection,
}

impl HeldImport {
    fn start(desk: &Desk) -> Self {
        write_many_grades(desk);
        let reader = desk.db();
        let begin_reading = "BEGIN; SELECT count(*) FROM change_log";
        reader.execute_batch(begin_reading).unwrap();

        let mut command = desk.command("import grades many.csv");
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        while !desk.path("desk.db-journal").exists() {
            let has_ended = process.try_wait().unwrap().is_some();
            assert!(!has_ended, "the import ended without writing");
            thread::sleep(Duration::from_millis(1));
        }
        Self { process, reader }
    }

    fn allow_commit(&self) {
        self.reader.execute_batch("COMMIT").unwrap();
    }

    fn kill(mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn an_import_killed_before_its_commit_is_absent() {
    let desk = desk_with_one_grade();
    HeldImport::start(&desk).kill();

    desk.ok("check");
    assert_eq!(score_count(&desk), 1);
}

#[test]
fn an_import_killed_around_its_commit_is_whole_or_absent() {
    for milliseconds in [2, 6, 20, 80] {
        let desk = desk_with_one_grade();
        let import = HeldImport::start(&desk);
        import.allow_commit();
        thread::sleep(Duration::from_millis(milliseconds));
        import.kill();

        desk.ok("check");
        assert!([1, MANY + 1].contains(&score_count(&desk)));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_rolls_a_command_back() {
    let desk = desk_with_one_grade();
    let import = HeldImport::start(&desk);
    let mut ctrl_c = desk.command_for("sh");
    ctrl_c.args(["-c", &format!("kill -INT {}", import.process.id())]);
    assert!(ctrl_c.status().unwrap().success());

    let ended = import.process.wait_with_output().unwrap();
    drop(import.reader);
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cancelled"));
    assert!(!desk.path("desk.db-journal").exists());
    assert_eq!(score_count(&desk), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_and_says_so() {
    use crate::desk::{finish, program};

    // A POSIX shell's `ulimit -f` counts in blocks of this size.
    const BLOCK_BYTES: u64 = 512;
    const SPARE_BLOCKS: u64 = 20;

    let desk = desk_with_one_grade();
    write_many_grades(&desk);
    let bytes = desk.path("desk.db").metadata().unwrap().len();
    let blocks = bytes / BLOCK_BYTES + SPARE_BLOCKS;
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" import grades many.csv");
    let mut shell = desk.command_for("sh");
    shell.args(["-c", &script, &program()]);
    shell.env("POSIXLY_CORRECT", "1");

    let run = finish(shell, "");
    assert_eq!(run.status, Some(1), "{run:?}");
    assert_in_order(&run.err, &["nothing was changed", "full"]);
    desk.ok("check");
    assert_eq!(score_count(&desk), 1);
}

#[test]
fn a_read_only_database_can_be_read_and_backed_up_but_not_changed() {
    // Permissions do not bind the superuser. But SQLite never writes a file whose header has a
    // write version above 2.
    const WRITE_VERSION_OFFSET: usize = 18;

    let desk = desk_with_one_grade();
    let mut bytes = fs::read(desk.path("desk.db")).unwrap();
    bytes[WRITE_VERSION_OFFSET] = 3;
    desk.write("desk.db", bytes);

    assert!(desk.refused("grade add Moe 90").contains("read-only"));
    assert!(desk.refused("undo").contains("read-only"));
    assert_eq!(desk.column("grade list", "score"), json!([50]));
    desk.ok("backup copy.db");
}

#[test]
fn writers_that_start_together_on_no_database_lose_nothing() {
    let desk = &Desk::new();
    thread::scope(|scope| {
        for writer in 0..6 {
            scope.spawn(move || {
                for score in 0..4 {
                    desk.ok(&format!("grade add Student{} {score}", writer % 2));
                }
            });
        }
    });
    assert_eq!(score_count(desk), 6 * 4);
}

#[test]
fn foreign_and_newer_files_are_left_alone() {
    let desk = desk_with_one_grade();
    let newer = "PRAGMA user_version = 9999";
    desk.db().execute_batch(newer).unwrap();
    let other = Connection::open(desk.path("other.db")).unwrap();
    other.execute_batch("CREATE TABLE recipes (name)").unwrap();
    desk.write("essay.txt", "Dear diary\n".repeat(99));
    desk.write("tiny.txt", "x");

    for name in ["desk.db", "other.db", "essay.txt", "tiny.txt"] {
        let before = fs::read(desk.path(name)).unwrap();
        let run = desk.run(&format!("--db {name} grade add Moe 1"));
        assert_eq!(run.status, Some(1));
        assert_in_order(&run.err, &[name, "left alone"]);
        assert_eq!(fs::read(desk.path(name)).unwrap(), before);
    }
}
