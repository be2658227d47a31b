//! Letters, ticks and codes in place of numbers.

use serde_json::json;

use super::{currents, desk_after, scores};
use crate::desk::Desk;

fn marked_class() -> Desk {
    desk_after(
        "course add Art
         mark set ✓=85 abs=missing exc=excused
         student add Ann
         student add Bo
         student add Cy
         assignment add Sketch --points 20
         grade set Ann Sketch b+
         grade set Bo Sketch ✓
         grade set Cy Sketch ABS",
    )
}

#[test]
fn people_see_a_mark_and_programs_get_its_number_too() {
    insta::assert_snapshot!(marked_class().transcript(&[
        "grade list",
        "grade list --format csv",
        "grade show Ann",
        "export grades",
        "export grades --for canvas",
        r#"sql "select score, status, mark from grade_sheet""#,
        "mark list --limit 5",
        "mark set ✓=50",
        "grade history Bo",
    ]));
}

#[test]
fn a_mark_follows_its_value_the_scale_and_the_points_possible() {
    let desk = marked_class();
    desk.changes("assignment set Sketch --points 40");
    assert_eq!(scores(&desk, ""), "Ann 35.4; Bo 34; Cy missing");
    desk.changes("mark set abs=50");
    desk.changes("scale set A=90 B+=80 F=0");
    assert_eq!(currents(&desk, ""), json!([85.0, 85.0, 50.0]));
}

#[test]
fn a_letter_that_the_scale_loses_keeps_its_worth() {
    let desk = marked_class();
    assert!(
        desk.changes("scale set ten-point")
            .err
            .contains("stays as a mark worth 88.5%")
    );
    desk.ok("assignment set Sketch --points 200");
    assert_eq!(scores(&desk, "Ann"), "Ann 177");
}

#[test]
fn a_number_takes_the_place_of_a_mark() {
    let desk = marked_class();
    desk.changes("grade set Bo Sketch 17");
    desk.ok("mark set ✓=10");
    assert_eq!(desk.column("grade list Bo", "mark"), json!([null]));
    assert_eq!(scores(&desk, "Bo"), "Bo 17");
    desk.changes("mark remove ✓");
}

#[test]
fn a_mark_that_is_unknown_or_unfit_is_refused() {
    insta::assert_snapshot!(marked_class().refusals(&[
        "grade set Ann Sketch A+",
        "mark set 4=100",
        "mark set missing=50",
        "mark set good=lots",
        "mark set L1=50 l1=60",
        "mark set a-mark-that-goes-on-and-on=50",
        "mark remove abs",
        "mark remove B",
    ]));
}

#[test]
fn marks_can_be_typed_wherever_a_score_can() {
    let desk = marked_class();
    desk.script("assignment add Print\nassignment add Clay");
    desk.dialog("grade enter Print", &["B", "b", "B-", "✓"]);
    desk.ok("grade fill Print exc");
    desk.dialog("gradebook", &["add", "Ann", "Clay", "A"]);
    desk.ok("grade retake Cy Sketch C");
    assert_eq!(
        desk.column("grade list --assignment Print", "mark"),
        json!(["B-", "✓", "exc"])
    );
    assert_eq!(scores(&desk, "Ann --assignment Clay"), "Ann 97");
    assert!(
        desk.ok("grade show Cy --if Clay=✓")
            .contains("retake C as 15.1")
    );
}

#[test]
fn a_small_b_is_never_both_a_letter_and_the_key_that_goes_back() {
    let desk = marked_class();
    desk.ok("assignment add Print");
    let run = desk.run_with("grade enter Print", "a\nb\nc\n");
    assert!(run.err.contains("capitals"), "{run:?}");
    assert_eq!(
        scores(&desk, "--assignment Print"),
        "Ann 97; Bo ungraded; Cy ungraded"
    );
}
