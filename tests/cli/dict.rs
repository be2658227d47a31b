//! Dictionaries and the translator.

use serde_json::json;

use crate::desk::{Desk, assert_in_order};

const SAMPLE: &str = include_str!("../../data/samples/engSpan.txt");

fn desk_with_sample() -> Desk {
    let desk = Desk::new();
    desk.write("engSpan.txt", SAMPLE);
    desk.ok("import engSpan.txt");
    desk
}

#[test]
fn the_dialog_imports_its_file_and_is_there_next_time() {
    let desk = Desk::new();
    desk.write("engSpan.txt", SAMPLE);
    let shown = desk.dialog(
        "translator engSpan.txt",
        &["the fox jumps over the moon", "", "unread"],
    );
    assert_eq!(
        shown,
        "> the fox jumps over the moon\nel zorro salta [unknown] el luna\n> \n"
    );
    std::fs::remove_file(desk.path("engSpan.txt")).unwrap();
    assert_in_order(
        &desk.dialog("translator ENGSPAN --reverse", &["Este hombre"]),
        &["That man"],
    );
    assert!(
        desk.refused("translator engSpin")
            .contains("did you mean \"engSpan\"")
    );
}

#[test]
fn a_file_is_translated_to_the_screen_or_to_a_file() {
    let desk = desk_with_sample();
    desk.write("in.txt", "The fox jumps up!\r\n\r\nTHAT man is crazy.");
    desk.write("empty.txt", "");
    desk.script("translate --file in.txt -o out.txt\ntranslate --file empty.txt -o none.txt");
    assert_eq!(
        [desk.read("out.txt"), desk.read("none.txt")],
        ["El zorro salta arriba!\n\nESTE hombre es loco.", ""]
    );
    assert_eq!(
        desk.dialog("translate --file -", &["the moon"]),
        "el luna\n"
    );
    assert_eq!(
        desk.script("translate \"zorro\"  isn't #1 --reverse"),
        "\"fox\"  [unknown] #1\n"
    );
    desk.refused("translate --file in.txt -o in.txt");
}

#[test]
fn entries_are_added_changed_and_removed() {
    let desk = desk_with_sample();
    assert!(
        desk.changes("dict entry add fox \"raposa {f}\"")
            .err
            .contains("engSpan")
    );
    assert_eq!(
        desk.column("dict lookup FOX", "translation"),
        json!(["zorro", "raposa"])
    );
    desk.changes("dict entry set fox raposa");
    assert_eq!(
        desk.column("dict lookup fox", "translation_note"),
        json!(["{f}"])
    );
    desk.changes("dict entry remove Crazy");
    assert_eq!(desk.ok("translate crazy fox"), "[unknown] raposa\n");
    assert!(
        desk.refused("dict entry remove fox zorro")
            .contains("not a translation")
    );
    assert!(
        desk.refused("dict lookup mooon")
            .contains("did you mean \"moon\"")
    );
    assert!(desk.refused("dict lookup luna").contains("--reverse"));
}

#[test]
fn the_same_file_changes_nothing_and_another_must_say_what_it_wants() {
    let desk = desk_with_sample();
    desk.ok("dict entry add over sobre");
    let before = desk.data();
    assert_eq!(desk.column("import engSpan.txt", "unchanged"), json!([9]));
    assert_eq!(desk.data(), before);
    desk.write("engSpan.txt", "fox = zorro\nsun = sol\n");
    assert_in_order(
        &desk.refused("import engSpan.txt"),
        &["--replace", "--into"],
    );
    desk.changes("import engSpan.txt --into engspan");
    assert_eq!(desk.ok("translate sun over"), "sol sobre\n");
    assert!(
        desk.changes("import engSpan.txt --replace")
            .err
            .contains("lost 9 pairs")
    );
    assert_eq!(desk.column("dict show", "word"), json!(["fox", "sun"]));
}

#[test]
fn only_use_changes_the_dictionaries_in_use() {
    let desk = desk_with_sample();
    desk.write("class.txt", "raposa = fox\n");
    desk.ok("import dict class.txt --reverse");
    assert_eq!(desk.ok("translate the fox"), "el zorro\n");
    desk.changes("dict use class engSpan");
    assert_eq!(
        desk.script("translate the fox\ntranslate --dict class the fox"),
        "el raposa\n[unknown] raposa\n"
    );
    assert_eq!(desk.column("dict list", "precedence"), json!([2, 1]));
    desk.changes("dict remove class");
    desk.changes("dict rename engSpan spanish");
    let rows = desk
        .rows("sql \"SELECT dictionary, translation FROM dictionary_pairs WHERE word = 'fox'\"");
    assert_eq!(
        rows,
        [json!({"dictionary": "spanish", "translation": "zorro"})]
    );
}

#[test]
fn every_export_reads_back_the_same() {
    let desk = desk_with_sample();
    desk.script(
        "dict entry add \"yes (formal)\" \"sí, señor; claro [mil.]\"\ndict entry add #1 =A1\n\
         dict entry add fox \"a <b & \"\"c\"\"\"\ndict entry add -- -ing 'tis",
    );
    let wanted = desk.rows("dict show engSpan");
    for (file, flags) in [
        ("a.tsv", ""),
        ("b.csv", ""),
        ("c.txt", "--for anki"),
        ("d.xlsx", ""),
        ("e.json", ""),
        ("f.txt", ""),
    ] {
        desk.script(&format!(
            "export dict engSpan {flags} -o {file}\nimport {file}"
        ));
        assert_eq!(
            desk.rows(&format!("dict show {}", &file[..1])),
            wanted,
            "{file}"
        );
    }
}

#[test]
fn check_finds_a_pair_that_another_tool_has_hidden() {
    let desk = desk_with_sample();
    desk.ok("check");
    desk.db()
        .execute(
            "UPDATE dictionary_pair SET word = 'wolf' WHERE word = 'fox'",
            [],
        )
        .unwrap();
    let run = desk.run("check");
    assert!(run.status == Some(1) && (run.out + &run.err).contains("wolf"));
}

#[test]
fn the_starter_serves_until_there_is_another_and_is_copied_to_be_changed() {
    let desk = Desk::new();
    assert_eq!(
        desk.ok("translate Good morning, children!"),
        "Buenos días, niños!\n"
    );
    assert!(
        desk.rows("dict list").is_empty()
            && desk.ok("dict list --builtin").contains("language model")
    );
    assert!(desk.refused("dict remove starter").contains("built in"));
    desk.write("class.txt", "car = carro\n");
    desk.ok("import class.txt");
    assert_eq!(
        desk.script("translate red car\ndict use class starter\ntranslate red car"),
        "[unknown] carro\nrojo carro\n"
    );
    assert!(
        desk.changes("dict prefer red roja")
            .err
            .contains("your own copy")
    );
    assert_eq!(
        desk.script("translate red car\ndict remove starter\ntranslate --dict starter red"),
        "roja carro\nrojo\n"
    );
}

#[test]
fn a_pin_outranks_the_weights_and_outlasts_a_replacement_and_an_export() {
    let desk = Desk::new();
    let ding = "Bock {m} [techn.] :: dog\nHund {m} | Hunde {pl} :: dog | dogs\nverfolgen {vt} :: to dog sb.\n";
    desk.write("de-en", ding);
    assert_eq!(
        desk.script("import de-en -o log.txt\ntranslate -r dog"),
        "Hund\n"
    );
    desk.changes("dict prefer dog verfolgen --reverse");
    assert!(
        desk.refused("dict prefer dog Katze --reverse")
            .contains("not a translation")
    );
    desk.write("de-en", format!("{ding}Katze {{f}} :: cat\n"));
    desk.script("import de-en --replace\nexport dict -o copy.csv\nimport copy.csv");
    assert_eq!(
        desk.column("dict lookup dog -r --dict copy", "translation"),
        json!(["verfolgen", "Hund", "Bock"])
    );
    assert_eq!(
        desk.script("dict prefer dog --clear -r\ntranslate -r dog"),
        "Hund\n"
    );
}

#[test]
fn the_two_files_of_a_dictd_dictionary_are_one_import() {
    let desk = Desk::new();
    desk.write("books/eng-spa.index", "fox\tA\tQ\n");
    assert!(desk.refused("import books").contains(".dict.dz"));
    desk.write("books/eng-spa.dict", "fox /foks/\nzorro\n");
    assert_eq!(desk.column("import books", "name"), json!(["eng-spa"]));
    assert_eq!(
        desk.column("import books/eng-spa.dict", "unchanged"),
        json!([1])
    );
}

#[test]
fn the_missing_words_can_be_filled_in_and_imported() {
    let desk = desk_with_sample();
    desk.write(
        "story.txt",
        "Ann's fox jumps over the wall. Over, over the 2 moons!",
    );
    assert!(
        desk.ok("dict missing story.txt")
            .contains("50.0% (5 of 10 words)")
    );
    desk.ok("dict missing story.txt -o new.csv");
    assert_eq!(
        desk.read("new.csv"),
        "word,translation,frequency\nover,,3\nAnn's,,1\nwall,,1\n"
    );
    desk.write(
        "new.csv",
        desk.read("new.csv").replace("over,", "over,sobre"),
    );
    assert!(
        desk.changes("import new.csv --into engSpan")
            .err
            .contains("1 more with no translation")
    );
    assert_eq!(
        desk.ok("translate --gloss over the moon"),
        "over   the  moon\nsobre  el   luna\n"
    );
}
