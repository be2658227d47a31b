//! Marking periods, semesters and closing.

use serde_json::json;

use super::{currents, desk_after, scores};
use crate::desk::{Desk, assert_in_order};

/// Today is in Q1. Ann has 80 and then 60, and Bo 50 and then nothing.
const SEMESTER: &str = r#"
course add Bio --year 2026
student add Ann --id 1
student add Bo --id 2
term add Q1 --from 2026-09-01 --until 2026-10-30
term add Q2 --from 2026-10-31 --until 2027-01-15
term add "Exam 1"
term add S1 Q1=40 Q2=40 "Exam 1"=20
assignment add Quiz --points 10 --due 2026-09-10
grade set Ann Quiz 8
grade set Bo Quiz 5
assignment add Quiz --points 200 --due 2026-11-10
grade set Ann Quiz 120 --term Q2
"#;

#[test]
fn a_semester_is_explained_as_a_course_is() {
    let desk = desk_after(SEMESTER);
    desk.script("category add Work --weight 100 --match *\ngrade comment Bo Try harder --term Q1");
    insta::assert_snapshot!(desk.transcript(&[
        "term list",
        "grade report",
        "grade report --by term",
        "grade report --by category",
        "grade show Bo",
        "grade need Bo C",
        "grade stats --by term",
        "term close Q1",
        "grade show Bo --term Q1",
        "export grades --for registrar --term Q1 --columns id,term,letter,comment",
    ]));
}

#[test]
fn periods_are_weighted_and_not_pooled_and_one_with_no_grade_is_left_out() {
    let desk = desk_after(SEMESTER);
    assert_eq!(currents(&desk, ""), json!([70.0, 50.0]));
    assert_eq!(desk.column("grade report", "final"), json!([70.0, 25.0]));

    let pooled = desk.changes("term remove S1").err;
    assert!(pooled.contains("Ann (70.00 to 60.95)"), "{pooled}");
    assert!(desk.run("grade report").err.contains("pools their work"));
}

#[test]
fn a_first_quarter_alone_hides_no_later_work() {
    let desk = desk_after(
        "grade add Ann 100
         term add Q1 --from 2026-09-01 --until 2026-10-30
         assignment add Essay --due 2026-11-05
         grade set Ann Essay 50",
    );
    assert_eq!(currents(&desk, ""), json!([75.0]));
    assert_eq!(currents(&desk, "--term Q1"), json!([100.0]));
    for command in [
        "export grades --for registrar --columns name,letter",
        "term close Q1",
    ] {
        assert!(desk.refused(command).contains("Essay is in no period"));
    }
}

#[test]
fn work_goes_to_the_named_period_or_its_due_days_or_the_present_one() {
    let desk = desk_after(SEMESTER);
    desk.script(
        r#"assignment add Paper --due 2026-10-30
           assignment add Final --due 2026-10-30 --term "Exam 1"
           assignment add Undated
           term use Q2
           assignment add Later"#,
    );
    let terms = json!(["Q1", "Q2", "Q1", "Exam 1", "Q1", "Q2"]);
    assert_eq!(desk.column("assignment list --term all", "term"), terms);
    let in_sql = r#"sql "select term from grade_sheet where student = 'Ann'""#;
    assert_eq!(desk.column(in_sql, "term"), terms);
    assert_eq!(currents(&desk, ""), json!([60.0, null]));
}

#[test]
fn a_title_that_comes_again_is_the_present_periods_or_is_asked_about() {
    let desk = desk_after(SEMESTER);
    assert!(
        desk.changes("grade set Ann Quiz 9")
            .err
            .contains("Quiz (Q1)")
    );
    desk.changes(r#"grade set Bo "Quiz (Q2)" 100"#);
    assert_eq!(scores(&desk, ""), "Ann 9 120; Bo 5 100");

    desk.ok(r#"term use "Exam 1""#);
    assert!(
        desk.refused("grade set Ann Quiz 1")
            .contains("Quiz (Q1) or Quiz (Q2)")
    );
}

#[test]
fn terms_that_do_not_fit_together_are_refused() {
    let desk = desk_after(SEMESTER);
    desk.ok("term add Year S1=1");
    insta::assert_snapshot!(desk.refusals(&[
        "term add Q3 --from 2027-01-15 --until 2027-03-01",
        "term add Q3 --from 2027-03-01 --until 2027-02-01",
        "term add q1",
        "term add S2 Q3=50 Q4=50",
        "term add S2 S1=50 Q1=50",
        "term add S2 Q1=0",
        "term set S1 Year=1",
        "term set Q1 Q2=1 --from 2026-09-01",
        "term set Q2 --from 2026-10-01",
        "term remove Q1",
        "term reopen Q1",
        r#"term close "Exam 1""#,
        "term close Q2",
        "term close Q2 --ungraded skip",
        "assignment add Essay --term S1",
        r#"assignment set "Quiz (Q2)" --due 2026-10-01"#,
        "grade report --term Q5",
    ]));
}

fn with_q1_closed() -> Desk {
    let desk = desk_after(SEMESTER);
    desk.script(
        "category add Work --weight 100 --match *
         mark set check=85
         assignment add Lab --points 10 --due 2026-09-12
         grade set Ann Lab check --late 1d
         grade set Bo Lab 5",
    );
    desk.changes("term close Q1");
    desk
}

#[test]
fn a_closed_terms_scores_and_work_cannot_be_changed() {
    let desk = with_q1_closed();
    desk.write("new.csv", "Student,Lab\nAnn,3\n");
    for command in [
        "grade set Ann Lab 1",
        "grade set Ann Lab --late 0",
        "grade retake Ann Lab 10",
        "grade extend Ann Lab --by 2d",
        "grade fill Lab missing",
        "grade enter Lab",
        "grade override Ann A --reason appeal --term Q1",
        "assignment add Essay --due 2026-09-20",
        "assignment set Lab --points 20",
        "assignment set l* --omit",
        r#"assignment set "Quiz (Q2)" --term Q1"#,
        r#"assignment set "Quiz (Q2)" --replaces Lab"#,
        r#"assignment merge Lab "Quiz (Q2)""#,
        "assignment remove Lab",
        "curve add Lab --add 1",
        "student remove Ann",
        "student merge Ann Bo --keep first",
        "term set Q1 --from 2026-09-11",
        "term close Q1",
        "import new.csv --name Bio --replace",
    ] {
        let refusal = desk.refused(command);
        assert!(refusal.contains("term reopen"), "`{command}`: {refusal}");
    }
}

#[test]
fn no_change_of_policy_moves_a_closed_grade_until_it_is_reopened() {
    let desk = with_q1_closed();
    let report = "grade report --term Q1";
    let stored = desk.rows(report);
    desk.script(
        "late set --per-day 10
         mark set check=50
         scale set A=50 F=0
         category set Work --drop-highest 1
         curve add --add 5
         student withdraw Bo",
    );
    assert_eq!(desk.rows(report), stored);
    let sql = "SELECT group_concat(percent || letter, ' ') FROM closed_grades";
    let in_the_shell: String = desk.db().query_row(sql, [], |row| row.get(0)).unwrap();
    assert_eq!(in_the_shell, "82.5B- 50.0F");

    let reopened = desk.changes("term reopen Q1").err;
    assert_in_order(&reopened, &["regraded 1 mark", "lowers the grade of Ann"]);
    assert_eq!(currents(&desk, "--term Q1"), json!([45.0]));
}

#[test]
fn closing_a_semester_closes_its_parts_and_reopening_a_part_reopens_it() {
    let desk = desk_after(SEMESTER);
    desk.script("term set S1 Q1=1 Q2=1\nterm remove \"Exam 1\"");
    desk.changes("term close S1 --ungraded zero");
    assert_eq!(
        desk.column("term list", "closed"),
        json!([true, true, true])
    );
    assert_eq!(currents(&desk, ""), json!([70.0, 25.0]));
    assert!(
        desk.refused("grade override Bo C --reason appeal")
            .contains("term reopen S1")
    );

    desk.changes("term reopen Q2");
    assert_eq!(
        desk.column("term list", "closed"),
        json!([true, false, false])
    );
}

#[test]
fn an_import_leaves_a_closed_term_alone_and_says_what_it_left() {
    let desk = with_q1_closed();
    desk.write("week.csv", "Student,Lab,Quiz (Q2)\nAnn,3,120\nBo,5,80\n");
    let said = desk.changes("import week.csv --course Bio").err;
    assert_in_order(
        &said,
        &["Q1 is closed", "1 score", "Ann, Lab (3 in the file)"],
    );
    assert_eq!(scores(&desk, ""), "Ann 8 8.5 120; Bo 5 5 80");

    desk.script("term reopen Q1\nimport week.csv --course Bio\ngrade resolve --keep file");
    assert_eq!(scores(&desk, "--term Q1"), "Ann 8 3; Bo 5 5");
}

#[test]
fn a_new_quarters_file_may_have_the_last_ones_titles() {
    let desk = with_q1_closed();
    desk.write("q2.csv", "Student,Lab\nOut of,30\nAnn,27\n");
    desk.changes("import q2.csv --course Bio --term Q2");
    assert_eq!(scores(&desk, "Ann"), "Ann 8 8.5 120 27");
    desk.ok("check");
}

#[test]
fn an_import_that_a_closed_term_rests_on_cannot_be_reverted() {
    let desk = desk_after("course add Bio\nterm add Q1 --from 2026-09-01 --until 2026-10-30");
    desk.write("week.csv", "Student,Lab\nOut of,10\nAnn,3\n");
    desk.script("import week.csv --course Bio\nterm close Q1");
    assert!(desk.refused("grade revert 3").contains("term reopen"));
}

#[test]
fn slip_days_last_the_course_and_a_category_may_have_its_own_late_policy() {
    let desk = desk_after(SEMESTER);
    desk.script(
        "late set --per-day 10 --slip-days 1
         grade set Ann Quiz --late 1d --term Q1
         grade set Ann Quiz --late 1d --term Q2",
    );
    assert_eq!(currents(&desk, "Ann --term Q1"), json!([80.0]));
    assert_eq!(currents(&desk, "Ann --term Q2"), json!([50.0]));

    // Work that no penalty touches takes no slip day.
    desk.script("category add Lenient\nassignment set Quiz --category Lenient");
    desk.changes("late set --category Lenient --per-day 0");
    assert_eq!(currents(&desk, "Ann --term Q2"), json!([60.0]));
    desk.changes("late remove --category Lenient");
    assert_eq!(currents(&desk, "Ann --term Q2"), json!([50.0]));
}

#[test]
fn a_pattern_marks_no_future_work_missing() {
    let desk = desk_after(SEMESTER);
    desk.script(
        "assignment add HW1 --due 2026-10-01
         assignment add HW2 --due 2026-10-20
         grade extend Bo HW1 --until 2026-10-16",
    );
    assert!(
        desk.changes("grade fill hw* missing")
            .err
            .contains("not yet due")
    );
    assert_eq!(
        scores(&desk, "--assignment hw*"),
        "Ann missing ungraded; Bo ungraded ungraded"
    );
    assert!(
        desk.changes("grade fill HW2 0")
            .err
            .contains("warning: HW2 is not yet due")
    );
}

#[cfg(unix)]
#[test]
fn an_extension_is_elapsed_time_across_a_change_of_clocks() {
    let desk = desk_after(
        r#"student add Ann
           late set --per-day 10
           assignment add Essay --due "2026-10-30 23:59"
           grade extend Ann Essay --until "2026-11-02 23:59"
           grade set Ann Essay 90 --late 73h"#,
    );
    for (zone, percent) in [("EST5EDT,M3.2.0,M11.1.0", "90.00"), ("UTC0", "80.00")] {
        let mut report = desk.command("grade report --format csv");
        report.env("TZ", zone);
        assert!(
            crate::desk::finish(report, "").out.contains(percent),
            "{zone}"
        );
    }
}

#[test]
fn a_change_that_lowers_or_hides_a_grade_says_so() {
    for (command, said) in [
        (
            "assignment set Quiz --points 20",
            "lowers the grade of Ann (70.00 to 50.00)",
        ),
        ("assignment set Quiz --omit", "leaves no grade for Bo"),
        ("assignment remove Quiz", "leaves no grade for Bo"),
        ("term set S1 Q1=1 Q2=3", "lowers the grade of Ann"),
        ("scale set P=40 F=0", "changes the letter of Ann (C- to P)"),
        ("curve add Quiz --add -1", "lowers the grade of Ann"),
        (
            "grade retake Ann Quiz 1 --keep latest",
            "lowers the grade of Ann",
        ),
    ] {
        let told = desk_after(SEMESTER).changes(command).err;
        assert!(told.contains(said), "`{command}`: {told}");
    }
}
