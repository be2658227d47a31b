use std::fs;
use std::path::PathBuf;

use crate::desk::{Desk, Run, finish};

pub fn desk_with_one_grade() -> Desk {
    let desk = Desk::new();
    desk.ok("grade add Moe 50");
    desk
}

/// Counted as another program would, without running ours.
pub fn score_count(desk: &Desk) -> i64 {
    let sql = "SELECT count(score) FROM grade_sheet";
    desk.db().query_row(sql, [], |row| row.get(0)).unwrap()
}

/// Runs a command on another day than the desk's own.
pub fn run_on(desk: &Desk, day: &str, line: &str) -> Run {
    let mut command = desk.command(line);
    command.env("HOMEROOM_NOW", format!("{day} 08:00:00"));
    finish(command, "")
}

/// A grade was added on each of the two days before the desk's own. So there is one daily backup,
/// which holds the first grade, and the next change will make another.
pub fn desk_with_a_daily_backup() -> Desk {
    let desk = Desk::new();
    run_on(&desk, "2026-10-13", "grade add Moe 50");
    run_on(&desk, "2026-10-14", "grade add Moe 60");
    desk
}

/// Newest first.
pub fn daily_backups(desk: &Desk) -> Vec<PathBuf> {
    let rows = desk.rows("backups");
    let files = rows.iter().map(|row| row["file"].as_str().unwrap());
    files.map(PathBuf::from).collect()
}

/// Fills with zeros the page at which a table begins.
pub fn zero_a_page_of(desk: &Desk, table: &str) {
    let sql = "SELECT (rootpage - 1) * page_size, page_size FROM sqlite_schema, pragma_page_size
               WHERE name = ?";
    let place = desk.db().query_row(sql, [table], |row| row.try_into());
    let (start, size): (u32, u32) = place.unwrap();
    let mut bytes = fs::read(desk.path("desk.db")).unwrap();
    bytes[start as usize..][..size as usize].fill(0);
    desk.write("desk.db", bytes);
}

/// A transcript without what depends on where the desk is: the name of its backups' folder, and
/// which way the slashes lean.
pub fn anywhere(transcript: &str) -> String {
    const CHECKSUM_DIGITS: usize = 8;

    let mut parts = transcript.split("desk-");
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        text += "desk-CHECKSUM";
        text += &part[CHECKSUM_DIGITS..];
    }
    text.replace('\\', "/")
}
