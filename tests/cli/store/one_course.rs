//! `restore --course`.

use serde_json::{Value, json};

use crate::desk::Desk;

/// Two courses, and a backup of them in `old.db`. Bio is in use.
fn desk_with_two_courses() -> Desk {
    let desk = Desk::new();
    desk.write(
        "art.csv",
        "Name,Clay /10,Ink /20\nAnn Lee,8,15\nBo Diaz,7,\n",
    );
    desk.script(
        "import art.csv --name Art\ncategory add Studio --weight 100\n\
         assignment set Clay --category Studio\nmark set check=85\ngrade set Bo Diaz Ink check\n\
         course add Bio\ngrade add Cy 60\nbackup old.db",
    );
    desk
}

fn sheet(desk: &Desk, database: &str, course: &str) -> Vec<Value> {
    desk.rows(&format!(
        "--db {database} sql select * from grade_sheet where course = '{course}' \
         order by student, assignment"
    ))
}

#[test]
fn restoring_a_course_says_what_it_changes_or_why_not() {
    let desk = desk_with_two_courses();
    desk.script("course use Art\ngrade set Ann Lee Clay 2\nstudent add Di\nassignment remove Ink");
    insta::assert_snapshot!(desk.transcript(&[
        "restore old.db --course art",
        "restore old.db --course Art",
        "grade history \"Ann Lee\"",
        "restore old.db --course Arts",
        "course rename Art Pottery",
        "course add Art",
        "restore old.db --course Art",
    ]));
}

#[test]
fn a_course_comes_back_whatever_has_happened_to_it_and_the_others_stay() {
    let mishaps = [
        "course remove Art",
        "course remove Art\ncourse add Art\ngrade add Zed 1",
        "course use Art\ngrade set Ann Lee Clay 2\ncategory remove Studio\nstudent remove Bo Diaz",
        "course use Art\nmark set check=10\nstudent add Zed\ncourse rename Art Pottery",
    ];
    for mishap in mishaps {
        let desk = desk_with_two_courses();
        desk.script(&format!("{mishap}\ngrade add Cy 90 --course Bio"));
        let bio = sheet(&desk, "desk.db", "Bio");

        desk.changes("restore old.db --course Art");
        let art = sheet(&desk, "desk.db", "Art");
        assert_eq!(art, sheet(&desk, "old.db", "Art"), "{mishap}");
        assert_eq!(sheet(&desk, "desk.db", "Bio"), bio);
        assert_eq!(desk.rows("course list").len(), 2);
        desk.ok("check");
    }
}

#[test]
fn a_course_from_another_database_gets_ids_of_its_own() {
    let source = desk_with_two_courses();
    let desk = Desk::new();
    desk.script("course add Maths\ngrade add Moe 50\ngrade add Larry 60\nstudent remove Larry");
    desk.write("old.db", std::fs::read(source.path("old.db")).unwrap());
    let maths = sheet(&desk, "desk.db", "Maths");

    for _ in 0..2 {
        desk.changes("restore old.db --course Art");
        assert_eq!(
            sheet(&desk, "desk.db", "Art"),
            sheet(&desk, "old.db", "Art")
        );
        assert_eq!(sheet(&desk, "desk.db", "Maths"), maths);
        desk.ok("check");
    }
    assert!(!desk.ok("grade history --course Art").contains("Larry"));
    assert_eq!(desk.column("grade list", "student"), json!(["Moe"]));
}

#[test]
fn every_course_of_a_format_1_backup_comes_into_an_empty_database() {
    let desk = Desk::new();
    desk.copy_in("tests/format/1", "old");
    desk.copy_in("tests/format/1", "upgraded");
    for row in desk.rows("--db upgraded/homeroom.db course list") {
        let course = row["name"].as_str().unwrap();
        desk.ok(&format!("restore old/homeroom.db --course \"{course}\""));
        let report = format!("grade report --course \"{course}\"");
        let original = desk.rows(&format!("--db upgraded/homeroom.db {report}"));
        assert_eq!(desk.rows(&report), original, "{course}");
    }
    desk.ok("check");
}

#[test]
fn a_purged_student_stays_out_and_a_whole_restore_warns_of_them() {
    let desk = desk_with_two_courses();
    desk.script("course use Art\nstudent remove Ann Lee --purge --force\ncourse remove Art");

    let run = desk.changes("restore old.db --course Art");
    assert!(run.err.contains("1 student whom you have purged"));
    assert!(!run.err.contains("Ann"), "{}", run.err);
    let students = desk.column("student list --course Art", "student");
    assert_eq!(students, json!(["Bo Diaz"]));

    let whole = desk.run("restore old.db --dry-run").err;
    assert!(whole.contains("brings back 1 student"), "{whole}");
}

#[test]
fn an_import_that_was_reverted_since_can_be_reverted_again() {
    let desk = Desk::new();
    desk.write("one.csv", "Name,Quiz /10\nAnn Lee,5\n");
    desk.write("two.csv", "Name,Quiz /10\nAnn Lee,9\n");
    desk.script("import one.csv --name Art\nimport two.csv --course Art\nbackup old.db");
    desk.ok("grade revert 2");

    desk.changes("restore old.db --course Art");
    assert_eq!(desk.column("grade list", "score"), json!([9]));
    desk.ok("grade revert 2");
    assert_eq!(desk.column("grade list", "score"), json!([5]));
}

#[test]
fn a_name_that_comes_back_each_year_restores_only_the_year_that_is_named() {
    let desk = Desk::new();
    desk.script(
        "course add Art --year 2025\ngrade add Ann 70\nbackup old.db\ngrade set Ann 1 10\n\
         course add Art --year 2026\ngrade add Bo 60",
    );
    assert!(
        desk.refused("restore old.db --course Art")
            .contains("Art 2025")
    );
    desk.refused("restore old.db --course Art --year 2026");

    desk.changes("restore old.db --course Art --year 2025");
    let scores = desk.column("sql select score from grade_sheet order by year", "score");
    assert_eq!(scores, json!([70, 60]));
}

#[test]
fn terms_closed_grades_and_retakes_come_back_into_any_database() {
    let desk = Desk::new();
    desk.script(
        "course add Art\nterm add Q1 --from 2026-09-01 --until 2026-10-01\nterm add Exam\n\
         term add Year Q1=80 Exam=20\nstudent add Ann\nassignment add Quiz --due 2026-09-10\n\
         assignment add Final --term Exam\ngrade set Ann Quiz 50\ngrade retake Ann Quiz 70\n\
         grade set Ann Final 90\nassignment set Final --replaces Quiz\nterm close Q1\n\
         backup old.db\ncourse remove Art --force",
    );
    desk.script("course add Filler");
    desk.dialog(
        "--db other.db",
        &["course add Bio\nterm add T\ngrade add Bo 1"],
    );

    for database in ["desk.db", "other.db"] {
        desk.ok(&format!("--db {database} restore old.db --course Art"));
        let grades = "term, student, final, closed from course_grades";
        for source in [grades, "* from closed_grades", "* from retakes"] {
            let query = format!("sql select {source} where course = 'Art'");
            let original = desk.rows(&format!("--db old.db {query}"));
            assert!(!original.is_empty());
            assert_eq!(desk.rows(&format!("--db {database} {query}")), original);
        }
        desk.ok(&format!("--db {database} check"));
    }
}

#[test]
fn a_returning_student_is_linked_to_their_own_records_as_those_are_now() {
    let desk = Desk::new();
    desk.script(
        "course add Bio\nstudent add Annie\ncourse add Art\nstudent add Ann\n\
         student link Ann Bio Annie\nbackup old.db\ncourse remove Art\n\
         course add Maths\nstudent add Anna\nstudent link Anna Bio Annie",
    );
    desk.changes("restore old.db --course Art");
    let people = "sql select group_concat(name, ' ' order by name) names
                  from student join student_person on student_id = id group by person";
    assert_eq!(desk.column(people, "names"), json!(["Ann Anna Annie"]));
}
