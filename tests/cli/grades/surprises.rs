//! Steps that could move a grade without the teacher meaning to.

use serde_json::json;

use super::scores;
use crate::desk::{Desk, assert_in_order};

const CANVAS: &str = r#"Student,ID,SIS User ID,SIS Login ID,Section,Exam (11)
    Points Possible,,,,,100
"Sample, Al",1,007,al,A,60
"Sample, Bo",2,008,bo,A,70
"Sample, Cy",3,009,cy,A,
"#;

#[test]
fn an_adjusted_upload_never_comes_back_as_raw_scores_even_after_the_policy_has_moved() {
    let moves = [
        (
            "late set --per-day 10\ngrade set al Exam --late 2d",
            "grade extend al Exam --by 1d",
            json!([50.0, 70.0, null]),
        ),
        (
            "curve add Exam --mean 75",
            "grade set cy Exam 50",
            json!([75.0, 87.5, 62.5]),
        ),
    ];
    for (policy, afterwards, grades) in moves {
        let desk = Desk::new();
        desk.write("c.csv", CANVAS);
        let export = "export grades --for canvas --scores adjusted -o up.csv";
        desk.script(&format!(
            "import c.csv
             {policy}
             {export}
             {afterwards}
             import up.csv --course c"
        ));
        assert!(scores(&desk, "").starts_with("Al Sample 60; Bo Sample 70"));
        assert_eq!(desk.column("grade report", "current"), grades);
    }
}

#[test]
fn imports_reverted_in_any_order_leave_none_of_their_scores() {
    for order in [[2, 3], [3, 2]] {
        let desk = Desk::new();
        for (file, rows) in [
            ("1.csv", "Moe,60\nLarry,"),
            ("2.csv", "Moe,70\nLarry,10"),
            ("3.csv", "Moe,80\nLarry,20"),
        ] {
            desk.write(file, format!("Name,Exam\n{rows}\n"));
            desk.ok(&format!("import grades {file} --course c"));
        }
        for change in order {
            desk.changes(&format!("grade revert {change}"));
        }
        assert_eq!(scores(&desk, ""), "Moe 60; Larry ungraded");
    }
}

#[test]
fn what_a_later_file_gave_again_stays_until_that_import_is_reverted_too() {
    let files = [
        "Exam /10\nMoe,6\nLarry,",
        "Exam /20\nMoe,14\nLarry,1",
        "Exam /20\nMoe,14\nLarry,",
        "Exam /20\nMoe,19",
    ];
    // The scores as they stand after each file.
    let first = "Moe 6; Larry ungraded";
    let second = "Moe 14; Larry 1";
    let third = "Moe 14; Larry ungraded";
    let fourth = "Moe 19; Larry ungraded";
    // Each step reverts one change, and leaves these scores and points possible.
    for steps in [
        [(2, fourth, 20), (4, third, 20), (3, first, 10)],
        [(4, second, 20), (2, third, 20), (3, first, 10)],
        [(4, second, 20), (3, second, 20), (2, first, 10)],
        [(2, fourth, 20), (3, fourth, 20), (4, first, 10)],
    ] {
        let desk = Desk::new();
        for (number, rows) in files.iter().enumerate() {
            desk.write(&format!("{number}.csv"), format!("Name,{rows}\n"));
            desk.ok(&format!("import grades {number}.csv --course c"));
        }
        for (change, left, points) in steps {
            desk.changes(&format!("grade revert {change}"));
            assert_eq!(scores(&desk, ""), left, "{steps:?}");
            assert_eq!(
                desk.column("assignment list", "points"),
                json!([points]),
                "{steps:?}"
            );
        }
    }
}

#[test]
fn a_name_with_spaces_needs_no_quotes_where_its_words_could_be_arguments_of_their_own() {
    let desk = Desk::new();
    desk.write(
        "c.csv",
        "Name,HW 1,Quiz,Quiz 1\nMoe Howard,5,6,7\nBo,1,2,3\n",
    );
    desk.script(
        "import c.csv
         grade history Moe Howard
         grade list Moe Howard
         assignment set HW 1 --points 20",
    );
    desk.script("grade set Bo HW 1 --late 1h\ngrade set Bo Quiz 1");
    assert_eq!(scores(&desk, ""), "Moe Howard 5 6 7; Bo 1 1 3");
    assert_eq!(
        desk.column("grade list Bo", "late_seconds"),
        json!([3600, null, null])
    );
    assert_eq!(
        desk.column("assignment list", "points"),
        json!([20, 100, 100])
    );
}

#[test]
fn filling_with_missing_spares_work_that_was_handed_in_late() {
    let desk = Desk::new();
    desk.write("c.csv", CANVAS.replace(",70", ","));
    desk.script("import c.csv\ngrade set cy Exam --late 1h");
    assert_in_order(
        &desk.changes("grade fill Exam missing").err,
        &["warning", "Cy Sample"],
    );
    assert_eq!(
        scores(&desk, ""),
        "Al Sample 60; Bo Sample missing; Cy Sample ungraded"
    );
}

#[test]
fn a_student_who_leaves_a_curved_course_draws_a_warning() {
    let desk = Desk::new();
    desk.write("c.csv", CANVAS);
    desk.ok("import c.csv");
    assert!(!desk.run("student withdraw cy").err.contains("warning"));
    desk.ok("curve add Exam --top 100");
    for command in [
        "student withdraw bo",
        "student reinstate bo",
        "student remove bo",
    ] {
        assert!(
            desk.run(command).err.contains("may have moved"),
            "{command}"
        );
    }
}

#[test]
fn the_dialog_says_when_it_puts_back_what_was_deleted_from_its_file() {
    let desk = Desk::new();
    desk.write("c.txt", "Moe,80,90\nLarry,70,60\n");
    assert!(
        !desk
            .run_with("gradebook c.txt", "add\nMoe\n50\n")
            .err
            .contains("put back")
    );
    desk.write("c.txt", "Moe,80,90,50\n");
    assert_in_order(
        &desk.run("gradebook c.txt").err,
        &["warning", "Larry", "put back"],
    );
}
