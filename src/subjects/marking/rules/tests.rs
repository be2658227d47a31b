use proptest::prelude::*;

use super::{TableKey, TextKey};
use crate::subjects::marking::model::{AnswerKey, ExpectedRow, Need};

fn expected(item: &str, value: u64, need: Need) -> ExpectedRow {
    let item = item.to_owned();
    ExpectedRow { item, value, need }
}

fn letters() -> TableKey {
    let rows = [
        expected("A", 32, Need::Required),
        expected("B", 0, Need::Required),
        expected("S", 7, Need::Required),
        expected("X", 1200, Need::Required),
        expected("É", 2, Need::Optional),
    ];
    TableKey::counts(rows, "Take a 5 or\n\na 6.")
}

fn scores() -> TableKey {
    TableKey::scores([
        ("HIPPO", 12),
        ("CSCI 1350", 8),
        ("", 0),
        ("insulation", 0),
        ("cat", 5),
        ("cat", 5),
    ])
}

fn poem() -> TextKey {
    TextKey::new([
        ("one.txt", "The first bell rings\nat ten past eight,\n"),
        ("two.txt", "and half the class\n\nis late.\n"),
    ])
}

fn mark(key: &dyn AnswerKey, answer: &str) -> String {
    key.first_difference(answer).unwrap_or("right".into())
}

#[test]
fn a_table_is_right_however_it_is_laid_out() {
    let answers = [
        "A 32\nB 0\nS 7\nX 1200\n",
        "Ann B 03, project 4\n\nLetter\tCount\n------\n\
         a:\t32\nb:\t0\ns:\t7\nx:\t1,200\né:\t2\nTotal 1241",
        "letter,frequency,share\nA,32,2.58\nB,0,0.00\nS,7,0.56\nX,1200,96.70",
        "| 1 | A | 32.0 |\n| 2 | B | 0.0 |\n| 3 | S | 7.0 |\n| 4 | X | 1.20E+03 |",
        "{'a': 32, 'b': 0, 's': 7, 'x': 1200}",
        r#"[{"letter":"A","frequency":32},{"letter":"B","frequency":0},
            {"letter":"S","frequency":7},{"letter":"X","frequency":1200}]"#,
        "The letter A appears 32 times\nThe letter B appears 0 times\n\
         S occurs 7 times\nX is used 1200 times",
        "Number of A's: 32\nNumber of B's: 0\nNumber of S's: 7\nNumber of X's: 1200",
        "1200 X\n32 A\n7 S\n0 B",
        "Letter A  B S X\nCount  32 0 7 1200",
        "A\n32\nB\n0\nS\n7\nX\n1200",
        "A-32  S-7\nB-0   X-1200",
        "Take a 5 or\n\na 6.\nA=32\nB=0\nS=7\nX=1200\nÑ=0",
    ];
    for answer in answers {
        assert_eq!(mark(&letters(), answer), "right", "{answer:?}");
    }
}

#[test]
fn a_wrong_table_gets_its_first_difference() {
    let cases = [
        ("A 31\nB 1\nS 7\nX 1200", "A is 31, should be 32"),
        ("A 32.5\nB 0\nS 7\nX 1200", "A is 32.5, should be 32"),
        ("A 32\nS 7\nX 1200", "B is missing, should be 0"),
        ("A 32\nB 0\nS 7\nX 1,201", "X is 1201, should be 1200"),
        ("A 32\nB 0\nS 7\nX 1200\nÉ 1", "É is 1, should be 2"),
        ("A 32\nB 0\nS 7\nX 1200\nB 4", "B comes again on line 5"),
        (
            "A 32\nB 0\nÑ 4\nS 7\nX 1200",
            "\"ñ\" on line 3 should not be there",
        ),
        ("32 A\n0 B\n8 S\n1200 X", "S is 8, should be 7"),
        (
            "Traceback (most recent call last):",
            "no table was found in it",
        ),
        (" \n", "it is empty"),
    ];
    for (answer, difference) in cases {
        assert_eq!(mark(&letters(), answer), difference);
    }
}

const SCORE_ROWS: &str = "\
    Word Points\nhippo 12\nCSCI 1350 8\n 0\ninsulation 0 (10 letters or more)\n\
    Cat is worth 5 points\ncat 5\n";

#[test]
fn scores_need_their_total() {
    let endings = [
        ("Total for 6 words: 30", "right"),
        ("-----\n30", "right"),
        ("TOTAL 31", "the total is 31, should be 30"),
        ("", "the total is missing, should be 30"),
    ];
    for (ending, verdict) in endings {
        assert_eq!(mark(&scores(), &format!("{SCORE_ROWS}{ending}")), verdict);
    }
}

#[test]
fn scores_need_every_entry_but_a_blank_one() {
    let right = format!("{SCORE_ROWS}Total 30");
    let cases = [
        (right.replace(" 0\n", ""), "right"),
        (
            right.replace(" 0\n", " 3\n"),
            "the blank entry is 3, should be 0",
        ),
        (
            right.replace("1350 8", "1350 0"),
            "CSCI 1350 is 0, should be 8",
        ),
        (right.replace("cat 5\n", ""), "cat is missing, should be 5"),
        (
            right.replace("Total", "dog 5\nTotal"),
            "\"dog\" on line 8 should not be there",
        ),
    ];
    for (answer, verdict) in cases {
        assert_eq!(mark(&scores(), &answer), verdict);
    }
}

#[test]
fn entries_may_be_the_words_that_tables_are_made_of() {
    let key = TableKey::scores([
        ("total", 5),
        ("word", 8),
        ("is", 2),
        ("the", 6),
        ("don't", 5),
    ]);
    let rows = "total 5\nword 8\nis 2\nthe 6\ndon’t 5\n";
    assert_eq!(mark(&key, &format!("{rows}Total 26")), "right");
    assert_eq!(mark(&key, rows), "the total is missing, should be 26");
}

#[test]
fn a_text_is_right_whatever_its_headings_and_spacing() {
    let answers = [
        "The first bell rings\nat ten past eight,\nand half the class\n\nis late.",
        "Ann Lee\nProject 4\n\n  The first  bell rings\n\nat ten past eight,\n\
         =====\nand half the class\nis late.\n\n",
        "one.txt\nThe first bell rings\nat ten past eight,\n\
         Contents of two.txt:\nand half the class\nis late.\n-- end --",
    ];
    for answer in answers {
        assert_eq!(mark(&poem(), answer), "right", "{answer:?}");
    }
}

#[test]
fn a_wrong_text_gets_its_first_difference() {
    let right = "The first bell rings\nat ten past eight,\nand half the class\nis late.\n";
    let cases = [
        (
            right.replace(",\n", ","),
            r#"line 2 runs two lines together, at "and half the class""#,
        ),
        (
            right.replace("eight,", "nine,"),
            r#"line 2 has "nine,", should be "eight,""#,
        ),
        (
            right.replace("The", "the"),
            r#"line 1 has "the first bell rings", should be "The first bell rings""#,
        ),
        (
            right.replace(" class", ""),
            r#"line 3 stops before "class""#,
        ),
        (
            right.replace("class", "class too"),
            r#"line 3 should end before "too""#,
        ),
        (
            right.replace("The first bell rings", "Title"),
            r#""The first bell rings" is missing before line 2"#,
        ),
        (
            right.replace("is late.\n", ""),
            r#"it stops before "is late.""#,
        ),
        (
            right.replace("and half", "None\nand half"),
            r#"line 3 should not be there: "None""#,
        ),
        (
            right.replace(
                "and half the class\nis late.",
                "is late.\nand half the class",
            ),
            r#"line 3 is out of order: "is late.""#,
        ),
        (
            right.repeat(2),
            r#"line 5 should not be there: "The first bell rings""#,
        ),
        (
            format!("and half the class\nis late.\n{right}"),
            r#"line 1 is "and half the class", should be "The first bell rings""#,
        ),
        (String::new(), "it is empty"),
    ];
    for (answer, difference) in cases {
        assert_eq!(mark(&poem(), &answer), difference);
    }
}

#[test]
fn an_empty_text_allows_not_even_a_heading() {
    let key = TextKey::new([("empty.txt", "")]);
    assert_eq!(mark(&key, "\n-----\n"), "right");
    assert_eq!(
        mark(&key, "Part 1"),
        r#"line 1 should not be there: "Part 1""#
    );
}

/// Scraps of the right answers, among any other characters.
const JUMBLED_ANSWER: &str = "\
    (A|b|É|s|cat|the|is|total|count|CSCI|1350|32|0|,200|[.,' \n]\
    |is late.|The first bell rings|\\PC){0,30}";

proptest! {
    #![proptest_config(crate::base::seeded::cases(300))]

    #[test]
    fn any_answer_gets_a_mark(answer in JUMBLED_ANSWER) {
        let keys: [&dyn AnswerKey; 3] = [&letters(), &scores(), &poem()];
        for key in keys {
            let difference = key.first_difference(&answer).unwrap_or_default();
            prop_assert!(!difference.is_empty());
        }
    }
}
