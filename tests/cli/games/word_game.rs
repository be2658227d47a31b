use serde_json::json;

use crate::desk::{Desk, assert_in_order};

#[test]
fn every_bad_answer_is_asked_again_with_its_reason() {
    let desk = Desk::new();
    let shown = desk.dialog(
        "scrabble",
        &[
            "two", "0", "2", "Ann", "", "ANN", "Bo", "c4t", "", "jkl", "hats", "Café", "y",
        ],
    );
    let reasons = [
        "whole number",
        "whole number",
        "name is empty",
        "already a player named Ann",
        "only letters",
        "Type a word.",
    ];
    assert_in_order(&shown, &reasons);
    assert_in_order(
        &shown,
        &[
            "\"jkl\" is not a word",
            "HATS scores 7",
            "hat: headdress",
            "CAFE scores 9",
            "The winner is Bo!",
        ],
    );
}

#[test]
fn a_tie_names_every_winner_and_long_words_score() {
    let shown = Desk::new().dialog(
        "scrabble",
        &[
            "3",
            "Ann",
            "Bo",
            "Cy",
            "insulation",
            "at",
            "zebra",
            "n",
            "hat",
            "at",
            "is",
            "Y",
        ],
    );
    assert!(shown.contains("The winner is Cy!"));
    let shown = Desk::new().dialog(
        "scrabble",
        &["3", "Ann", "Bo", "Cy", "cat", "at", "pot", "yes"],
    );
    assert!(shown.contains("It's a tie. The winners are Ann, Cy!"));
}

#[test]
fn an_interrupted_game_is_kept_and_goes_on_with_the_right_player() {
    let desk = Desk::new();
    assert!(
        desk.run_with("scrabble", "2\nAnn\nBo\nhat\n")
            .err
            .contains("`game resume 1`")
    );
    assert_eq!(
        desk.column("game list --unfinished", "scores"),
        json!([[6, 0]])
    );
    assert_in_order(
        &desk.dialog("game resume", &["quiz", "y"]),
        &["Ann 6, Bo 0", "Bo | Type a word:", "The winner is Bo!"],
    );
    assert_eq!(desk.column("game show 1", "word"), json!(["HAT", "QUIZ"]));
    assert_eq!(
        desk.column(
            "sql \"select total from game_turns order by turn\"",
            "total"
        ),
        json!([6, 22])
    );
    assert_eq!(
        desk.column(
            "sql \"select result from game_results order by seat\"",
            "result"
        ),
        json!(["loss", "win"])
    );
    assert!(desk.refused("game resume 1").contains("is over"));
}

#[test]
fn a_whole_game_is_one_undo_step() {
    let desk = Desk::new();
    desk.dialog(
        "scrabble",
        &["2", "Ann", "Bo", "hat", "pot", "", "cat", "dog", "y"],
    );
    desk.ok("undo");
    assert_eq!(desk.data(), []);
}

#[test]
fn past_games_are_filtered_exported_and_removed() {
    let desk = Desk::new();
    desk.dialog(
        "scrabble --event Autumn --date 2026-09-01",
        &["2", "Ann", "Bo", "hat", "pot", "y"],
    );
    desk.dialog("scrabble", &["2", "ann", "Cy", "quiz", "pot", "y"]);
    for (filter, ids) in [
        ("--player ANN", json!([1, 2])),
        ("--since 7d", json!([2])),
        ("--event autumn", json!([1])),
        ("--word q*", json!([2])),
        ("cy", json!([2])),
    ] {
        assert_eq!(
            desk.column(&format!("game list {filter}"), "game_id"),
            ids,
            "{filter}"
        );
    }
    assert!(
        desk.ok("export game --format csv")
            .contains("2,word,2026-10-15,,1,Ann,22,true")
    );
    assert!(desk.ok("export game 1 --format csv").contains("HAT"));
    desk.changes("game remove 2");
    assert!(
        desk.refused("game list --player Cy")
            .contains("no player named")
    );
    assert!(desk.refused("game remove 1 2").contains("no game 2"));
}
