use serde_json::json;

use crate::desk::{Desk, assert_in_order};

#[test]
fn a_folder_of_counts_gets_a_row_a_file_and_nothing_is_stored() {
    let desk = Desk::new();
    desk.write("in/spot.txt", "See Spot.\nSee Spot code in Python.\n");
    let shown = desk.ok("--db :memory: freq count in/spot.txt -o in/ann.txt");
    desk.write("in/bo.txt", shown.to_lowercase().replace('\n', "\r\n"));
    let csv = desk.ok("--db :memory: freq count in/spot.txt --format csv");
    desk.write("in/cy.csv", csv.replace("P,3", "P,1"));
    desk.write("in/di.png", b"\x89PNG\r\n");
    desk.write("in/marks.csv", "old marks");
    desk.ok("freq count in/spot.txt --against in -o in/marks.csv");
    let marks = desk.read("in/marks.csv").replace('\\', "/");
    assert_eq!(
        marks.lines().collect::<Vec<_>>(),
        [
            "file,correct,result",
            "in/ann.txt,true,right",
            "in/bo.txt,true,right",
            "in/cy.csv,false,\"P is 1, should be 3\"",
            "in/di.png,false,\"not marked: it is a picture, not plain text\"",
        ]
    );
    assert_eq!(desk.data(), []);
    let refusal = desk.refused("freq count in/spot.txt --against in/ann.txt gone.txt");
    assert!(refusal.contains("gone.txt"), "{refusal}");
}

#[test]
fn our_own_output_is_right_in_every_form_and_unit() {
    let desk = Desk::new();
    desk.write(
        "text.txt",
        "The word is a total of 26 letters, and the count is 5 points. Don't index it, Zoë.\n",
    );
    desk.write(
        "words.txt",
        "HIPPO\ninsulation\n\nCSCI 1350\ntotal\ncat\ncat\n",
    );
    for command in [
        "freq count text.txt",
        "freq count text.txt --by words",
        "freq count text.txt --by bigrams",
        "word score --file words.txt",
    ] {
        desk.write("out/screen.txt", desk.ok(command));
        desk.script(&format!(
            "{command} -o out/plain.txt\n{command} -o out/table.md"
        ));
        assert_eq!(
            desk.column(&format!("{command} --against out"), "result"),
            json!(["right", "right", "right"]),
            "{command}"
        );
    }
}

#[test]
fn with_top_any_of_the_words_that_tie_for_last_place_will_do() {
    let desk = Desk::new();
    desk.write("text.txt", "to be or not to");
    desk.write("ann.txt", "to 2\nor 1");
    desk.write("bo.txt", "be 1\nor 1");
    let marks = desk.column(
        "freq count text.txt --by words --top 2 --against ann.txt bo.txt",
        "result",
    );
    assert_eq!(marks, json!(["right", "to is missing, should be 2"]));
}

#[test]
fn word_scores_are_marked_with_their_total() {
    let desk = Desk::new();
    desk.write("ann.txt", "Word;Points\nCAT;5\nFOX;13\nTotal;18");
    desk.write("bo.txt", "cat 6\nfox 13\nTotal 19");
    desk.script("word score cat fox -o ours.csv\nword score cat fox -o ours.json");
    let marks = desk.column(
        "word score cat fox --against ann.txt bo.txt ours.csv ours.json",
        "result",
    );
    assert_eq!(
        marks,
        json!(["right", "cat is 6, should be 5", "right", "right"])
    );
}

#[test]
fn fused_lines_are_caught_in_a_joined_text() {
    let desk = Desk::new();
    desk.write("list.txt", "a\nb");
    desk.write("a.txt", "First part.");
    desk.write("b.txt", "Second part.");
    desk.write(
        "Ann Lee (03) Output.txt",
        "Ann Lee\r\n\r\nFirst part.\r\nSecond part.",
    );
    desk.write("Bo Diaz (03) Output.txt", "First part.Second part.");
    let shown =
        desk.script("concat list.txt --against Ann Lee (03) Output.txt Bo Diaz (03) Output.txt");
    assert_in_order(
        &shown,
        &["line 1 runs two lines together", "1 right of 2 files"],
    );
}

#[test]
fn marks_read_like_this() {
    let desk = Desk::new();
    desk.write("text.txt", "to be or not to be");
    desk.write("list.txt", "text");
    desk.write("in/ann.txt", "to 2\nbe 2\nor 1\nnot 1");
    desk.write("in/bo.txt", "to 2\nbe 3");
    desk.write("in/cy.txt", "to be or not to be");
    desk.write("in/di.pdf", "%PDF-1.7");
    desk.write("late/.hidden", "");
    insta::assert_snapshot!(desk.transcript(&[
        "freq count text.txt --by words --against in",
        "concat list.txt --against in",
        "concat list.txt --against in/cy.txt late",
    ]));
}
