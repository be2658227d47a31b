//! Whole outputs, as a person reads them.

use insta::assert_snapshot;

use crate::desk::Desk;

const SHORT_GAME: &str = "\
#player1 ann Ann Lee
#player2 bo Bo
#title Club final
>ann: AEINRST 8G RAT +6 6
#note Too quick.
>bo: EOQSUVV 8G ...S +4 4
>ann: AEINRST J8 .TAINERS +60 66
";

const QUIET: &str = "15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15";

/// Games 1 to 3 are board slips, 4 is a word slip, 5 a whole record and 6 an unfinished one.
fn club() -> Desk {
    let desk = Desk::new();
    desk.write(
        "final.gcg",
        include_str!("../../../data/samples/club final.gcg"),
    );
    desk.write("short.gcg", SHORT_GAME);
    desk.script(
        "game record Ann 312 Bo 287 --date 2026-09-01 --event Autumn
         game record Bo 300 Cy 300 --date 2026-09-08 --event Autumn
         game record Cy 200 Ann 150 Bo 100 --date 2026-09-15
         game record Ann 30 Cy 41 --kind word
         import game final.gcg --date 2026-10-01 --event Final
         import game short.gcg",
    );
    desk
}

#[test]
fn a_game_against_the_computer() {
    assert_snapshot!(Desk::new().transcript(&[
        "game new Ann --computer expert --seed 4 --lexicon enable --format csv",
        "game hint --top 3 --quick",
        "game play 8G CALLOW --game 1",
        "game exchange E --format csv",
        "game takeback --format csv",
        "game resign --format csv",
        "game show --format csv",
    ]));
}

#[test]
fn a_score_kept_for_a_real_board() {
    let commands = [
        "game new Ann Bo --score-keeper --ending transfer --challenge double \
         --event Cup --date 2026-10-02",
        "game play 8G CAT",
        "game challenge",
        "game hint",
        "game hint --rack SOG --top 2",
        "game play 8G CATX",
        "game challenge",
        "game exchange 3",
        "game finish - QI",
        "game list",
    ];
    let commands = commands.map(|command| format!("{command} --format csv"));
    assert_snapshot!(Desk::new().transcript(&commands.each_ref().map(String::as_str)));
}

#[test]
fn the_board_dialog() {
    let desk = Desk::new();
    desk.ok("game new Ann easy --seed 4");
    let answers = ["help", "pas", "tiles", "define cow", "8G callow", "quit"];
    assert_snapshot!(desk.dialog_transcript("game resume", &answers));
}

#[test]
fn the_word_dialog() {
    let answers = ["2", "Ann", "Bo", "zzz", "hats", "quiz", "y"];
    assert_snapshot!(Desk::new().dialog_transcript("scrabble --lexicon enable", &answers));
}

#[test]
fn one_stored_game() {
    assert_snapshot!(club().transcript(&[
        "game show 1",
        "game show 6",
        "game show 6 --turn 2 --cgp",
        "game review 6 --lexicon enable --quick",
        "export game 6",
    ]));
}

#[test]
fn lists_of_games_and_plays() {
    assert_snapshot!(club().transcript(&[
        "game list",
        "game list --kind board --player Ann --player Bo --until 2026-09-30",
        "game plays --bingos",
        "game plays --player Bo --event Final --kind board --since 30d --until today --limit 3",
        "game records",
        "game records --player Bo --event Final --kind board --word prize --since 30d",
        "export game --player Cy --kind board --since 2026-09-02 --until 2026-09-10",
    ]));
}

#[test]
fn figures_for_players() {
    assert_snapshot!(club().transcript(&[
        "player list",
        "player list --player Cy --kind word --since 1d --until today",
        "player stats",
        "player stats --player Ann --event Final --word daunter --since 30d --until today",
        "player versus Bo",
        "player versus Ann Bo --event Autumn --since 2026-09-01 --until 2026-09-02",
        "player standings Autumn",
        "player standings --player Cy --kind board --since 2026-09-10 --until today",
    ]));
}

#[test]
fn positions_and_self_play() {
    assert_snapshot!(Desk::new().transcript(&[
        &format!("game analyze {QUIET} AEINRS?/ 0/46 0 --top 3 --lexicon enable"),
        "game simulate easy medium greedy expert --games 2 --seed 7 --lexicon enable",
        "game learn --rounds 1 --games 1 --seed 2 --lexicon enable --limit 3",
    ]));
}

#[test]
fn refusals() {
    let desk = club();
    desk.write("wrong.gcg", SHORT_GAME.replace("+4 4", "+4 5"));
    desk.write("wrong.csv", "p1,s1,p2,s2,kind\nAnn,1,Bo,2,chess\n");
    assert_snapshot!(desk.transcript(&[
        "game pass",
        "game new Ann",
        "game new Ann easy --score-keeper",
        "game new Ann Bo --challenge triple",
        "game play 8Z CAT --game 6",
        "game play 1A CAT --game 6",
        "game pass --game 1",
        "game resign Cy --game 6",
        "game resume 5",
        "game show 99",
        "game show 1 --cgp",
        "game record Ann 312 Bo",
        "game set 1",
        "game analyze 15/15 A/",
        "player stats Anne",
        "player merge Ann Bo",
        "player rename Ann Bo",
        "import game wrong.gcg",
        "import game wrong.csv",
        "export game 1 -o slip.gcg",
    ]));
}
