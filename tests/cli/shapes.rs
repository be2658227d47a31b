//! The shape library, its pictures and the turtle dialog.

use serde_json::json;

use crate::desk::{Desk, assert_in_order};

const SHAPES: &str = "square: repeat 4 [fd 100 rt 90]\ntriangle: repeat 3 [fd 100 rt 120]\nhouse: square, fd 100, triangle\n";

fn stocked() -> Desk {
    let desk = Desk::new();
    desk.write("shapes.txt", SHAPES);
    desk.ok("import shapes.txt");
    desk
}

fn length(desk: &Desk, shape: &str) -> f64 {
    desk.rows(&format!("shape draw {shape} --measure"))[0]["length"]
        .as_f64()
        .unwrap()
}

fn is_braille(character: char) -> bool {
    ('\u{2800}'..='\u{28ff}').contains(&character)
}

/// The width and height in characters of each picture of a dialog.
fn pictures(transcript: &str) -> Vec<(usize, usize)> {
    let size = |answer: &str| {
        let lines: Vec<_> = answer
            .lines()
            .filter(|line| line.contains(is_braille))
            .collect();
        Some((
            lines.iter().map(|line| line.chars().count()).max()?,
            lines.len(),
        ))
    };
    transcript.split("shape? ").filter_map(size).collect()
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
fn importing_again_changes_nothing_and_a_different_shape_needs_a_choice() {
    let desk = stocked();
    assert_eq!(desk.column("import shapes.txt", "unchanged"), json!([3]));
    desk.write("new.logo", "to square\nfd 1\nend");
    assert_in_order(
        &desk.refused("import new.logo"),
        &["new.logo", "square", "--name", "--replace"],
    );
    desk.changes("import new.logo --name stub");
    desk.changes("import new.logo --replace");
    assert_eq!(
        [length(&desk, "stub"), length(&desk, "house")],
        [1.0, 401.0]
    );
}

#[test]
fn a_bad_file_is_refused_whole_with_its_line() {
    let desk = stocked();
    desk.write("bad.txt", "fine: fd 1\nbroken: repeat 4 [fd 100 rt 90\n");
    assert!(
        desk.refused("import shapes bad.txt")
            .contains("bad.txt, line 2: this [ is never closed")
    );
}

#[test]
fn shapes_call_each_other_in_any_order_of_import() {
    let desk = Desk::new();
    desk.write("row.logo", "to pair\npost 2 post 3\nend\nrepeat 2 [pair]");
    desk.write("post.logo", "to post :height\nfd :height\nend");
    assert!(
        desk.changes("import row.logo")
            .err
            .contains("warning: row.logo, line 2: post is not defined yet")
    );
    assert_in_order(
        &desk.refused("shape draw row"),
        &[
            "shape row: shape pair, line 2: I don't know how to post",
            "^^^^",
        ],
    );
    desk.ok("import post.logo");
    assert_eq!(length(&desk, "row"), 10.0);
}

#[test]
fn a_shape_is_defined_on_one_line_or_several() {
    let desk = Desk::new();
    desk.script(
        "shape define one setpc \"red fd 1 ; O'Brien's\n\
         shape define two :n [:m 1] fd :n + :m\n\
         shape define three\nfd 1\n\nfd 2\nend\n\
         shape define four repeat 2 [\nfd 2]\n\
         shape define to five\nfd 5\nend\n\
         shape define six: f 3, r 90, f 3\n\
         shape define \"lucky seven\" F 7\n\
         shape define eight {\nAngle 4\nAxiom F\nF=FF\n}\n\
         shape define home fd 9\n\
         shape define five\nto five\nfd 5\nend",
    );
    let shapes = [
        "one",
        "two 1",
        "three",
        "four",
        "five",
        "six",
        "lucky seven",
        "eight --order 3",
        "home",
    ];
    assert_eq!(
        shapes.map(|shape| length(&desk, shape)),
        [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]
    );
    assert!(
        desk.changes("shape define one bk -10")
            .err
            .contains("Replaced the shape one.")
    );
    assert!(
        desk.refused("shape define open repeat 2 [fd 1")
            .contains("never finished")
    );
    desk.ok("check");
}

#[test]
fn removing_a_shape_that_others_use_says_which() {
    let desk = stocked();
    assert!(
        desk.refused("shape remove square")
            .contains("square is used by house")
    );
    assert!(desk.refused("shape remove koch").contains("gallery"));
    assert!(
        desk.changes("shape remove triangle --force")
            .err
            .contains("triangle was used by house")
    );
    desk.changes("shape remove square house");
    assert_eq!(desk.rows("shape list").len(), 0);
}

#[test]
fn a_users_name_hides_the_gallerys() {
    let desk = Desk::new();
    assert!(
        desk.column("shape list --builtin", "name")
            .as_array()
            .unwrap()
            .contains(&json!("square"))
    );
    assert_eq!(length(&desk, "square 2"), 8.0);
    desk.ok("shape define square fd 3");
    assert_eq!(length(&desk, "square"), 3.0);
}

#[test]
fn an_export_brings_what_a_shape_uses_and_imports_again() {
    let desk = stocked();
    desk.script("shape define unused fd 1\nexport shapes house -o house.logo\nexport shapes koch -o koch.logo");
    let other = Desk::new();
    other.write("house.logo", desk.read("house.logo"));
    other.write("koch.logo", desk.read("koch.logo"));
    other.ok("import house.logo koch.logo");
    assert_eq!(
        other.column("shape list", "name"),
        json!(["house", "square", "triangle", "koch", "koch.side"])
    );
    assert_eq!(length(&other, "house"), 800.0);
}

#[test]
fn the_view_lists_the_library() {
    let rows = stocked().rows("sql \"select shape, kind from shape_library limit 1\"");
    assert_eq!(rows, [json!({"shape": "square", "kind": "procedure"})]);
}

#[test]
fn pictures_are_saved_at_a_size_on_a_background() {
    let desk = stocked();
    desk.script("shape draw square --size 64x32 --background #001 -o a.svg\nshape draw square --size 40 -o a.png");
    assert_in_order(
        &desk.read("a.svg"),
        &[
            "width=\"64\" height=\"32\"",
            "fill=\"#000011\"",
            "stroke=\"#ffffff\"",
        ],
    );
    let png = tiny_skia::Pixmap::load_png(desk.path("a.png")).unwrap();
    assert_eq!((png.width(), png.height()), (40, 40));
    assert!(desk.refused("shape draw square -o a.jpg").contains(".svg"));
    assert!(!desk.path("a.jpg").exists());
}

#[test]
fn a_measured_program_prints_to_standard_error_and_is_not_stored() {
    let desk = Desk::new();
    desk.write("p.logo", "print [hello there] arc 90 2 rt 90 fd 3");
    let run = desk.run("shape run p.logo --measure --format csv");
    let table = "segments,arcs,length,min_x,min_y,max_x,max_y,end_x,end_y,heading\n1,1,6.141593,0,0,3,2,3,0,90\n";
    assert_eq!(
        (&*run.out.replace('\r', ""), &*run.err),
        (table, "hello there\n")
    );
    assert_eq!(desk.rows("shape list").len(), 0);
}

#[test]
fn a_runaway_is_stopped_and_its_flag_lets_it_finish() {
    let desk = stocked();
    desk.write("p.logo", "repeat 30 [square]");
    assert_in_order(
        &desk.refused("shape run p.logo --max-ink 100"),
        &["p.logo", "limit of 100 strokes", "--max-ink"],
    );
    desk.ok("shape run p.logo --max-ink 1e3");
    assert_in_order(
        &desk.refused("shape draw dragon --order 99 --max-steps 999"),
        &["dragon", "--max-steps"],
    );
}

#[test]
fn wrong_inputs_are_explained() {
    let desk = stocked();
    assert!(
        desk.refused("shape draw polygon 5")
            .contains("`shape draw polygon SIDES SIZE`")
    );
    assert!(
        desk.refused("shape draw square --order 2")
            .contains("L-systems")
    );
    assert!(
        desk.refused("shape draw hose")
            .contains("did you mean \"house\"")
    );
    assert!(
        desk.refused("shape run shapes.txt")
            .contains("`import shapes shapes.txt`")
    );
}

#[cfg(unix)]
#[test]
fn an_edit_is_stored_and_a_broken_one_is_kept_aside() {
    let desk = stocked();
    let edit = |text: &str| {
        desk.write("edited", text);
        let mut command = desk.command("shape edit square");
        command.env("EDITOR", "cp edited");
        crate::desk::finish(command, "")
    };
    assert!(
        edit("to square\nfd 2\nend")
            .err
            .contains("Replaced the shape square.")
    );
    let broken = edit("to square\nrepeat 2 [\nend");
    assert_eq!(broken.status, Some(1));
    let kept = broken.err.split_once("kept in ").unwrap().1.trim();
    assert!(
        std::fs::read_to_string(kept)
            .unwrap()
            .contains("repeat 2 [")
    );
    assert_eq!(length(&desk, "square"), 2.0);
}

#[test]
fn check_finds_a_source_that_another_tool_broke() {
    let desk = stocked();
    desk.db()
        .execute(
            "UPDATE shapes SET source = 'to square' WHERE name = 'square'",
            [],
        )
        .unwrap();
    let run = desk.run("check");
    assert!(run.status == Some(1) && (run.out + &run.err).contains("shape square"));
}
