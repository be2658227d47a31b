//! A pile of papers in any order, and the day on which they came.

use serde_json::json;

use super::{desk_after, scores};
use crate::desk::Desk;

fn class() -> Desk {
    desk_after(
        r#"course add c
           assignment add Essay --points 10 --due 2026-10-09
           student add "Ann Sample"
           student add "Anna Specimen"
           student add "Bo Sample""#,
    )
}

#[test]
fn the_start_of_a_name_will_do_and_one_undo_takes_back_the_sitting() {
    let desk = class();
    for (line, cause) in [
        ("an 7", "fits Ann Sample and Anna"),
        ("zed 7", "zed"),
        ("anna 7o", "7o"),
    ] {
        let run = desk.run_with("grade enter Essay", line);
        assert!(run.status == Some(1) && run.err.contains(cause), "{run:?}");
    }
    let lines = [r#"b 8 late 2d "no units""#, "anna 9 in mon", "ann sa m"];
    insta::assert_snapshot!(desk.dialog_transcript("grade enter Essay", &lines));
    assert_eq!(
        scores(&desk, ""),
        "Ann Sample missing; Anna Specimen 9; Bo Sample 8"
    );
    assert_eq!(
        desk.column("grade list", "late_seconds"),
        json!([null, 259_200, 172_800])
    );

    desk.ok("undo");
    let blank = "Ann Sample ungraded; Anna Specimen ungraded; Bo Sample ungraded";
    assert_eq!(scores(&desk, ""), blank);
}

#[test]
fn lateness_is_worked_out_from_the_day_that_work_came() {
    let desk = class();
    desk.dialog("grade enter Essay --handed-in 10/13", &["8", "m"]);
    desk.changes(r#"grade set "Bo Sample" Essay 7 --handed-in "Oct 8""#);
    assert_eq!(
        desk.column("grade list", "late_seconds"),
        json!([345_600, null, null])
    );

    desk.ok("assignment add Poster");
    let refusal = desk.refused(r#"grade set "Bo Sample" Poster 7 --handed-in fri"#);
    assert!(refusal.contains("no due date"), "{refusal}");
}
