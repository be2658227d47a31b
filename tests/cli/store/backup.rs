//! `backup` and `restore`.

use std::fs;

use serde_json::json;

use super::fixtures::{desk_with_one_grade, score_count, zero_a_page_of};
use crate::desk::{Desk, assert_in_order};

/// Overwrites a file with junk, from that byte to its end.
fn damage(desk: &Desk, name: &str, first_bad_byte: usize) {
    let mut bytes = fs::read(desk.path(name)).unwrap();
    bytes[first_bad_byte..].fill(0xab);
    desk.write(name, bytes);
}

#[test]
fn backup_and_restore_say_what_they_did_or_why_not() {
    let desk = desk_with_one_grade();
    desk.write("essay.txt", "Dear diary\n".repeat(99));
    desk.write("folder/file.txt", "");
    let transcript = desk.transcript(&[
        "backup safe.db",
        "backup safe.db",
        "backup folder",
        "backup desk.db",
        "restore absent.db",
        "restore essay.txt",
        "restore desk.db",
        "restore safe.db",
        "restore safe.db",
        "undo",
        "log",
    ]);
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_backup_never_replaces_a_file_unasked() {
    let desk = desk_with_one_grade();
    desk.write("safe.db", "precious");
    assert!(desk.refused("backup safe.db").contains("--force"));
    assert_eq!(desk.read("safe.db"), "precious");

    desk.ok("backup safe.db --force");
    assert_eq!(desk.column("--db safe.db grade list", "score"), json!([50]));
}

#[test]
fn a_backup_never_replaces_the_database() {
    let refusal = desk_with_one_grade().refused("backup ./desk.db --force");
    assert!(refusal.contains("this is the database"));
}

#[test]
fn a_restore_refuses_a_file_that_is_no_sound_backup() {
    let desk = desk_with_one_grade();
    desk.ok("backup torn.db");
    let size = desk.path("torn.db").metadata().unwrap().len();
    damage(&desk, "torn.db", size as usize / 2);
    desk.write("junk.db", "not a database".repeat(99));
    desk.ok("grade add Moe 90");

    for name in ["torn.db", "junk.db", "absent.db", "desk.db"] {
        assert!(desk.refused(&format!("restore {name}")).contains(name));
    }
}

#[test]
fn a_restore_keeps_what_it_replaces() {
    let desk = desk_with_one_grade();
    desk.ok("backup safe.db");
    desk.ok("grade add Moe 90");

    desk.ok("restore safe.db");
    assert_eq!(score_count(&desk), 1);

    desk.ok("restore desk.db.before-restore-20261015-093000.db");
    assert_eq!(score_count(&desk), 2);
}

#[test]
fn a_damaged_database_is_reported_and_can_be_restored_over() {
    // The first spares little but the header, so that not even the schema can be read.
    for first_bad_byte in [200, 60_000] {
        let desk = desk_with_one_grade();
        desk.ok("backup safe.db");
        damage(&desk, "desk.db", first_bad_byte);

        assert_in_order(&desk.run("check").err, &["error", "restore"]);
        assert!(desk.run("restore safe.db").err.contains("is kept in"));
        assert_eq!(score_count(&desk), 1);
    }
}

#[test]
fn a_restore_shows_what_it_will_change() {
    let desk = Desk::new();
    desk.script(
        "course add Art\ngrade add Ann 70\ncourse add Bio\ngrade add Moe 50\nbackup old.db\n\
         course remove Art\ngrade set Moe 1 55.5\ngrade add Larry 80",
    );
    insta::assert_snapshot!(desk.transcript(&[
        "restore old.db --dry-run --format csv",
        "restore old.db",
        "restore last-week.db",
        "restore mon",
    ]));
}

#[test]
fn a_backup_with_any_tables_page_zeroed_never_replaces_a_good_one() {
    let desk = desk_with_one_grade();
    desk.ok("backup good.db");
    let good = fs::read(desk.path("good.db")).unwrap();
    for table in ["score", "student_course", "change_log", "shapes"] {
        desk.write("desk.db", &good);
        zero_a_page_of(&desk, table);
        let run = desk.run("backup good.db --force");
        assert_eq!(run.status, Some(1), "{table}");
        assert_in_order(&run.err, &["desk.db", "damaged", "restore"]);
        assert_eq!(fs::read(desk.path("good.db")).unwrap(), good, "{table}");
    }
}

#[test]
fn a_database_that_was_never_used_replaces_no_backup() {
    let desk = desk_with_one_grade();
    desk.ok("backup good.db");
    // The second time, the first try has left the mistyped file there.
    for _ in 0..2 {
        let refusal = desk.refused("--db mistyped.db backup good.db --force");
        assert!(refusal.contains("nothing has been done"), "{refusal}");
    }
    assert_eq!(desk.column("--db good.db grade list", "score"), json!([50]));

    desk.ok("--db mistyped.db backup blank.db");
    desk.ok("--db mistyped.db backup blank.db --force");
}

#[test]
fn no_output_replaces_a_database_without_force_even_a_damaged_one() {
    let desk = desk_with_one_grade();
    desk.ok("backup sound.db");
    let mut headless = fs::read(desk.path("sound.db")).unwrap();
    headless[..512].fill(0);
    desk.write("headless.csv", headless);

    for name in ["sound.db", "headless.csv"] {
        let refusal = desk.refused(&format!("export grades -o {name}"));
        assert!(refusal.contains("is a homeroom database"), "{refusal}");
        desk.ok(&format!("export grades -o {name} --force"));
    }
}

#[test]
fn a_restore_works_over_a_lost_header_and_keeps_the_ruin() {
    for lost in [0..512, 0..4096, 68..72] {
        let desk = desk_with_one_grade();
        desk.ok("backup safe.db");
        let mut ruin = fs::read(desk.path("desk.db")).unwrap();
        ruin[lost].fill(0);
        desk.write("desk.db", &ruin);

        assert_in_order(&desk.run("grade list").err, &["damaged", "restore"]);
        desk.ok("restore safe.db");
        assert_eq!(score_count(&desk), 1);
        let kept = fs::read(desk.path("desk.db.damaged-20261015-093000.db"));
        assert_eq!(kept.unwrap(), ruin);
    }
}

#[test]
fn a_restore_moves_some_other_file_aside_only_if_forced_and_never_another_programs_database() {
    let desk = desk_with_one_grade();
    desk.ok("backup safe.db");
    desk.write("essay.txt", "Dear diary\n".repeat(99));
    assert!(
        desk.refused("--db essay.txt restore safe.db")
            .contains("--force")
    );
    desk.ok("--db essay.txt restore safe.db --force");
    let kept = desk.read("essay.txt.damaged-20261015-093000.db");
    assert!(kept.starts_with("Dear diary"));

    let other = rusqlite::Connection::open(desk.path("other.db")).unwrap();
    other.execute_batch("CREATE TABLE recipes (name)").unwrap();
    let refusal = desk.refused("--db other.db restore safe.db --force");
    assert!(refusal.contains("left alone"));
}

#[test]
fn a_format_1_backup_is_restored_and_left_as_it_was() {
    let desk = desk_with_one_grade();
    desk.copy_in("tests/format/1", "old");
    let before = fs::read(desk.path("old/homeroom.db")).unwrap();
    desk.ok("restore old/homeroom.db");
    desk.ok("check");
    assert!(score_count(&desk) > 1);
    assert_eq!(fs::read(desk.path("old/homeroom.db")).unwrap(), before);
}

#[test]
fn an_upgrade_takes_the_prefix_off_windows_paths() {
    let desk = Desk::new();
    desk.copy_in("tests/format/1", "");
    fs::rename(desk.path("homeroom.db"), desk.path("desk.db")).unwrap();
    let sql = r"DELETE FROM file_history;
                INSERT INTO file_history VALUES ('\\?\C:\a.csv', 'imported', ''),
                                                ('\\?\UNC\school\b.csv', 'imported', '')";
    desk.db().execute_batch(sql).unwrap();

    let query = "sql select path from file_history where role = 'imported' order by 1";
    assert_eq!(
        desk.column(query, "path"),
        json!([r"C:\a.csv", r"\\?\UNC\school\b.csv"])
    );
}

#[cfg(unix)]
#[test]
fn the_database_and_its_backups_are_private() {
    use std::os::unix::fs::PermissionsExt;

    const GROUP_AND_OTHERS: u32 = 0o077;

    let desk = desk_with_one_grade();
    desk.ok("backup safe.db");
    for name in ["desk.db", "safe.db"] {
        let mode = desk.path(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & GROUP_AND_OTHERS, 0, "{name}");
    }
}
