use serde_json::json;

use crate::desk::{Desk, assert_in_order};

const FINAL: &str = include_str!("../../../data/samples/club final.gcg");
const RESULTS: &str = include_str!("../../../data/samples/club results.csv");
const SHORT: &str = "\
#player1 ann Ann
#player2 bo Bo
>ann: AEINRST 8G RAT +6 6
#note Too quick.
>bo: EOQSUVV 8G ...S +4 4
";

fn club() -> Desk {
    let desk = Desk::new();
    desk.write("club/final.gcg", FINAL);
    desk.write("club/results.csv", RESULTS);
    desk.ok("import club --date 2026-10-01 --event Final");
    desk
}

#[test]
fn a_score_slip_shows_its_event_once_but_programs_get_it_in_every_row() {
    let desk = Desk::new();
    desk.script("game record Ann 312 Bo 287 --event League");
    assert_eq!(desk.ok("game show 1").matches("League").count(), 1);
    assert_eq!(
        desk.column("game show 1", "event"),
        json!(["League", "League"])
    );
}

#[test]
fn the_same_game_twice_is_one_game_however_it_comes_back() {
    let desk = club();
    let before = desk.data();
    desk.script("export game 1 -o again.gcg\nexport game -o all.csv\nexport game --folder records");
    assert_eq!(
        desk.column("import club again.gcg all.csv records", "added"),
        json!([0, 0, 0, 0, 0])
    );
    assert_eq!(desk.data(), before);
    assert_eq!(
        desk.column("game list --event final", "played_on"),
        json!(["2026-10-01"])
    );
}

#[test]
fn a_longer_record_of_a_known_game_continues_it() {
    let desk = Desk::new();
    desk.write(
        "half.gcg",
        FINAL.split_inclusive('\n').take(14).collect::<String>(),
    );
    desk.write("whole.gcg", FINAL);
    desk.ok("import half.gcg --event Final");
    assert_eq!(desk.column("game list", "finished"), json!([false]));
    desk.changes("import whole.gcg");
    assert_eq!(desk.column("import half.gcg", "unchanged"), json!([1]));
    assert_eq!(
        desk.column("game list --event Final", "finished"),
        json!([true])
    );
}

#[test]
fn two_like_slips_in_one_file_are_two_games() {
    let desk = Desk::new();
    desk.write("slips.csv", "Ann,300,Bo,200\nAnn,300,Bo,200\n");
    assert_eq!(
        desk.column("import game slips.csv slips.csv", "added"),
        json!([2, 0])
    );
    desk.ok("game record Ann 1 Bo -2");
    assert!(
        desk.run("game record Bo -2 Ann 1")
            .err
            .contains("warning: game 3 has the same")
    );
}

#[test]
fn a_record_in_latin_1_needs_no_warning_and_a_finished_one_cannot_be_taken_back() {
    let desk = Desk::new();
    let (_, rest) = FINAL.split_once("#player1 Ann Ann").unwrap();
    desk.write(
        "old.gcg",
        [b"#player1 Ann Ren\xe9e", rest.as_bytes()].concat(),
    );
    assert_eq!(desk.run("import old.gcg").err, "");
    assert_eq!(desk.column("player list", "player"), json!(["Renée", "Bo"]));
    assert!(desk.refused("game takeback").contains("its turns stand"));
}

#[test]
fn a_name_draws_a_warning_since_games_have_none() {
    let desk = Desk::new();
    desk.write("short.gcg", SHORT);
    let run = desk.run("import short.gcg --name Final --replace");
    assert_eq!(run.status, Some(0));
    assert_in_order(
        &run.err,
        &[
            "warning: --name was ignored",
            "warning: --replace was ignored",
        ],
    );
    assert_eq!(desk.column("game list", "scores"), json!([[6, 4]]));
}

#[test]
fn a_dictionarys_divider_draws_a_warning_and_does_not_split_results() {
    let desk = Desk::new();
    desk.write("slips.csv", "Ann~Lee,300,Bo,200\n");
    let run = desk.run("import game slips.csv --between ~");
    assert_eq!(run.status, Some(0));
    assert!(
        run.err.contains("warning: --between was ignored"),
        "{run:?}"
    );
    assert_eq!(
        desk.column("player list", "player"),
        json!(["Ann~Lee", "Bo"])
    );
}

#[test]
fn one_impossible_record_stops_the_whole_import() {
    let desk = Desk::new();
    desk.write("games/a.gcg", FINAL);
    desk.write("games/b.gcg", SHORT.replace("+4 4", "+4 5"));
    assert!(
        desk.refused("import games")
            .contains("b.gcg, line 5: the total is 5")
    );
}

#[test]
fn a_game_is_replayed_to_any_turn_and_reviewed() {
    let desk = Desk::new();
    desk.write("short.gcg", SHORT);
    desk.script("import short.gcg\ngame show 1 --turn 1 -o board.svg\ngame show 1 -o board.png");
    assert!(desk.read("board.svg").contains("Ann 6, Bo 0"));
    assert_in_order(
        &desk.ok("game show 1 --turn 1"),
        &["8G RAT", "Turn 1: Too quick.", "[R][A][T]"],
    );
    assert_in_order(
        &desk.dialog("game show --step", &["", "b", "q"]),
        &["turn 1 of 2", "T [S]", "turn 1 of 2"],
    );
    assert_eq!(
        desk.ok("game show --turn 1 --cgp"),
        "15/15/15/15/15/15/15/6RAT6/15/15/15/15/15/15/15 EOQSUVV/ 0/6 0\n"
    );
    assert!(desk.refused("game show --turn 3").contains("only 2 turns"));
    let first = &desk.rows("game review --player Ann --quick")[0];
    assert_eq!(first["best_score"], 66);
    assert_eq!(first["missed"], 60);
    assert!(first["missed_bingo"].is_string());
}

#[test]
fn word_games_and_board_games_are_never_in_one_average() {
    let desk = Desk::new();
    desk.script("game record Ann 300 Bo 250\ngame record Bo 100 Ann 401");
    desk.dialog("scrabble", &["2", "Ann", "Bo", "hat", "quiz", "y"]);
    assert_eq!(
        desk.column("player stats ann", "kind"),
        json!(["board", "word"])
    );
    assert_eq!(
        desk.column("player stats ann", "average"),
        json!([350.5, 6.0])
    );
    assert_eq!(
        desk.column("player stats ann", "rating"),
        json!([1531, 1484])
    );
    assert_eq!(
        desk.column("player versus Ann Bo --kind board", "spread"),
        json!([351, -351])
    );
    assert_eq!(desk.column("game plays", "word"), json!(["QUIZ", "HAT"]));
}

#[test]
fn standings_and_records_can_be_had_by_event() {
    let desk = club();
    assert_eq!(
        desk.column("player standings \"sample league\"", "player"),
        json!(["Ann", "Bo", "Cy", "Di"])
    );
    assert_eq!(
        desk.column("player standings \"sample league\"", "spread"),
        json!([91, 20, -39, -72])
    );
    assert_eq!(
        desk.rows("game records --until 2026-09-30")[0]["value"],
        355
    );
    assert!(
        desk.refused("player standings Finale")
            .contains("\"Final\"")
    );
    desk.changes("game set 2 3 --event Final");
    assert_eq!(
        desk.column("player list --event Final", "board_games"),
        json!([2, 2, 1, 1])
    );
}

#[test]
fn a_near_name_draws_a_hint_and_a_merged_spelling_is_remembered() {
    let desk = club();
    desk.write("more.csv", "Anne,200,Cy,100\n");
    assert!(
        desk.run("import game more.csv")
            .err
            .contains("`player merge Anne Ann`")
    );
    assert!(
        desk.refused("player merge Cy Ann")
            .contains("played each other")
    );
    assert!(
        desk.refused("player rename Anne ann")
            .contains("player merge")
    );
    desk.changes("player merge Anne Ann");
    desk.changes("player rename Ann \"Ann Lee\"");
    assert_eq!(
        desk.column("import game more.csv club", "added"),
        json!([0, 0, 0])
    );
    assert_eq!(desk.column("player stats Anne", "games"), json!([5]));
    desk.ok("check");
}

#[test]
fn check_notices_a_score_that_is_not_the_sum_of_its_turns() {
    let desk = club();
    desk.db()
        .execute("UPDATE game_seat SET score = 1 WHERE game_id = 1", [])
        .unwrap();
    let run = desk.run("check");
    assert_eq!(run.status, Some(1));
    assert!((run.out + &run.err).contains("game 1"));
}

#[test]
fn a_table_is_never_written_to_a_gcg_file() {
    let run = club().run("export game 1 --format csv -o x.gcg");
    assert_eq!(run.status, Some(2));
    assert!(run.err.contains("--format asks for a table"), "{run:?}");
}
