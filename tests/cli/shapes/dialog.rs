//! The `turtle` dialog.

use serde_json::json;

use super::stock::{SHAPES, length, stocked};
use crate::desk::{Desk, assert_in_order};

fn is_braille(character: char) -> bool {
    ('\u{2800}'..='\u{28ff}').contains(&character)
}

/// The width and height in characters of the picture in an answer, if it has one.
fn picture_size(answer: &str) -> Option<(usize, usize)> {
    let lines: Vec<_> = answer
        .lines()
        .filter(|line| line.contains(is_braille))
        .collect();
    let width = lines.iter().map(|line| line.chars().count()).max()?;
    Some((width, lines.len()))
}

fn pictures(transcript: &str) -> Vec<(usize, usize)> {
    transcript
        .split("shape? ")
        .filter_map(picture_size)
        .collect()
}

#[test]
fn the_dialog_draws_what_it_has_and_apologises_for_the_rest() {
    let desk = Desk::new();
    desk.write("shapes.txt", SHAPES);
    let shown = desk.dialog(
        "smartTurtle shapes.txt",
        &[
            "SQUARE",
            "sqare",
            "right triangle",
            "square",
            "",
            "triangle",
        ],
    );
    assert_in_order(
        &shown,
        &[
            "shape? SQUARE",
            "Sorry, not present\nDid you mean square",
            "Sorry, not present",
        ],
    );
    assert_eq!(pictures(&shown), [(42, 21), (42, 21)]);
    assert_eq!(
        desk.column("shape list", "name"),
        json!(["square", "triangle", "house"])
    );
}

#[test]
fn lines_of_logo_build_up_a_picture_and_a_failed_one_leaves_it_alone() {
    let desk = stocked();
    let answers = [
        "rt 90",
        "fd 100",
        "fd 500 oops",
        "lt 90 repeat 2 [",
        "fd 50]",
        "square",
        "cs",
        "square",
    ];
    let shown = desk.dialog("turtle -o last.svg", &answers);
    assert_in_order(
        &shown,
        &[
            "At 0, 0, heading 90.",
            "I don't know how to oops.",
            "^^^^",
            "The picture is empty.",
        ],
    );
    assert_eq!(pictures(&shown), [(79, 1), (42, 21), (42, 21), (42, 21)]);
    assert_eq!(desk.read("last.svg").matches('L').count(), 4);
}

#[test]
fn a_procedure_typed_in_the_dialog_is_kept() {
    let desk = Desk::new();
    assert_eq!(
        pictures(&desk.dialog("turtle", &["to dash :n", "fd :n", "end", "dash 5"])),
        [(1, 21)]
    );
    assert_eq!(length(&desk, "dash 7"), 7.0);
}

#[test]
fn the_dialog_takes_edits_to_its_own_file_but_not_anothers_shapes() {
    let desk = stocked();
    desk.write("shapes.txt", "square: fd 1");
    desk.write("other.txt", "square: fd 2");
    assert!(desk.refused("turtle other.txt").contains("--replace"));
    desk.changes("turtle shapes.txt");
    assert_eq!(length(&desk, "square"), 1.0);
}

#[test]
fn the_dialog_answers_names_logo_and_mistakes() {
    let answers = [
        "house",
        "hose",
        "forward",
        "polygon 3 10",
        "dragon 2",
        "cs",
        "pu fd 10 pd",
        "print 2 + 3",
        "fd :far",
        "to dash",
        "fd 5",
        "end",
        "dash",
        "bye",
    ];
    insta::assert_snapshot!(stocked().dialog_transcript("turtle --size 16", &answers));
}

#[test]
fn the_dialog_starts_on_a_shape_or_on_a_file_that_may_replace_shapes() {
    let desk = stocked();
    desk.write("other.txt", "square: fd 2");
    insta::assert_snapshot!(desk.transcript(&[
        "turtle square --size 16",
        "turtle other.txt",
        "turtle other.txt --replace",
        "turtle missing.txt",
    ]));
    assert_eq!(length(&desk, "square"), 2.0);
}

#[test]
fn the_dialog_has_help_a_list_undo_and_save() {
    let desk = stocked();
    let answers = [
        "help",
        "help logo",
        "help me",
        "list",
        "undo",
        "save a.svg",
        "fd 20",
        "rt 90",
        "pr 1",
        "fd 20",
        "save my sketch.svg",
        "save a.jpg",
        "save",
        "undo",
        "undo",
        "cs",
        "undo",
    ];
    insta::assert_snapshot!(desk.dialog_transcript("turtle --size 16 -o last.svg", &answers));
    assert_eq!(desk.read("my sketch.svg").matches('L').count(), 2);
    assert_eq!(desk.read("last.svg").matches('L').count(), 1);
}

#[test]
fn a_shape_may_take_one_of_the_dialogs_words() {
    let desk = Desk::new();
    desk.write(
        "words.txt",
        "help: fd 5\nlist: fd 5\nundo: fd 5\nsave: fd 5",
    );
    let shown = desk.dialog("turtle words.txt", &["help", "list", "undo", "save"]);
    assert_eq!(pictures(&shown).len(), 4);
}
