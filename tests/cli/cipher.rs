use serde_json::json;

use crate::desk::{Desk, assert_in_order};

const RIDDLE: &str = "\
The more of them you take, the more you leave behind.
What are they? Ask Zoë's friend in the morning.
";

fn desk_with_riddle() -> Desk {
    let desk = Desk::new();
    desk.write("riddle.txt", RIDDLE);
    desk
}

#[test]
fn a_typed_message_keeps_its_case_spacing_and_quotes() {
    let script = "cipher encrypt Don't  say \"año\"! --kind caesar --key -1\n\
                  cipher decrypt --kind Vigenère --key lemon Lxfopv";
    assert_eq!(Desk::new().script(script), "Cnm's  rzx \"zñn\"!\nAttack\n");
}

#[test]
fn a_random_key_is_told_apart_from_the_puzzle_and_opens_it() {
    let desk = desk_with_riddle();
    for kind in ["caesar", "affine", "vigenere", "substitution"] {
        let encrypt = format!("cipher encrypt --file riddle.txt --kind {kind} --seed 4");
        let told = desk.run(&format!("{encrypt} -o puzzle.txt")).err;
        assert_ne!(desk.read("puzzle.txt"), RIDDLE);

        let mut lines = told.lines();
        let key = lines
            .find_map(|line| line.strip_prefix("The key is "))
            .unwrap();
        let decrypt = format!("cipher decrypt --file puzzle.txt --kind {kind} --key {key}");
        assert_eq!(desk.ok(&decrypt), RIDDLE);
    }
}

#[test]
fn with_no_seed_each_puzzle_has_a_new_key() {
    let desk = desk_with_riddle();
    let encrypt = "cipher encrypt --file riddle.txt --kind substitution";
    assert_ne!(desk.ok(encrypt), desk.ok(encrypt));
}

#[test]
fn cracking_finds_the_kind_and_gives_the_same_answers_each_time() {
    let desk = desk_with_riddle();
    desk.ok(
        "cipher encrypt --file riddle.txt --kind substitution --key zebras --groups -o puzzle.txt",
    );
    let rows = desk.rows("cipher crack --file puzzle.txt");
    assert_eq!(rows.len(), 3);
    assert_eq!(rows[0]["kind"], json!("substitution"));
    let plaintext = rows[0]["plaintext"].as_str().unwrap();
    assert!(plaintext.starts_with("THEMO REOFT HEMYO"), "{plaintext}");
    let words = rows[0]["words"].as_str().unwrap();
    assert!(words.starts_with("the more of them you"), "{words}");
    assert_eq!(desk.rows("cipher crack --file puzzle.txt"), rows);
}

#[test]
fn the_lesson_comes_before_the_answer_and_stays_out_of_data() {
    let desk = Desk::new();
    let command = "cipher crack Phhw ph qhdu wkh wuhh --kind caesar --explain";
    let parts = [
        "frequencies beside English",
        "coincidence by period",
        "key is 3",
        "Meet me near the tree",
        "sure",
    ];
    assert_in_order(&desk.ok(command), &parts);

    let run = desk.run(&format!("{command} --format csv --top 1"));
    assert!(run.out.starts_with("kind,key,"), "{run:?}");
    assert_eq!(run.out.lines().count(), 2);
    assert!(run.err.contains("key is 3"), "{run:?}");
}

#[test]
fn a_doubtful_answer_and_a_hopeless_request_say_so() {
    let desk = Desk::new();
    let run = desk.run("cipher crack Qx --kind affine");
    assert!(run.err.starts_with("warning: unsure"), "{run:?}");
    let refusal = desk.refused("cipher crack 1234");
    assert!(refusal.contains("none of the letters"), "{refusal}");
    let refusal = desk.refused("cipher encrypt hello --kind affine --key 2,3");
    assert!(refusal.contains("choose 1, 3, 5"), "{refusal}");
    assert_eq!(desk.run("cipher crack Qx --clue QX=T").status, Some(2));
}

#[test]
fn seeded_puzzles_read_like_this() {
    let desk = desk_with_riddle();
    insta::assert_snapshot!(desk.transcript(&[
        "cipher encrypt Meet me at noon --kind caesar --seed 7",
        "cipher encrypt Meet me at noon --kind affine --seed 7",
        "cipher encrypt Meet me at noon --kind vigenere --seed 7",
        "cipher encrypt --file riddle.txt --kind substitution --seed 7 --groups",
        "cipher decrypt riddle.txt --kind caesar --key D",
    ]));
}

#[test]
fn cracked_messages_read_like_this() {
    let desk = desk_with_riddle();
    desk.ok("cipher encrypt --file riddle.txt --kind substitution --seed 7 -o puzzle.txt");
    insta::assert_snapshot!(desk.transcript(&[
        "cipher crack --file puzzle.txt --kind substitution",
        "cipher crack LXFOPVEFRNHR --kind vigenere --clue LX=AT --format csv",
        "cipher crack PHHWP HDWQR RQ --kind caesar --top 2",
        "cipher crack Qx --kind affine --top 1",
    ]));
}

#[test]
fn lessons_read_like_this() {
    let desk = Desk::new();
    insta::assert_snapshot!(desk.transcript(&[
        "cipher crack Vhh wkh wuhh --kind caesar --explain --top 1",
        "cipher crack Lxfopv ef rnhr --kind vigenere --explain --top 1",
        "cipher crack Qda qaaqd --kind substitution --clue QDA=THE --explain --top 1 --format csv",
    ]));
}

#[test]
fn refusals_read_like_this() {
    insta::assert_snapshot!(Desk::new().transcript(&[
        "cipher encrypt hello --kind caesar --key three",
        "cipher encrypt hello --kind affine --key 5",
        "cipher encrypt hello --kind affine --key 13,1",
        "cipher encrypt hello --kind vigenere --key r2d2",
        "cipher encrypt hello --kind substitution --key 7",
        "cipher encrypt hello --kind substitution --key ABCDEFGHIJKLMNOPQRSTUVWX",
        "cipher encrypt hello --kind enigma",
        "cipher decrypt hello --kind vigenere --key random",
        "cipher crack hello --clue XY=AB",
        "cipher crack hello --kind caesar --clue H=A,E=A",
        "cipher crack hello --clue H",
    ]));
}

#[test]
fn a_message_in_a_file_takes_an_encoding_and_a_sheet() {
    let desk = Desk::new();
    desk.write("mac.txt", b"caf\x8e");
    desk.ok("sql \"select 1\" -o book.xlsx");
    for command in ["encrypt --key 0", "decrypt --key 0", "crack --clue C=C"] {
        let command = format!("cipher {command} --kind caesar");
        let shown = desk.ok(&format!("{command} --file mac.txt --encoding mac-roman"));
        assert!(shown.starts_with("café"), "{shown}");
        let refusal = desk.refused(&format!("{command} --file book.xlsx --sheet Poems"));
        assert!(refusal.contains("no sheet named \"Poems\""), "{refusal}");
    }
}
