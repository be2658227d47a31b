//! Scores that come from several sources, and what a week's import says.

use serde_json::json;

use super::scores;
use crate::desk::Desk;

/// A Canvas export. Each row is a name, an id and then scores out of 50.
pub(super) fn canvas(titles: &[&str], rows: &[&str]) -> String {
    let mut text = String::from("Student,ID,SIS User ID,Section");
    for (id, title) in (40101..).zip(titles) {
        text += &format!(",{title} ({id})");
    }
    text += &format!("\nPoints Possible,,,{}\n", ",50".repeat(titles.len()));
    for row in rows {
        let [name, id, scores] = row.splitn(3, ',').collect::<Vec<_>>()[..] else {
            panic!("{row} has no scores");
        };
        text += &format!("{name},9{id},{id},A,{scores}\n");
    }
    text
}

pub(super) fn desk_from_canvas(titles: &[&str], rows: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("canvas.csv", canvas(titles, rows));
    desk.ok("import canvas.csv --name c");
    desk
}

fn import(desk: &Desk, file: &str, text: impl AsRef<[u8]>) -> String {
    desk.write(file, text);
    desk.changes(&format!("import {file} --course c")).err
}

fn conflicts(desk: &Desk) -> usize {
    desk.rows("grade conflicts").len()
}

#[test]
fn a_source_that_has_not_changed_takes_back_nothing() {
    let desk = desk_from_canvas(&["Quiz"], &["Ada,1,40", "Bo,2,30"]);
    import(&desk, "regrade.csv", "Student,Quiz\nAda,45\n");
    import(
        &desk,
        "canvas.csv",
        canvas(&["Quiz"], &["Ada,1,40", "Bo,2,31"]),
    );
    assert_eq!(scores(&desk, ""), "Ada 45; Bo 31");
    assert_eq!(conflicts(&desk), 0);

    import(
        &desk,
        "canvas.csv",
        canvas(&["Quiz"], &["Ada,1,42", "Bo,2,31"]),
    );
    assert_eq!(desk.column("grade conflicts", "student"), json!(["Ada"]));
    desk.changes("grade resolve --keep file");
    assert_eq!(scores(&desk, ""), "Ada 42; Bo 31");
}

#[test]
fn a_new_source_with_a_score_that_was_replaced_is_a_conflict() {
    let desk = desk_from_canvas(&["Quiz"], &["Ada,1,40"]);
    import(&desk, "canvas.csv", canvas(&["Quiz"], &["Ada,1,44"]));
    import(&desk, "old.csv", "Student,Quiz\nAda,40\n");
    assert_eq!(scores(&desk, ""), "Ada 44");
    assert_eq!(conflicts(&desk), 1);
}

#[test]
fn an_edit_to_our_sheet_is_taken_and_the_rest_of_it_is_no_news() {
    let desk = desk_from_canvas(&["Quiz"], &["Ada,1,40", "Bo,2,30", "Cy,3,20"]);
    desk.ok("grade set Ada Quiz 45");
    let steps = desk.rows("log").len();
    desk.ok("export grades -o ours.csv");
    assert_eq!(desk.rows("log").len(), steps);

    desk.ok("grade set Bo Quiz 33");
    let edited = desk
        .read("ours.csv")
        .replace(",45", ",40")
        .replace(",20", ",");
    // It is known by its form when it comes back under another name.
    let said = import(&desk, "returned.csv", edited);
    assert_eq!(scores(&desk, ""), "Ada 40; Bo 33; Cy 20");
    assert_eq!(conflicts(&desk), 0);
    assert!(said.contains("a blank erases nothing"), "{said}");
}

#[test]
fn work_that_canvas_sets_for_a_student_later_is_no_longer_excused() {
    let desk = desk_from_canvas(&["Quiz"], &["Ada,1,N/A", "Bo,2,N/A", "Cy,3,N/A", "Di,4,9"]);
    desk.ok("grade set Cy Quiz excused");
    import(
        &desk,
        "canvas.csv",
        canvas(&["Quiz"], &["Ada,1,", "Bo,2,30", "Cy,3,", "Di,4,9"]),
    );
    assert_eq!(scores(&desk, ""), "Ada ungraded; Bo 30; Cy excused; Di 9");
}

#[test]
fn a_weeks_import_is_summed_up_by_assignment() {
    let first = [
        "Ada Sample,1,40",
        "Bo Sample,2,30",
        "Cy Sample,3,20",
        "Di Sample,4,10",
    ];
    let desk = desk_from_canvas(&["Quiz"], &first);
    desk.ok("grade set 4 Quiz 12");
    let second = [
        "Ada Sample,1,44,1",
        "Rowan Sample,2,30,2",
        "Di Sample,4,11,3",
        "Eve Sample,5,,4",
    ];
    desk.write("canvas.csv", canvas(&["Quiz", "Test"], &second));
    insta::assert_snapshot!(desk.transcript(&[
        "import canvas.csv --course c",
        "import canvas.csv --course c --withdraw-absent",
    ]));
    let enrolled = json!(["Ada Sample", "Bo Sample", "Di Sample", "Eve Sample"]);
    assert_eq!(desk.column("grade report", "student"), enrolled);
}

#[test]
fn a_file_about_a_few_students_withdraws_nobody() {
    let desk = desk_from_canvas(&["Quiz"], &["Ada,1,40", "Bo,2,30", "Cy,3,20"]);
    desk.write("few.csv", canvas(&["Quiz"], &["Ada,1,41"]));
    desk.write("plain.csv", "Student,Quiz\nAda,42\nBo,31\n");
    desk.ok("import few.csv plain.csv --course c --withdraw-absent");
    assert_eq!(desk.rows("grade report").len(), 3);
}
