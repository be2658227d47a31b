//! Files in: each system's export, next week's file, conflicts and reverting.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{desk_with, fixture, scores};
use crate::desk::{Desk, assert_in_order};

/// A row of one of the tables that say what the sample exports hold.
type Expected = HashMap<String, String>;

fn expected(table: &str) -> Vec<Expected> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .quoting(false)
        .from_path(fixture(&format!("expected.{table}.tsv")))
        .unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn expected_of(file: &str, table: &str) -> Vec<Expected> {
    let mut rows = expected(table);
    rows.retain(|row| row["file"] == file);
    rows
}

#[test]
fn each_systems_export_is_recognised_and_read_cell_for_cell() {
    for sample in expected("files") {
        let file = sample["file"].as_str();
        let desk = Desk::new();
        desk.write(file, std::fs::read(fixture(file)).unwrap());
        if sample["outcome"] == "refuse" {
            assert_in_order(&desk.refused(&format!("import {file}")), &[file, "line"]);
            continue;
        }
        desk.ok(&format!("import {file}"));

        let rows = desk.rows("grade list");
        let items = expected_of(file, "items");
        let students = expected_of(file, "students");
        assert_eq!(rows.len(), items.len() * students.len(), "{file}");
        for cell in expected_of(file, "cells") {
            let student = cell["row"].parse::<usize>().unwrap() - 1;
            let item = cell["item"].parse::<usize>().unwrap() - 1;
            let row = &rows[student * items.len() + item];
            assert_row_is(row, &cell, &students[student], &items[item]);
        }
    }
}

fn assert_row_is(row: &Value, cell: &Expected, student: &Expected, item: &Expected) {
    let place = format!("{} {row}", cell["file"]);
    assert_eq!(row["id"].as_str().unwrap_or(""), student["id"], "{place}");
    assert_eq!(row["assignment"], item["title"], "{place}");

    let status = match cell["status"].as_str() {
        "blank" | "pending" => "ungraded",
        other => other,
    };
    assert_eq!(row["status"], status, "{place}");
    assert_eq!(row["score"].as_f64(), cell["score"].parse().ok(), "{place}");

    let late_seconds = row["late_seconds"].as_i64().unwrap_or(0);
    assert_eq!(
        late_seconds,
        cell["late_seconds"].parse().unwrap_or(0),
        "{place}"
    );
    if item["points_in_file"] != "no" {
        assert_eq!(
            row["points"].as_f64(),
            item["points"].parse().ok(),
            "{place}"
        );
    }
}

#[test]
fn what_was_assumed_or_passed_over_is_said_and_can_be_corrected() {
    let desk = Desk::new();
    desk.write("m.csv", std::fs::read(fixture("moodle.csv")).unwrap());
    let said = desk.run("import m.csv --dry-run").err;
    assert_in_order(
        &said,
        &[
            "computed columns: Course total",
            "assumed 100",
            "assignment set",
        ],
    );
    desk.ok("import m.csv --keep-column \"Course total\" --skip-column Participation --points 200");
    assert_eq!(
        desk.column("assignment list", "title"),
        json!(["Assignment: Essay 1", "Quiz: Cells", "Course total"])
    );
}

/// A course `c` from one small file, with a second file ready.
fn two_weeks(first: &str, second: &str) -> Desk {
    let desk = Desk::new();
    desk.write("c.csv", first);
    desk.write("next.csv", second);
    desk.ok("import c.csv");
    desk
}

#[test]
fn next_weeks_file_needs_its_course_and_reports_each_change() {
    let desk = two_weeks(
        "Name,HW 1,Quiz\nMoe,5,6\nBo,7,8\n",
        "Name,HW 1,Homework 2,Quizz\nMoe,9,1,\nBo,,2,\n",
    );
    assert!(desk.refused("import next.csv").contains("--course c"));
    assert!(
        desk.refused("import next.csv --name c")
            .contains("--replace")
    );
    desk.ok("category add Homework --match h*");
    let before = desk.data();
    let dry = desk.run("import next.csv --course c --dry-run").err;
    assert_eq!(desk.data(), before);
    assert_in_order(
        &dry,
        &[
            "double of Quiz",
            "HW 1: Moe (5 to 9)",
            "new assignment Homework 2, out of 100, in Homework",
        ],
    );
    desk.changes("import next.csv --course c");
    assert_eq!(scores(&desk, ""), "Moe 9 6 1 ungraded; Bo 7 8 2 ungraded");
    let after = desk.data();
    desk.script(
        "import next.csv --course c
         import next.csv
         import c.csv",
    );
    assert_eq!(desk.data(), after);
}

#[test]
fn students_match_by_id_before_name_and_a_near_match_is_only_reported() {
    let first =
        "Name,ID,Email,Q\nAnn Lee,01,,1\nAnn Lee,02,,2\nBo Day,03,bo@x.org,3\nCy Dunn,04,,4\n";
    let desk = two_weeks(
        first,
        "Name,ID,Email,Q\nAnn Park,02,,5\nRobert Day,,BO@x.org,6\nCy Dunn,4,,7\n",
    );
    assert_in_order(
        &desk.run("import next.csv --course c").err,
        &["leading zeros", "student merge 4 04"],
    );
    assert_eq!(
        scores(&desk, ""),
        "Ann Lee 1; Ann Lee 5; Bo Day 6; Cy Dunn 4; Cy Dunn 7"
    );
    assert!(desk.refused("student merge 4 04").contains("--keep"));
    desk.changes("student merge 4 04 --keep first");
    desk.write("third.csv", "Name,ID,Q,R\nCy Dunn,4,7,8\n");
    desk.ok("import third.csv --course c");
    assert_eq!(scores(&desk, "Cy"), "Cy Dunn 7 8");
    desk.write("bare.csv", "Name,Q\nAnn Lee,9\n");
    assert_in_order(
        &desk.refused("import bare.csv --course c"),
        &["Ann Lee (01)", "Ann Lee (02)"],
    );
    desk.write("shifted.csv", "Name,ID,Q\nBo Day,04,9\n");
    assert!(
        desk.refused("import shifted.csv --course c")
            .contains("line 2")
    );
}

#[test]
fn an_assignment_is_followed_by_its_id_through_renaming_on_either_side() {
    let desk = desk_with("canvas.csv");
    desk.write(
        "next.csv",
        desk.read("canvas.csv")
            .replace("HW 1 (", "Warm-up (")
            .replace("Section 1,9.00", "Section 1,9.50"),
    );
    desk.script("assignment rename \"HW 1\" First\nimport next.csv --course c");
    assert_eq!(scores(&desk, "Talia"), "Talia Abernook 9.5 18.5 44 91 110");
}

#[test]
fn the_assignment_that_a_file_is_for_is_remembered() {
    let desk = two_weeks("Name,Essay,Quiz\nMoe,5,6\n", "Name,Score\nMoe,7\n");
    desk.ok("import next.csv --course c --assignment Quiz");
    desk.write("later/next.csv", "Name,Score\nMoe,8\n");
    desk.ok("import later/next.csv --course c");
    assert_eq!(scores(&desk, ""), "Moe 5 8");
    desk.write("next.csv", "Name,Score\nMoe,9\n");
    desk.ok("import next.csv --course c");
    assert_eq!(scores(&desk, ""), "Moe 5 9");
}

#[test]
fn a_score_changed_on_both_sides_is_a_conflict_that_is_settled_once() {
    let desk = two_weeks("Name,A,B,C\nMoe,1,2,3\n", "Name,A,B,C\nMoe,1,20,30\n");
    desk.script(
        "grade set Moe A 7
         grade set Moe B 8
         grade set Moe C 9
         import next.csv --course c",
    );
    assert_eq!(scores(&desk, ""), "Moe 7 8 9");
    assert_eq!(desk.column("grade conflicts", "file"), json!([20, 30]));
    desk.changes("grade resolve Moe B --keep file");
    desk.script("grade resolve --keep mine\nimport next.csv --course c --again");
    assert_eq!(scores(&desk, ""), "Moe 7 20 9");
    assert!(desk.rows("grade conflicts").is_empty());
}

#[test]
fn lateness_waived_by_hand_outlasts_the_next_export() {
    let desk = desk_with("gradescope.csv");
    desk.script(
        "grade set obrind@example.edu \"HW 3\" --late 0
         import gradescope.csv --course c --again",
    );
    assert_eq!(
        desk.column("grade list Osei", "late_seconds"),
        json!([59, null, null, null, null])
    );
}

#[test]
fn reverting_an_import_leaves_later_work() {
    let desk = two_weeks(
        "Name,A /10,B /10\nMoe,1,2\n",
        "Name,A /20,B /10,C /10,D /10\nMoe,5,6,7,8\nBo,9,,,\n",
    );
    desk.script(
        "import next.csv --course c
         grade set Moe B 3
         grade set Moe D 4",
    );
    desk.changes(&format!(
        "grade revert {}",
        desk.column("grade imports", "change")[1]
    ));
    assert_eq!(scores(&desk, ""), "Moe 1 3 4");
    assert_eq!(
        desk.column("assignment list", "points"),
        json!([10, 10, 10])
    );
    desk.refused("grade revert 2");
}

#[test]
fn a_roster_adds_students_and_fills_in_their_details() {
    let desk = two_weeks(
        "Moe Howard,50\n",
        "Last Name,First Name,Student ID,Section\nHoward,Moe,007,A\nFine,Larry,008,B\n",
    );
    desk.changes("import next.csv --course c");
    assert_eq!(desk.column("student list", "id"), json!(["007", "008"]));
}

#[test]
fn a_regrade_that_equals_a_curve_is_still_a_regrade() {
    let desk = two_weeks("Name,A\nMoe,1\nBo,2\nCy,3\n", "Name,A\nMoe,2\nBo,2\nCy,3\n");
    desk.script("curve add A --add 1\nimport next.csv --course c");
    assert_eq!(scores(&desk, ""), "Moe 2; Bo 2; Cy 3");
}

#[test]
fn a_merged_retake_outlasts_the_next_export() {
    let desk = two_weeks(
        "Name,Test,Retake\nMoe,60,85\n",
        "Name,Test,Retake,Quiz\nMoe,60,85,1\n",
    );
    desk.ok("assignment merge Retake Test --keep higher");
    assert!(
        desk.run("import next.csv --course c")
            .err
            .contains("Retake was once part of Test")
    );
    assert_eq!(scores(&desk, "--assignment Test"), "Moe 85");
}

#[test]
fn work_that_gradescope_never_received_keeps_its_score() {
    let desk = desk_with("canvas.csv");
    desk.write(
        "set.csv",
        std::fs::read(fixture("Problem_Set_4_scores.csv")).unwrap(),
    );
    desk.ok("import set.csv --course c --assignment \"HW 2\"");
    assert_eq!(
        desk.column("grade list --assignment \"HW 2\"", "score"),
        json!([18.5, 19, 12, null, 20])
    );
}
