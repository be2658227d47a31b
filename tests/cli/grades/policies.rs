//! Policies, and the questions that are asked of them.

use serde_json::{Value, json};

use super::{desk_with, fixture, unquoted};
use crate::desk::{Desk, assert_in_order};

/// Sets up a course of one student, and reports their grade.
fn script_for(case: &Value) -> String {
    let mut lines = vec![
        format!("course add {}", case["id"]),
        "student add Moe".to_owned(),
    ];
    for category in case["categories"].as_array().unwrap() {
        lines.push(category_command(category, case["scheme"] == "weighted"));
    }
    for assignment in case["assignments"].as_array().unwrap() {
        lines.push(assignment_command(assignment));
        if !assignment["score"].is_null() {
            let score = unquoted(&assignment["score"]);
            lines.push(format!("grade set Moe {} {score}", assignment["name"]));
        }
    }
    lines.push("grade report".to_owned());
    lines.join("\n")
}

fn category_command(category: &Value, is_weighted: bool) -> String {
    let mut command = format!(
        "category add {} --within {} --drop-lowest {} --drop-highest {}",
        category["name"], category["within"], category["drop_lowest"], category["drop_highest"]
    );
    if is_weighted {
        command += &format!(" --weight {}", unquoted(&category["weight"]));
    }
    command
}

fn assignment_command(assignment: &Value) -> String {
    let mut command = format!(
        "assignment add {} --points {} --category {}",
        assignment["name"], assignment["points"], assignment["category"]
    );
    for key in ["never_drop", "extra_credit", "omit"] {
        if assignment[key] == true {
            command += &format!(" --{}", key.replace('_', "-"));
        }
    }
    command
}

#[test]
fn a_hundred_policies_come_to_what_brute_force_over_fractions_gives() {
    let cases = std::fs::read_to_string(fixture("policies.jsonl")).unwrap();
    // In the degenerate case Canvas drops all work that has points, and we do not.
    let cases: Vec<Value> = cases
        .lines()
        .filter(|line| !line.contains("\"degenerate\""))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let scripts: Vec<String> = cases.iter().map(script_for).collect();
    let reports = Desk::new().dialog("--db :memory: --format json", &[&scripts.join("\n")]);
    assert_eq!(reports.lines().count(), 99);

    for (case, report) in cases.iter().zip(reports.lines()) {
        let id = &case["id"];
        let row = &serde_json::from_str::<Value>(report).unwrap()[0];
        for basis in ["current", "final"] {
            let expected = &case["expected"][basis];
            let percent = expected["rounded"]
                .as_str()
                .map(|text| text.parse().unwrap());
            assert_eq!(row[basis].as_f64(), percent, "{id}");
            assert_eq!(row[format!("{basis}_letter")], expected["letter"], "{id}");
        }
    }
}

#[test]
fn a_grade_is_explained_line_by_line() {
    let desk = desk_with("gradescope.csv");
    desk.script(
        "category add Homework --weight 40 --match hw* --drop-lowest 1
         category add Exams --weight 60 --match midterm,final*
         late set --per-day 10 --grace 5m --slip-days 1
         curve add Midterm --add 5",
    );
    let notes = json!([
        "59s late; within the grace",
        "",
        "dropped; 1d 1h late; 1 slip day used; penalty 5 for 1 day",
        "curve +5",
        ""
    ]);
    assert_eq!(desk.column("grade show 00412302", "note"), notes);
    let parts = [
        "Homework (weight 40): 26/30 = 86.67%",
        "Slip days: 1 of 1",
        "Current grade: 81.17% (B-)",
        "1 ungraded assignment",
    ];
    assert_in_order(&desk.ok("grade show 00412302"), &parts);
    assert_eq!(
        desk.column("grade list Osei --assignment Midterm", "score"),
        json!([72.5])
    );
    let needed = &desk.rows("grade need 00412302 B-")[0]["needed"];
    assert!(
        desk.ok(&format!(
            "grade show 00412302 --if \"Final Exam={needed}%\""
        ))
        .contains("Final grade: 80.00% (B-)")
    );
}

#[test]
fn an_extension_needs_a_due_date_and_moves_it() {
    let desk = desk_with("gradescope.csv");
    assert!(
        desk.refused("grade extend 00412302 \"HW 3\" --until 2025-09-20")
            .contains("--due")
    );
    desk.script("late set --per-day 10\nassignment set \"HW 3\" --due 2025-09-19");
    desk.changes("grade extend 00412302 \"HW 3\" --until 2025-09-20");
    assert_eq!(desk.column("grade show 00412302", "penalty")[2], 5);
}

#[test]
fn each_trap_draws_a_warning() {
    let script = "\
         student add Moe
         category add A --weight 100 --drop-lowest 1 --drop-highest 1
         category add Bonus --weight 10
         assignment add a --category A
         assignment add b --category Bonus --extra-credit
         assignment add c
         grade set Moe b 5
         grade report";
    let said = Desk::new().run_with("", script).err;
    let traps = [
        "extra credit in Bonus is lost",
        "c is in no weighted category",
        "total 110",
        "raising a score can lower",
        "drops 0, not 2",
    ];
    assert_in_order(&said, &traps);
}

#[test]
fn statistics_and_lists_pick_out_who_needs_attention() {
    let desk = desk_with("classroom.csv");
    let row = &desk.rows("grade stats Poster")[0];
    assert_eq!(
        ["count", "mean", "median", "q1"].map(|key| row[key].as_f64().unwrap()),
        [4.0, 64.5, 79.0, 52.5]
    );
    assert_eq!(
        desk.column("grade report --below C-", "student"),
        json!(["Osei Brindlecombe", "Piet D'Arvel"])
    );
    assert_eq!(
        desk.column("grade missing Osei", "assignment"),
        json!(["Reading log"])
    );
    desk.ok("student set tabern@example.edu --section A");
    assert_eq!(
        desk.column("grade stats --by section", "count"),
        json!([3, 1])
    );
}

#[test]
fn next_terms_course_takes_the_policy_and_no_students() {
    let desk = Desk::new();
    desk.script(
        "category add Labs --weight 100 --match lab*
         scale set pass-fail
         late set --per-day 5
         grade add Moe 1",
    );
    desk.changes("course add spring --like gradebook");
    desk.ok("assignment add \"Lab 1\"");
    assert_eq!(desk.column("assignment list", "category"), json!(["Labs"]));
    assert_eq!(desk.column("scale show", "letter"), json!(["P", "F"]));
    assert_eq!(desk.column("late show", "per_day"), json!([5]));
    assert!(desk.rows("student list").is_empty());
}
