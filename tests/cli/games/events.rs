//! Running an event.

use insta::assert_snapshot;
use serde_json::json;

use crate::desk::{Desk, assert_in_order};

/// Round 1 is Ann v Cy and Di v Bo, and Eve has the bye.
fn cup() -> Desk {
    let desk = Desk::new();
    desk.script(
        "event add Cup --rounds 3 --cap 100\nevent enter Ann Bo Cy Di Eve\nevent pair swiss",
    );
    desk
}

fn cup_after_a_round() -> Desk {
    let desk = cup();
    desk.script("event result Ann 450 Cy 250\nevent result Bo 300 Di 300");
    desk
}

#[test]
fn an_event_from_its_entries_to_its_last_round() {
    assert_snapshot!(Desk::new().transcript(&[
        "event standings",
        "event add Cup --rounds 3 --cap 100",
        "event pair swiss",
        "event enter Ann Bo Cy Di \"Eve Park\"",
        "event pair swiss",
        "event result Cy 250 Ann 450",
        "event pair swiss",
        "event result Ann 300 Bo 310",
        "event result Bo 300 Di 310",
        "event result Bo 300 Di 300",
        "event show",
        "event pair swiss",
        "event forfeit park",
        "event enter Flo --forfeit",
        "event withdraw Di",
        "event standings",
        "event card Di",
        "event chart",
        "event list",
    ]));
}

#[test]
fn every_change_is_one_step_for_undo() {
    let desk = Desk::new();
    for line in [
        "event add Cup",
        "event enter Ann Bo Cy Di Eve",
        "event pair swiss",
        "event unpair",
        "event pair round-robin",
        "event match Ann Bo",
        "event result Ann 300 Bo 310",
        "event result Ann 330 Bo 310",
        "event forfeit Cy",
        "event bye Ann --round 3 --spread 0",
        "event set --bye 75",
        "event withdraw Eve",
        "event rename Final",
    ] {
        desk.changes(line);
    }
    desk.ok("check");
    desk.changes("event remove --games");
    assert_eq!(
        desk.column("sql select count(*) as n from player", "n"),
        json!([0])
    );
}

#[test]
fn the_dialog_takes_scores_slips_and_forfeits_and_goes_on_later() {
    let desk = Desk::new();
    desk.script("event add Cup\nevent enter Ann Bo Cy Di Eve Flo Gus Hal\nevent pair swiss");
    let mut transcript = desk.dialog_transcript(
        "event results",
        &["312", "Hal 290 Di 310", "312-287", "", "forfeit Cy"],
    );
    transcript += &desk.dialog_transcript("event results", &["250, 260"]);
    transcript += &desk.dialog_transcript("event results", &[]);
    transcript += &desk.dialog_transcript("event results --round 1", &["321 287", "q"]);
    assert_snapshot!(transcript);
}

#[test]
fn a_pairing_by_hand_pairs_those_left_over_and_never_loses_a_game() {
    let desk = cup();
    assert_eq!(
        desk.column("event match Bo Ann", "second"),
        json!(["Cy", "Ann", null])
    );
    assert_eq!(
        desk.column("event match Eve Ann", "first"),
        json!(["Di", "Eve", "Bo"])
    );
    desk.ok("event result Ann 1 Eve 2");
    assert!(
        desk.refused("event match Ann Bo")
            .contains("`game remove 1`")
    );
    assert!(
        desk.refused("event unpair")
            .contains("already has 1 result")
    );
    assert_eq!(
        desk.column("event match Ann Eve", "first_score"),
        json!([null, 1, null])
    );
    desk.ok("game remove 1");
    desk.changes("event unpair");
}

#[test]
fn a_forfeit_can_be_corrected_to_a_game() {
    let desk = cup();
    desk.ok("event forfeit Cy");
    assert_eq!(desk.column("event card Ann", "spread"), json!([50]));
    assert_eq!(desk.column("event card Cy", "result"), json!(["loss"]));
    desk.ok("event result Ann 300 Cy 320");
    assert_eq!(desk.column("event card Ann", "spread"), json!([-20]));
}

#[test]
fn byes_and_the_cap_count_in_standings_and_nowhere_else() {
    let desk = cup_after_a_round();
    for line in ["event standings", "player standings Cup"] {
        assert_eq!(
            desk.column(line, "spread"),
            json!([100, 50, 0, 0, -100]),
            "{line}"
        );
    }
    assert_eq!(
        desk.column("player stats", "spread"),
        json!([200, -200, 0, 0])
    );
    desk.ok("event set --bye 75 --cap none");
    assert_eq!(
        desk.column("event standings", "spread"),
        json!([200, 75, 0, 0, -200])
    );
}

#[test]
fn a_repeat_that_cannot_be_avoided_is_announced() {
    let desk = Desk::new();
    desk.script("event add Duel\nevent enter Ann Bo\nevent pair swiss\nevent result Ann 2 Bo 1");
    let run = desk.run("event pair swiss");
    assert_eq!(
        run.err,
        "warning: no pairing avoids a repeat; these have met before: Bo v Ann\n"
    );
    desk.ok("event result Ann 3 Bo 4");
    desk.ok("event result Ann 5 Bo 1 --round 1");
    assert_eq!(desk.column("event card Ann", "score"), json!([5, 3]));
}

#[test]
fn a_game_recorded_or_played_for_the_event_is_its_players_result() {
    let desk = cup();
    desk.script(
        "game record Cy 250 Ann 450 --event cup
         game new Di Bo --score-keeper --event Cup
         game play 8G CAT
         game finish",
    );
    assert_eq!(
        desk.column("event show", "first_score"),
        json!([450, 10, null])
    );
    desk.changes("event result Di 20 Bo 0");
    assert_eq!(
        desk.column("game show 2", "action"),
        json!(["play", "correction"])
    );
    assert_eq!(
        desk.column("sql select distinct round from game_results", "round"),
        json!([1])
    );
    desk.ok("check");
}

#[test]
fn commands_act_on_the_event_last_added_or_named() {
    let desk = cup();
    desk.script("event add League\nevent enter Zed");
    assert_eq!(desk.column("event standings", "player"), json!(["Zed"]));
    desk.ok("event show --event cup");
    assert_eq!(desk.rows("event standings").len(), 5);
    desk.ok("undo");
    assert_eq!(desk.column("event list", "players"), json!([5, 0]));
}

#[test]
fn a_name_close_to_a_known_events_draws_a_hint_and_can_be_merged() {
    let desk = Desk::new();
    desk.script("game record Ann 2 Bo 1 --event \"Autumn Cup 2025\"");
    assert!(!desk.run("event add Autumn Cup 2026").err.contains("note"));
    let run = desk.run("game record Ann 4 Bo 3 --event \"Autum Cup 2025\"");
    assert!(
        run.err
            .contains("`event merge \"Autum Cup 2025\" \"Autumn Cup 2025\"`"),
        "{run:?}"
    );
    desk.changes("event merge \"Autum Cup 2025\" \"Autumn Cup 2025\"");
    assert_eq!(desk.column("event standings", "wins"), json!([2, 0]));
}

#[test]
fn divisions_are_paired_and_ranked_apart() {
    let desk = Desk::new();
    desk.script(
        "event add Cup\nevent enter Ann Bo Cy --division A\nevent enter Di Eve --division b",
    );
    assert!(desk.refused("event enter Flo").contains("--division"));
    desk.ok("event enter Flo --division B --rating 900");
    assert_eq!(
        desk.column("event pair swiss", "first"),
        json!(["Ann", "Flo", "Cy", "Eve"])
    );
    assert_eq!(
        desk.column("event standings", "rank"),
        json!([1, 2, 2, 1, 2, 2])
    );
    assert!(
        desk.refused("event match Ann Di")
            .contains("different divisions")
    );
}

#[test]
fn a_merged_player_keeps_their_place_in_an_event() {
    let desk = cup_after_a_round();
    desk.ok("game record Eva 1 Zed 2");
    assert!(desk.refused("player merge Ann Bo").contains("two people"));
    desk.changes("player merge Eve Eva");
    assert_eq!(desk.column("event card Eva", "result"), json!(["win"]));
    desk.ok("check");
}

#[test]
fn the_page_to_print_has_pairings_standings_and_a_chart_and_keeps_names_as_text() {
    let desk = cup_after_a_round();
    desk.script("player rename Ann <b>Ann\nevent pair swiss\nevent print -o cup.html");
    let page = desk.read("cup.html");
    assert_in_order(
        &page,
        &[
            "Cup: round 2",
            "Cup: standings",
            "&lt;b&gt;Ann",
            "wall chart",
            "W3</b> 450-250",
            "1-0-0 +100",
        ],
    );
}

#[test]
fn format_1s_labels_become_events() {
    let desk = Desk::new();
    desk.copy_in("tests/format/1", "");
    std::fs::rename(desk.path("homeroom.db"), desk.path("desk.db")).unwrap();
    let old_data = "UPDATE game SET event = 'SAMPLE league' WHERE id = 2;
                    UPDATE player SET name = 'Bye' WHERE name = 'Di'";
    desk.db().execute_batch(old_data).unwrap();

    assert_eq!(
        desk.column("event list", "name"),
        json!(["Sample League", "Spring cup"])
    );
    let line = "event standings --event \"sample league\"";
    assert_eq!(desk.column(line, "player"), json!(["Ann", "Bo", "Cy"]));
    assert_eq!(desk.column(line, "wins"), json!([2, 1, 1]));
    assert_eq!(desk.column(line, "games"), json!([2, 2, 2]));
    desk.ok("check");
}
