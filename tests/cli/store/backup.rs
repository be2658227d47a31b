//! `backup` and `restore`.

use std::fs;

use serde_json::json;

use super::fixtures::{desk_with_one_grade, score_count};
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
