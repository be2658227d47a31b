//! `grade sheet`, as a result and through a real pseudo-terminal.

use rexpect::process::Signal;
use serde_json::json;

use super::sources::desk_from_canvas;
use super::{desk_after, scores};
use crate::desk::{Desk, assert_in_order};
use crate::terminal::Terminal;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";
const DELETE: &str = "\x1b[3~";
const CANCEL: &str = "\x03";
const FILL_DOWN: &str = "\x04";
const FIND: &str = "\x06";
const COMMENT: &str = "\x0b";
const HIDE_NAMES: &str = "\x0e";
const LEAVE: &str = "\x11";
const SORT: &str = "\x13";
const REDO: &str = "\x19";
const UNDO: &str = "\x1a";

fn class() -> Desk {
    desk_after(
        "course add c
         category add Homework --weight 40 --match hw* --drop-lowest 1
         category add Tests --weight 60 --match test*
         assignment add HW1 --points 10
         assignment add HW2 --points 10
         assignment add Test --points 50
         student add Cy
         student add Ada
         student add Bo
         grade set Cy HW1 missing
         grade set Cy HW2 9 --late 2d
         grade set Ada HW1 excused
         grade set Ada HW2 7 --comment neat
         grade set Bo HW1 10
         grade set Bo HW2 6",
    )
}

fn grid_of(desk: &Desk) -> Terminal {
    let mut terminal = Terminal::at_prompt(desk.command(""));
    terminal.presses("grade sheet\r").sees("^Q leave");
    terminal
}

fn paste(terminal: &mut Terminal, text: &str) {
    terminal.presses(&format!("\x1b[200~{text}\x1b[201~"));
}

/// The prompt must be back, on the ordinary screen, and working.
fn leave(mut terminal: Terminal) {
    terminal.presses(LEAVE).waits_until(|screen| {
        let last_line = screen.contents().lines().last().map(String::from);
        !screen.alternate_screen() && last_line.is_some_and(|line| line.trim().ends_with("]>"))
    });
    terminal.presses("word score quiz\r").sees("22");
}

#[test]
fn in_a_pipe_it_is_an_ordinary_result() {
    let desk = class();
    insta::assert_snapshot!(desk.transcript(&["grade sheet", "grade sheet --format csv"]));
}

#[test]
fn a_typed_score_is_stored_at_once_and_the_averages_follow() {
    let desk = class();
    let mut terminal = grid_of(&desk);
    insta::assert_snapshot!(terminal.sees("^Q leave"));

    terminal.presses("40\r").sees("84.00");
    assert_eq!(
        scores(&desk, "--assignment Test"),
        "Cy 40; Ada ungraded; Bo ungraded"
    );
    terminal.presses("4o\r").sees("Not done");
    terminal
        .presses(CANCEL)
        .presses("B+\r90% late 1d \"see me\"\r")
        .sees("last student");
    leave(terminal);
    assert_eq!(
        scores(&desk, "--assignment Test"),
        "Cy 40; Ada 44.25; Bo 45"
    );
    assert_eq!(
        desk.column("grade list Bo", "comment"),
        json!([null, null, "see me"])
    );
}

#[test]
fn filling_pasting_and_clearing_are_each_one_step() {
    let desk = class();
    let mut terminal = grid_of(&desk);
    terminal
        .presses("30\r")
        .presses(UP)
        .presses(FILL_DOWN)
        .sees("Filled 2 scores");
    terminal.presses(UNDO).sees("Undid");
    assert_eq!(
        scores(&desk, "--assignment Test"),
        "Cy 30; Ada ungraded; Bo ungraded"
    );
    terminal.presses(REDO).sees("Redid");

    terminal.presses(UP).presses(UP);
    paste(&mut terminal, "1\rx\r3\r");
    terminal.sees("nothing was pasted");
    paste(&mut terminal, "1\r2\r3\r4\r");
    terminal.sees("past the edge");
    paste(&mut terminal, "41\r\n\r\n43\r\n");
    terminal.sees("Pasted 2 scores");
    terminal
        .presses(DELETE)
        .presses(DOWN)
        .presses(COMMENT)
        .presses("well done\r");
    terminal.sees("“well done”");
    leave(terminal);
    assert_eq!(
        scores(&desk, "--assignment Test"),
        "Cy ungraded; Ada 30; Bo 43"
    );
}

#[test]
fn after_a_sort_or_a_find_a_score_goes_to_the_student_shown() {
    let desk = class();
    let mut terminal = grid_of(&desk);
    let sorted = terminal.presses(SORT).presses("n").sees("Ada, Test");
    assert_in_order(&sorted, &["Ada", "Bo", "Cy"]);
    terminal
        .presses("11\r")
        .presses(FIND)
        .presses("c\r")
        .sees("Cy, Test");
    terminal.presses("33\r").sees("last student");

    let hidden = terminal.presses(HIDE_NAMES).sees("Student 1, Test");
    assert!(
        !hidden.contains("Ada") && !hidden.contains("Cy"),
        "{hidden}"
    );
    leave(terminal);
    assert_eq!(
        scores(&desk, "--assignment Test"),
        "Cy 33; Ada 11; Bo ungraded"
    );
}

#[test]
fn names_and_headings_stay_put_through_scrolling_and_resizing() {
    let titles: Vec<String> = (1..=30).map(|number| format!("Lab {number}")).collect();
    let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
    let rows: Vec<String> = (1..=40)
        .map(|id| format!("Pupil {id},{id}{}", ",7".repeat(30)))
        .collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let desk = desk_from_canvas(&titles, &rows);
    let mut terminal = grid_of(&desk);
    let shown = terminal
        .presses(HOME)
        .presses(&DOWN.repeat(39))
        .sees("Pupil 40, Lab 1:");
    assert_in_order(&shown, &["Lab 2", "Grade", "Pupil 23", "Pupil 40"]);

    terminal.resize(30, 5);
    terminal.sees("Too small");
    terminal.resize(120, 12);
    terminal.sees("Pupil 40, Lab 1:");
    let shown = terminal.presses(END).sees("Pupil 40, Lab 30:");
    assert_in_order(&shown, &["Lab 20", "Lab 30", "Grade", "Pupil 40"]);
    leave(terminal);
}

#[test]
fn it_follows_another_window_and_will_not_undo_its_work() {
    let desk = class();
    let mut terminal = grid_of(&desk);
    terminal.presses("40\r").sees("84.00");
    desk.ok("grade set Bo Test 37");
    terminal.sees(" 37 ");
    terminal.presses(UNDO).sees("another window");
    leave(terminal);
    assert_eq!(
        scores(&desk, "--assignment Test"),
        "Cy 40; Ada ungraded; Bo 37"
    );
}

#[test]
fn the_terminal_is_given_back_when_the_program_is_told_to_end() {
    let desk = class();
    let mut terminal = grid_of(&desk);
    terminal.process.signal(Signal::SIGTERM).unwrap();
    terminal.waits_until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
}

#[test]
fn a_comment_can_be_edited_in_its_middle() {
    let desk = class();
    let mut terminal = grid_of(&desk);
    terminal
        .presses(&format!("{COMMENT}nt work\x1b[D{HOME}\x1b[Cea{END}!\r"))
        .sees("“neat work!”");
}

#[test]
fn names_and_titles_that_start_alike_can_be_told_apart() {
    let desk = desk_after(
        r#"course add c
           assignment add "Chapter 12 questions, part 1"
           assignment add "Chapter 12 questions, part 2"
           student add "Ann Sample"
           student add Bo
           student add "Ann Sampleton""#,
    );
    let mut terminal = grid_of(&desk);
    terminal.sees("Chapt…rt 1 Chapt…rt 2");
    terminal
        .presses(&format!("{DOWN}{FIND}Ann Sample\r7\r"))
        .sees("Set Ann Sample's");
}
