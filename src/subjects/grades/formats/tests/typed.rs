//! Layouts as people type them, each read rightly or refused.

use proptest::prelude::*;

use super::{assert_warns, points, scores, scores_in, sheet, sheet_told};
use crate::files::{BadLines, Likeness, Source};
use crate::subjects::grades::formats::*;
use crate::subjects::grades::model::{Assignment, HUNDRED, Person, Score};

const LAYOUTS: [&str; 33] = [
    "Moe,50,90\nLarry,80,40",
    "Moe:50.0,90.0\nLarry:80.0,40.0",
    "Moe: [50, 90]\nLarry: [80, 40]",
    "Moe - 50, 90\nLarry - 80, 40",
    "Moe => 50 90\nLarry => 80 40",
    "Moe\t\t50\t90\nLarry\t80\t40",
    "101 Moe 50 90 \n102 Larry 80 40 ",
    "1. Moe 50 90\n2. Larry 80 40",
    "Moe,1001,50,90\nLarry,1002,80,40",
    "Moe 50\nLarry 80\nMoe 90\nLarry 40",
    "Moe\n50 90\nLarry\n80 40",
    "Moe\n50\n90\n\nLarry\n80\n40",
    "Name: Moe\nGrades: 50, 90\nName: Larry\nGrades: 80, 40",
    "Name Moe\nQuiz 50\nFinal 90\n\nName Larry\nQuiz 80\nFinal 40",
    "Moe,Quiz,50\nLarry,Quiz,80\nMoe,Exam,90\nLarry,Exam,40",
    "CSCI 150\nMoe 50 90\nLarry 80 40",
    "Grades, Fall 2026\n# first term\nMoe,50,90\nLarry,80,40",
    "2\nMoe 50 90\nLarry 80 40",
    "Moe 50 90\nLarry 80 40\nAverage 65 65",
    "Moe,50,90,70.0\nLarry,80,40,60.0",
    "Name,Grades\nMoe,50,90\nLarry,80,40",
    "Name,Grades\nMoe,\"50, 90\"\nLarry,\"80, 40\"",
    "Name   Quiz 1   Quiz 2   Average\nMoe   50   90   70\nLarry   80   40   60",
    "Name ID Quiz Exam\nMoe 101 50 90\nLarry 102 80 40",
    "| Name | Quiz | Exam |\n|---|---|---|\n| Moe | 50 | 90 |\n| Larry | 80 | 40 |",
    ",Quiz,Exam\nMoe,50,90\nLarry,80,40",
    "Noten 7b\n\nName;Test 1;Test 2;Schnitt\nMoe;50,0;90;70\nLarry;80;40;60\n;;;",
    "Student,Phone,Quiz,Notes,Exam\nMoe,5550100,50,shy,90\nLarry,5550101,80,,40\nClass average,,65,,65",
    "Score,Student,Assignment\n50,Moe,Quiz\n80,Larry,Quiz\n90,moe,Exam\n40,Larry,exam",
    "Name,Quiz,Exam\nOut of,200,100\nMoe,25%,90/100\nLarry,80,40",
    "{'Moe': [50, 90], 'Larry': [80, 40]}",
    "grades = {\n  \"Moe\": {\"Quiz\": 50, \"Exam\": 90},\n  \"Larry\": {\"Quiz\": 80, \"Exam\": 40}\n}",
    "['Moe', 50, 90]\n['Larry', 80, 40]",
];

#[test]
fn many_layouts_give_the_same_scores() {
    for text in LAYOUTS {
        assert_eq!(scores(text), "Moe 50 90; Larry 80 40", "{text:?}");
        assert!(
            likeness(&Source::from_bytes("class.txt", text)).unwrap() >= Likeness::Likely,
            "{text:?}"
        );
    }
}

#[test]
fn a_student_is_never_taken_for_a_title_or_a_label() {
    for name in [
        "Autumn Lee",
        "MOE",
        "Tom Marks",
        "Student 4",
        "Student A",
        "Max",
        "Jean-Luc Na",
        "O'Brien",
    ] {
        assert_eq!(
            scores(&format!("{name} 105 9\nLarry 80 40")),
            format!("{name} 105 9; Larry 80 40")
        );
        assert_eq!(
            scores(&format!("{name},105,9\nLarry,80,40")),
            format!("{name} 105 9; Larry 80 40")
        );
    }
    assert_eq!(scores("Moe\n50\nTom Marks\n80"), "Moe 50; Tom Marks 80");
}

#[test]
fn commas_are_decimal_marks_only_where_the_file_shows_it() {
    assert_eq!(
        scores("Moe 12,5 14\nZoë 9 11,25"),
        "Moe 12.5 14; Zoë 9 11.25"
    );
    assert_eq!(scores("Moe;12,5\nZoë;9"), "Moe 12.5; Zoë 9");
    assert_eq!(scores("Moe 12,7\nZoë 9,11"), "Moe 12 7; Zoë 9 11");
}

#[test]
fn a_blank_keeps_its_place_and_is_never_zero() {
    for text in [
        "Moe,,90\nLarry,80,40",
        "Moe - 90\nLarry 80 40",
        "Name,A,B\nMoe,,90\nLarry,80,40",
        "{'Moe': [None, 90]}",
    ] {
        let sheet = sheet(text).unwrap();
        assert_eq!(
            [0, 1].map(|column| sheet.score(0, column).to_string()),
            ["ungraded", "90"],
            "{text:?}"
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    let doubtful = [
        ("Moe,50,90\nLarry,8o,40", 2),
        ("Moe 50 90\nLarry l9 40", 2),
        ("Moe,50,90\nLarry,abc,40", 2),
        ("Moe 50 90\nLarry sick 40", 2),
        ("Moe 50 90\nLarry 80\nMoe 1 2", 3),
        ("Moe|Quiz|100|50\nMoe|Exam|100|90", 1),
        ("Quiz 1\nMoe 50\nQuiz 2\nMoe 90", 3),
        ("Moe: 12,5\nZoë: 9,5", 1),
        ("Moe,\"50,90\"\nLarry,\"80,40\"", 1),
        ("Comp Sci 150\nMoe 50 90\nLarry 80 40", 1),
        ("Name Quiz Exam\nMoe 50 90\nLarry 40", 3),
        ("Name,Quiz\nHoward, Moe,50", 2),
        ("Name,Quiz,Exam\nMoe,50,\nMoe,,90", 2),
        ("Name,Quiz,Exam\nMoe,50,90\nLarry,sick,40", 3),
        ("Name,Quiz\nMoe,\"1,250\"", 2),
        ("Assignment,Moe,Larry\nQuiz,50,80", 1),
        ("student,assignment,score\nMoe,Quiz,50\nMoe,Quiz,60", 3),
        ("50\n90", 1),
        ("Algebra 2\nMoe,80,90\nLarry,70,60", 1),
        ("Moe,80,90\nBlock 2\nLarry,70,60", 2),
        ("Moe 80 90\nLarry 70 60\n\nPage 1", 4),
        ("Moe 80\nLarry 70\nAs of 12/5", 3),
        ("Moe 80\nLarry 70\nMrs Lee Room 12", 3),
        ("Moe,Period 2,80\nLarry,Period 3,70", 1),
        ("Student 1 80 90\nStudent 2", 2),
        ("Week 1\nMoe 50\nLarry 80\nWeek 2\nLarry 40", 4),
        ("Moe\nQuiz 50\nPeriod 2\nLarry\nQuiz 80", 3),
        ("Moe -85\nLarry -70", 1),
        ("Moe - 85\nLarry -70", 2),
        ("Moe\n-85\nLarry\n-70", 2),
        ("Moe, Student ID: 1, Grades:,50,90, Final Grade: 70.00", 1),
        ("Student: Moe, Quiz: 50, Exam: 90", 1),
        (
            "Student: Moe, Quiz: 50, Exam: 90\nStudent: Bo, Quiz: 80, Exam: 40",
            2,
        ),
    ];
    for (text, line) in doubtful {
        assert_eq!(
            sheet(text).err().and_then(|error| error.line()),
            Some(line),
            "{text:?}"
        );
    }
}

#[test]
fn headings_and_footers_are_passed_over_with_a_note() {
    for heading in [
        "Period 2",
        "Section 2",
        "Room: 101",
        "Updated 12/5",
        "Last updated 12/5/2026",
        "Period 2 - Art",
    ] {
        for text in [
            format!("Period 1\nMoe,80,90\n\n{heading}\nCurly,50,40"),
            format!("Moe 80 90\nCurly 50 40\n{heading}"),
            format!("Name,A,B\nMoe,80,90\n{heading}\nCurly,50,40"),
        ] {
            assert_eq!(scores(&text), "Moe 80 90; Curly 50 40", "{text:?}");
            let sheet = sheet(&text).unwrap();
            assert!(
                sheet.notes.iter().any(|note| note.contains(heading)),
                "{text:?}"
            );
            assert!(
                sheet.columns.iter().all(|column| column.points.is_none()),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_head_count_is_no_student_and_a_surname_is_no_heading() {
    assert_eq!(
        scores("Moe,80\nCurly,50\nTotal students: 2"),
        "Moe 80; Curly 50"
    );
    assert_eq!(
        sheet("Name,Quiz\nMoe,80\nBo La Salle,")
            .unwrap()
            .people
            .len(),
        2
    );
}

#[test]
fn our_own_sheet_may_come_back_with_more_columns_and_rows_of_totals() {
    for text in [
        "Student,ID,A,B,Notes,Total\n(out of),,10,,,\nMoe,1,4,7,ill,11\nBo,2,5,8,,13",
        "ID,Student,A,B\n,(out of),10,20\n1,Moe,4,7\n2,Bo,5,8",
        "Student,A,B\n(out of),10,20\nMoe,4,7\nBo,5,8\nTotal,9,15\nSum,19,35\nAverage,4.5,7.5",
    ] {
        assert_eq!(scores(text), "Moe 4 7; Bo 5 8", "{text:?}");
    }
    let named_so = "Student,A\n(out of),10\nMoe,4\nBo,5\nMean,8";
    assert_eq!(scores(named_so), "Moe 4; Bo 5; Mean 8");
    assert!(sheet(named_so).unwrap().warnings[0].contains("row 5"));
}

#[test]
fn a_doubtful_reading_comes_with_a_warning() {
    for (text, read, warning) in [
        (
            "Moe,101,80\nLarry,102,70\nCurly,103,50",
            "Moe 80; Larry 70; Curly 50",
            "for an id",
        ),
        (
            "Moe,412,80\nLarry,177,70",
            "Moe 412 80; Larry 177 70",
            "score 1 of each line could be an id",
        ),
        (
            "Moe 80 1\nLarry 70 2\nCurly 50 3",
            "Moe 80 1; Larry 70 2; Curly 50 3",
            "score 2 of each line could be an id",
        ),
        (
            "Moe 85\nLarry -7",
            "Moe 85; Larry -7",
            "minus sign on line 2",
        ),
        ("Moe,-85\nLarry,-70", "Moe -85; Larry -70", "minus sign"),
        (
            "Moe-85 90\nLarry-70 60",
            "Moe-85 90; Larry-70 60",
            "for a name",
        ),
        (
            "Moe 80 90\nLarry 70 60\nPage 1",
            "Moe 80 90; Larry 70 60; Page 1",
            "\"Page 1\" on line 3",
        ),
        (
            "Username,L [Total Pts: 50 Letter] |4,Q [Total Pts: 9 Score] |5\nmoe,A-,7\nbo,45,8",
            "moe 7; bo 8",
            "letters",
        ),
        (
            "Name,Essay (Letter),Quiz\nMoe,A-,7\nBo,45,8",
            "Moe 7; Bo 8",
            "letters",
        ),
    ] {
        assert_eq!(scores(text), read);
        assert_warns(text, warning);
    }
}

#[test]
fn ordinary_scores_are_claimed_and_raise_no_doubt() {
    for text in [
        "Moe 85/100 18/20\nLarry 70/100",
        "Moe 85% EX\nLarry EX\nCurly missing",
        "Name,Quiz\nMoe,17/20\nLarry,EX",
        "Moe 80 90\nJimmy Page 70\nCurly 0",
        "Moe 150 180\nLarry 120 170",
        "Moe,80,-2\nLarry,5",
        "Name,Cover letter\nMoe,80",
    ] {
        assert!(
            likeness(&Source::from_bytes("class.txt", text)).unwrap() >= Likeness::Likely,
            "{text:?}"
        );
        assert_eq!(sheet(text).unwrap().warnings, [""; 0], "{text:?}");
    }
}

#[test]
fn points_come_from_titles_rows_and_percents() {
    assert_eq!(
        points("Name,Quiz /20,Lab (5 pts),Quiz (2),Test 9/30\nMoe,1,2,3,4"),
        "Quiz 20; Lab 5; Quiz (2) ?; Test 9/30 ?"
    );
    assert_eq!(
        points("Name,Quiz (10),Exam (50)\nMoe,1,2"),
        "Quiz 10; Exam 50"
    );
    assert_eq!(
        points("First name,Surname,Essay (Real),Essay (Percentage)\nMoe,Howard,20.00,66.67 %"),
        "Essay 30"
    );
}

#[test]
fn a_letter_that_ends_every_line_is_passed_over_and_any_other_is_a_mark() {
    assert_eq!(
        scores("Moe 50 90 C\nLarry 80 40 D-"),
        "Moe 50 90; Larry 80 40"
    );
    assert_eq!(scores("Moe 50 B+\nLarry abs 40"), "Moe 50 B+; Larry abs 40");
    assert_eq!(scores("Moe,M,90\nLarry,80,?"), "Moe M 90; Larry 80 ?");
}

#[test]
fn prose_word_pairs_and_drawings_are_not_gradebooks() {
    for text in [
        "In 1776 they wrote it down.\nIt was long.",
        "the,el\nfox,zorro",
        "fd 100\nrt 90\nfd 100",
        "cat\ndog",
        "{'the': 'el'}",
    ] {
        assert_eq!(
            likeness(&Source::from_bytes("a.txt", text)).unwrap(),
            Likeness::Unlike,
            "{text:?}"
        );
    }
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps = ",|;|\t|\n|\n| |:|\"|'|“|”|[|]|{|}|(|)|-|/|%|.|=|#|é|Moe|Name|Quiz|ID|EX|50|9|1,5|1e9|99999999999|Student|Score|Total|\
                  (Real)| - Max Points|[Total Pts: 5 Score] | Points Grade <Numeric MaxPoints:|>|SIS Login ID|Out of|(out of)";
    let scrap = prop::sample::select(scraps.split('|').collect::<Vec<_>>());
    let edits = prop::collection::vec((any::<prop::sample::Index>(), scrap), 0..12);
    (
        prop::sample::select([&LAYOUTS[..], &[""; 8]].concat()),
        edits,
    )
        .prop_map(|(start, edits)| {
            edits
                .into_iter()
                .fold(start.to_owned(), |mut text, (at, scrap)| {
                    text.insert_str(text.floor_char_boundary(at.index(text.len() + 1)), scrap);
                    text
                })
        })
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(600))]

    #[test]
    fn no_text_makes_reading_or_writing_back_panic(text in scraps(), change in 0..3_usize) {
        let source = Source::from_bytes("class.txt", &text);
        let _ = likeness(&source);
        if let Ok((sheet, layout)) = read(&source, &ReadingGuide::default(), &mut BadLines::default()) {
            layout.account_for(&mut sheet.clone());
            prop_assert!(sheet.entries.is_sorted_by(|a, b| (a.person, a.column) < (b.person, b.column)));
            let score = [Score::Ungraded, Score::Excused, Score::Graded(HUNDRED)][change];
            let scores = vec![score; sheet.columns.len() + 1];
            let row = WantedRow { person: Person::named("Ann Lee"), scores };
            let wanted = WantedSheet {
                listed: vec![Some(row.clone()); sheet.people.len()],
                newcomers: vec![row],
                new_columns: vec![Assignment::titled("9")],
                gone_columns: Vec::new(),
            };
            let _ = update_page(&sheet, &layout, &wanted, &mut Page::of(&source.text().unwrap()));
        }
    }
}

#[test]
fn a_line_with_a_word_for_a_score_can_be_skipped_by_its_number_or_as_bad() {
    let text = "Moe 50 90\nLarry; eighty; 40\nCurly 70 60";
    let hints = sheet(text).unwrap_err().hints().join("\n");
    assert!(
        hints.contains("--skip-row 2") && hints.contains("--skip-bad"),
        "{hints}"
    );
    let told = sheet_told(text, &["skip-row 2"]).unwrap();
    assert_eq!(scores_in(&told), "Moe 50 90; Curly 70 60");

    let source = Source::from_bytes("class.txt", text);
    let (sifted, _) = read(&source, &ReadingGuide::default(), &mut BadLines::skipped()).unwrap();
    assert_eq!(scores_in(&sifted), "Moe 50 90; Curly 70 60");
}

#[test]
fn a_last_number_that_is_a_weighted_total_is_passed_over() {
    let mut text = String::new();
    for (number, letter) in (1..12).zip('A'..) {
        let first = 40 + number * 37 % 60;
        let second = 40 + number * number * 11 % 60;
        let total = f64::from(first * 3 + second * 7) / 10.0;
        text += &format!("{letter}da {first} {second} {total}\n");
    }
    assert!(scores(&text).starts_with("Ada 77 51; Bda"));
    assert_warns(&text, "weighted total");
}
