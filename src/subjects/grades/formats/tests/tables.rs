//! Anybody's table: which rows are students' and which columns scores.

use super::{assert_warns, points, read_well, scores, scores_in, sheet, sheet_told};

const CLASS: &str = "Ida Oak 41 9; Tom Elm 30 6; Una Ash 22 3";

#[track_caller]
fn assert_all_give_the_class(texts: &[&str]) {
    for text in texts {
        assert_eq!(scores(text), CLASS, "{text}");
    }
}

#[test]
fn rows_of_points_are_no_students_wherever_they_stand_and_whatever_their_label() {
    let students = "Ida Oak,41,9\nTom Elm,30,6\nUna Ash,22,3";
    for text in [
        format!("Name,Essay,Quiz\nMax,50,10\n{students}"),
        format!("Name,Essay,Quiz\n,50,10\n{students}"),
        format!("Name,Essay,Quiz\n,/50,/10\n{students}"),
        format!("Name,Essay,Quiz\nEnintään,50,10\n{students}"),
        format!("Max marks,50,10\nName,Essay,Quiz\n{students}"),
        format!(",50,10\nName,Essay,Quiz\n{students}"),
        format!("Name,Essay,Quiz\n{students}\nPoints possible,50,10"),
        "Name,Essay,Essay max,Quiz,Quiz max\nIda Oak,41,50,9,10\nTom Elm,30,50,6,10\nUna Ash,22,50,3,10".into(),
        "Last,First,Essay,Quiz\nMax,Points,50,10\nOak,Ida,41,9\nElm,Tom,30,6\nAsh,Una,22,3".into(),
    ] {
        assert_eq!(scores(&text), CLASS, "{text}");
        assert_eq!(points(&text), "Essay 50; Quiz 10", "{text}");
    }
}

#[test]
fn class_figures_are_no_students_with_or_without_a_label() {
    let class = "Name,Essay,Quiz\nIda Oak,41,9\nTom Elm,30,6\nUna Ash,22,3";
    for foot in [
        "Max,41,9\nMin,22,3\nAverage,31,6",
        ",31,6",
        "Keskiarvo,31.00,6.00",
        "Std. dev.,9.54,3",
        "\nClass mean (%),62,60\nChecked by: Pat Sample",
    ] {
        assert_eq!(scores(&format!("{class}\n{foot}")), CLASS, "{foot}");
    }
}

#[test]
fn a_row_with_a_persons_name_is_never_dropped_on_its_values_alone() {
    let class = "Ida Oak,41,9\nTom Elm,30,6\nUna Ash,22,3\nVal Fir,12,1";
    let top = format!("Name,Essay,Quiz\nAda Yew,50,10\n{class}");
    assert!(scores(&top).starts_with("Ada Yew 50 10"));
    assert_warns(&top, "--points-row 2");
    let middling = format!("Name,Essay,Quiz\n{class}\nAda Yew,26.25,4.75");
    assert!(scores(&middling).ends_with("Ada Yew 26.25 4.75"));
    assert_warns(&middling, "--skip-row 6");
    assert_eq!(
        scores("Name,A,B\nMax,47,8\nMin,30,9\nBo,22,3"),
        "Max 47 8; Min 30 9; Bo 22 3"
    );
}

#[test]
fn ids_and_counters_are_no_scores_under_any_heading() {
    assert_all_give_the_class(&[
        "Reg,Name,Essay,Quiz\n20417,Ida Oak,41,9\n20982,Tom Elm,30,6\n20533,Una Ash,22,3",
        "Name,学号,Essay,Quiz\nIda Oak,202600000000000417,41,9\nTom Elm,202600000000000982,30,6\nUna Ash,202600000000000533,22,3",
        "Name,Reg,Essay,Quiz\nIda Oak,417,41,9\nTom Elm,982,30,6\nUna Ash,533,22,3",
        "Name,Roll No,Essay,Quiz\nIda Oak,17,41,9\nTom Elm,8,30,6\nUna Ash,33,22,3",
        ",Name,Essay,Quiz\n0,Ida Oak,41,9\n1,Tom Elm,30,6\n2,Una Ash,22,3",
    ]);
    assert_eq!(
        scores("Tunniste;A;B\n204170;14;12\n209820;11;17"),
        "204170 14 12; 209820 11 17"
    );
}

#[test]
fn a_column_that_is_worked_out_from_others_is_passed_over_whatever_its_heading() {
    assert_all_give_the_class(&[
        "Name,Essay,Quiz,Coursework\nIda Oak,41,9,50\nTom Elm,30,6,36\nUna Ash,22,3,25",
        "Name,Yhteensä,Essay,Quiz\nIda Oak,50,41,9\nTom Elm,36,30,6\nUna Ash,25,22,3",
        "Name,Essay,Essay %,Quiz\nIda Oak,41,82%,9\nTom Elm,30,60%,6\nUna Ash,22,44%,3",
        "Name,Essay,Quiz,Q1 Grade\nOut of,50,10,\nIda Oak,41,9,80\nTom Elm,30,6,71\nUna Ash,22,3,45",
    ]);
}

#[test]
fn an_assignment_may_be_called_anything() {
    for title in [
        "Mean Value Theorem",
        "Total Internal Reflection",
        "Name",
        "First",
        "Max Planck",
    ] {
        let text = format!("Student,Essay,{title}\nIda Oak,41,9\nTom Elm,30,6\nUna Ash,22,3");
        assert_eq!(scores(&text), CLASS, "{title}");
    }
}

#[test]
fn a_header_of_several_rows_gives_each_column_one_title() {
    let students = "Ida Oak,41,9\nTom Elm,30,6\nUna Ash,22,3";
    for (header, titles) in [
        (",Essay,Quiz\nName,,", "Essay ?; Quiz ?"),
        ("Name,Labs,\n,1,2", "Labs 1 ?; Labs 2 ?"),
        ("Year 9,Labs,\nName,1,2", "Labs 1 ?; Labs 2 ?"),
        (
            ",Autumn,Spring\nName,Test,Test",
            "Autumn Test ?; Spring Test ?",
        ),
        (
            "Year 9,Essay,Quiz\nPoints possible,50,10\nName,,",
            "Essay 50; Quiz 10",
        ),
    ] {
        let text = format!("{header}\n{students}");
        assert_eq!(scores(&text), CLASS, "{header}");
        assert_eq!(points(&text), titles, "{header}");
    }
}

#[test]
fn a_long_table_is_known_by_its_repeats_and_may_have_several_scores_a_row() {
    assert_eq!(
        points("student_id,assign_id,points\n31,7,75\n31,8,90\n32,7,64\n32,8,81"),
        "7 ?; 8 ?"
    );
    let text = "Name,Subject,Midterm,Final\nIda,Art,1,2\nIda,Music,3,9\nTom,Art,5,6\nTom,Music,7,4";
    assert_eq!(scores(text), "Ida 1 2 3 9; Tom 5 6 7 4");
    assert_eq!(
        points(text),
        "Art Midterm ?; Art Final ?; Music Midterm ?; Music Final ?"
    );
}

#[test]
fn marks_are_reported_and_none_becomes_a_number_by_accident() {
    let text = "Name,A /20,B /20\nIda,18,abs\nTom,M,#N/A\nUna,inc,?\nVal,A,7";
    let sheet = read_well(text);
    assert_eq!(scores_in(&sheet), "Ida 18 abs; Tom M; Una inc ?; Val 7");
    assert_eq!(
        sheet
            .entries
            .iter()
            .filter_map(|it| it.score.number())
            .count(),
        2
    );
    assert_warns(text, "A as ungraded");
}

#[test]
fn a_column_of_letters_is_read_only_if_it_has_points_or_is_named() {
    let text = "Name,Quiz,Essay\nIda,9,B+\nTom,6,A";
    assert_eq!(scores(text), "Ida 9; Tom 6");
    assert_eq!(
        scores(&text.replace("Essay", "Essay /50")),
        "Ida 9 B+; Tom 6 A"
    );
    let named = sheet_told(text, &["Essay=score"]).unwrap();
    assert_eq!(scores_in(&named), "Ida 9 B+; Tom 6 A");
}

#[test]
fn every_refusal_of_a_table_names_a_flag_that_would_get_it_in() {
    for (text, flag) in [
        (
            "Name,Quiz,Exam\nMoe,50,90\nLarry,sick,40",
            "--skip-column Quiz",
        ),
        ("Name,Quiz\nMoe,50\nHoward, Moe,50", "--skip-row 3"),
        ("Name,Quiz\nMoe,50\n,7\nBo,60", "--skip-row 3"),
        ("Name,ID,Quiz\nMoe,7,50\nBo,7,60", "--column ID=skip"),
        ("Name,,\nMoe,50,7\nBo,60,9", "--column B=score"),
        ("Name,Quiz\nMoe,50\nMoe,60", "--skip-bad"),
        ("Assignment,Moe,Larry\nQuiz,50,80", "--transpose"),
        (
            "Name,Section,Quiz\nAnn,A,18\nCy,A,14\nAnn,B,18",
            "--skip-row 4",
        ),
        ("Moe,Period 2,80\nLarry,Period 3,70", "--header-row"),
    ] {
        let hints = sheet(text).unwrap_err().hints().join("\n");
        assert!(hints.contains(flag), "{text:?} gave {hints}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_numbers_them() {
    let text = "sep=,\nName,Notes,Quiz\nIda,\"two\nlines\",9\n\nTom,,6\nUna,,3";
    assert_eq!(
        scores_in(&sheet_told(text, &["skip-row 4"]).unwrap()),
        "Ida 9; Una 3"
    );
}

#[test]
fn a_table_with_no_header_is_read_by_its_columns_letters() {
    let told = ["header-row 0", "A=name", "B=section"];
    let sheet = sheet_told("Moe,Period 2,80,7\nLarry,Period 3,70,9", &told).unwrap();
    assert_eq!(scores_in(&sheet), "Moe 80 7; Larry 70 9");
}
