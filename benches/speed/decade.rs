//! Questions put to ten school years of five classes each.

use std::fmt::Write;

use rusqlite::Connection;

use crate::bench::{Bench, DATABASE};
use crate::cost::Cost;
use crate::inputs::word;

const FIRST_YEAR: usize = 2016;
const YEARS: usize = 10;
const CLASSES: usize = 5;
const PUPILS: usize = 28;
const ASSIGNMENTS: usize = 120;
const RUNS: usize = 11;

const POLICY: &str = "course add Model --year 2016
term add Q1 --from 2016-09-01 --until 2016-10-31
term add Q2 --from 2016-11-01 --until 2017-01-31
term add Q3 --from 2017-02-01 --until 2017-03-31
term add Q4 --from 2017-04-01 --until 2017-06-30
term add S1 Q1 Q2
term add S2 Q3 Q4
term add Year S1 S2
category add Homework --weight 40 --match hw* --drop-lowest 1
category add Tests --weight 60 --match test*";

/// Typing 168,000 scores would take an hour of waiting for the disk. This gives each one the log
/// entry that typing it would have, and regrades one in ten.
const AS_IF_TYPED: &str = "
    INSERT INTO change_log (id, at, action, description, command)
    SELECT 1000 + student_id * 120 + assignment_id % 120, '2020-01-01 12:00:00', 'do',
           'set Sample Pupil''s Homework ' || assignment_id || ' to 18 in Class 3',
           'grade set Sample Pupil Homework ' || assignment_id || ' 18'
    FROM score ORDER BY 1;
    UPDATE score SET change_id = 1000 + student_id * 120 + assignment_id % 120;
    UPDATE score SET earned = earned + 1000000 WHERE (student_id + assignment_id) % 10 = 0;";

const QUESTIONS: [&str; 5] = [
    "student show P0100",
    "sql select * from course_grades",
    "grade report --course *",
    "log --limit 10",
    "grade history P0270",
];

/// Each year's pupils take three of its classes, and two of the next year's.
fn class_sheet(year: usize, class: usize) -> String {
    let mut sheet = "Student,ID".to_owned();
    let mut points = "Out of,".to_owned();
    let mut due = "(due),".to_owned();
    for number in 0..ASSIGNMENTS {
        let kind = if number % 6 == 0 { "Test" } else { "HW" };
        let month = 8 + number * 10 / ASSIGNMENTS;
        write!(sheet, ",{kind} {number}").unwrap();
        points += ",20";
        write!(
            due,
            ",{}-{:02}-15",
            FIRST_YEAR + year + month / 12,
            month % 12 + 1
        )
        .unwrap();
    }
    write!(sheet, "\n{points}\n{due}\n").unwrap();

    let cohort = year + usize::from(class < 3);
    for pupil in cohort * PUPILS..(cohort + 1) * PUPILS {
        write!(sheet, "{} Sample,P{pupil:04}", word(pupil + 1000)).unwrap();
        for number in 0..ASSIGNMENTS {
            write!(sheet, ",{}", 8 + (pupil * 7 + number * number + class) % 13).unwrap();
        }
        sheet += "\n";
    }
    sheet
}

/// Every year but the last is closed.
fn teach_ten_years(bench: &Bench) {
    bench.homeroom(POLICY);
    for year in 0..YEARS {
        for class in 0..CLASSES {
            bench.write("class.csv", class_sheet(year, class));
            let school_year = FIRST_YEAR + year;
            bench.homeroom(&format!(
                "course add Class{class} --year {school_year} --like Model\n\
                 import class.csv --course Class{class}"
            ));
            if year + 1 < YEARS {
                bench.homeroom("term close Year");
            }
        }
    }
    let db = Connection::open(bench.path(DATABASE)).unwrap();
    db.execute_batch(AS_IF_TYPED).unwrap();
}

pub fn print_table(filter: &str) {
    if !"decade".contains(filter) {
        return;
    }
    let bench = Bench::new();
    teach_ten_years(&bench);
    println!("| On ten years of five classes | Time | Memory |");
    println!("|---|--:|--:|");
    for question in QUESTIONS {
        let cost = Cost::median((0..RUNS).map(|_| bench.homeroom(question)).collect());
        println!("| `{question}` | {} | {} |", cost.time(), cost.memory());
    }
}
