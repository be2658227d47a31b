//! Whole outputs of the commands that people read, as snapshots.

use insta::assert_snapshot;

use crate::desk::Desk;

const BIOLOGY: &str = "\
Student,ID,Email,Section,HW 1,HW 2,HW 3,Midterm,Final
(out of),,,,10,20,20,100,100
(due),,,,2026-09-10,2026-09-24,2026-10-08,2026-10-12,2026-12-10
Moe Howard,101,moe@example.edu,A,9,18,12,72.5,
Larry Fine,102,larry@example.edu,A,4,missing,,55,
Curly Joe,103,curly@example.edu,B,10,EX,19,91,
";

/// A weighted course of three students, part of the way through its term.
fn biology() -> Desk {
    let desk = Desk::new();
    desk.write("biology.csv", BIOLOGY);
    desk.script(
        "import biology.csv
         category add Homework --weight 40 --match hw* --drop-lowest 1
         category add Exams --weight 60 --match midterm,final",
    );
    desk
}

#[test]
fn a_course_lists_what_it_holds() {
    assert_snapshot!(biology().transcript(&[
        "course list",
        "course show",
        "student list --section A",
        "assignment list --since 2026-10-01 --until 2026-10-31",
        "category list",
        "grade list --status missing,excused",
        "grade missing",
        "grade imports",
    ]));
}

#[test]
fn reports_give_and_explain_each_grade() {
    assert_snapshot!(biology().transcript(&[
        "grade override 102 I --reason illness",
        "grade report",
        "grade report --below C",
        "grade show 101 --if Final=85%",
        "grade need 101 B",
        "grade need 102 50 --on Final",
    ]));
}

#[test]
fn statistics_cover_grades_sections_and_adjusted_scores() {
    assert_snapshot!(biology().transcript(&[
        "grade stats --final",
        "grade stats --by section",
        "curve add Midterm --add 5",
        "grade stats --by assignment --adjusted",
    ]));
}

#[test]
fn an_hourly_penalty_stops_at_the_floor() {
    assert_snapshot!(biology().transcript(&[
        "late set --per-hour 5 --floor 50 --grace 15m",
        "late show",
        "grade set 101 \"HW 1\" --late 10m",
        "grade set 101 \"HW 2\" --late 30h --comment \"see me\"",
        "grade set 101 Midterm --late 26h",
        "grade extend 101 Midterm --by 1d",
        "grade show 101",
        "late set --floor 120",
    ]));
}

#[test]
fn never_drop_omit_and_extra_credit_can_be_set_and_taken_back() {
    assert_snapshot!(biology().transcript(&[
        "assignment set \"HW 3\" --never-drop",
        "assignment set Final --omit",
        "assignment set \"HW 1\" --extra-credit",
        "assignment list",
        "grade show 101",
        "assignment set * --no-never-drop --no-omit --no-extra-credit",
        "grade report",
    ]));
}

#[test]
fn curves_are_listed_and_removed_by_number() {
    assert_snapshot!(biology().transcript(&[
        "curve add Midterm --mean 70%",
        "curve add Midterm --top",
        "curve add --add 2",
        "curve remove --number 1",
        "curve list",
        "export grades --adjusted",
        "export grades --raw",
        "curve remove --number 1",
    ]));
}

#[test]
fn a_login_or_an_email_names_one_student() {
    assert_snapshot!(biology().transcript(&[
        "student add Shemp --login shemp1 --email shemp@example.edu",
        "student add Joe --login shemp1",
        "student set shemp1 --email moe@example.edu",
        "student set shemp@example.edu --login none --excuse-before 2026-09-30",
        "student withdraw 102",
        "student list",
    ]));
}

#[test]
fn the_history_tells_of_edits_conflicts_and_reverts() {
    let desk = biology();
    desk.write("week2.csv", "ID,Midterm\n101,80\n102,58\n");
    assert_snapshot!(desk.transcript(&[
        "grade set 101 Midterm 75",
        "import week2.csv --course biology",
        "grade conflicts",
        "grade resolve --keep file",
        "grade history --change 5",
        "grade revert 5",
        "grade history --assignment Midterm --since 2026-10-15",
        "grade history --until 2026-10-14",
    ]));
}

#[test]
fn scores_can_be_entered_in_order_of_last_name() {
    let desk = biology();
    let entered = desk.dialog_transcript("grade enter Final --alphabetical", &["60", "m", "95%"]);
    let listed = desk.transcript(&["grade list --assignment Final"]);
    assert_snapshot!(entered + &listed);
}

#[test]
fn the_dialog_offers_near_titles_or_else_lists_them() {
    let answers = [
        "Add", "101", "Finl", "Essay", "Final", "lots", "1,234", "88", "Lookup", "101",
    ];
    assert_snapshot!(biology().dialog_transcript("gradebook", &answers));
}

#[test]
fn each_system_gets_its_own_form_of_file() {
    assert_snapshot!(biology().transcript(&[
        "export grades --for canvas",
        "export grades --for moodle",
        "export grades --for blackboard",
        "export grades --for brightspace",
        "export grades --for registrar",
        "export grades --for registrar --ungraded skip --columns Term=:2630,id,last,percent",
    ]));
}

#[test]
fn a_refusal_says_what_to_do_next() {
    assert_snapshot!(biology().transcript(&[
        "grade show Moe",
        "grade add 101 50",
        "grade set 101 Midtrem 50",
        "grade set 101 Midterm lots",
        "grade set 101 Midterm 1.2345678",
        "grade set 101 Midterm 17/20",
        "grade extend 101 Final --until 2026-12-01",
        "assignment set Final --category Exam",
        "assignment set Final --category Labs",
        "assignment merge \"HW 2\" \"HW 3\"",
        "student merge 101 102",
        "student list --section C",
        "scale set A=90 B=80",
        "course add BIOLOGY",
        "gradebook biolgy",
    ]));
}

#[test]
fn each_command_that_takes_a_section_keeps_to_it() {
    let desk = biology();
    let entered = desk.dialog_transcript("grade enter \"HW 3\" --section A --ungraded", &["15"]);
    let others = desk.transcript(&[
        "grade fill Final 90 --section B",
        "grade list --section B --since 2026-10-12",
        "grade missing --section A --until 2026-09-30",
        "grade report --section B",
        "grade stats Midterm --section A",
        "export grades --section B",
        "assignment list --category Exams",
    ]);
    assert_snapshot!(entered + &others);
}

#[test]
fn a_new_file_for_the_dialog_can_name_its_course() {
    let desk = biology();
    let started = desk.dialog_transcript("gradebook art.txt --name Painting", &["Add", "Bo", "7"]);
    let joined = desk.dialog_transcript("gradebook copy.txt --course Painting", &[]);
    assert_snapshot!(started + &joined);
    assert_eq!(desk.read("copy.txt").trim_end(), "Bo,7");
}

#[test]
fn replacing_a_course_keeps_its_policy() {
    let desk = biology();
    desk.write("biology.csv", "Name,HW 9 /10\nShemp,8\n");
    assert_snapshot!(desk.transcript(&[
        "import biology.csv --replace --again",
        "import biology.csv --replace",
        "student set Shemp --name \"Howard, Shemp\"",
        "grade show \"Shemp Howard\"",
    ]));
}

#[test]
fn a_printed_page_gives_the_scores_the_workings_and_the_grade() {
    let desk = biology();
    desk.script(
        "grade set 101 Midterm --comment <b>
         curve add Midterm --add 5
         assignment add Essay
         grade show 101 -o moe.html",
    );
    let page = desk.read("moe.html");
    let (_, body) = page.split_once("<body>").unwrap();
    assert_snapshot!(body);
}
