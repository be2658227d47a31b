//! Columns of numbers that are no scores, under headings that we have no word for.

use super::{assert_warns, points, read_well, scores};

const SCORES: [[u32; 3]; 14] = [
    [61, 90, 47],
    [88, 52, 73],
    [45, 67, 95],
    [97, 81, 58],
    [72, 40, 66],
    [54, 99, 84],
    [83, 74, 41],
    [69, 58, 90],
    [92, 63, 79],
    [40, 86, 55],
    [77, 93, 98],
    [58, 47, 62],
    [95, 70, 88],
    [66, 78, 50],
];

/// A class with three scores each, and then these columns.
fn class_with(headings: &str, cells: impl Fn([f64; 3]) -> String) -> String {
    let mut text = format!("Name,Koe,Essee,Labra,{headings}\n");
    for (row, letter) in SCORES.iter().zip('A'..) {
        let more = cells(row.map(f64::from));
        text += &format!("{letter}da Oak,{},{},{},{more}\n", row[0], row[1], row[2]);
    }
    text
}

#[track_caller]
fn titles(text: &str) -> String {
    let titles: Vec<String> = read_well(text)
        .columns
        .into_iter()
        .map(|it| it.title)
        .collect();
    titles.join(" ")
}

#[test]
fn a_total_that_was_rounded_to_a_step_is_passed_over_with_a_doubt() {
    let text = class_with("Loppu", |[a, b, c]| {
        (((0.2 * a + 0.3 * b + 0.5 * c) / 2.5).round() * 2.5).to_string()
    });
    assert_eq!(titles(&text), "Koe Essee Labra");
    assert_warns(&text, "--column Loppu=score");
}

#[test]
fn the_best_of_several_scores_and_a_grade_that_goes_by_the_total_are_no_scores() {
    let best = class_with("Paras", |[a, b, c]| a.max(b).max(c).to_string());
    assert_eq!(titles(&best), "Koe Essee Labra");
    let graded = class_with("Summa,Arvosana", |[a, b, c]| {
        format!("{},{}", a + b + c, ((a + b + c - 150.0) / 15.0).floor())
    });
    assert_eq!(titles(&graded), "Koe Essee Labra");
    assert_warns(&graded, "it goes by Summa");
}

#[test]
fn in_a_small_class_an_average_shows_by_its_decimals() {
    let text = "Name,Koe,Essee,Labra,Ka\nIda Oak,90,60,75,78.3\nTom Elm,40,80,55,54.1\nUna Ash,70,95,50,68.9";
    assert_eq!(titles(text), "Koe Essee Labra");
    assert_eq!(
        titles(&text.replace(",Ka", ",Essay")),
        "Koe Essee Labra Essay"
    );
    assert_eq!(titles(&text.replace("54.1", "24.1")), "Koe Essee Labra Ka");
}

#[test]
fn a_score_that_owes_nothing_to_the_others_is_read_with_no_doubt() {
    let text = class_with("Suullinen", |[a, b, c]| {
        format!("{:.1}", 40.0 + (a * b + c) % 59.3)
    });
    assert_eq!(titles(&text), "Koe Essee Labra Suullinen");
    assert_eq!(read_well(&text).warnings, Vec::<String>::new());
}

#[test]
fn a_column_named_for_the_series_before_it_is_its_total() {
    let text = "Name,Quiz 1,Quiz 2,Quizzes,Lab\nIda Oak,9,4,12,7\nTom Elm,6,8,15,9";
    assert_eq!(titles(text), "Quiz 1 Quiz 2 Lab");
    let text = "Name,Mon oral,Tue oral,Mean oral\nIda Oak,9,4,7\nTom Elm,6,8,9";
    assert_eq!(titles(text), "Mon oral Tue oral");
}

#[test]
fn a_percent_sign_on_every_title_marks_none_as_computed() {
    let text = "Name,Oral (%),Labs (%),Exams (%)\nIda Oak,100,80,75\nTom Elm,95,85,70";
    assert_eq!(scores(text), "Ida Oak 100 80 75; Tom Elm 95 85 70");
    assert_eq!(read_well(text).warnings, Vec::<String>::new());
}

#[test]
fn ages_are_passed_over_and_other_counts_are_kept_with_a_doubt() {
    let text = "Nimi,Ikä,Koe,Essee\nIda Oak,17,9,6\nTom Elm,18,5,8\nUna Ash,17,7,7\nVal Fir,19,8,4";
    assert_eq!(titles(text), "Koe Essee");
    assert_warns(text, "like ages");
    let counted = class_with("Total,Läsnä", |[a, b, c]| {
        format!("{},{}", a + b + c, a % 7.0)
    });
    assert_eq!(titles(&counted), "Koe Essee Labra Läsnä");
    assert_warns(&counted, "--column Läsnä=skip");
}

#[test]
fn numbered_grades_are_each_a_score() {
    let text = "name,grade1,Grade 2,Final Grade\nIda Oak,95,87,90\nTom Elm,78,82,81";
    assert_eq!(scores(text), "Ida Oak 95 87; Tom Elm 78 82");
}

#[test]
fn a_term_of_entry_a_maximum_and_a_repeat_in_percent_are_no_scores() {
    assert_eq!(
        titles("Name,Alku,Koe,Essee\nIda Oak,2022/1,9,6\nTom Elm,2021/1,5,8"),
        "Koe Essee"
    );
    let text = "Name,Koe,Koe enintään,Essee\nIda Oak,9,20,6\nTom Elm,15,20,8";
    assert_eq!(points(text), "Koe 20; Essee ?");
    assert_warns(text, "for the points possible");
    assert_eq!(
        titles("Name,Koe,Koe\nOut of,1,\nIda Oak,1,100%\nTom Elm,0,0%"),
        "Koe"
    );
}

#[test]
fn a_short_quiz_that_follows_each_students_ability_is_still_a_score() {
    let text = class_with("Pisto,Suullinen", |[a, b, c]| {
        format!("{},{}", ((a + b + c) / 30.0).round(), 40.0 + (a * b) % 59.0)
    });
    assert_eq!(titles(&text), "Koe Essee Labra Pisto Suullinen");
}

#[test]
fn work_may_have_number_or_code_in_its_title() {
    let text = "Name,Code Review,Number Sense\nIda Oak,88,91\nTom Elm,75,85\nUna Ash,93,78";
    assert_eq!(titles(text), "Code Review Number Sense");
    assert_eq!(
        titles(&text.replace("Code Review", "Number")),
        "Number Number Sense"
    );
    let text = class_with("Average Speed Lab", |[a, b, _]| {
        (40.0 + (a * b) % 59.0).to_string()
    });
    assert_eq!(titles(&text), "Koe Essee Labra Average Speed Lab");
}

#[test]
fn a_first_column_of_periods_is_passed_over_with_a_doubt() {
    let text = "Name,Block,Quiz,Essay\nIda Oak,2,80,91\nTom Elm,6,72,65\nUna Ash,2,95,88";
    assert_eq!(titles(text), "Quiz Essay");
    assert_warns(text, "--column Block=score");
}

#[test]
fn counts_of_late_work_gains_and_answers_are_passed_over_with_a_doubt() {
    for heading in ["Days late", "Missing", "What is 6 x 7?"] {
        let text = class_with(heading, |[a, ..]| (a % 3.0).to_string());
        assert_eq!(titles(&text), "Koe Essee Labra", "{heading}");
        assert_warns(&text, heading);
    }
    let gained = class_with("Kasvu", |[_, b, c]| (c - b).to_string());
    assert_eq!(titles(&gained), "Koe Essee Labra");
}

#[test]
fn work_that_is_only_missing_so_far_is_read() {
    let text = "Name,Quiz,Essay\nIda Oak,18,M\nTom Elm,15,";
    assert_eq!(titles(text), "Quiz Essay");
    assert_eq!(titles(&text.replace("Essay", "Sex")), "Quiz");
}
