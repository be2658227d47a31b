//! Keeping a course by hand: rosters, scores, their history and the purge.

use serde_json::json;

use super::{desk_with, scores};
use crate::desk::{Desk, assert_in_order};

#[test]
fn every_kind_of_change_can_be_undone() {
    let desk = desk_with("brightspace.csv");
    let changes = [
        "category set Homework --weight 40 --name Tasks",
        "curve add hw* --mean 80%",
        "curve remove \"HW 1\"",
        "scale set A=50 F=0",
        "grade fill \"HW 2\" missing",
        "assignment merge \"HW 1\" Copy",
        "category remove Exams",
        "student remove tabern",
        "course remove c",
    ];
    desk.ok("assignment add Copy --points 10");
    for change in changes {
        desk.changes(change);
    }
}

#[test]
fn numbered_grades_are_refused_in_a_course_with_named_assignments() {
    let desk = Desk::new();
    desk.script(
        "grade add Moe 50
         grade add Bo 60
         grade add moe -5
         assignment add Quiz --points 20
         assignment add quiz
         grade set Bo Quiz 85%",
    );
    assert_eq!(
        desk.column("assignment list", "title"),
        json!(["1", "2", "Quiz", "quiz (2)"])
    );
    assert_eq!(
        scores(&desk, ""),
        "Moe 50 -5 ungraded ungraded; Bo 60 ungraded 17 ungraded"
    );
    assert!(desk.refused("grade add Cy 70").contains("grade set"));
    assert!(desk.refused("grade set Mo Quiz 1").contains("\"Moe\""));
}

#[test]
fn a_late_joiner_is_excused_from_earlier_work_even_if_it_is_dated_afterwards() {
    let desk = Desk::new();
    desk.script(
        "assignment add A --due 2026-09-01
         assignment add B
         assignment add C --due 2026-09-10
         student add Moe --excuse-before 2026-09-10",
    );
    assert_eq!(scores(&desk, ""), "Moe excused ungraded ungraded");
    desk.changes("assignment set B --due \"2026-09-09 17:00\"");
    assert_eq!(scores(&desk, ""), "Moe excused excused ungraded");
}

#[test]
fn a_withdrawn_student_leaves_the_reports_and_keeps_their_scores() {
    let desk = Desk::new();
    desk.script(
        "grade add Moe 50
         grade add Bo 60
         student withdraw Moe",
    );
    assert_eq!(desk.column("grade report", "student"), json!(["Bo"]));
    desk.script("student reinstate Moe\nstudent rename Moe \"Howard, Moses\"");
    assert_eq!(scores(&desk, ""), "Moses Howard 50; Bo 60");
}

#[test]
fn entering_walks_the_roster_and_stops_a_script_at_a_bad_score() {
    let desk = Desk::new();
    desk.script(
        "student add Ann
         student add Bo
         student add Cy
         student add Di
         assignment add Q",
    );
    assert!(
        desk.dialog("grade enter Q", &["7", "b", "8", "", "m", "/bo", "ex", "q"])
            .contains("Ann [7]: 8")
    );
    assert_eq!(desk.run_with("grade enter Q", "9\n1o\n5\n").status, Some(1));
    assert_eq!(
        scores(&desk, ""),
        "Ann 9; Bo excused; Cy missing; Di ungraded"
    );
}

#[test]
fn history_tells_each_change_and_its_cause_even_after_a_removal() {
    let desk = Desk::new();
    desk.write("w.csv", "Name,Q\nMoe,5\n");
    desk.script(
        "import w.csv
         grade set Moe Q 6
         undo
         undo
         redo
         student remove Moe",
    );
    assert_eq!(
        desk.column("grade history Moe Q", "new"),
        json!([5, 6, 5, null, 5, null])
    );
    assert_eq!(
        desk.column("grade history", "command"),
        json!([
            "import w.csv",
            "grade set Moe Q 6",
            "undo",
            "undo",
            "redo",
            "student remove Moe"
        ])
    );
    assert!(
        desk.column("grade history", "file")[0]
            .as_str()
            .unwrap()
            .ends_with("w.csv")
    );
}

#[test]
fn a_purge_leaves_no_trace_in_the_file_and_lists_the_other_files() {
    for removal in ["status", "student remove tabern"] {
        let desk = desk_with("canvas.csv");
        desk.write("other.csv", "Name,HW 1\nWen Eskildra,10\n");
        desk.script(&format!(
            "grade set tabern Midterm 12 --comment \"a private matter\"
             student rename tabern \"Tallulah Ho\"
             import other.csv --course c
             backup safe.db
             grade show tabern -o talia.html
             {removal}"
        ));
        assert!(
            desk.refused("student remove tabern --purge")
                .contains("--force")
        );
        let listed = desk.ok("student remove tabern --purge --force --format csv");
        assert_in_order(&listed, &["safe.db", "talia.html", "canvas.csv"]);
        assert!(!listed.contains("other.csv"));
        let bytes =
            String::from_utf8_lossy(&std::fs::read(desk.path("desk.db")).unwrap()).to_lowercase();
        for trace in [
            "talia",
            "abernook",
            "tabern",
            "00412301",
            "tallulah",
            "private matter",
        ] {
            assert!(!bytes.contains(trace), "{trace} is still in the file");
        }
        assert_eq!(desk.run("undo").status, Some(1));
        assert_eq!(desk.rows("grade report").len(), 4);
    }
}
