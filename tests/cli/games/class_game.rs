//! The word game, and an event, for a whole class.

use insta::assert_snapshot;
use serde_json::json;

use crate::desk::Desk;

fn class() -> Desk {
    let desk = Desk::new();
    desk.write(
        "Biology.csv",
        "Name,Quiz\nAnn Lee,1\nBo Park,2\nCy Park,3\nDi Ray,4\n",
    );
    desk.ok("import grades Biology.csv");
    desk
}

#[test]
fn a_class_plays_its_rounds_with_skips_and_no_repeats_and_keeps_its_rules_when_resumed() {
    let desk = class();
    let line = "scrabble --course biology --without di --rounds 2 --no-repeats";
    let mut transcript = desk.dialog_transcript(line, &["quiz", "QUIZ", "hat", "-"]);
    transcript += &desk.dialog_transcript("game resume", &["hat", "at", "-", "jazz"]);
    transcript += &desk.transcript(&[
        "scrabble --course Biology --without Park",
        "scrabble --course Bio",
    ]);
    assert_snapshot!(transcript);
    desk.ok("check");
}

#[test]
fn a_class_enters_an_event_at_once() {
    let desk = class();
    desk.ok("event add Cup");
    desk.changes("event enter Zed --course Biology");
    assert_eq!(
        desk.column("event standings", "player"),
        json!(["Ann Lee", "Bo Park", "Cy Park", "Di Ray", "Zed"])
    );
}
