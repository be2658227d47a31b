//! How an import says that it read a file, how the user corrects that, and what the course remembers.

use rust_xlsxwriter::{Format, Formula, Workbook};
use serde_json::json;

use super::scores;
use crate::desk::{Desk, assert_in_order};

const MARK_BOOK: &str = "\
Year 9 science,,,,,,
No.,Pupil,Reg,Maps,Rivers,Coursework,Notes
,Max,,20,30,50,
1,Ida Oak,20417,18,21,39,
2,Tom Elm,20982,abs,25,25,away
3,Una Ash,20533,11,14,25,
4,Val Fir,20118,7,29,36,
5,Lou Bay,20760,15,12,27,
,Average,,12.75,20.2,30.4,
";

const ODD_SHEET: &str = "\
Mrs Sample,Set 3,,,
Desk,Kid,Locker,Maps,Rivers
,,,20,30
4,Ann Lee,12,18,21
9,Bo Diaz,17,11,25
7,Class Target,3,15,22
";

#[test]
fn an_import_says_how_it_read_the_file_and_a_dry_run_shows_every_column() {
    let desk = Desk::new();
    desk.write("science.csv", MARK_BOOK);
    insta::assert_snapshot!(desk.transcript(&[
        "import science.csv --dry-run",
        "import science.csv --column Coursework=skip --column Nobody=id",
        "import science.csv --skip-row 40",
        "import science.csv --column Reg=number",
    ]));
}

#[test]
fn a_course_remembers_columns_by_heading_and_rows_by_label() {
    let desk = Desk::new();
    desk.write("week1.csv", ODD_SHEET);
    desk.changes(
        "import week1.csv --name Geo --header-row 2 --points-row 3 --skip-row 6 \
         --column Kid=name --column Desk=skip --column Locker=skip",
    );
    desk.write(
        "week2.csv",
        "Desk,Kid,Maps,Locker,Rivers,Lakes\n,,20,,30,10\n7,Class Target,15,3,22,8\n\
         4,Ann Lee,19,12,21,9\n9,Bo Diaz,11,17,25,4\n5,Cy Park,3,2,1,7\n",
    );
    let said = desk.run("import week2.csv --course Geo").err;
    assert_in_order(&said, &["Locker (as told before)", "Class Target"]);
    assert_eq!(
        scores(&desk, ""),
        "Ann Lee 19 21 9; Bo Diaz 11 25 4; Cy Park 3 1 7"
    );
    assert_eq!(
        desk.column("assignment list", "points"),
        json!([20, 30, 10])
    );
    let stored = desk
        .ok("sql \"select * from course_layout\"")
        .to_lowercase();
    assert!(!stored.contains("target"), "a row's label may be a name");

    desk.changes("import week2.csv --course Geo --forget-layout --column Desk=skip");
    assert!(scores(&desk, "").contains("Class Target"));
}

#[test]
fn what_one_systems_file_was_told_is_not_applied_to_anothers() {
    let desk = Desk::new();
    desk.write("c.csv", "Name,Quiz,Lab\nMoe,5,6\n");
    desk.write("scope.csv", "Name,Lab,Lab - Max Points\nMoe,7,10\n");
    desk.script("import c.csv --column Lab=skip\nimport scope.csv --course c");
    assert_eq!(scores(&desk, ""), "Moe 5 7");
}

#[test]
fn skip_bad_takes_the_good_cells_and_lists_the_rest() {
    let desk = Desk::new();
    desk.write(
        "a.csv",
        "Name,Quiz /10,Lab /10\nAnn Lee,8,x\nBo Diaz,8o,3\nHoward, Moe,4,5\nCy Park,4,9\n",
    );
    desk.write("b.txt", "Moe 50 9o\nLarry 80 40\n");
    insta::assert_snapshot!(desk.transcript(&[
        "import a.csv",
        "import a.csv --skip-bad",
        "import b.txt --skip-bad",
    ]));
    assert_eq!(
        scores(&desk, "--course a"),
        "Ann Lee 8 ungraded; Bo Diaz ungraded 3; Cy Park 4 9"
    );
}

#[test]
fn a_files_marks_are_the_courses_and_letters_are_read_for_a_known_assignment() {
    let desk = Desk::new();
    desk.script("course add Art\nmark set abs=missing check=80\nassignment add Essay --points 50");
    desk.write(
        "a.csv",
        "Name,Essay,Sketch /10,Band\nAnn,B+,check,A\nBo,A,abs,C\n",
    );
    desk.changes("import a.csv --course Art");
    assert_eq!(scores(&desk, ""), "Ann 44.25 8; Bo 48.5 missing");
}

#[test]
fn a_sheet_with_a_column_for_each_student_is_read_when_turned() {
    let desk = Desk::new();
    desk.write(
        "a.csv",
        "Assignment,Out of,Moe,Larry\nQuiz,10,5,8\nEssay,50,41,30\n",
    );
    assert!(desk.refused("import grades a.csv").contains("--transpose"));
    desk.changes("import a.csv --transpose");
    assert_eq!(scores(&desk, ""), "Moe 5 41; Larry 8 30");
    assert_eq!(desk.column("assignment list", "points"), json!([10, 50]));
}

#[test]
fn the_dialog_leaves_a_mark_in_its_file_as_it_is_written() {
    let desk = Desk::new();
    desk.write("c.csv", "Name,Essay /50,Quiz /10\nMoe,B+,4\nBo,40,\n");
    desk.script("import c.csv\ngrade set Bo Quiz 7");
    desk.dialog("gradebook c.csv", &[]);
    assert_eq!(
        desk.read("c.csv"),
        "Name,Essay /50,Quiz /10\nMoe,B+,4\nBo,40,7\n"
    );
}

/// A cover, and a sheet for each of two classes, with merged headings and a merged score.
fn two_classes() -> Vec<u8> {
    let plain = Format::new();
    let mut workbook = Workbook::new();
    let cover = workbook.add_worksheet().set_name("Read me").unwrap();
    cover
        .write(0, 0, "Fill in a sheet for each class, and send it back.")
        .unwrap();
    for (class, students) in [
        ("7A", ["Ida Oak", "Tom Elm"]),
        ("7B", ["Una Ash", "Val Fir"]),
    ] {
        let sheet = workbook.add_worksheet().set_name(class).unwrap();
        sheet
            .merge_range(0, 0, 0, 3, "Autumn marks", &plain)
            .unwrap();
        sheet.merge_range(1, 0, 2, 0, "Name", &plain).unwrap();
        sheet.merge_range(1, 1, 1, 2, "Quiz", &plain).unwrap();
        sheet.merge_range(1, 3, 2, 3, "Project", &plain).unwrap();
        sheet.write_row(2, 1, [1, 2]).unwrap();
        sheet.write_column(3, 0, students).unwrap();
        sheet.write_column(3, 1, [8.125, 7.0]).unwrap();
        sheet.write(3, 2, "7,5").unwrap();
        sheet
            .write(4, 2, Formula::new("=2+4").set_result("6"))
            .unwrap();
        sheet.merge_range(3, 3, 4, 3, "", &plain).unwrap();
        sheet.write(3, 3, 40).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn several_sheets_go_in_at_once_as_a_course_each_or_into_one() {
    let desk = Desk::new();
    desk.write("marks.xlsx", two_classes());
    insta::assert_snapshot!(desk.transcript(&["import marks.xlsx --sheet * --points 50"]));
    assert_eq!(
        scores(&desk, "--course 7B"),
        "Una Ash 8.125 7.5 40; Val Fir 7 6 40"
    );
    assert_eq!(
        desk.column("assignment list --course 7A", "title"),
        json!(["Quiz 1", "Quiz 2", "Project"])
    );

    desk.script("course add Year\nimport marks.xlsx --sheet 7A,7B --course Year");
    assert_eq!(desk.rows("student list --course Year").len(), 4);
    assert!(
        desk.refused("import marks.xlsx --sheet 7A,7C")
            .contains("no sheet named \"7C\"")
    );
}

#[test]
fn a_workbooks_cover_is_passed_over_for_its_first_gradebook() {
    let desk = Desk::new();
    desk.write("marks.xlsx", two_classes());
    assert!(
        desk.run("import marks.xlsx")
            .err
            .contains("only the sheet \"7A\" was read")
    );
    assert_eq!(
        desk.column("student list", "student"),
        json!(["Ida Oak", "Tom Elm"])
    );
}

#[test]
fn each_file_is_taken_for_its_own_kind_or_refused_by_name() {
    let kinds = [
        (
            "grades",
            "First name,Last name,Quiz points,Essay points\nIda,Oak,5,21\nTom,Elm,4,19\n",
        ),
        (
            "game",
            "Ida,Tom,350,410\nTom,Una,290,380\nUna,Ida,310,330\n",
        ),
        ("grades", "Ida,Oak,71,64\nTom,Elm,55,80\nUna,Ash,90,62\n"),
        ("grades", "Name,L,R,F\nIda,50,90,70\nTom,80,40,65\n"),
        ("grades", "Ida 50\nTom 90\nBo 45\nLt 60\n"),
        ("dict", "el perro - the dog\nla casa - the house\n"),
        ("dict", "1. the - el\n2. fox - zorro\n3. tree - árbol\n"),
        (
            "dict",
            "Unit 3 vocabulary\nname,nombre\nstudent,estudiante\nclass,clase\n",
        ),
        (
            "dict",
            "English,Spanish,Chapter\nfox,zorro,1\ntree,árbol,1\nhouse,casa,2\n",
        ),
    ];
    let desk = Desk::new();
    for (kind, text) in kinds {
        desk.write("file.txt", text);
        assert_eq!(
            desk.column("import file.txt --dry-run", "kind"),
            json!([kind]),
            "{text}"
        );
    }
    let foreign = [
        (
            "page.txt",
            "<!DOCTYPE html>\n<p>These are the marks for the term.</p>\n",
            "a web page",
        ),
        ("marks.json", "[{\"name\": \"Moe\", \"score\": 50}]", "JSON"),
        (
            "marks.sql",
            "insert into marks values ('Moe', 50);\n",
            "a program",
        ),
    ];
    for (name, text, form) in foreign {
        desk.write(name, text);
        assert!(
            desk.refused(&format!("import {name}")).contains(form),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
fn at_a_terminal_each_doubt_is_asked_about_once_and_remembered() {
    let desk = Desk::new();
    desk.write(
        "c.csv",
        "Desk,Name,Maps,Rivers,Both\n4,Ida Oak,18,21,39\n9,Tom Elm,11,25,36\n2,Una Ash,7,14,21\n",
    );
    let mut command = desk.command("import c.csv");
    command.env("NO_COLOR", "1");
    let mut screen = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for (question, answer) in [
        ("passed over Desk", "Desk=id"),
        ("passed over Both", "y"),
        ("highest score for Maps is 18", "Rivers=score/25"),
        ("highest score for Maps is 18", "20"),
    ] {
        screen.exp_string(question).unwrap();
        screen.send_line(answer).unwrap();
    }
    screen.exp_eof().unwrap();
    assert_eq!(desk.column("student list", "id"), json!(["4", "9", "2"]));
    assert_eq!(desk.column("assignment list", "points"), json!([20, 25]));
    assert!(!desk.run("import c.csv --again").err.contains("warning"));
}

fn two_sheets(heading: &str) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, marks) in [("Quiz", [18, 15]), ("Test", [41, 35])] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["Name", heading]).unwrap();
        sheet.write_column(1, 0, ["Ida Oak", "Tom Elm"]).unwrap();
        sheet.write_column(1, 1, marks).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn no_sheet_of_a_workbook_overwrites_another() {
    let desk = Desk::new();
    desk.write("untitled.xlsx", two_sheets("Score"));
    desk.write("alike.xlsx", two_sheets("Oral"));
    desk.script("course add c\nimport untitled.xlsx --sheet * --course c");
    assert_eq!(scores(&desk, ""), "Ida Oak 18 41; Tom Elm 15 35");
    let refusal = desk.refused("import alike.xlsx --sheet * --course c");
    assert!(
        refusal.contains("41 for Oral here, and 18 on an earlier sheet"),
        "{refusal}"
    );
}

#[test]
fn skipping_a_students_second_row_does_not_skip_them_next_week() {
    let desk = Desk::new();
    desk.write("one.csv", "Name,Quiz\nIda Oak,18\nTom Elm,15\nIda Oak,11\n");
    desk.write("two.csv", "Name,Quiz,Lab\nIda Oak,18,44\nTom Elm,15,40\n");
    desk.script("import one.csv --name c --skip-row 4\nimport two.csv --course c");
    assert_eq!(scores(&desk, ""), "Ida Oak 18 44; Tom Elm 15 40");
}

#[test]
fn an_import_that_changes_nothing_still_says_what_it_passed_over() {
    let desk = Desk::new();
    desk.write("c.csv", "Name,Quiz,Lab\nIda Oak,18,44\nTom Elm,15,40\n");
    desk.ok("import c.csv --column Lab=skip");
    assert!(
        desk.run("import c.csv")
            .err
            .contains("Lab (as told before)")
    );
}

#[test]
fn low_scores_throughout_are_not_taken_for_percents_in_silence() {
    let desk = Desk::new();
    desk.write("c.csv", "Name,Score\nIda Oak,21\nTom Elm,19\n");
    assert!(desk.run("import c.csv").err.contains("assumed 100"));
}

#[test]
fn work_that_is_titled_as_extra_credit_comes_with_the_command_that_makes_it_so() {
    let desk = Desk::new();
    desk.write(
        "c.csv",
        "Name,Quiz /20,Extra Credit /5\nIda Oak,20,0\nTom Elm,20,3\n",
    );
    let command = r#"assignment set "Extra Credit" --extra-credit"#;
    assert!(desk.run("import c.csv").err.contains(command));
    desk.ok(command);
    assert_eq!(
        desk.column("grade report", "current"),
        json!([100.0, 115.0])
    );
}
