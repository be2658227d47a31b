//! `gradebook`, and the file that it keeps.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use super::scores;
use crate::desk::{Desk, assert_in_order};

#[test]
fn grades_last_from_run_to_run_and_reach_a_new_file() {
    let desk = Desk::new();
    desk.dialog(
        "gradebook class.txt",
        &[
            "Add", "Moe", "50", "add", "Larry", "lots", "80", "ADD", "moe", "90",
        ],
    );
    assert_eq!(
        desk.read("class.txt").replace('\r', ""),
        "Moe,50,90\nLarry,80\n"
    );
    let said = desk.dialog(
        "gradebook class",
        &["what", "Lookup", "Mo", "Lookup", "Moe", ""],
    );
    assert_in_order(
        &said,
        &[
            "Type Add or Lookup",
            "Did you mean \"Moe\"",
            "Grades: [50, 90]",
            "Average: 70.0",
        ],
    );
}

#[test]
fn each_layout_is_written_back_in_its_own_form() {
    let numbered = ["Add", "Moe", "7.5", "Add", "Ann Lee", "6"];
    let named = ["Add", "Moe", "exam", "7.5", "Add", "Ann Lee", "Exam", "6"];
    let cases: [(&str, &[&str], &str); 10] = [
        (
            "# mine\nMoe:50.0,90.0\r\nBo:80.0\n\n",
            &numbered,
            "# mine\nMoe:50.0,90.0,7.5\r\nBo:80.0\nAnn Lee:6.0\n\n",
        ),
        (
            "Moe: [50]\r\nBo: []",
            &numbered,
            "Moe: [50, 7.5]\r\nBo: []\r\nAnn Lee: [6]",
        ),
        (
            "1. Moe 50\n2. Bo 80 9\n",
            &numbered,
            "1. Moe 50 7.5\n2. Bo 80 9\n3. Ann Lee 6\n",
        ),
        (
            "Moe 50\nBo 8\nMoe 9\n",
            &numbered,
            "Moe 50\nBo 8\nMoe 9\nMoe 7.5\nAnn Lee 6\n",
        ),
        (
            "Moe\n50\n9\n\nBo\n8\n",
            &numbered,
            "Moe\n50\n9\n7.5\n\nBo\n8\n\nAnn Lee\n6\n",
        ),
        ("Moe;12,5;14\n", &numbered, "Moe;12,5;14;7,5\nAnn Lee;6\n"),
        (
            "g = {'Moe': [50]}\n",
            &numbered,
            "g = {'Moe': [50, 7.5], 'Ann Lee': [6]}\n",
        ),
        (
            "Name,Quiz,Exam,Average,Notes\nMoe,5,9,7,shy\n",
            &named,
            "Name,Quiz,Exam,Average,Notes\nMoe,5,7.5,6.25,shy\nAnn Lee,,6,6,\n",
        ),
        (
            "student,assignment,score\nMoe,Exam,9\n",
            &named,
            "student,assignment,score\nMoe,Exam,7.5\nAnn Lee,Exam,6\n",
        ),
        (
            "Moe\nQuiz: 5\nBo\nExam: 8\n",
            &named,
            "Moe\nQuiz: 5\nExam: 7.5\nBo\nExam: 8\nAnn Lee\nExam: 6\n",
        ),
    ];
    for (before, answers, after) in cases {
        let desk = Desk::new();
        desk.write("g.txt", before);
        desk.dialog("--db :memory: gradebook g.txt", answers);
        assert_eq!(desk.read("g.txt"), after);
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn the_encoding_is_kept_or_the_file_is_left() {
    let cases: [(Vec<u8>, &str, Vec<u8>); 3] = [
        (
            utf16("\u{feff}Zoë,9\r\n"),
            "Zoë",
            utf16("\u{feff}Zoë,9,7\r\n"),
        ),
        (b"Zo\xeb,9\r".into(), "Zoë", b"Zo\xeb,9,7\r".into()),
        (b"Zo\xeb,9\n".into(), "李", b"Zo\xeb,9\n".into()),
    ];
    for (before, student, after) in cases {
        let desk = Desk::new();
        let path = desk.write("g.txt", before);
        desk.dialog("--db :memory: gradebook g.txt", &["Add", student, "7"]);
        assert_eq!(fs::read(path).unwrap(), after);
    }
}

#[test]
fn a_layout_that_cannot_hold_every_score_is_left_with_the_reason() {
    let desk = Desk::new();
    desk.write("g.txt", "Moe,50\n");
    let run = desk.run_with(
        "",
        "import g.txt\nassignment add Essay\ngrade set Moe Essay 9\ngradebook g.txt\n\n",
    );
    assert_in_order(&run.err, &["g.txt was left as it is", "Essay"]);
    assert_eq!(desk.read("g.txt"), "Moe,50\n");
}

#[test]
fn a_file_edited_during_the_dialog_is_left_and_merged_next_time() {
    let desk = Desk::new();
    desk.write("g.txt", "Moe,50\n");
    let mut command = desk.command("gradebook g.txt");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let keyboard = child.stdin.as_mut().unwrap();
    keyboard.write_all(b"Add\nMoe\n60\n").unwrap();
    // Once the first prompt has begun, the file has been read.
    let screen = child.stdout.as_mut().unwrap();
    screen.read_exact(&mut [0; 3]).unwrap();

    desk.write("g.txt", "Moe,50\nBo,70\n");
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("something else has changed it"), "{said}");
    desk.ok("gradebook g.txt");
    assert_eq!(desk.read("g.txt"), "Moe,50,60\nBo,70\n");
}

#[test]
fn an_undone_grade_never_comes_back_from_a_file_that_we_wrote() {
    let desk = Desk::new();
    desk.write("g.txt", "Moe,50\n");
    desk.dialog(
        "gradebook g.txt",
        &["Add", "Moe", "60", "Add", "Moe", "70", "Add", "Bo", "80"],
    );
    desk.script("undo\nundo\nimport g.txt");
    assert_eq!(scores(&desk, ""), "Moe 50 60");
    desk.write("g.txt", desk.read("g.txt").replace("60", "65") + "Cy,90\n");
    desk.ok("gradebook g.txt");
    assert_eq!(scores(&desk, ""), "Moe 50 65; Cy 90 ungraded");
    assert_eq!(desk.read("g.txt"), "Moe,50,65\nCy,90\n");
}

#[test]
fn undoing_the_import_too_does_not_cost_the_file_its_own_grades() {
    for start in ["course add g", "status"] {
        let desk = Desk::new();
        desk.write("g.txt", "Moe,50\n");
        desk.script(&format!(
            "{start}\ngradebook g.txt\nAdd\nMoe\n60\n\nundo\nundo\ngradebook g.txt\n"
        ));
        assert_eq!(scores(&desk, ""), "Moe 50");
        assert_eq!(desk.read("g.txt"), "Moe,50\n");
    }
}
