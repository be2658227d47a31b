//! What the prompt takes beside the grammar: plurals, calls, wildcards, dates and scripts.

use serde_json::json;

use crate::desk::{Desk, assert_in_order};

fn desk_with_a_class() -> Desk {
    let desk = Desk::new();
    desk.script("course add Bio\nstudent add \"Ann Ash\"\nassignment add \"HW 1\" --points 10");
    desk
}

#[test]
fn a_plural_lists_them() {
    let desk = desk_with_a_class();
    for (plural, singular) in [
        ("grades", "grade"),
        ("students", "student"),
        ("games", "game"),
        ("categories", "category"),
        ("shapes", "shape"),
    ] {
        let list = desk.ok(&format!("{singular} list"));
        assert_eq!(desk.ok(plural), list);
        assert_eq!(desk.script(&plural.to_uppercase()), list);
    }
    assert_eq!(desk.rows("students --course Bio").len(), 1);
    assert_eq!(desk.rows("students Zebedee").len(), 0);
    desk.changes("students add Bo");
    desk.changes("grades --course Bio set Bo \"HW 1\" 5");
}

#[test]
fn a_command_that_is_not_one_is_named_as_it_was_typed() {
    let desk = desk_with_a_class();
    let mut transcript = desk.transcript(&[
        "show me grades",
        "add student Bo",
        "please grade it",
        "grades shwo Ann",
    ]);
    transcript += &desk.dialog_transcript("", &["grade set Ann Ash HW 1 8 --late soon"]);
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_exercises_calls_are_commands() {
    let desk = Desk::new();
    desk.write("O'Brien's class.txt", "Moe 50 60\n");
    desk.write("engSpan.txt", "fox=zorro\n");
    desk.write("shapes.txt", "square 90 4\n");
    for (call, command) in [
        (
            "gradebook('O'Brien's class.txt')",
            "gradebook \"O'Brien's class.txt\"",
        ),
        ("translator ( “engSpan.txt” );", "translator engSpan.txt"),
        ("smartTurtle()", "turtle"),
    ] {
        let spelt_out = desk.dialog("--db :memory:", &[command]);
        assert_eq!(desk.dialog("--db :memory:", &[call]), spelt_out);
    }
    let one_command = desk.dialog("--db :memory: translator('engSpan.txt')", &["fox"]);
    assert!(one_command.contains("zorro"));
    assert_eq!(desk.script("translate (\"fox\")"), "(\"zorro\")\n");
}

#[test]
fn wildcards_stand_for_files_in_their_natural_order() {
    let desk = Desk::new();
    for (name, word) in [
        ("my words/Week 10.txt", "ten"),
        ("my words/Week 2.TXT", "two"),
        ("my words/~$Week 2.txt", "lock"),
        ("my words/.Week 3.txt", "hidden"),
        ("copy[1].txt", "copy"),
    ] {
        desk.write(name, word);
    }
    let words = json!(["two", "ten"]);
    assert_eq!(desk.column("word score \"my words/*.txt\"", "word"), words);
    assert_eq!(
        desk.script("word score my words/Week *.txt copy[1].??? --format csv"),
        "word,points,why\ntwo,6,\nten,3,\ncopy,11,\n"
    );

    let too_many = desk.run("word score --file \"my words/*\"");
    assert!(too_many.err.contains("fits 2 files"), "{}", too_many.err);
    assert!(desk.refused("import *.csv").contains("*.csv"));
    assert_eq!(desk.column("word match c?py", "word"), json!(["copy"]));
}

#[test]
fn a_date_of_several_words_needs_no_quotes() {
    let desk = desk_with_a_class();
    desk.script(
        "assignment add A --due Sep 4 --points 5\nassignment add --due fri 5pm B\n\
         assignment add --due Jan 20 11\nassignment add D --due 9/24",
    );
    assert_eq!(
        desk.column("sql select due from assignment where due not null", "due"),
        json!([
            "2026-09-04",
            "2026-10-16 17:00:00",
            "2027-01-20",
            "2026-09-24"
        ])
    );
    assert_eq!(desk.rows("log --since fri").len(), desk.rows("log").len());
}

#[test]
fn source_runs_a_file_whose_lines_answer_its_dialogs() {
    let desk = desk_with_a_class();
    let text = "\u{feff}# marks\r\ngrade enter HW 1\r\n7\r\ngrade list\r\nexit\r\nnonsense\r\n";
    let as_notepad_saves_it: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("my marks.txt", as_notepad_saves_it);

    let out = desk.script("source my marks.txt --format csv\nstudent list");
    assert_in_order(&out, &["Ann Ash: 7", "HW 1,graded,7", "│ Ann Ash"]);
    desk.ok("source \"my marks.txt\"");
}

#[test]
fn a_sourced_file_stops_at_its_first_error_and_cannot_run_without_end() {
    let desk = desk_with_a_class();
    desk.write(
        "bad.txt",
        "student add Bo\n\nstudent ad Cy\nstudent add Di\n",
    );
    let run = desk.run("source bad.txt");
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("bad.txt, line 3: "), "{}", run.err);
    assert_eq!(desk.rows("students").len(), 2);

    desk.write("loop.txt", "source loop.txt\n");
    assert!(desk.refused("source loop.txt").contains("without end"));
}

#[test]
fn clear_writes_nothing_to_a_pipe() {
    assert_eq!(Desk::new().script("clear"), "");
}

#[test]
fn credits_hold_the_notice_that_wordnet_requires() {
    let credits = Desk::new().ok("credits");
    assert_in_order(&credits, &["MIT", "WordNet 3.0 Copyright 2006", "Apache"]);
}

#[test]
fn words_saved_as_plain_text_are_read_back_as_those_words() {
    let desk = Desk::new();
    for command in [
        "word anagram ca?",
        "word hooks cat",
        "word score cat \"ice cream\" 42",
    ] {
        desk.ok(&format!("{command} -o saved.txt"));
        let words = desk.column(command, "word");
        assert_eq!(desk.column("word score saved.txt", "word"), words);
    }
}
