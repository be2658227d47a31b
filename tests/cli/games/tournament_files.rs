//! The files of tsh and AUPAIR, in and out.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::desk::Desk;

const DIVISION_A: &str = "\
Oakes, Nia 1210 2 3 0; 371 300 50; p12 1 2 0
Pike, Ravi 0 1 0 3; 320 50 410; p12 2 0 1
Quill, Tam 990 0 1 2; -50 300 388; p12 0 1 2; off 0
";
const DIVISION_B: &str = "Lind, Gus 0 2 2; 400; p12 2 1\nMarsh, Ben 0 1 1; 200; p12 1 2\n";
const CONFIG: &str = "\
division A a.t
division B b.t
config event_name = \"Autumn Cup\"
config event_date = \"October 1-2, 2026\"
config max_rounds = 3
config spread_cap = [150]
";

fn with_files() -> Desk {
    let desk = Desk::new();
    desk.write("cup/a.t", DIVISION_A);
    desk.write("cup/b.t", DIVISION_B);
    desk.write("cup/config.tsh", CONFIG);
    desk
}

fn imported() -> Desk {
    let desk = with_files();
    desk.changes("import cup");
    desk
}

fn standings(desk: &Desk) -> Vec<Value> {
    desk.rows("event standings")
}

#[test]
fn a_tsh_folder_becomes_an_event_that_can_be_written_again() {
    let desk = with_files();
    let mut transcript = desk.transcript(&[
        "import cup",
        "event standings",
        "event show --round 2",
        "export game -o both.t",
        "export game -o cup.tou",
        "export game -o config.tsh",
    ]);
    transcript += &desk.read("cup.tou").replace("\r\n", "\n");
    transcript += &desk.read("config.tsh");
    // The times are those of noon where the test runs.
    for line in desk.read("a.t").lines() {
        transcript += &format!("{}\n", line.split("; rtime").next().unwrap());
    }
    assert_snapshot!(transcript);
}

#[test]
fn the_divisions_one_at_a_time_give_what_the_folder_gives() {
    let desk = with_files();
    desk.script("import cup/a.t\nimport cup/b.t");
    assert_eq!(standings(&desk), standings(&imported()));
}

#[test]
fn an_exported_event_is_the_same_elsewhere_and_adds_nothing_here() {
    let desk = imported();
    desk.script("event result Gus 1 Ben 2\nexport game -o config.tsh\nexport game -o cup.tou");
    let elsewhere = Desk::new();
    for file in ["config.tsh", "a.t", "b.t"] {
        elsewhere.write(file, desk.read(file));
    }
    elsewhere.ok("import config.tsh");
    assert_eq!(standings(&elsewhere), standings(&desk));
    assert_eq!(elsewhere.rows("game list").len(), 5);
    assert_eq!(
        elsewhere.column("game list", "played_on"),
        desk.column("game list", "played_on")
    );

    let before = desk.data();
    desk.ok("import config.tsh cup.tou cup");
    assert_eq!(desk.data(), before);
}

#[test]
fn a_later_file_adds_rounds_and_corrects_scores_but_leaves_a_correction_made_here() {
    let desk = imported();
    desk.ok("event result Nia 381 Ravi 320");
    desk.write("cup/a.t", DIVISION_A.replace("410", "420"));
    desk.write(
        "cup/b.t",
        DIVISION_B
            .replace("400;", "400 1;")
            .replace("200;", "200 2;"),
    );
    let run = desk.changes("import cup --format csv");
    assert!(run.out.ends_with("Autumn Cup,games,1,1,3\n"), "{run:?}");
    assert!(
        run.err
            .contains("corrected from Ravi Pike 410, Tam Quill 388 to Ravi Pike 420")
    );
    assert_eq!(
        desk.column("event card Nia", "score"),
        json!([381, 300, null])
    );
}

#[test]
fn another_tournament_of_the_same_name_is_refused_unless_it_is_to_replace_it() {
    let desk = imported();
    desk.write(
        "cup/a.t",
        "Oakes, Nia 0 3; 1\nPike, Ravi 0 0; 50\nQuill, Tam 0 1; 2\n",
    );
    assert!(
        desk.refused("import cup/a.t")
            .contains("in round 1, Autumn Cup already has a different game")
    );
    desk.changes("import cup/a.t --replace");
    assert_eq!(
        desk.column("event show --round 1", "first"),
        json!(["Nia Oakes", "Ben Marsh", "Ravi Pike"])
    );
    desk.ok("check");
}

#[test]
fn a_files_ratings_start_its_players_and_a_lone_division_is_named_for_its_folder() {
    let desk = Desk::new();
    desk.write("Spring/a.t", DIVISION_A);
    assert_eq!(desk.column("import Spring/a.t", "name"), json!(["Spring"]));
    assert_eq!(
        desk.column("player chart \"Nia Oakes\"", "rating"),
        json!([1237, 1227])
    );
}

#[test]
fn a_config_may_name_only_files_beside_it() {
    let desk = with_files();
    desk.write("other/config.tsh", "division A ../cup/a.t\n");
    assert!(
        desk.refused("import other")
            .contains("line 1: division A: ../cup/a.t is not in the same folder")
    );
}

#[test]
fn games_with_no_rounds_and_names_that_end_in_numbers_survive_an_export() {
    let desk = Desk::new();
    desk.script(
        "game record \"Table 1\" 300 Bo 280 --event Night
         game record Bo 310 \"Table 1\" 290 --event Night
         export game -o night.t",
    );
    assert_eq!(
        desk.column("import night.t --event Night", "added"),
        json!([0])
    );
    assert_eq!(desk.column("event card Bo", "round"), json!([1, 2]));
}
