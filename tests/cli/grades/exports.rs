//! Files out, and reading them back.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{desk_with, scores};
use crate::desk::{Desk, assert_in_order};

const NAMES: [&str; 8] = [
    "Moe",
    "=1+1",
    "Zoë O'Neil",
    "Average",
    "Sam King, Jr.",
    "李 雷",
    "Points possible",
    "7 of 9",
];
const TITLES: [&str; 8] = [
    "Quiz (10)",
    "Total",
    "Email",
    "-HW; 1",
    "1",
    "Score",
    "Essay (Real)",
    "Final Grade",
];
const SCORES: [&str; 8] = [
    "0", "8.125", "-3", "1250", "0.333333", "excused", "missing", "ungraded",
];

const MOST_TITLES: usize = 5;

/// Builds a course. `scores` has `MOST_TITLES` for each student.
fn course_script(names: &[&str], titles: &[&str], scores: &[&str], has_ids: bool) -> Vec<String> {
    let mut script = vec!["course add c".to_owned(), "category add Work".to_owned()];
    for (column, title) in titles.iter().enumerate() {
        script.push(format!(
            "assignment add --points {column}.5 --category Work -- \"{title}\""
        ));
    }
    for (row, name) in names.iter().enumerate() {
        let mut add = format!("student add \"{name}\"");
        if has_ids {
            add += &format!(" --id 00{row}");
        }
        script.push(add);
        for (title, score) in titles.iter().zip(&scores[row * MOST_TITLES..]) {
            script.push(format!("grade set -- \"{name}\" \"{title}\" {score}"));
        }
    }
    script
}

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(1030),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn export_then_import_gives_the_original(
        names in prop::sample::subsequence(&NAMES[..], 1..=5).prop_shuffle(),
        titles in prop::sample::subsequence(&TITLES[..], 1..=MOST_TITLES).prop_shuffle(),
        cells in prop::collection::vec(prop::sample::select(&SCORES[..]), 5 * MOST_TITLES),
        has_ids in any::<bool>(),
    ) {
        let mut script = course_script(&names, &titles, &cells, has_ids);
        script.push("grade list".into());
        for (file, flags) in [("a.csv", ""), ("b.xlsx", ""), ("c.tsv", "--scores adjusted")] {
            script.push(format!("export grades {flags} -o {file}"));
            script.push(format!("import {file} --name {file}"));
            script.push(format!("grade list --course {file}"));
        }
        let out = Desk::new().dialog("--db :memory: --format json", &[&script.join("\n")]);
        // Every other line is an import's summary.
        let lists: Vec<&str> = out.lines().step_by(2).collect();
        prop_assert_eq!(&lists[1..], &[lists[0]; 3]);
    }
}

#[test]
fn the_long_form_keeps_lateness_and_comments() {
    let desk = desk_with("gradescope.csv");
    desk.script(
        "grade set 10412305 Midterm --comment \"good, mostly\"
         export grades --long -o l.csv
         import l.csv --name copy",
    );
    assert_eq!(
        desk.rows("grade list --course copy"),
        desk.rows("grade list")
    );
}

#[test]
fn a_file_for_a_system_echoes_its_identities_and_reads_back_unchanged() {
    let starts = [
        (
            "canvas",
            "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (40101),",
            "\"Abernook, Talia\",7001,00412301,tabern,Section 1,9,",
        ),
        (
            "moodle",
            "First name,Last name,ID number,Institution,Department,\
             Email address,Assignment: Essay 1 (Real),",
            "Talia,Abernook,00412301,,,",
        ),
        (
            "blackboard",
            "\u{feff}\"Last Name\",",
            "\"tabern\",\"00412301\",\"2025-11-10 09:14:03\",\"Yes\",\"9.00\"",
        ),
        (
            "brightspace",
            "OrgDefinedId,Username,HW 1 Points Grade <Numeric MaxPoints:10>,",
            "#00412301,#tabern,9,18.5,44,91,110,#",
        ),
    ];
    for (system, header, row) in starts {
        let desk = desk_with(&format!("{system}.csv"));
        let before = scores(&desk, "");
        desk.script(&format!(
            "export grades --for {system} -o up.csv\nimport up.csv --course c --again"
        ));
        let file = desk.read("up.csv");
        // Windows gets a byte-order mark in any file that has accents.
        let is_marked_here = cfg!(windows) && !header.starts_with('\u{feff}');
        let file = if is_marked_here {
            file.trim_start_matches('\u{feff}')
        } else {
            &file
        };
        assert!(
            file.starts_with(header) && file.contains(row) && !file.contains("Current"),
            "{file}"
        );
        assert_eq!(scores(&desk, ""), before);
    }
}

#[test]
fn adjusted_scores_that_come_back_from_a_system_are_not_penalised_twice() {
    let desk = desk_with("canvas.csv");
    desk.script(
        "late set --per-day 10
         grade set tabern \"HW 1\" --late 1h
         grade set pdarve \"HW 2\" missing
         curve add Midterm --top",
    );
    let before = desk.rows("grade report");
    desk.script(
        "export grades --for canvas --scores adjusted -o up.csv
         import up.csv --course c",
    );
    assert!(desk.read("up.csv").contains("Section 1,8,18.5,44,100,110"));
    assert_eq!(desk.rows("grade report"), before);
    assert!(desk.rows("grade conflicts").is_empty());
}

#[test]
fn a_title_that_canvas_would_take_for_a_total_is_changed() {
    let desk = desk_with("canvas.csv");
    desk.ok("assignment add \"Lab Final Score\"");
    assert!(
        desk.ok("export grades --for canvas")
            .contains("Lab Final_Score")
    );
}

#[test]
fn the_registrars_file_waits_until_every_grade_is_settled() {
    let desk = desk_with("canvas.csv");
    desk.ok("category add Homework --weight 40 --match hw* --drop-lowest 1");
    assert!(
        desk.run("grade report")
            .err
            .contains("Midterm and Final Exam are in no weighted category")
    );
    assert!(
        desk.refused("export grades --for registrar --ungraded zero")
            .contains("no weighted category")
    );
    desk.script(
        "category add Exams --weight 60 --match midterm,final*
         student withdraw weskil
         grade override pdarve I --reason ill",
    );
    assert_in_order(
        &desk.refused("export grades --for registrar"),
        &["Osei Brindlecombe", "--ungraded"],
    );
    assert_eq!(
        desk.ok("export grades --for registrar --ungraded zero"),
        "ID,Grade\n00412301,A-\n00412302,F\n10412303,B-\n10412304,I\n"
    );
    let chosen = desk.ok(
        "export grades --for registrar --ungraded skip --columns Term=:2630,Surname=last,percent",
    );
    assert_in_order(
        &chosen,
        &["Term,Surname,percent\n", "2630,Brindlecombe,70.17\n"],
    );
}

#[test]
fn printed_reports_have_a_page_each_and_keep_text_as_text() {
    let desk = desk_with("classroom.csv");
    desk.script(
        "category add A --weight 100 --match Poster
         grade set tabern@example.edu Poster --comment <script>
         export grades --for students -o r.html",
    );
    let pages = desk.read("r.html");
    assert_eq!(pages.matches("<section").count(), 5);
    let warning = "no weighted category: Reading log and Unit test";
    assert_eq!(pages.matches(warning).count(), 5);
    assert!(
        pages.contains("&lt;script&gt;") && !pages.contains("<script") && !pages.contains("http")
    );
}
