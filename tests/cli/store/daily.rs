//! The backups that are made unasked, and what is said when the database is lost.

use std::fs;

use serde_json::{Value, json};

use super::fixtures::{
    anywhere, daily_backups, desk_with_a_daily_backup, run_on, score_count, zero_a_page_of,
};
use crate::desk::{Desk, assert_in_order};

fn scores_in_newest_backup(desk: &Desk) -> Value {
    let newest = &daily_backups(desk)[0];
    let line = format!("--db \"{}\" grade list", newest.display());
    desk.column(&line, "score")
}

#[test]
fn the_first_change_of_a_day_is_preceded_by_a_backup_and_nothing_else_is() {
    let desk = desk_with_a_daily_backup();
    desk.write("more.csv", "Name,Quiz /10\nAnn Lee,8\n");
    desk.script("grade list\nstatus\nimport more.csv --dry-run");
    assert_eq!(desk.column("backups", "date"), json!(["2026-10-14"]));

    desk.script("grade add Moe 70\ngrade add Moe 80");
    let days = json!(["2026-10-15", "2026-10-14"]);
    assert_eq!(desk.column("backups", "date"), days);
    assert_eq!(scores_in_newest_backup(&desk), json!([50, 60]));
}

#[test]
fn an_undo_is_a_change_too() {
    let desk = desk_with_a_daily_backup();
    desk.ok("undo");
    assert_eq!(scores_in_newest_backup(&desk), json!([50, 60]));
}

#[test]
fn where_they_go_is_said_once_and_they_can_be_moved_or_stopped() {
    let desk = Desk::new();
    run_on(&desk, "2026-10-14", "grade add Moe 50");
    insta::assert_snapshot!(anywhere(&desk.transcript(&[
        "backups",
        "grade add Moe 60",
        "backups move stick",
        "backups off",
        "backups off --delete",
        "backups off --delete --force",
        "backups",
        "backups on",
        "backups move",
        "--db :memory: backups off",
    ])));
    let next_day = run_on(&desk, "2026-10-16", "grade add Moe 70");
    assert!(!next_day.err.contains("backed up"), "{}", next_day.err);
}

#[test]
fn a_month_of_backups_is_thinned() {
    let desk = Desk::new();
    for day in 1..=30 {
        run_on(&desk, &format!("2026-09-{day:02}"), "grade add Moe 1");
    }
    let days = [30, 29, 28, 27, 26, 25, 24, 20, 13, 6].map(|day| format!("2026-09-{day:02}"));
    assert_eq!(desk.column("backups", "date"), json!(days));
}

#[test]
fn each_database_has_backups_of_its_own() {
    let desk = desk_with_a_daily_backup();
    desk.write("elsewhere/note.txt", "");
    assert_eq!(desk.rows("--db elsewhere/desk.db backups").len(), 0);
    assert_eq!(desk.rows("--db elsewhere/../desk.db backups").len(), 1);
}

#[test]
fn moved_backups_leave_no_copy_behind_and_are_found_when_the_database_is_gone() {
    let desk = desk_with_a_daily_backup();
    let old_folder = daily_backups(&desk)[0].parent().unwrap().to_owned();
    desk.ok("backups move stick");
    desk.ok("backups move stick");
    assert!(!old_folder.exists());

    desk.write("desk.db", "");
    assert_eq!(daily_backups(&desk).len(), 2);
    // This one was made before the move.
    desk.ok("restore yesterday");
    run_on(&desk, "2026-10-16", "grade add Moe 70");
    assert_eq!(daily_backups(&desk).len(), 3);
    assert!(!old_folder.exists());
}

#[test]
fn switching_them_off_goes_with_the_file_and_outlasts_undo_and_restore() {
    let desk = desk_with_a_daily_backup();
    desk.ok("backups off");
    desk.script("undo\nrestore yesterday");
    run_on(&desk, "2026-10-16", "grade add Moe 70");
    assert_eq!(desk.column("backups", "date"), json!(["2026-10-14"]));

    let other_computer = Desk::new();
    other_computer.write("desk.db", fs::read(desk.path("desk.db")).unwrap());
    other_computer.ok("grade add Moe 80");
    assert_eq!(daily_backups(&other_computer).len(), 0);
}

#[test]
fn a_backup_that_fails_warns_once_and_the_command_goes_on() {
    let desk = desk_with_a_daily_backup();
    desk.ok("backups move stick");
    fs::remove_dir_all(desk.path("stick")).unwrap();

    let first = run_on(&desk, "2026-10-16", "grade add Moe 70");
    assert_in_order(&first.err, &["warning: today's backup", "stick", "Added"]);
    let second = run_on(&desk, "2026-10-16", "grade add Moe 80");
    assert!(!second.err.contains("warning"));
    assert_eq!(score_count(&desk), 4);
    assert!(!desk.path("stick").exists());
}

#[test]
fn a_lost_database_says_how_to_bring_it_back() {
    let desk = desk_with_a_daily_backup();
    let whole = fs::read(desk.path("desk.db")).unwrap();
    let mut transcript = String::new();
    let ruins = [&[][..], &whole[..50], &whole[..whole.len() / 2], &[7; 9000]];
    for ruin in ruins {
        desk.write("desk.db", ruin);
        transcript += &desk.transcript(&["grade add Moe 1"]);
        assert_eq!(fs::read(desk.path("desk.db")).unwrap(), ruin);
        desk.ok("restore 2026-10-14");
        assert_eq!(score_count(&desk), 1);
    }

    fs::remove_file(desk.path("desk.db")).unwrap();
    transcript += &desk.transcript(&["grade list", "--db desk.db grade add Ann 1", "course list"]);
    insta::assert_snapshot!(anywhere(&transcript));
}

#[test]
fn an_empty_file_with_no_backups_is_not_started_afresh_in_silence() {
    let desk = Desk::new();
    desk.write("desk.db", "");
    assert!(desk.run("grade add Moe 1").err.contains("was empty"));
    assert_eq!(score_count(&desk), 1);
}

#[test]
fn damage_that_the_days_backup_finds_stops_the_change_and_spoils_no_backup() {
    let desk = desk_with_a_daily_backup();
    zero_a_page_of(&desk, "shapes");
    let run = desk.run("grade add Moe 70");
    assert_eq!(run.status, Some(1));
    assert_in_order(&run.err, &["damaged", "`restore ", "2026-10-14.db"]);
    assert_eq!(desk.column("backups", "date"), json!(["2026-10-14"]));
}

#[test]
fn a_new_databases_backups_never_crowd_out_the_last_of_the_lost_one() {
    let desk = desk_with_a_daily_backup();
    let last = daily_backups(&desk).remove(0);
    fs::remove_file(desk.path("desk.db")).unwrap();
    for day in 15..=25 {
        run_on(&desk, &format!("2026-10-{day}"), "grade add Ann 1");
    }
    assert!(last.exists());
}

#[test]
fn the_demo_is_not_backed_up() {
    let desk = Desk::new();
    let refusal = desk.run_with("demo", "backups on\n").err;
    assert!(refusal.contains("is not kept"), "{refusal}");
}

#[cfg(unix)]
#[test]
fn daily_backups_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let desk = desk_with_a_daily_backup();
    let file = daily_backups(&desk).remove(0);
    for path in file.ancestors().take(3) {
        let mode = path.metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{}", path.display());
    }
}

fn is_in_a_daily_backup(desk: &Desk, text: &str) -> bool {
    let folder = daily_backups(desk)[0].parent().unwrap().to_owned();
    fs::read_dir(folder).unwrap().any(|entry| {
        let bytes = fs::read(entry.unwrap().path()).unwrap();
        String::from_utf8_lossy(&bytes).contains(text)
    })
}

#[test]
fn a_purge_leaves_no_trace_in_the_daily_backups_and_they_still_restore() {
    let desk = Desk::new();
    desk.write("class.csv", "Name,Quiz /10\nTalia Abernook,8\nMoe,5\n");
    run_on(&desk, "2026-10-12", "import class.csv");
    run_on(
        &desk,
        "2026-10-13",
        "student rename \"Talia Abernook\" Tallulah",
    );
    run_on(&desk, "2026-10-14", "student remove Tallulah");
    let oldest = daily_backups(&desk).remove(1);
    fs::copy(&oldest, oldest.with_file_name(".homeroom-killed")).unwrap();
    assert!(is_in_a_daily_backup(&desk, "Abernook"));

    let run = desk.run("student remove Tallulah --purge --force --format csv");
    assert!(run.err.contains("from 3 daily backups"), "{}", run.err);
    assert!(!run.out.contains(".db"), "{}", run.out);
    for trace in ["Talia", "Abernook", "Tallulah"] {
        assert!(!is_in_a_daily_backup(&desk, trace), "{trace}");
    }

    desk.ok("grade set Moe Quiz 1");
    let restore = desk.changes("restore 2026-10-13 --course class");
    assert!(!restore.err.contains("own past"), "{}", restore.err);
    assert_eq!(desk.column("grade list", "score"), json!([5]));
}

#[test]
fn a_purge_goes_by_name_in_a_lost_databases_backup_and_deletes_a_damaged_one() {
    let desk = Desk::new();
    run_on(&desk, "2026-10-11", "grade add Moe 50");
    run_on(&desk, "2026-10-12", "grade add Tallulah 60");
    run_on(&desk, "2026-10-13", "grade add Moe 70");
    fs::write(&daily_backups(&desk)[1], "Tallulah".repeat(99)).unwrap();
    fs::remove_file(desk.path("desk.db")).unwrap();

    // She now has the id that Moe had.
    desk.script("grade add Tallulah 1\nstudent remove Tallulah --purge --force");
    assert_eq!(desk.column("backups", "date"), json!(["2026-10-13"]));
    assert!(!is_in_a_daily_backup(&desk, "Tallulah"));
    assert_eq!(scores_in_newest_backup(&desk), json!([50]));
}

#[test]
fn a_purge_waits_for_backups_that_are_out_of_reach() {
    let desk = desk_with_a_daily_backup();
    desk.ok("backups move stick");
    fs::rename(desk.path("stick"), desk.path("unplugged")).unwrap();
    let refusal = desk.refused("student remove Moe --purge --force");
    assert!(refusal.contains("cannot be reached"), "{refusal}");

    desk.script("backups move\nstudent remove Moe --purge --force");
}
