//! `translate`, the `translator` dialog and `dict missing`.

use insta::assert_snapshot;

use super::{SAMPLE, desk_with_sample};
use crate::desk::{Desk, assert_in_order};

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

#[test]
fn a_line_is_translated_or_glossed() {
    assert_snapshot!(desk_with_sample().transcript(&[
        "translate The fox jumps over 2 MOONS!",
        "translate --reverse Este hombre es loco.",
        "translate --dict engSpan --dict starter --gloss By the way, that man loves ice cream.",
        "translate --dict engSpin fox",
        "translate --file nowhere.txt",
    ]));
}

#[test]
fn missing_words_are_listed_under_the_coverage() {
    let desk = desk_with_sample();
    desk.write("story.txt", "Over the wall, over Ann, the fox jumps.");
    desk.write("cuento.txt", "El zorro salta.");
    desk.write("numbers.txt", "1 2 3");
    assert_snapshot!(desk.transcript(&[
        "dict missing story.txt",
        "dict missing story.txt --dict starter --format csv",
        "dict missing cuento.txt --reverse",
        "dict missing numbers.txt",
    ]));
}

#[test]
fn the_dialog_can_name_replace_and_gloss() {
    let desk = desk_with_sample();
    desk.write("class.txt", "fox = raposa\n");
    desk.write("revised.txt", "fox = zorra\n");
    let shown = [
        "translator class.txt --name unit3",
        "translator revised.txt --name unit3",
        "translator revised.txt --name unit3 --replace",
        "translator unit3 --dict engSpan --gloss",
    ]
    .map(|line| desk.dialog_transcript(line, &["the fox"]));
    assert_snapshot!(shown.concat());
}

#[test]
fn a_file_is_read_in_the_encoding_that_is_named() {
    let desk = Desk::new();
    // "дом" in KOI8-R.
    desk.write("russian.txt", b"\xc4\xcf\xcd = house\n");
    desk.write("text.txt", b"\xc4\xcf\xcd\n");
    assert_eq!(
        desk.dialog("translator russian.txt --encoding koi8-r", &["дом"]),
        "> дом\nhouse\n> \n"
    );
    assert_eq!(
        desk.ok("translate --file text.txt --encoding koi8-r"),
        "house\n"
    );
    let coverage = desk.ok("dict missing text.txt --encoding koi8-r");
    assert!(coverage.contains("100.0%"), "{coverage}");
}

#[test]
fn a_workbook_is_read_from_the_sheet_that_is_named() {
    let desk = Desk::new();
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, row) in [("Animals", ["fox", "zorro"]), ("Sky", ["sun", "sol"])] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, row).unwrap();
    }
    book.save(desk.path("book.xlsx")).unwrap();
    assert_eq!(
        desk.dialog("translator book.xlsx --sheet Sky", &["sun fox"]),
        "> sun fox\nsol [unknown]\n> \n"
    );
    assert_eq!(
        desk.ok("translate --file book.xlsx --sheet Sky"),
        "sol\t[unknown]\n"
    );
    assert_eq!(
        desk.column("dict missing book.xlsx --sheet Sky", "word"),
        serde_json::json!(["sol"])
    );
}
