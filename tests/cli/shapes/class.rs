//! `shape run` on a folder.

use serde_json::json;

use super::stock::python_transcript;
use crate::desk::Desk;

/// A sample class.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("class/ada.logo", "setbg \"navy repeat 4 [fd 50 rt 90]");
    desk.write("class/bo.logo", "fd 30 rt 90 fd 40\nfd :far");
    desk.write("class/cy.txt", "forever [fd 10 rt 120]\n");
    desk.write("class/di.logo", "to idle\nfd 5\nend");
    desk.write(
        "class/ed &b.py",
        "from turtle import *\nfd(30)\nlt(90)\nfd(40)\n",
    );
    desk.write(
        "class/flo/main.py",
        "from pen import t\nfor n in range(4):\n    t.fd(10 * n)\n    t.lt(90)\n",
    );
    desk.write("class/flo/pen.py", "import turtle\nt = turtle.Turtle()\n");
    desk.write("class/tidy.py", "print('not a drawing')");
    desk.write("class/notes.txt", "Due on Friday.");
    desk
}

#[test]
fn a_folder_gives_a_sheet_and_a_table_of_what_went_wrong() {
    let desk = class();
    desk.write("empty/notes.txt", "Nothing yet.");
    insta::assert_snapshot!(desk.transcript(&[
        "shape run class --max-ink 100",
        "shape run class --max-ink 100 --format csv",
        "shape run class --replay",
        "shape run empty",
    ]));
}

#[test]
fn a_sheet_names_each_picture_and_gives_each_its_own_background() {
    let desk = class();
    let rows = desk.rows("shape run class --max-ink 100 -o class.svg");
    assert_eq!(rows[1]["program"], json!("bo.logo"));

    let svg = desk.read("class.svg");
    for part in [
        ">ada<",
        ">failed at line 2<",
        ">ed &amp;b<",
        "fill=\"#000080\"",
        "stroke=\"#ffffff\"",
    ] {
        assert!(svg.contains(part), "{part}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn python_draws_its_share_of_a_class_and_helpers_are_left_out() {
    let desk = class();
    insta::assert_snapshot!(python_transcript(
        &desk,
        &[
            "shape run class --max-ink 100 --force --keep --format csv",
            "shape list"
        ]
    ));
}
