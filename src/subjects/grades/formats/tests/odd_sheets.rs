//! Sheets that hold more than one plain table.

use super::{assert_warns, points, read_well, scores, scores_in, sheet, sheet_told};

#[test]
fn of_two_tables_one_above_the_other_one_is_read_and_the_other_pointed_out() {
    for second in ["Name,Quiz,Lab", "Name,Oral,Essay"] {
        let text = format!(
            "Maths\nName,Quiz,Lab\nIda Oak,9,41\nTom Elm,6,30\nArt\n{second}\nIda Oak,3,20\nTom Elm,8,44"
        );
        assert_eq!(scores(&text), "Ida Oak 9 41; Tom Elm 6 30");
        assert_warns(&text, "--header-row 6");
        let other = sheet_told(&text, &["header-row 6"]).unwrap();
        assert_eq!(scores_in(&other), "Ida Oak 3 20; Tom Elm 8 44");
    }
}

#[test]
fn the_same_headings_over_other_students_go_on_with_the_table() {
    let text = "Name,Quiz\nIda Oak,9\nTom Elm,6\nName,Quiz\nUna Ash,3";
    assert_eq!(scores(text), "Ida Oak 9; Tom Elm 6; Una Ash 3");
}

#[test]
fn the_scores_of_a_class_that_stands_beside_another_never_go_to_its_students() {
    let text = "No,Name,Quiz,No,Name,Quiz\n1,Ida Oak,9,1,Una Ash,3\n2,Tom Elm,6,2,Val Fir,8";
    assert_eq!(scores(text), "Ida Oak 9; Tom Elm 6");
    assert_warns(text, "--column E=name");
    let other = sheet_told(text, &["E=name"]).unwrap();
    assert_eq!(scores_in(&other), "Una Ash 3; Val Fir 8");

    let repeated = "Name,Quiz,Name,Lab\nIda Oak,9,Ida Oak,41\nTom Elm,6,Tom Elm,30";
    assert_eq!(scores(repeated), "Ida Oak 9 41; Tom Elm 6 30");
}

#[test]
fn a_key_below_the_class_hides_neither_its_ids_nor_its_points() {
    let text = "Numero,Nimi,Koe,Essee,Labra\n88101,Ida Oak,41,9,7\n88102,Tom Elm,30,6,9\n88103,Una Ash,22,3,4\n\n\
                Late work,Minus two\nCopied work,No marks";
    assert_eq!(
        scores(text),
        "Ida Oak 41 9 7; Tom Elm 30 6 9; Una Ash 22 3 4"
    );
    assert_eq!(
        read_well(text).people[0].person.school_id.as_deref(),
        Some("88101")
    );

    let text = "Nimi,Koe,Essee,Labra\nIda,41,9,7\nTom,30,6,9\nUna,22,3,4\nVal,35,8,2\nWes,48,5,6\n\nEnintään,50,10,10";
    assert_eq!(points(text), "Koe 50; Essee 10; Labra 10");
    assert!(scores(&text.replace("Enintään,50,10,10", "Zed,33,10,1")).ends_with("Zed 33 10 1"));
}

#[test]
fn a_header_is_found_by_its_values_whatever_stands_in_it_or_below_it() {
    let indexed = ",Nimi,Koe\n0,Ida Oak,41\n1,Tom Elm,30";
    assert_eq!(scores(indexed), "Ida Oak 41; Tom Elm 30");
    let numbered = "Numero,Nimi,1,2,3\n88101,Ida Oak,41,9,7\n88102,Tom Elm,30,6,9";
    assert_eq!(scores(numbered), "Ida Oak 41 9 7; Tom Elm 30 6 9");
    let ranked =
        ",Name,Quiz,Lab,Oral,Class,,\n,Ida Oak,41,9,7,First,,Top\n,Tom Elm,30,6,9,Second,,";
    assert_eq!(scores(ranked), "Ida Oak 41 9 7; Tom Elm 30 6 9");
}

#[test]
fn ids_alone_may_stand_for_the_students_with_a_header_or_without() {
    assert_eq!(
        scores("student\tgrade\n88101\t9.5\n88102\t7"),
        "88101 9.5; 88102 7"
    );
    let bare = "88101,41,9\n88102,30,6\n88107,22,3";
    for text in [bare, &format!("0,1,2\n{bare}")] {
        assert_eq!(scores(text), "88101 41 9; 88102 30 6; 88107 22 3");
    }
}

#[test]
fn a_word_that_keeps_coming_among_the_numbers_is_a_mark_and_a_lone_one_is_refused() {
    let text = "Name,Quiz,Lab\nIda Oak,NP,41\nTom Elm,6,NP\nUna Ash,3,22";
    assert_eq!(scores(text), "Ida Oak NP 41; Tom Elm 6 NP; Una Ash 3 22");
    assert_warns(text, "read NP as ungraded (2 cells)");
    assert!(sheet(&text.replacen("NP", "9", 1)).is_err());
    assert!(sheet(&text.replace("NP", "E")).is_err());
    assert_eq!(
        scores("Name,Quiz\nIda Oak,9/20\nTom Elm,/20\nUna Ash,EX/20"),
        "Ida Oak 9; Tom Elm; Una Ash excused"
    );
}

#[test]
fn a_student_with_two_rows_is_refused_with_the_flags_that_tell_them_apart() {
    let text = "No,Name,Aine,Quiz,Lab\n1,Ida Oak,Maths,9,41\n2,Tom Elm,Maths,6,30\n3,Una Ash,Art,3,22\n\
                4,Val Fir,Art,8,35\n5,Ida Oak,Art,5,12";
    let hints = sheet(text).unwrap_err().hints().join("\n");
    for flag in ["column Aine=assignment", "column No=id", "skip-row 6"] {
        assert!(hints.contains(flag), "{hints}");
        assert!(sheet_told(text, &[flag]).is_ok(), "{flag}");
    }
}

#[test]
fn one_repeated_name_in_a_list_of_single_scores_is_pointed_out() {
    let mut text = String::new();
    for (score, letter) in (60..).zip(('A'..='L').chain(['A'])) {
        text += &format!("{letter}da Oak,{score}\n");
    }
    assert_warns(&text, "Ada Oak on lines 1 and 13");
}

#[test]
fn points_are_found_in_a_title_beside_the_name_heading_and_in_any_labelled_row() {
    let class = "Ida Oak,18,41\nTom Elm,15,35";
    for text in [
        format!(",Quiz,Test\nName,20,50\n{class}"),
        format!("Name,Quiz,Test\n,20 pts,50 pts\n{class}"),
        format!("Name,Quiz,Test\nPerfect Score,20,50\n{class}"),
        format!("Name,Quiz,Test\n{class}\nAnswer Key,20,50"),
        format!("Name,Quiz,Test\n{class}\nTotal,20,50"),
        format!("Name,Quiz,Test\nDate,9/12,10/30\nPoints,20,50\n{class}"),
        "Name,Quiz,Test\nIda Oak,18 out of 20,41/50\nTom Elm,15/20,35 out of 50".into(),
        "Student,Assignment,Points,Grade\nIda Oak,Quiz,20,18\nIda Oak,Test,50,41\nTom Elm,Quiz,20,15\nTom Elm,Test,50,35".into(),
    ] {
        assert_eq!(scores(&text), "Ida Oak 18 41; Tom Elm 15 35", "{text}");
        assert_eq!(points(&text), "Quiz 20; Test 50", "{text}");
    }
    for title in [
        "Points possible: 25",
        "Out of 25",
        "Unit 3 test - out of 25",
    ] {
        for (header, wanted) in [("Name,Score", "1 25"), ("Name,Oral", "Oral 25")] {
            let text = format!("{title}\n{header}\nIda Oak,21\nTom Elm,19");
            assert_eq!(points(&text), wanted, "{text}");
        }
    }
    let beside = "Name,Oral,%\nIda Oak,21,84%\nTom Elm,19,76%\nUna Ash,24,96%";
    assert_eq!(points(beside), "Oral 25");
}

#[test]
fn rows_under_the_last_figures_for_the_class_are_doubted() {
    let text = "Name,Quiz,Test\nIda Oak,18,41\nTom Elm,15,35\nAverage,16.5,38\nPass mark,12,30\nUna Ash,17,44";
    assert_eq!(scores(text), "Ida Oak 18 41; Tom Elm 15 35; Una Ash 17 44");
    assert_warns(text, "--keep-row 5");
    assert_warns(text, "--skip-row 6");
}

#[test]
fn a_long_table_may_name_each_student_only_once() {
    let text = "Student,Assignment,Score\nIda Oak,Quiz,18\n,Essay,41\nTom Elm,Quiz,15\n,Essay,35";
    assert_eq!(scores(text), "Ida Oak 18 41; Tom Elm 15 35");
    let lost = "Student,Assignment,Score\nIda Oak,Quiz,18\nIda Oak,Lab,7\n,Essay,41\nTom Elm,Quiz,15\nTom Elm,Lab,5";
    assert!(sheet(lost).is_err());
}

#[test]
fn a_row_that_has_slipped_under_the_wrong_headings_is_not_offered_another_column() {
    let text = "Name,Quiz,Test\nOak, Ida,18,41\nElm, Tom,15,35";
    let hints = sheet(text).unwrap_err().hints().join("\n");
    assert!(
        hints.contains("--header-row 0 --skip-row 1") && !hints.contains("=score"),
        "{hints}"
    );
    let read = sheet_told(text, &["header-row 0", "skip-row 1"]).unwrap();
    assert!(scores_in(&read).ends_with("15 35"));
}

#[test]
fn a_list_of_names_is_a_roster_when_it_is_said_to_be() {
    let read = sheet_told("Ida Oak\nTom Elm", &["header-row 0", "A=name"]).unwrap();
    assert_eq!(scores_in(&read), "Ida Oak; Tom Elm");
}

#[test]
fn columns_that_are_lined_up_with_spaces_go_by_their_places() {
    let blank =
        "          Unit 1  Unit 2\nIda Oak   41      9\nTom Elm           6\nUna Ash   22      3";
    let read = read_well(blank);
    assert_eq!(scores_in(&read), "Ida Oak 41 9; Tom Elm 6; Una Ash 22 3");
    assert_eq!(read.columns[read.row(1)[0].cell().column].title, "Unit 2");

    let worded = "Name             Section  Essay  Quiz  Comments\n\
                  Points Possible           50     10\n\
                  Oak, Ida         A        41     9     Good work\n\
                  Oak, Tom         B        30     6";
    assert_eq!(scores(worded), "Ida Oak 41 9; Tom Oak 30 6");
    assert_eq!(points(worded), "Essay 50; Quiz 10");
    let told = sheet_told(worded, &["Quiz=skip"]).unwrap();
    assert_eq!(scores_in(&told), "Ida Oak 41; Tom Oak 30");

    assert_eq!(
        scores("Name   Grades\nMoe    50 90\nLarry  80"),
        "Moe 50 90; Larry 80"
    );
}

#[test]
fn typed_lines_whose_gaps_happen_to_line_up_are_no_table() {
    for text in [
        "Name    Quiz1    Quiz2    Quiz3\nZoë    62    88    78\nLarry Fine    35    88    83",
        "Name        : Quiz1  Quiz2  Quiz3\nZoë         : 62  88  78\nLarry Fine  : 35  88  83",
        "Name        ,Quiz1,Quiz2,Quiz3\nZoë         ,62,88,78\nLarry Fine  ,35,88,83",
        "Name            Quiz1    Quiz2    Quiz3\nZoë\n62    88    78\nLarry Fine\n35    88    83",
        "Name    Grades\nZoë\nQuiz    62\nLab     88\nFinal    78\n\
         Larry Fine\nQuiz    35\nLab     88\nFinal    83",
    ] {
        assert_eq!(scores(text), "Zoë 62 88 78; Larry Fine 35 88 83", "{text}");
    }
    let summed = "Name         Quiz1\nZoë          88\nLarry Fine   98\nAverage 93";
    assert_eq!(scores(summed), "Zoë 88; Larry Fine 98");
}

#[test]
fn the_headings_of_groups_are_no_students() {
    for (first, second) in [
        ("Section A", "Section B"),
        ("Red Group", "Blue Group"),
        ("Boys", "Girls"),
    ] {
        let text = format!(
            "Name,Quiz\n{first},\nTom Elm,6\nVal Fir,8\nWes Yew,7\n{second},\nIda Oak,9\nUna Ash,3"
        );
        assert_eq!(read_well(&text).people.len(), 5, "{first}");
    }
}

#[test]
fn a_pupil_whose_name_is_like_a_label_costs_nobody_their_scores() {
    let marks = "Name,Quiz,Essay\nIda Oak,80,91\nMark Marks,72,65\nUna Ash,95,88";
    assert_eq!(
        scores(marks),
        "Ida Oak 80 91; Mark Marks 72 65; Una Ash 95 88"
    );
    let sum = "Name,Quiz,Essay\nSum,60,70\nIda,80,91\nTom,72,65\nUna,95,88";
    assert!(scores(sum).ends_with("Ida 80 91; Tom 72 65; Una 95 88"));
    assert_warns("Name,Quiz\nIda Oak,80\nTom Elm,72\nSum,60", "--keep-row 4");
}

#[test]
fn the_rows_round_a_header_do_not_take_its_place() {
    let class = "Ida Oak,18,41\nTom Elm,15,35\nUna Ash,12,44";
    for (top, wanted) in [
        (",Quiz,Essay\nDate,2026-09-10,2026-09-17", "Quiz ?; Essay ?"),
        ("Max,20,50\nName,Quiz,Essay", "Quiz 20; Essay 50"),
        (",1.1,1.2", "1.1 ?; 1.2 ?"),
        ("Name,Term 1 (20),Term 2 (50)", "Term 1 20; Term 2 50"),
    ] {
        assert_eq!(points(&format!("{top}\n{class}")), wanted);
    }
    let numbered = read_well("Student #,Name,Quiz\nS001,Ida Oak,18\nS002,Tom Elm,15");
    assert_eq!(numbered.people[0].person.label(), "Ida Oak (S001)");
    let brief = "ID,Oppilas,Quiz\n881,Ida O.,18\n882,Tom E.,15\nEX = excused";
    assert_eq!(scores(brief), "Ida O. 18; Tom E. 15");
}
