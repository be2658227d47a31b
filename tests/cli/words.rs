//! Word scores, word lists, meanings and lexicons.

use serde_json::json;

use crate::desk::{Desk, assert_in_order};

#[test]
fn scores_end_in_a_total_and_a_zero_says_why() {
    let desk = Desk::new();
    assert_in_order(
        &desk.ok("word score cat Café insulation"),
        &["cat", "5", "9", "10 or more characters", "Total", "14"],
    );
    assert_eq!(
        desk.column("word score insulation --any-length", "points"),
        json!([10])
    );
    assert_eq!(
        desk.column("word score cat gh --lexicon enable", "valid"),
        json!([true, false])
    );
}

#[test]
fn a_list_is_recognised_kept_and_exported_with_its_blank_lines() {
    let desk = Desk::new();
    desk.write("Week 1.txt", "HIPPO\r\nCS 101\r\n\r\nfox\r\nzebra\r\n\r\n");
    desk.changes("import \"Week 1.txt\"");
    assert_eq!(
        desk.column("import \"Week 1.txt\"", "unchanged"),
        json!([5])
    );
    assert_eq!(
        desk.column("word score --list \"week 1\"", "points"),
        json!([12, 4, 0, 13, 16])
    );
    assert_eq!(
        desk.ok("export words \"Week 1\""),
        "HIPPO\nCS 101\n\nfox\nzebra\n"
    );
    desk.write("Week 1.txt", "owl\n");
    assert!(desk.refused("import \"Week 1.txt\"").contains("--replace"));
    assert_eq!(
        desk.column("word score --file \"Week 1.txt\"", "points"),
        json!([6])
    );
}

#[test]
fn a_list_can_be_made_changed_renamed_and_removed() {
    let desk = Desk::new();
    desk.changes("wordlist set Spelling cat dog");
    desk.changes("wordlist add spelling fox");
    desk.changes("wordlist remove Spelling DOG");
    desk.changes("wordlist rename Spelling Pets");
    assert_eq!(
        desk.column("wordlist show Pets", "word"),
        json!(["cat", "fox"])
    );
    assert_eq!(desk.column("wordlist list", "points"), json!([18]));
    assert!(desk.refused("wordlist remove Pets cot").contains("\"cat\""));
    assert!(desk.refused("word score --list Pet").contains("\"Pets\""));
    desk.changes("wordlist remove Pets");
}

#[test]
fn only_the_table_of_meanings_is_shortened() {
    let desk = Desk::new();
    let page = desk.ok("word define cold");
    assert_in_order(
        &page,
        &[
            "cold (noun)",
            "cold (adj)",
            "\"a cold climate\"",
            "Antonyms: hot",
            "--all for 10 more senses",
        ],
    );
    assert!(page.lines().all(|line| line.chars().count() <= 80));
    assert_eq!(desk.rows("word define cold").len(), 16);
    assert!(desk.ok("word define cold --all").contains("13. "));
    assert_eq!(
        desk.column("word define mice --limit 1", "word"),
        json!(["mouse"])
    );
}

#[test]
fn a_word_with_no_meaning_is_refused_by_name() {
    let desk = Desk::new();
    assert_in_order(
        &desk.refused("word define hamer"),
        &["\"hamer\"", "did you mean", "hammer"],
    );
    assert!(desk.refused("word define the").contains("good word"));
    assert!(desk.refused("word define dago").contains("--offensive"));
    assert_eq!(desk.rows("word define dago --offensive").len(), 1);
}

#[test]
fn classroom_adds_newer_words_and_leaves_out_only_what_is_always_offensive() {
    let desk = Desk::new();
    assert_eq!(
        desk.column("word check QI zas dago spade it's", "valid"),
        json!([true, true, false, true, false])
    );
    assert_eq!(
        desk.column("word check QI zas dago --lexicon ENABLE", "valid"),
        json!([false, false, true])
    );
    assert_eq!(desk.column("word match q?", "word"), json!(["qi"]));
    assert_eq!(desk.column("word match dag?", "word"), json!(["dags"]));
    assert!(
        desk.refused("word check cat --lexicon enabel")
            .contains("\"enable\"")
    );
}

#[test]
fn an_imported_lexicon_decides_validity_searches_and_meanings() {
    let desk = Desk::new();
    desk.write(
        "club.txt",
        "ACT to do something\nAT in a place\nCAT a small pet\nZZZ the sound of sleep\n",
    );
    assert_eq!(desk.column("import club.txt", "kind"), json!(["lexicon"]));
    desk.changes("lexicon use club");
    desk.script("lexicon allow scat\nlexicon ban ACT");
    assert_eq!(
        desk.column("word check zzz dog scat act", "valid"),
        json!([true, false, true, false])
    );
    assert_eq!(
        desk.column("word anagram tc? --sub", "word"),
        json!(["cat", "at"])
    );
    assert_eq!(desk.column("word hooks cat", "word"), json!(["scat"]));
    assert!(desk.ok("word define zzz").contains("the sound of sleep"));
    assert_eq!(
        desk.ok("export lexicon"),
        "AT\tin a place\nCAT\ta small pet\nSCAT\nZZZ\tthe sound of sleep\n"
    );
    assert_eq!(
        desk.column("lexicon show", "ruling"),
        json!(["banned", "allowed"])
    );
    assert!(
        desk.changes("lexicon remove club")
            .err
            .contains("in use is classroom")
    );
    assert!(desk.refused("lexicon remove enable").contains("built in"));
    assert!(
        desk.refused("import lexicon club.txt --name enable")
            .contains("built-in")
    );
}

#[test]
fn reversing_a_ruling_leaves_none() {
    let desk = Desk::new();
    desk.script("lexicon ban qi\nlexicon allow qi");
    assert!(desk.rows("lexicon show").is_empty());
    assert_eq!(
        desk.column("lexicon list enable", "words"),
        json!([172_823])
    );
}

#[test]
fn a_file_with_no_words_is_not_a_total_of_nothing() {
    let desk = Desk::new();
    desk.write("empty.txt", "\n\n");
    assert!(
        desk.refused("word score --file empty.txt")
            .contains("empty.txt: it has no words")
    );
}

#[test]
fn scores_checks_and_searches_are_shown_as_tables() {
    insta::assert_snapshot!(Desk::new().transcript(&[
        "word score cat Café 123 insulation --lexicon enable",
        "word check qi hammer it's",
        "word anagram tac",
        "word anagram zq? --sub --limit 4",
        "word anagram qqq",
        "word match q[^u]?",
        "word match zzz*",
        "word hooks zoo",
        "word hooks qqq",
    ]));
}

#[test]
fn a_search_says_what_it_cannot_read() {
    insta::assert_snapshot!(Desk::new().transcript(&[
        "word anagram ab3",
        "word match c[at",
        "word match c[a-z]t",
        &format!("word match {}", "?".repeat(64)),
        "word hooks it's",
        "word hooks cat --lexicon enabel",
    ]));
}

#[test]
fn meanings_are_set_out_as_in_a_dictionary() {
    insta::assert_snapshot!(Desk::new().transcript(&[
        "word define leaves --senses 1",
        "word define looked up",
        "word define happier --limit 2",
        "word define mice --limit 1 --format json",
        "word define hamer",
        "word define the",
        "word define dago",
    ]));
}

#[test]
fn word_list_commands_say_what_they_did() {
    insta::assert_snapshot!(Desk::new().transcript(&[
        "wordlist list",
        "wordlist set Spelling cat dog",
        "wordlist add spelling insulation",
        "wordlist add Birds owl",
        "wordlist show spelling",
        "wordlist list",
        "wordlist rename Birds SPELLING",
        "wordlist rename Birds Owls",
        "wordlist remove Spelling cot",
        "wordlist remove Speling cat",
        "wordlist remove Owls owl",
        "wordlist show Owls",
        "wordlist remove Owls",
        "export words Spelling",
    ]));
}

#[test]
fn lexicon_commands_say_what_they_did() {
    let desk = Desk::new();
    desk.write("club.txt", "Our club words\ncat\nit's\ndog\nowl\n");
    desk.write("sums.txt", "1 + 1\n2 + 2\n");
    insta::assert_snapshot!(desk.transcript(&[
        "import lexicon club.txt",
        "import lexicon sums.txt",
        "lexicon use CLUB",
        "lexicon show",
        "lexicon allow emoji cat",
        "lexicon allow emoji",
        "lexicon ban dog",
        "lexicon ban it's",
        "lexicon show",
        "lexicon list",
        "export lexicon",
        "lexicon remove enable",
        "lexicon remove club",
        "lexicon use club",
    ]));
}

#[test]
fn the_lexicon_flag_overrides_the_lexicon_in_use() {
    let desk = Desk::new();
    desk.write("club.txt", "ZZZ the sound of sleep\nZZZS more of it\n");
    desk.changes("import lexicon club.txt");
    desk.changes("lexicon allow zzzz --lexicon club");
    desk.changes("lexicon ban zzzs --lexicon club");
    for search in ["anagram zzz?", "match zzz?", "hooks zzz --limit 1"] {
        let found = desk.column(&format!("word {search} --lexicon club"), "word");
        assert_eq!(found, json!(["zzzz"]), "{search}");
        assert!(desk.rows(&format!("word {search}")).is_empty(), "{search}");
    }
    assert_eq!(
        desk.ok("word define zzz --lexicon club"),
        "zzz (club)\n    the sound of sleep\n"
    );
}

#[test]
fn word_lists_are_chosen_by_name_and_by_the_day_they_were_added() {
    let desk = Desk::new();
    desk.script("wordlist set Birds owl\nwordlist set Pets cat");
    for (filter, names) in [
        ("b*", json!(["Birds"])),
        ("--since today", json!(["Birds", "Pets"])),
        ("--since 2099-01-01", json!([])),
        ("--until today", json!(["Birds", "Pets"])),
        ("--until yesterday", json!([])),
    ] {
        let listed = desk.column(&format!("wordlist list {filter}"), "name");
        assert_eq!(listed, names, "{filter}");
    }
}

#[test]
fn a_file_to_score_is_read_in_the_encoding_given() {
    let desk = Desk::new();
    desk.write("polish.txt", b"\xa3\xf3d\xbc\n");
    assert_eq!(
        desk.column("word score --file polish.txt --encoding iso-8859-2", "word"),
        json!(["Łódź"])
    );
}

#[test]
fn a_workbook_to_score_is_read_from_the_sheet_given() {
    let desk = Desk::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, word) in [("Pets", "cat"), ("Birds", "owl")] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_string(0, 0, word).unwrap();
    }
    workbook.save(desk.path("lists.xlsx")).unwrap();
    assert_eq!(
        desk.column("word score --file lists.xlsx --sheet Birds", "word"),
        json!(["owl"])
    );
}
