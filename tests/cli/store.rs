//! Nothing is lost, whatever happens to the process or the disk.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::json;

use crate::desk::{Desk, assert_in_order};

fn scores(desk: &Desk) -> i64 {
    desk.db()
        .query_row("SELECT count(score) FROM grade_sheet", [], |row| row.get(0))
        .unwrap()
}

fn with_one_grade() -> Desk {
    let desk = Desk::new();
    desk.ok("grade add Moe 50");
    desk
}

const MANY: i64 = 10_000;

fn write_many_grades(desk: &Desk) {
    let rows: String = (0..MANY)
        .map(|n| format!("Student {},hw{},{}\n", n / 20, n % 20, n % 101))
        .collect();
    desk.write("many.csv", format!("student,assignment,score\n{rows}"));
}

/// Starts the import, and returns once it is in the middle of writing. A reader keeps it from committing.
fn import_held_mid_write(desk: &Desk) -> (Child, rusqlite::Connection) {
    write_many_grades(desk);
    let reader = desk.db();
    reader
        .execute_batch("BEGIN; SELECT count(*) FROM change_log")
        .unwrap();
    let mut child = desk
        .command("import grades many.csv")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while !desk.path("desk.db-journal").exists() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "the import ended without writing"
        );
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    (child, reader)
}

#[test]
fn a_killed_import_is_whole_or_absent() {
    // With no pause it dies before its commit; with the others, during or after.
    for pause in [0, 2, 6, 20, 80] {
        let desk = with_one_grade();
        let (mut child, reader) = import_held_mid_write(&desk);
        if pause > 0 {
            reader.execute_batch("COMMIT").unwrap();
            std::thread::sleep(std::time::Duration::from_millis(pause));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        drop(reader);
        desk.ok("check");
        assert!(scores(&desk) == 1 || (pause > 0 && scores(&desk) == MANY + 1));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_rolls_a_command_back() {
    let desk = with_one_grade();
    let (child, reader) = import_held_mid_write(&desk);
    assert!(
        desk.command_for("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let ended = child.wait_with_output().unwrap();
    drop(reader);
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cancelled"));
    assert!(!desk.path("desk.db-journal").exists());
    assert_eq!(scores(&desk), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_and_says_so() {
    let desk = with_one_grade();
    write_many_grades(&desk);
    let blocks = desk.path("desk.db").metadata().unwrap().len() / 512 + 20;
    let mut shell = desk.command_for("sh");
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" import grades many.csv");
    shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_homeroom")])
        .env("POSIXLY_CORRECT", "1");
    let run = crate::desk::finish(shell, "");
    assert_eq!(run.status, Some(1), "{run:?}");
    assert_in_order(&run.err, &["nothing was changed", "full"]);
    desk.ok("check");
    assert_eq!(scores(&desk), 1);
}

#[test]
fn a_read_only_database_can_be_read_and_backed_up_but_not_changed() {
    let desk = with_one_grade();
    // Permissions don't bind the superuser, but SQLite will never write a file whose header has this mark.
    let mut bytes = fs::read(desk.path("desk.db")).unwrap();
    bytes[18] = 3;
    desk.write("desk.db", bytes);
    assert!(desk.refused("grade add Moe 90").contains("read-only"));
    assert!(desk.refused("undo").contains("read-only"));
    assert_eq!(desk.column("grade list", "score"), json!([50]));
    desk.ok("backup copy.db");
}

#[test]
fn rival_writers_from_a_cold_start_lose_nothing() {
    let desk = Desk::new();
    std::thread::scope(|scope| {
        for writer in 0..6 {
            let desk = &desk;
            scope.spawn(move || {
                (0..4).for_each(|n| _ = desk.ok(&format!("grade add Student{} {n}", writer % 2)))
            });
        }
    });
    assert_eq!(scores(&desk), 24);
}

#[test]
fn a_waiting_window_blocks_nobody_and_its_steps_are_not_undone_unasked() {
    let desk = with_one_grade();
    let mut window = desk
        .command("--format json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut keys, mut screen) = (
        window.stdin.take().unwrap(),
        BufReader::new(window.stdout.take().unwrap()).lines(),
    );
    let mut count_after = |line: &str| {
        writeln!(keys, "{line}\nsql select count(score) n from grade_sheet").unwrap();
        screen.next().unwrap().unwrap()
    };
    assert_eq!(count_after("grade add Larry 80"), r#"[{"n":2}]"#);
    assert!(desk.refused("undo").contains("another open window"));
    desk.ok("grade add Curly 70");
    assert_eq!(count_after(""), r#"[{"n":3}]"#);
    assert_eq!(count_after("grade add Larry 40"), r#"[{"n":4}]"#);
    desk.ok("undo --force");
    assert_eq!(count_after("grade add Larry 41"), r#"[{"n":4}]"#);
    drop(keys);
    assert!(window.wait().unwrap().success());
    desk.ok("undo");
}

#[test]
fn undo_and_redo_say_what_they_did_and_the_log_keeps_it() {
    let desk = with_one_grade();
    assert_in_order(&desk.run("undo").err, &["Undid", "Moe"]);
    assert!(desk.refused("undo").contains("nothing to undo"));
    assert_in_order(&desk.run("redo").err, &["Redid", "Moe"]);
    assert_eq!(
        desk.column("log moe --since today --until 2026-10-15", "action"),
        json!(["redo", "undo", "do"])
    );
    assert_eq!(
        desk.column("log --sort id --limit 1", "command"),
        json!(["grade add Moe 50"])
    );
    assert!(desk.rows("log --until yesterday").is_empty());
}

#[test]
fn a_backup_never_replaces_a_file_unasked() {
    let desk = with_one_grade();
    desk.write("safe.db", "precious");
    assert!(desk.refused("backup safe.db").contains("--force"));
    assert!(
        desk.refused("backup ./desk.db --force")
            .contains("this is the database")
    );
    assert_eq!(desk.read("safe.db"), "precious");
    desk.ok("backup safe.db --force");
    assert_eq!(desk.column("--db safe.db grade list", "score"), json!([50]));
}

#[test]
fn a_restore_checks_the_file_and_keeps_what_it_replaces() {
    let desk = with_one_grade();
    desk.script("backup safe.db\ngrade add Moe 90");
    let mut torn = fs::read(desk.path("safe.db")).unwrap();
    let middle = torn.len() / 2;
    torn[middle..].fill(0xab);
    desk.write("torn.db", torn);
    desk.write("junk.db", "not a database".repeat(99));
    for bad in ["torn.db", "junk.db", "absent.db", "desk.db"] {
        assert!(desk.refused(&format!("restore {bad}")).contains(bad));
    }
    let said = desk.run("restore safe.db").err;
    assert_eq!(scores(&desk), 1);
    desk.ok(&format!(
        "restore {}",
        said.trim_end().rsplit(' ').next().unwrap()
    ));
    assert_eq!(scores(&desk), 2);
}

#[test]
fn a_damaged_database_is_reported_and_can_be_restored_over() {
    for spared in [200, 60_000] {
        let desk = with_one_grade();
        desk.ok("backup safe.db");
        let mut bytes = fs::read(desk.path("desk.db")).unwrap();
        bytes[spared..].fill(0xab);
        desk.write("desk.db", bytes);
        assert_in_order(&desk.run("check").err, &["error", "restore"]);
        assert!(desk.run("restore safe.db").err.contains("is kept in"));
        assert_eq!(scores(&desk), 1);
    }
}

#[test]
fn check_finds_a_dangling_reference() {
    let desk = with_one_grade();
    desk.db()
        .execute_batch("PRAGMA foreign_keys = OFF; DELETE FROM student")
        .unwrap();
    let run = desk.run("check");
    assert_eq!(run.status, Some(1));
    assert!(run.out.contains("whose student is missing"), "{run:?}");
}

#[test]
fn foreign_and_newer_files_are_left_alone() {
    let desk = with_one_grade();
    desk.db()
        .execute_batch("PRAGMA user_version = 9999")
        .unwrap();
    rusqlite::Connection::open(desk.path("other.db"))
        .unwrap()
        .execute_batch("CREATE TABLE recipes (name)")
        .unwrap();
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

#[cfg(unix)]
#[test]
fn the_database_and_its_backups_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let desk = with_one_grade();
    desk.ok("backup safe.db");
    assert_eq!(
        ["desk.db", "safe.db"]
            .map(|name| desk.path(name).metadata().unwrap().permissions().mode() & 0o077),
        [0, 0]
    );
}

#[test]
fn status_says_where_the_file_is_and_what_it_holds() {
    let desk = with_one_grade();
    let rows = desk.rows("status");
    let value = |item: &str| &rows.iter().find(|row| row["item"] == item).unwrap()["value"];
    assert!(value("database").as_str().unwrap().ends_with("desk.db"));
    assert_eq!(
        [
            value("students"),
            value("steps to undo"),
            value("last backup")
        ],
        [&json!(1), &json!(1), &json!(null)]
    );
}

#[test]
fn sql_reads_the_views_and_helps_with_a_wrong_name() {
    let desk = with_one_grade();
    let rows = desk.rows("sql \"select student, score, score from grade_sheet\"");
    assert_eq!(
        rows,
        [json!({"student": "Moe", "score": 50, "score_2": 50})]
    );
    assert!(
        desk.refused("sql select * from grade_shet")
            .contains("did you mean \"grade_sheet\"")
    );
    assert!(
        desk.refused("sql delete from student")
            .contains("only reads")
    );
    assert!(
        desk.column("sql", "view")
            .as_array()
            .unwrap()
            .contains(&json!("game_results"))
    );
}
