//! Second attempts, and a final that replaces a midterm.

use serde_json::json;

use super::{currents, desk_after, scores};
use crate::desk::Desk;

/// Ann's 80 is three days late, and counts as 50.
fn after_a_late_test() -> Desk {
    desk_after(
        "student add Ann
         late set --per-day 10
         assignment add Test
         grade set Ann Test 80 --late 3d",
    )
}

#[test]
fn attempts_are_compared_by_what_they_count_for() {
    for (retake, percent) in [
        ("75", 75.0),
        ("40", 50.0),
        ("75 --late 4d", 50.0),
        ("40 --keep latest", 40.0),
        ("75 --keep mean", 62.5),
        ("48/50", 96.0),
        ("48/50 --cap 70%", 70.0),
        ("90 --cap 30", 50.0),
        ("90 --cap 70% --keep mean", 60.0),
    ] {
        let desk = after_a_late_test();
        desk.ok(&format!("grade retake Ann Test {retake}"));
        assert_eq!(currents(&desk, ""), json!([percent]), "{retake}");
        assert_eq!(scores(&desk, ""), "Ann 80");
    }
}

#[test]
fn every_attempt_stays_and_is_shown() {
    let desk = after_a_late_test();
    desk.changes("grade retake Ann Test 95 --cap 80%");
    desk.changes("grade retake Ann Test 20 --keep mean");
    insta::assert_snapshot!(desk.transcript(&[
        "grade show Ann",
        "grade history",
        r#"sql "select attempt, score, keep, cap from retakes""#,
        "grade retake Ann Test none",
        "export grades --scores adjusted",
    ]));
}

#[test]
fn a_retake_makes_up_missing_work_but_is_no_first_attempt() {
    let desk = desk_after("student add Ann\nassignment add Test");
    assert!(
        desk.refused("grade retake Ann Test 70")
            .contains("grade set Ann Test")
    );
    desk.script("grade set Ann Test missing\ngrade retake Ann Test 70");
    assert_eq!(currents(&desk, ""), json!([70.0]));
    assert!(desk.rows("grade missing").is_empty());
}

#[test]
fn a_final_replaces_a_midterm_only_where_its_percent_is_higher() {
    let mut script =
        "assignment add Midterm --points 50\nassignment add Final --points 150\n".to_owned();
    for (name, midterm, exam) in [
        ("Ann", "20", "120"),
        ("Bo", "50", "90"),
        ("Cy", "missing", "75"),
        ("Di", "excused", "75"),
        ("Ed", "10", "ungraded"),
    ] {
        script += &format!("student add {name}\ngrade set {name} Midterm {midterm}\n");
        script += &format!("grade set {name} Final {exam}\n");
    }
    let desk = desk_after(&script);
    desk.changes("assignment set Final --replaces Midterm");
    assert_eq!(currents(&desk, ""), json!([80.0, 70.0, 50.0, 50.0, 20.0]));
    assert!(desk.ok("grade show Ann").contains("replaced by Final"));
    assert!(
        desk.refused("assignment set Final --replaces Final")
            .contains("itself")
    );

    desk.changes("assignment set Final --replaces none");
    assert_eq!(currents(&desk, "Ann"), json!([70.0]));
}

#[test]
fn a_merge_keeps_percents_and_the_score_that_counts_for_more() {
    let desk = after_a_late_test();
    desk.script("assignment add Resit --points 50\ngrade set Ann Resit 37.5");
    desk.changes("assignment merge Resit Test --keep higher");
    assert_eq!(scores(&desk, ""), "Ann 75");
    assert_eq!(currents(&desk, ""), json!([75.0]));
}
