//! What figures leave out, and ratings.

use insta::assert_snapshot;
use serde_json::json;

use crate::desk::Desk;

#[test]
fn a_resignation_is_no_record_win_and_keeps_its_winner_through_a_table() {
    let desk = Desk::new();
    desk.script(
        "game record Cy 300 Di 299
         game new Ada Ben --score-keeper
         game play 8D JOEYS
         game resign Ben
         game new Ada Ben --score-keeper
         game play 8D JOEYS
         game resign Ada
         export game -o results.csv",
    );
    let records = desk.ok("game records --format csv");
    assert!(records.contains("Biggest win,1,Cy") && records.contains("Lowest win,300,Cy"));
    desk.ok("--db other.db import results.csv");
    assert_eq!(
        desk.column("--db other.db game list", "winners"),
        json!([["Cy"], ["Ada"], ["Ben"]])
    );
}

#[test]
fn a_play_that_was_challenged_off_is_flagged_and_is_nobodys_best() {
    let desk = Desk::new();
    let turns =
        ">a: 8G ZZT +22 22\n>a: (time) -10 12\n>a: -- -22 -10\n>b: 8G AT +4 4\n>a: 8G ..E +3 -7";
    desk.write(
        "g.gcg",
        format!(
            "#player1 a\n#player2 b\n{}\n#note The game was ended here.",
            turns.replace("ZZT", "ZzT")
        ),
    );
    desk.ok("import g.gcg");
    assert_eq!(
        desk.column("sql select withdrawn from game_turns", "withdrawn"),
        json!([1, 0, 0, 0, 0])
    );
    assert_eq!(
        desk.column("player stats", "best_word"),
        json!(["ATE", "AT"])
    );
    assert_eq!(desk.column("game plays", "word"), json!(["AT", "ATE"]));
}

#[test]
fn the_computers_can_be_left_out_even_of_ratings() {
    let desk = Desk::new();
    desk.script("game new Ann easy --seed 1\ngame resign\ngame record Ann 300 Bo 280");
    assert_eq!(desk.column("player stats", "games"), json!([2, 1, 1]));
    assert_eq!(
        desk.column("player stats --no-computers", "rating"),
        json!([1516, 1484])
    );
}

#[test]
fn a_rating_has_a_start_and_a_chart() {
    let desk = Desk::new();
    desk.write(
        "results.csv",
        include_str!("../../../data/samples/club results.csv"),
    );
    desk.write("ratings.csv", "Name,Rating\nAnn,1300\nBo,1450\n");
    desk.changes("player set Ann --rating 1400");
    assert_snapshot!(desk.transcript(&[
        "import game results.csv ratings.csv",
        "player chart Ann Bo",
        "player chart Ann --format csv",
        "player chart Ann -o ann.svg",
    ]));
    assert!(desk.read("ann.svg").contains("2026-09-24"));
}
