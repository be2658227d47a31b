use serde_json::json;

use crate::desk::{Desk, assert_in_order};

fn desk_with_book() -> Desk {
    let desk = Desk::new();
    desk.write("book/list.txt", "Part 1\r\nPart 2\r\n");
    desk.write("book/Part 1.txt", "one\r\n\r\ntwo");
    desk.write("book/Part 2.txt", "three\r\n");
    desk
}

const BOOK: &str = "one\n\ntwo\nthree\n";

#[test]
fn parts_join_as_clean_lines_whatever_their_encodings_and_ends() {
    let desk = Desk::new();
    desk.write("list.txt", "\u{feff}a\n\n# a comment\nb.txt\nempty\nc\na");
    desk.write("a.txt", "\u{feff}año");
    desk.write("b.txt", b"\xff\xfeb\0\r\0\n\0\r\0\n\0");
    desk.write("empty.txt", "");
    desk.write("c.txt", b"caf\xe9\rend\r");
    desk.changes("concat list.txt -o out.txt");
    assert_eq!(desk.read("out.txt"), "año\nb\n\ncafé\nend\naño\n");
}

#[test]
fn a_name_may_differ_in_case_underscores_slashes_and_quotes() {
    let desk = desk_with_book();
    desk.write("list.txt", "BOOK\\part_1  \n\"book/PART 2.TXT\",,\n");
    assert_eq!(desk.ok("concat list.txt"), BOOK);
}

#[test]
fn a_manifest_may_have_a_heading_and_numbers_or_bullets() {
    for list in [
        "Files to join:\n1. Part 1\n2) Part 2.txt\n",
        "File name,\nPart 1,\nPart 2,\n",
        "- Part 1\n•\tPart 2\n",
    ] {
        let desk = desk_with_book();
        desk.write("book/list.txt", list);
        assert_eq!(desk.column("import book", "kind"), json!(["manifest"]));
        assert_eq!(desk.ok("concat list"), BOOK);
    }
}

#[test]
fn a_name_that_fits_two_files_is_refused_unless_it_is_exact() {
    let desk = desk_with_book();
    desk.write("book/Part_1.txt", "other");
    assert_eq!(desk.ok("concat book/list.txt"), BOOK);
    desk.write("book/loose.txt", "Part  1");
    assert_in_order(
        &desk.refused("concat book/loose.txt"),
        &["line 1", "Part 1.txt", "Part_1.txt"],
    );
}

#[test]
fn every_missing_part_is_named_and_nothing_is_written() {
    let desk = desk_with_book();
    desk.write("book/list.txt", "Part 1\nPart 3\nPart 2\nPart 4\n");
    desk.write("out.txt", "keep me");
    assert_in_order(
        &desk.refused("concat book/list.txt -o out.txt"),
        &["line 2", "Part 3", "Part 4"],
    );
    assert!(desk.refused("import book").contains("Part 3"));
    assert_eq!(desk.read("out.txt"), "keep me");
}

#[test]
fn a_manifest_must_list_something_other_than_itself_and_the_output() {
    let desk = desk_with_book();
    desk.write("self.txt", "self");
    desk.write("blank.txt", "\n");
    assert!(desk.refused("concat self.txt").contains("lists itself"));
    assert!(desk.refused("concat blank.txt").contains("lists no files"));
    let refusal = desk.refused("concat book/list.txt -o \"book/Part 2.txt\"");
    assert!(refusal.contains("replace this input"), "{refusal}");
}

#[test]
fn a_joined_text_outlives_its_files() {
    let desk = desk_with_book();
    assert_eq!(desk.column("import book", "kind"), json!(["manifest"]));
    std::fs::remove_dir_all(desk.path("book")).unwrap();
    assert_eq!(desk.ok("concat LIST"), BOOK);
    assert_eq!(desk.column("joined show list", "lines"), json!([3, 1]));
    assert_eq!(
        desk.column("sql \"select file from joined_texts\"", "file"),
        json!(["Part 1.txt", "Part 2.txt"])
    );
    desk.changes("joined remove list");
    let refusal = desk.refused("concat list");
    assert!(refusal.contains("no file or joined text"), "{refusal}");
}

#[test]
fn joining_again_updates_its_own_text_and_never_another_manifests() {
    let desk = desk_with_book();
    desk.ok("concat book/list.txt");
    let before = desk.data();
    desk.script("concat book/list.txt\nimport book");
    assert_eq!(desk.data(), before);
    desk.write("book/Part 2.txt", "four");
    assert!(desk.changes("concat book/list.txt").err.contains("Updated"));
    desk.write("list.txt", "book/Part 2");
    assert!(desk.refused("import list.txt").contains("--replace"));
    desk.ok("concat list.txt");
    assert_eq!(
        desk.column("joined list", "name"),
        json!(["list", "list (2)"])
    );
    assert_eq!(desk.column("joined list", "lines"), json!([4, 1]));
}

#[test]
fn joining_and_the_stored_texts_read_like_this() {
    let desk = desk_with_book();
    desk.write("list.txt", "book/Part 2");
    insta::assert_snapshot!(desk.transcript(&[
        "joined list",
        "concat book/list",
        "concat list.txt",
        "concat list.txt --name ending",
        "joined list",
        "joined show list",
        "joined remove ENDING",
    ]));
}

#[test]
fn refusals_read_like_this() {
    let desk = desk_with_book();
    desk.write("gaps.txt", "book/Part 1\nPart 3\nPart 4\n");
    desk.write("other.txt", "book/Part 2");
    desk.write("self.txt", "self");
    desk.ok("concat book/list.txt");
    insta::assert_snapshot!(desk.transcript(&[
        "concat gaps.txt",
        "concat self.txt",
        "concat lisp",
        "concat other.txt --name list",
        "joined show lisp",
    ]));
}

#[test]
fn the_parts_take_an_encoding_and_a_sheet() {
    let desk = Desk::new();
    desk.write("list.txt", "mac.txt");
    desk.write("mac.txt", b"caf\x8e");
    assert_eq!(desk.ok("concat list.txt --encoding mac-roman"), "café\n");
    desk.ok("joined list -o book.xlsx");
    desk.write("list.txt", "book.xlsx");
    let refusal = desk.refused("concat list.txt --sheet Poems");
    assert!(refusal.contains("no sheet named \"Poems\""), "{refusal}");
}

#[test]
fn joined_texts_are_listed_by_name_and_by_day() {
    let desk = desk_with_book();
    desk.script("concat book/list.txt\nconcat book/list.txt --name copy");
    assert_eq!(desk.column("joined list co*", "name"), json!(["copy"]));
    assert_eq!(
        desk.rows("joined list --since today --until today").len(),
        2
    );
    assert_eq!(desk.rows("joined list --since 2026-10-16").len(), 0);
    assert_eq!(desk.rows("joined list --until yesterday").len(), 0);
}
