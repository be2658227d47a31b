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

#[test]
fn a_day_of_handing_in_that_could_only_be_last_years_is_refused() {
    let refusal = class().refused(r#"grade set "Bo Sample" Essay 7 --handed-in "Oct 16""#);
    assert!(
        refusal.contains("2025-10-16 is long before Essay"),
        "{refusal}"
    );
}

#[cfg(unix)]
#[test]
fn pasted_papers_are_each_taken_and_undo_promises_only_those_since_another_windows_change() {
    let desk = class();
    let mut terminal = crate::terminal::Terminal::at_prompt(desk.command(""));
    terminal.presses("grade enter Essay\r").sees("Ann Sample:");
    terminal
        .presses("\x1b[200~5\r6\x1b[201~\r")
        .sees("names no student");
    terminal.presses("ann sa 4\r").sees("Ann Sample [4]:");
    desk.ok("course add other");
    terminal
        .presses("\x1b[200~bo 6\ranna 7\x1b[201~\r")
        .sees("Anna Specimen's Essay to 7");
    terminal
        .presses("q\r")
        .sees("One `undo` takes back 2 scores");
    assert_eq!(
        scores(&desk, "--course c"),
        "Ann Sample 4; Anna Specimen 7; Bo Sample 6"
    );
}
