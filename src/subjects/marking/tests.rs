use proptest::prelude::*;

use super::*;

fn letters() -> TableKey {
    let row = |(item, value): (&str, u64)| Expected {
        item: item.into(),
        value,
        need: if item.is_ascii() {
            Need::Required
        } else {
            Need::Optional
        },
    };
    TableKey::counts(
        [("A", 32), ("B", 0), ("S", 7), ("X", 1200), ("É", 2)].map(row),
        "Take a 5 or\n\na 6.",
    )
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

#[track_caller]
fn assert_marks(key: &dyn Key, cases: &[(&str, &str)]) {
    for (answer, mark) in cases {
        assert_eq!(
            key.first_difference(answer).as_deref().unwrap_or("right"),
            *mark,
            "{answer:?}"
        );
    }
}

#[test]
fn a_table_is_right_however_it_is_laid_out() {
    let layouts = [
        "A 32\nB 0\nS 7\nX 1200\n",
        "Ann B 03, project 4\n\nLetter\tCount\n------\na:\t32\nb:\t0\ns:\t7\nx:\t1,200\né:\t2\nTotal 1241",
        "letter,frequency,share\nA,32,2.58\nB,0,0.00\nS,7,0.56\nX,1200,96.70",
        "| 1 | A | 32.0 |\n| 2 | B | 0.0 |\n| 3 | S | 7.0 |\n| 4 | X | 1.20E+03 |",
        "{'a': 32, 'b': 0, 's': 7, 'x': 1200}",
        "[{\"letter\":\"A\",\"frequency\":32},{\"letter\":\"B\",\"frequency\":0},\n{\"letter\":\"S\",\"frequency\":7},\
         {\"letter\":\"X\",\"frequency\":1200}]",
        "The letter A appears 32 times\nThe letter B appears 0 times\nS occurs 7 times\nX is used 1200 times",
        "Number of A's: 32\nNumber of B's: 0\nNumber of S's: 7\nNumber of X's: 1200",
        "1200 X\n32 A\n7 S\n0 B",
        "Letter A  B S X\nCount  32 0 7 1200",
        "A\n32\nB\n0\nS\n7\nX\n1200",
        "A-32  S-7\nB-0   X-1200",
        "Take a 5 or\n\na 6.\nA=32\nB=0\nS=7\nX=1200\nÑ=0",
    ];
    assert_marks(&letters(), &layouts.map(|answer| (answer, "right")));
}

#[test]
fn a_wrong_table_gets_its_first_difference() {
    assert_marks(
        &letters(),
        &[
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
        ],
    );
}

#[test]
fn scores_need_every_entry_and_their_total() {
    let rows = "Word Points\nhippo 12\nCSCI 1350 8\n 0\ninsulation 0 (10 letters or more)\nCat is worth 5 points\ncat 5\n";
    assert_marks(
        &scores(),
        &[
            (&format!("{rows}Total for 6 words: 30"), "right"),
            (&format!("{}-----\n30", rows.replace(" 0\n", "")), "right"),
            (&format!("{rows}TOTAL 31"), "the total is 31, should be 30"),
            (rows, "the total is missing, should be 30"),
            (
                &format!("{}Total 30", rows.replace("1350 8", "1350 0")),
                "CSCI 1350 is 0, should be 8",
            ),
            (
                &format!("{}Total 30", rows.replace("cat 5\n", "")),
                "cat is missing, should be 5",
            ),
            (
                &format!("{}Total 30", rows.replace(" 0\n", " 3\n")),
                "the blank entry is 3, should be 0",
            ),
            (
                &format!("{rows}dog 5\nTotal 30"),
                "\"dog\" on line 8 should not be there",
            ),
        ],
    );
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
    assert_marks(
        &key,
        &[
            ("total 5\nword 8\nis 2\nthe 6\ndon’t 5\nTotal 26", "right"),
            (
                "total 5\nword 8\nis 2\nthe 6\ndon't 5",
                "the total is missing, should be 26",
            ),
        ],
    );
}

#[test]
fn a_text_is_right_whatever_its_headings_and_spacing() {
    let answers = [
        "The first bell rings\nat ten past eight,\nand half the class\n\nis late.",
        "Ann Lee\nProject 4\n\n  The first  bell rings\n\nat ten past eight,\n=====\nand half the class\nis late.\n\n",
        "one.txt\nThe first bell rings\nat ten past eight,\nContents of two.txt:\nand half the class\nis late.\n-- end --",
    ];
    assert_marks(&poem(), &answers.map(|answer| (answer, "right")));
}

#[test]
fn a_wrong_text_gets_its_first_difference() {
    let right = "The first bell rings\nat ten past eight,\nand half the class\nis late.\n";
    assert_marks(
        &poem(),
        &[
            (
                &right.replace(",\n", ","),
                "line 2 runs two lines together, at \"and half the class\"",
            ),
            (
                &right.replace("eight,", "nine,"),
                "line 2 has \"nine,\", should be \"eight,\"",
            ),
            (
                &right.replace("The", "the"),
                "line 1 has \"the first bell rings\", should be \"The first bell rings\"",
            ),
            (
                &right.replace("The first bell rings", "Title"),
                "\"The first bell rings\" is missing before line 2",
            ),
            (
                &right.replace("is late.\n", ""),
                "it stops before \"is late.\"",
            ),
            (
                &right.replace("and half", "None\nand half"),
                "line 3 should not be there: \"None\"",
            ),
            (
                &format!("{right}{right}"),
                "line 5 should not be there: \"The first bell rings\"",
            ),
            (
                &format!("and half the class\nis late.\n{right}"),
                "line 1 is \"and half the class\", should be \"The first bell rings\"",
            ),
            ("", "it is empty"),
        ],
    );
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(300))]

    #[test]
    fn any_answer_gets_a_mark(answer in "(A|b|É|s|cat|the|is|total|count|CSCI|1350|32|0|,200|[.,' \n]|is late.|The first bell rings|\\PC){0,30}") {
        for key in [&letters() as &dyn Key, &scores(), &poem()] {
            prop_assert!(key.first_difference(&answer).is_some_and(|difference| !difference.is_empty()));
        }
    }
}
