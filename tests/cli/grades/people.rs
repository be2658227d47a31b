//! People across courses and years.

use serde_json::{Value, json};

use super::{currents, desk_after, scores};
use crate::desk::{Desk, assert_in_order};

/// A course for each of `name|student flags`, with one quiz.
fn school(classes: &[&str]) -> Desk {
    let mut script = String::new();
    for (position, class) in classes.iter().enumerate() {
        let (course, student) = class.split_once('|').unwrap();
        let score = 90 - 20 * position;
        script += &format!("course add {course}\nstudent add {student}\n");
        script += &format!("assignment add Quiz\ngrade fill Quiz {score}\n");
    }
    desk_after(&script)
}

fn courses_shown(desk: &Desk, student: &str) -> Value {
    desk.column(&format!("student show {student}"), "course")
}

#[test]
fn a_pupils_record_has_their_courses_and_marks_those_matched_by_name_alone() {
    let desk = school(&[
        r#"Bio --year 2025|"Ann Lee" --id 1"#,
        r#"Art --year 2026|"Ann Lee""#,
        r#"Gym --year 2026|"Ann Lee" --id 2"#,
        r#"Chem --year 2026|"Lee, Ann" --id 01"#,
    ]);
    desk.script(
        "assignment add Lab --due 2026-10-01\ngrade comment 01 Careful work\ncourse archive Bio",
    );
    insta::assert_snapshot!(desk.transcript(&[
        "student show Ann Lee",
        "student show Ann Lee --course *",
        "student link 01 Gym",
        "student link 01 Art",
        r#"sql "select course, person from course_grades""#,
        "student unlink 1 --course Bio",
        "student show 1 --course Bio --format csv",
    ]));
}

#[test]
fn an_id_alone_makes_nobody_one_person() {
    let desk = school(&["Bio|Ann --id 1", "Art|Bo --id 1"]);
    assert_eq!(courses_shown(&desk, "Ann"), json!(["Bio"]));
    assert!(
        desk.refused("student show 1 --course *")
            .contains("more than one person")
    );
}

#[test]
fn a_pattern_asks_every_course_and_adds_a_column() {
    let desk = school(&["Bio1|Ann", "Bio2|Bo", "Art|Ann"]);
    assert_eq!(
        desk.column("grade report --course bio*", "course"),
        json!(["Bio1", "Bio2"])
    );
    assert_eq!(
        currents(&desk, "--course * --below B --sort current"),
        json!([50.0, 70.0])
    );
    assert_eq!(
        desk.column("grade show Ann --course *", "course"),
        json!(["Bio1", "Art"])
    );
    assert_eq!(
        desk.column("grade stats --by course", "mean"),
        json!([90.0, 70.0, 50.0])
    );
    assert!(
        desk.refused("grade show Cy --course *")
            .contains("no student named")
    );
    assert!(
        desk.refused("grade set Ann Quiz 1 --course *")
            .contains("one course")
    );

    desk.ok("grade report --course * -o all.html");
    assert_eq!(desk.read("all.html").matches("<section").count(), 3);
}

#[test]
fn a_pattern_sets_up_all_of_its_courses_in_one_step_or_none() {
    let desk = school(&["Bio1|Ann", "Bio2|Bo"]);
    desk.changes("term add Q1 --from 2026-09-01 --until 2026-10-30 --course *");
    assert_eq!(
        desk.column("term list --course *", "name"),
        json!(["Q1", "Q1"])
    );
    desk.ok("category add Tests --course Bio2");
    assert!(
        desk.refused("category add Tests --course *")
            .contains("Bio2")
    );
}

const TWO_CLASSES: &str = "
course add P1
mark set check=80
student add Ann --id 1
assignment add Quiz --points 10 --due 2026-09-10
assignment add Lab --points 10 --due 2026-09-11
assignment add Poster --points 10 --due 2026-09-12
assignment add Essay --points 10 --due 2026-09-13
grade set Ann Quiz 6 --comment hurried
grade retake Ann Quiz 9
grade set Ann Lab check
grade set Ann Poster 7
course add P2 --like P1
student add Bo --id 1
assignment add Quiz --points 20 --due 2026-09-10
assignment add Lab --points 50 --due 2026-09-11
assignment add Essay --points 10 --due 2026-09-13
assignment add Map --points 10 --due 2026-09-14
assignment add Test --points 10 --due 2026-10-10
grade fill * 5
course use P1
";

#[test]
fn a_move_carries_scores_by_percent_and_lists_the_rest() {
    let desk = desk_after(TWO_CLASSES);
    let said = desk.changes("student move Ann P2 --on 2026-10-01").err;
    assert_in_order(
        &said,
        &["with 2 scores", "Bo has the id 1", "Poster (7/10)"],
    );

    // The essay is still owed, the map was before her time, and the test is after it.
    assert_eq!(
        scores(&desk, "Ann --course P2"),
        "Ann 12 40 ungraded excused ungraded"
    );
    assert_eq!(
        desk.column("grade show Ann --course P2", "adjusted")[0],
        json!(18)
    );
    assert_eq!(
        desk.column("assignment list --course P2", "points"),
        json!([20, 50, 10, 10, 10])
    );
    assert_eq!(desk.column("student list", "withdrawn"), json!([true]));
    assert_eq!(
        desk.column("student show Ann", "matched_by"),
        json!(["identity", "identity"])
    );

    desk.changes("student move Ann P1 --course P2");
    assert_eq!(scores(&desk, ""), "Ann 6 8 7 ungraded");
}

#[test]
fn a_move_after_a_quarter_has_closed_takes_its_grade_along() {
    let desk = desk_after(TWO_CLASSES);
    desk.script(
        "term add Q1 --from 2026-09-01 --until 2026-10-14 --course *
         term close Q1 --ungraded skip --course *
         student move Ann P2",
    );
    assert_eq!(currents(&desk, "--term Q1 --course P1"), json!([80.0]));
    assert_eq!(
        currents(&desk, "--term Q1 --course P2"),
        json!([25.0, 80.0])
    );
}

#[test]
fn a_move_does_not_guess_that_a_namesake_is_the_same_pupil() {
    let desk = school(&["P2|Ann", "P1|Ann"]);
    assert!(
        desk.refused("student move Ann P2")
            .contains("student link Ann P2")
    );
}

#[test]
fn next_years_course_is_set_up_like_this_years_and_the_old_one_is_archived() {
    let desk = desk_after(
        "course add Bio
         student add Ann
         term add Q1 --from 2026-09-01 --until 2027-02-28
         term add Q2 --from 2027-03-01 --until 2027-06-30
         term add Year Q1 Q2
         mark set check=85
         category add Tests --weight 100 --match *
         late set --category Tests --per-day 5
         assignment add Midterm
         assignment add Final --due 2027-06-10 --replaces Midterm
         grade set Ann Midterm check",
    );
    insta::assert_snapshot!(desk.transcript(&[
        "course add Bio",
        "course add Bio --year 2027-28 --like Bio --assignments",
        "term list",
        "assignment list",
        "late show",
        "course remove Bio",
        "course archive Bio --year 2026",
        "course list",
        "grade report --course *",
        "grade report --course Bio --year 2026",
        r#"sql "select year, course, student, current from course_grades where term is null""#,
        "course unarchive Bio",
    ]));
}

#[test]
fn a_purge_keeps_to_one_course_unless_a_pattern_takes_it_everywhere() {
    let desk = school(&[
        "Bio|Zelda --id 7001",
        "Art|Zelda",
        "Gym|Zelda --id 7001",
        "Chem|Bo",
    ]);
    desk.script(
        "term add Q1 --from 2026-09-01 --until 2026-10-30 --course *
         term close Q1 --course *
         grade comment Zelda Kind --term Q1 --course Bio
         course archive Bio",
    );
    let said = desk
        .run("student remove Zelda --purge --force --course Gym")
        .err;
    assert!(said.contains("also seem to be in Bio and Art"), "{said}");

    desk.ok("student remove Zelda --purge --force --course *");
    let file = std::fs::read(desk.path("desk.db")).unwrap();
    assert!(!String::from_utf8_lossy(&file).contains("Zelda"));
    assert_eq!(
        desk.column(r#"sql "select student from closed_grades""#, "student"),
        json!(["Bo"])
    );
}

#[test]
fn a_purge_everywhere_never_takes_a_namesake_with_another_id() {
    let desk = school(&["Bio|Ann --id 7001", "Art|Ann --id 7002"]);
    assert!(
        desk.refused("student remove Ann --purge --force --course *")
            .contains("more than one")
    );
    desk.ok("student remove 7001 --purge --force --course *");
    assert_eq!(
        desk.column("student list --course *", "id"),
        json!(["7002"])
    );
}

#[test]
fn a_student_merged_into_a_withdrawn_record_stays_in_the_reports() {
    let desk = school(&["Art|Annie"]);
    desk.script("student add Ann\nstudent withdraw Ann");
    assert!(
        desk.changes("student merge Annie Ann")
            .err
            .contains("reinstated")
    );
    assert_eq!(currents(&desk, ""), json!([90.0]));
}

#[test]
fn course_grades_is_never_stale_and_sql_has_median_and_sqrt() {
    let desk = school(&["Bio|Ann", "Art|Bo", "Gym|Cy", "Chem|Di"]);
    let query = "sql select median(current) m, sqrt(count(*)) s from Course_Grades --format csv";
    let answers = desk.script(&format!(
        "{query}\ngrade set Di Quiz 100\n{query}\nundo\n{query}"
    ));
    assert_eq!(
        answers,
        "m,s\n60,2\n".to_owned() + "m,s\n80,2\n" + "m,s\n60,2\n"
    );

    let running = r#"sql "select median(current) over (order by current rows 1 preceding) m from course_grades""#;
    assert_eq!(desk.column(running, "m"), json!([30, 40, 60, 80]));
    desk.refused(r#"sql "delete from course_grades""#);
}
