//! `shape edit`, with small Unix programs standing in for the editor.

use super::stock::{length, stocked};
use crate::desk::{Desk, Run, finish};

fn edit_square_with(desk: &Desk, editor: &str) -> Run {
    let mut command = desk.command("shape edit square");
    command.env("EDITOR", editor);
    finish(command, "")
}

fn edit_square_into(desk: &Desk, text: &str) -> Run {
    desk.write("edited", text);
    edit_square_with(desk, "cp edited")
}

#[test]
fn an_edit_is_stored() {
    let desk = stocked();
    let run = edit_square_into(&desk, "to square\nfd 2\nend");
    assert_eq!(run.err, "Replaced the shape square.\n");
    assert_eq!(length(&desk, "square"), 2.0);
}

#[test]
fn an_editors_setting_may_quote_a_path_with_spaces() {
    let desk = stocked();
    desk.write("my edit", "to square\nfd 3\nend");
    edit_square_with(&desk, "cp 'my edit'");
    assert_eq!(length(&desk, "square"), 3.0);
}

#[test]
fn an_editors_own_path_may_have_spaces_and_no_quotes() {
    use std::os::unix::fs::PermissionsExt;

    let desk = stocked();
    let editor = desk.write(
        "Program Files/ed",
        "#!/bin/sh\necho 'to square fd 4 end' > \"$1\"",
    );
    std::fs::set_permissions(&editor, PermissionsExt::from_mode(0o755)).unwrap();
    edit_square_with(&desk, editor.to_str().unwrap());
    assert_eq!(length(&desk, "square"), 4.0);
}

#[test]
fn a_broken_edit_is_kept_aside() {
    let desk = stocked();
    let broken = "to square\nrepeat 2 [\nend";
    let run = edit_square_into(&desk, broken);
    assert_eq!(run.status, Some(1));

    let (_, kept) = run.err.split_once("kept in ").unwrap();
    assert_eq!(std::fs::read_to_string(kept.trim()).unwrap(), broken);
    assert_eq!(length(&desk, "square"), 400.0);
}

#[test]
fn leaving_the_editor_at_once_changes_nothing() {
    let run = edit_square_with(&stocked(), "true");
    assert_eq!(run.err, "The shape square is unchanged.\n");
}

#[test]
fn an_editor_that_fails_is_named() {
    let run = edit_square_with(&stocked(), "false");
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("the editor, false, failed"), "{}", run.err);
}

#[test]
fn an_editor_that_is_only_spaces_is_refused() {
    let run = edit_square_with(&stocked(), " ");
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("EDITOR is set to nothing but spaces"));
}
