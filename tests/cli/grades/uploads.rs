//! What goes back to a learning system, and what is said of it.

use super::scores;
use super::sources::{canvas, desk_from_canvas};
use crate::desk::Desk;

fn desk_from_moodle(columns: &str, ada: &str, bo: &str) -> Desk {
    let desk = Desk::new();
    let file = format!(
        "First name,Last name,Email address,{columns},Last downloaded from this course\n\
         Ada,Sample,ada@example.org,{ada},1790000000\n\
         Bo,Sample,bo@example.org,{bo},1790000000\n"
    );
    desk.write("moodle.csv", file);
    desk.ok("import moodle.csv --name c");
    desk
}

#[test]
fn an_upload_can_keep_to_what_has_changed_and_says_what_it_would_do() {
    let rows = ["Ada,1,40,N/A,5", "Bo,2,30,N/A,6", "Cy,3,20,N/A,7"];
    let desk = desk_from_canvas(&["Quiz", "Hidden", "Lab"], &rows);
    insta::assert_snapshot!(desk.transcript(&[
        "export grades --for canvas",
        "grade set Ada Quiz 41",
        "grade set Bo Lab excused",
        "grade set Bo Quiz ungraded",
        "export grades --for canvas --changed",
        "export grades --for canvas --changed --assignment Lab",
        "export grades --changed",
    ]));
}

#[test]
fn only_an_import_says_what_a_system_holds() {
    let desk = desk_from_canvas(&["Quiz"], &["Ada,1,40", "Bo,2,30"]);
    desk.ok("grade set Ada Quiz 41");
    let upload = desk.ok("export grades --for canvas --changed");
    assert!(upload.contains("Ada") && !upload.contains("Bo"), "{upload}");
    assert_eq!(desk.ok("export grades --for canvas --changed"), upload);

    desk.write("canvas.csv", canvas(&["Quiz"], &["Ada,1,41", "Bo,2,30"]));
    desk.ok("import canvas.csv --course c");
    let run = desk.run("export grades --for canvas --changed");
    assert!(!run.out.contains("Ada"), "{run:?}");
    assert!(run.err.contains("0 scores"), "{run:?}");
}

#[test]
fn moodle_gets_its_download_time_back_and_a_new_item_does_not_double() {
    let desk = desk_from_moodle("Quiz: Cells (Real)", "8", "7");
    desk.script("assignment add Poster --points 10\ngrade set ada@example.org Poster 9");
    let upload = desk.ok("export grades --for moodle");
    let lines: Vec<&str> = upload.lines().collect();
    assert!(
        lines[0].ends_with(",Poster,Last downloaded from this course"),
        "{upload}"
    );
    assert!(lines[1].ends_with(",8,9,1790000000"), "{upload}");

    let fresh = desk.read("moodle.csv").replace("1790000000", "1790000500");
    desk.write("moodle.csv", fresh);
    desk.ok("import moodle.csv --course c");
    assert!(desk.ok("export grades --for moodle").contains("1790000500"));

    let next = desk
        .read("moodle.csv")
        .replace(",Last down", ",Poster (Real),Last down");
    desk.write(
        "moodle.csv",
        next.replace(",8,", ",8,9,").replace(",7,", ",7,6,"),
    );
    desk.ok("import moodle.csv --course c");
    assert_eq!(scores(&desk, ""), "Ada Sample 8 9; Bo Sample 7 6");
}

#[test]
fn percents_do_not_go_to_moodle_as_points() {
    let desk = desk_from_moodle("Quiz: Cells (Percentage)", "80.00 %", "50.00 %");
    let run = desk.run("export grades --for moodle");
    assert!(
        !run.out.contains("80") && run.err.contains("only as percents"),
        "{run:?}"
    );

    desk.changes("assignment set Quiz* --points 20");
    let upload = desk.ok("export grades --for moodle");
    assert!(
        upload.contains(",16,") && upload.contains(",10,"),
        "{upload}"
    );
}

#[test]
fn blackboards_feedback_columns_are_not_sent_back_as_a_students_details() {
    let desk = Desk::new();
    let file = "Last Name,First Name,Username,Essay [Total Pts: 30 Score] |88101,Feedback to Learner\n\
                Sample,Ada,ada,21,Good start\n";
    desk.write("essay.csv", file);
    desk.ok("import essay.csv");
    let upload = desk.ok("export grades --for blackboard");
    assert!(
        upload.contains("|88101") && !upload.contains("Feedback"),
        "{upload}"
    );
}
