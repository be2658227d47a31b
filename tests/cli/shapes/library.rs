//! Importing, defining, listing, removing and exporting shapes.

use serde_json::json;

use super::stock::{length, stocked};
use crate::desk::{Desk, assert_in_order};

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
    desk.ok("shape define unused fd 1");
    desk.ok("export shapes house -o house.logo");
    desk.ok("export shapes koch -o koch.logo");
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

#[test]
fn the_library_is_listed_shown_and_exported() {
    insta::assert_snapshot!(stocked().transcript(&[
        "shape define fan :blades [:size 9] repeat :blades [triangle rt 360 / :blades]",
        "shape list",
        "shape list *angle",
        "shape list --since 2026-10-16",
        "shape list --until 2026-10-15 --format csv sq*",
        "shape list --builtin s*",
        "shape show triangle",
        "shape show fan --format json",
        "export shapes house",
        "export shapes dragon",
        "shape remove fan house",
    ]));
}

#[test]
fn the_librarys_refusals_say_what_to_do() {
    let desk = stocked();
    desk.write("clash.txt", "square: fd 1\ntriangle: fd 2");
    desk.write("slip.txt", "My shapes\n\nell: fd 10, jump 5");
    desk.write("later.logo", "to row\nsqare\nend");
    desk.write("bad.l", "Weed {\nAngle 90\nAxiom F\n}");
    insta::assert_snapshot!(desk.transcript(&[
        "shape show hose",
        "shape remove square",
        "shape remove koch",
        "shape define broken fd 1 ]",
        "import shapes clash.txt",
        "import shapes slip.txt",
        "import shapes later.logo",
        "import shapes bad.l",
        "export shapes house -o house.svg",
    ]));
}

#[test]
fn shapes_from_standard_input_say_so() {
    let desk = Desk::new();
    desk.dialog("import shapes -", &["dash: fd 5"]);
    assert_eq!(desk.column("shape list", "file"), json!(["standard input"]));
}

#[test]
fn an_upgrade_keeps_the_shapes_and_spells_out_standard_input() {
    let desk = Desk::new();
    desk.copy_in("tests/format/1", "");
    std::fs::rename(desk.path("homeroom.db"), desk.path("desk.db")).unwrap();
    let insert = "INSERT INTO shapes (name, name_key, kind, source, file, saved_at)
                  VALUES ('cascade', 'cascade', 'drawing', 'fd 5', '-', '2024-01-01 00:00:00')";
    desk.db().execute(insert, []).unwrap();

    let shapes = desk.rows("shape list");
    assert!(shapes.len() > 1);
    assert_eq!(shapes.last().unwrap()["file"], json!("standard input"));
    // A shape still hides the word that Logo's library has gained since.
    desk.ok("shape define twice cascade cascade");
    assert_eq!(length(&desk, "twice"), 10.0);
}
