use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::desk::{Desk, assert_in_order};

fn best_move(desk: &Desk) -> String {
    let hints = desk.rows("game hint --quick");
    hints
        .iter()
        .filter_map(|hint| hint["move"].as_str())
        .find(|text| !text.starts_with("exchange"))
        .unwrap()
        .into()
}

#[test]
fn a_seed_repeats_a_game_and_its_turns_are_one_undo_step() {
    let desks = [Desk::new(), Desk::new()];
    for desk in &desks {
        desk.ok("game new Ann easy --seed 5");
        let dealt = desk.data();
        desk.ok(&format!("game play {}", best_move(desk)));
        desk.ok("game pass");
        desk.ok("undo");
        assert_eq!(desk.data(), dealt);
        desk.ok("redo");
    }
    assert_eq!(desks[0].data(), desks[1].data());
    assert_eq!(desks[0].rows("game show").len(), 4);
}

#[test]
fn only_the_rack_of_the_player_to_move_is_ever_shown() {
    let desk = Desk::new();
    let racks = desk.column("game new Ann Bo --seed 5", "rack");
    assert_eq!(racks[1], Value::Null);
    let racks = desk.column(
        &format!("game exchange {}", racks[0].as_str().unwrap()),
        "rack",
    );
    assert!(racks[0].is_null() && racks[1].is_string());
    assert_eq!(desk.column("game show", "move"), json!(["exchange 7"]));
    assert_eq!(
        desk.rows("sql \"select rack, tiles from game_turns\""),
        [json!({"rack": null, "tiles": "7"})]
    );
    assert!(desk.refused("game review").contains("would show the racks"));
}

#[test]
fn the_dialog_explains_a_bad_move_and_asks_again() {
    let desk = Desk::new();
    desk.ok("game new Ann Bo --score-keeper --challenge five-point");
    let answers = [
        "1A cat",
        "dance",
        "8G cat",
        "challenge",
        "h7 BXT",
        "G8 czz",
        "challenge",
        "takeback",
        "hint SOG",
        "tiles",
        "quit",
    ];
    let shown = desk.dialog("game resume", &answers);
    assert_in_order(
        &shown,
        &[
            "Ann | Move: ",
            "centre square",
            "a square and a word",
            "[C][A][T]",
            "played 8G CAT for 10 points",
        ],
    );
    assert_in_order(
        &shown,
        &[
            "gains 5 points",
            "needs X at H8",
            "set has left: Z",
            "no play to challenge",
            "Took back Ann's 8G CAT",
        ],
    );
    assert_in_order(&shown, &["Took back", "8G GO", "100 tiles not yet seen"]);
    assert!(
        shown
            .lines()
            .all(|line| line.chars().count() <= 80 || line.ends_with('.'))
    );
}

#[test]
fn a_game_can_be_resigned_or_cut_short() {
    let desk = Desk::new();
    desk.script(
        "game new Ann Bo --score-keeper
         game play 8G CAT
         game resign Ann
         game new Ann Bo --score-keeper
         game play 8G CAT",
    );
    assert!(desk.refused("game finish QI").contains("all 2 players"));
    desk.ok("game finish - QI");
    assert_eq!(
        desk.column("game list", "winners"),
        json!([["Bo"], ["Ann"]])
    );
    assert_eq!(
        desk.column("game list", "scores"),
        json!([[10, 0], [32, 0]])
    );
    assert!(desk.refused("game pass").contains("no game is under way"));
    assert!(desk.refused("game new Ann").contains("2 to 4 players"));
    assert!(desk.refused("game new Ann ann").contains("twice"));
}

#[test]
fn a_position_is_analysed_and_self_play_stores_nothing() {
    let desk = Desk::new();
    let position = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 AAGHIOS/ 0/0 0 lex ENABLE;";
    assert_eq!(
        desk.rows(&format!("game analyze {position} --all")).len(),
        168
    );
    assert_eq!(
        desk.column(&format!("game analyze \"{position}\" --top 2"), "score"),
        json!([20, 20])
    );
    assert_eq!(
        desk.column(
            "game simulate medium easy --games 2 --seed 1 --threads 1",
            "wins"
        ),
        json!([2, 0])
    );
    assert_eq!(desk.data(), []);
}

#[test]
fn a_move_typed_at_a_stale_board_is_not_played() {
    let desk = Desk::new();
    desk.ok("game new Ann Bo --score-keeper");
    let mut dialog = desk
        .command("game resume")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut screen = BufReader::new(dialog.stdout.take().unwrap());
    let mut shown = String::new();
    // Once it has printed a line, it has read the game.
    screen.read_line(&mut shown).unwrap();
    desk.ok("game play 8G DOG");
    dialog.stdin.take().unwrap().write_all(b"8G CAT\n").unwrap();
    screen.read_to_string(&mut shown).unwrap();
    dialog.wait().unwrap();
    assert_in_order(
        &shown,
        &[
            "Ann | Move: 8G CAT",
            "Another window has changed the game",
            "Bo | Move: ",
        ],
    );
    assert_eq!(desk.column("game show", "word"), json!(["DOG"]));
}

#[cfg(unix)]
#[test]
fn at_one_keyboard_a_rack_shows_only_on_the_second_screen_once_its_owner_is_ready() {
    let enter_second_screen = "\x1b[?1049h";
    let leave_second_screen = "\x1b[?1049l";
    let desk = Desk::new();
    let new_game = desk.command("game new Ann Bo --seed 1");
    let mut terminal = rexpect::session::spawn_command(new_game, Some(60_000)).unwrap();
    let at_the_start = terminal.exp_eof().unwrap();
    assert!(at_the_start.contains("In the bag") && !at_the_start.contains("'s rack"));

    let mut terminal =
        rexpect::session::spawn_command(desk.command("game resume"), Some(60_000)).unwrap();
    let in_public = terminal.exp_string("Ann's turn. Press Enter").unwrap();
    assert!(!in_public.contains("rack"));

    terminal.send_line("").unwrap();
    let before_the_rack = terminal.exp_string("Ann's rack").unwrap();
    assert!(before_the_rack.contains(enter_second_screen));
    terminal.exp_string("Ann | Move").unwrap();
    terminal.send_line("pass").unwrap();
    terminal.exp_string(leave_second_screen).unwrap();

    let in_public = terminal.exp_string("Bo's turn. Press Enter").unwrap();
    assert!(!in_public.contains("rack"));
    terminal.send_line("quit").unwrap();
    terminal.exp_string("Game 1 is kept").unwrap();
}
