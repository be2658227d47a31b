//! Solving, hints, reviews and the champion. The program under test is not optimised, so most of
//! these use `--quick` or a lexicon of a few words.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::desk::{Desk, assert_in_order};

const QUIET: &str = "15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15";

/// Ann misses a bingo and plays a false word that stands. Bo's is challenged off.
const MISTAKES: &str = "\
#player1 ann Ann
#player2 bo Bo
#lexicon enable
>ann: AEINRST 8G RAT +6 6
>bo: EOQSUVV 8G ...V +7 7
>bo: EOQSUVV -- -7 0
>ann: DDGGIIW 8G ...G +5 11
>bo: EOQSUVV -QVV +0 0
";

/// The sample final is game 1. Its bag is empty from turn 25.
fn with_the_final() -> Desk {
    let desk = Desk::new();
    desk.write(
        "final.gcg",
        include_str!("../../../data/samples/club final.gcg"),
    );
    desk.ok("import game final.gcg --date 2026-10-01");
    desk
}

fn with_a_few_words() -> Desk {
    let desk = Desk::new();
    desk.write("few.txt", "callow\n");
    desk.script("import lexicon few.txt --name few\nlexicon use few");
    desk
}

#[test]
fn an_endgame_is_solved_from_a_stored_game() {
    assert_snapshot!(with_the_final().transcript(&[
        "game solve 1 --turn 27 --top 3",
        "game solve 1 --turn 28 --top 2 --format csv",
        "game solve 1",
        "game solve 1 --turn 30",
        "game solve 1 --turn 31",
        "game solve 1 --turn 28 --rack EO",
    ]));
}

#[test]
fn a_position_and_the_turn_that_it_came_from_are_solved_alike() {
    let desk = with_the_final();
    let position = desk.ok("game show 1 --turn 26 --cgp");
    let solved = desk.rows(&format!("game solve \"{}\"", position.trim()));
    assert_eq!(solved, desk.rows("game solve 1 --turn 27"));
    assert_eq!(solved[0]["exact"], true);
}

#[test]
fn the_time_limit_gives_the_best_so_far() {
    let desk = Desk::new();
    let shown = desk.ok(&format!(
        "game solve {QUIET} AEINRST/ 0/46 0 --seconds 0.001"
    ));
    assert_in_order(&shown, &["Win %", "The time ran out"]);
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    let desk = with_the_final();
    let last_turn = desk.ok("game show 1 --turn 28 --cgp");
    let (full_board, _) = last_turn.split_once(' ').unwrap();
    let adrift = QUIET.replacen("15", "CAT12", 1);
    let off_centre = QUIET.replace("3QUIeT7", "QUIeT10");
    let one_tile = QUIET.replace("3QUIeT7", "7A7");
    for (position, cause) in [
        (
            format!("{QUIET} AEINRSQ/ 0/46 0"),
            "more tiles than the set: Q",
        ),
        (
            format!("{QUIET} AEINRSZ/Z 0/46 0"),
            "more tiles than the set: Z",
        ),
        (
            format!("{QUIET} AEI/ 0/46 0"),
            "only 3 tiles, but the bag still has 85",
        ),
        (format!("{QUIET} /AEINRST 0/46 0"), "has no rack"),
        (format!("{QUIET} AEINRST/ 46 0"), "2 players, but 1 score"),
        (format!("{QUIET} AEINRST/ 0/46 6"), "6 scoreless turns"),
        (format!("{adrift} AEINRST/ 0/46 0"), "1A is not joined"),
        (format!("{off_centre} AEINRST/ 0/46 0"), "centre square"),
        (format!("{one_tile} AEINRST/ 0/46 0"), "one tile"),
        (format!("{full_board} EOR/ 0/0 0"), "opponent has no tiles"),
    ] {
        let error = desk.refused(&format!("game solve \"{position}\""));
        assert!(error.contains(cause), "{position}: {error}");
    }
}

#[test]
fn a_hint_and_a_review_agree() {
    let desk = with_a_few_words();
    desk.ok("game new Ann greedy --seed 4");
    let hints = desk.rows("game hint --top 2");

    let [best, second] = [0, 1].map(|rank| hints[rank]["move"].as_str().unwrap());
    desk.ok(&format!("game play {second}"));
    let reviewed = &desk.rows("game review")[0];
    assert_eq!(reviewed["advised"], best);
    assert_eq!(reviewed["advised_win"], hints[0]["win"]);
    assert_eq!(reviewed["win"], hints[1]["win"]);

    desk.script(&format!("game takeback\ngame play {best}"));
    let reviewed = &desk.rows("game review")[0];
    assert_eq!([&reviewed["value_lost"], &reviewed["win_lost"]], [0.0, 0.0]);
    assert!(
        desk.refused("game solve --turn 2")
            .contains("would show a rack")
    );
}

#[test]
fn the_champion_repeats_its_moves_and_has_a_seat_in_an_upgraded_database() {
    let upgraded = Desk::new();
    upgraded.write("desk.db", include_bytes!("../../format/1/homeroom.db"));
    let mut openings = Vec::new();
    for desk in [Desk::new(), upgraded] {
        desk.write("few.txt", "callow\n");
        desk.ok("import lexicon few.txt --name few");
        desk.ok("game new champion Zed --seed 4 --lexicon few");
        openings.push(desk.column("game show", "move"));
    }
    assert_eq!(openings[0], openings[1]);
    assert!(openings[0][0].as_str().unwrap().ends_with("CALLOW"));
}

#[test]
fn a_review_names_the_turning_point_and_draws_the_course() {
    let desk = with_the_final();
    assert_snapshot!(desk.transcript(&["game review --quick"]));
    desk.ok("game review --quick --player Bo -o course.svg");
    assert_in_order(
        &desk.read("course.svg"),
        &["chance of winning", "turning point"],
    );
}

#[test]
fn a_turn_whose_rack_is_not_known_has_a_chance_but_no_cost() {
    let desk = Desk::new();
    desk.script("game new Ann Bo --score-keeper\ngame play 8D QUIET");
    let reviewed = &desk.rows("game review")[0];
    assert_eq!(reviewed["value_lost"], Value::Null);
    assert!(reviewed["win"].as_f64().unwrap() > 50.0);
}

fn with_a_season() -> Desk {
    let desk = with_the_final();
    desk.write("mistakes.gcg", MISTAKES);
    desk.script(
        "import game mistakes.gcg --date 2026-09-01
         game finish --game 2
         game record Ann 300 Bo 280 --date 2026-09-20",
    );
    desk
}

#[test]
fn a_season_gives_the_trend_and_the_words_to_study() {
    assert_snapshot!(with_a_season().transcript(&[
        "game review --player Ann --since 3m --quick --save study",
        "wordlist show study --format csv",
        "game review --player Bo --until 2026-09-10 --quick --format csv",
        "game review --player Bo --until 2020-01-01",
        "game review --since 3m",
    ]));
}

#[test]
fn saving_a_seasons_words_can_be_undone_and_adds_no_word_twice() {
    let desk = with_a_season();
    let save = "game review --player Bo --until 2026-09-10 --quick --save study";
    desk.changes(save);
    desk.ok(save);
    assert_eq!(desk.column("wordlist list", "entries"), json!([1]));
}

#[test]
fn a_word_that_stood_is_not_called_false_by_a_lexicon_that_only_stands_in() {
    let desk = Desk::new();
    desk.write("other.gcg", MISTAKES.replace("enable", "CSW21"));
    desk.ok("import other.gcg");
    assert_eq!(
        desk.column("game review --quick", "false_words"),
        json!([[], ["RATV"], [], []])
    );
}

#[test]
fn paired_games_come_with_a_margin_of_error() {
    assert_snapshot!(Desk::new().transcript(&[
        "game simulate expert greedy --games 6 --paired --seed 1",
        "game simulate expert greedy --games 5 --paired",
        "game simulate expert greedy easy --paired",
    ]));
}

#[test]
fn a_search_is_sorted_by_the_chance_of_drawing_and_saved_as_it_is_shown() {
    assert_snapshot!(Desk::new().transcript(&[
        "word match ?at --sort chance --limit 3 --save likely",
        "word hooks eat --sort chance --limit 2 --save likely --format csv",
        "word anagram qqq --save likely",
        "wordlist show likely --format csv",
    ]));
}
