//! Results sheets: byes, corrections, and games that come in twice.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::desk::Desk;

const SHEET: &str = "\
Date,Player 1,Score 1,Player 2,Score 2
2026-09-03,Ada,300,Ben,280
2026-09-03,Cy,310,Di,250
2026-09-03,Ada,265,Cy,301
2026-09-03,Ben,290,Di,270
";
const FORM: &str = "\
Submitted On,Round,Winner,Winners Score,Opponent,Opponents Score
09/23/26 03:40 PM,1,Ada,320,Ben,280
09/23/26 03:41 PM,1,Nia,50,Bye,0
09/23/26 04:40 PM,2,Nia,350,Ada,300
09/23/26 04:41 PM,2,Ben,50,Bye,0
";
const RECORD: &str = "\
#player1 Ada Ada
#player2 Ben Ben
>Ada: JOEYS 8D JOEYS +46 46
>Ben: KI H8 .KI +7 7
#note The game was ended here.
";

fn imported(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("results.csv", text);
    desk.changes("import results.csv");
    desk
}

fn scores(desk: &Desk) -> Value {
    desk.column("game list", "scores")
}

#[test]
fn a_forms_rows_have_dates_rounds_and_byes_however_often_they_come() {
    let desk = imported(FORM);
    desk.script("import results.csv --event Cup\nimport results.csv --event Cup");
    assert_snapshot!(desk.transcript(&[
        "game list",
        "player standings Cup",
        "player stats",
        "event chart"
    ]));
}

#[test]
fn a_corrected_sheet_corrects_and_says_what_it_changed() {
    let desk = imported(SHEET);
    desk.write(
        "results (1).csv",
        SHEET.replace("280", "380").replace("Ben,290", "Bea,290"),
    );
    desk.write(
        "short.csv",
        SHEET.replace("2026-09-03,Ada,265,Cy,301\n", ""),
    );
    desk.write(
        "results.csv",
        SHEET.replace("2026-09-03,Ada,265,Cy,301\n", ""),
    );
    assert_snapshot!(desk.transcript(&[
        "import \"results (1).csv\"",
        "undo",
        "import short.csv",
        "import results.csv --replace",
        "game list",
    ]));
}

#[test]
fn another_game_between_the_same_two_is_never_taken_for_a_correction() {
    let desk = imported(SHEET);
    desk.write(
        "results.csv",
        "Date,Player 1,Score 1,Player 2,Score 2\n2026-09-10,Ada,1,Ben,2\n",
    );
    assert_eq!(desk.run("import results.csv --replace").err, "");
    desk.write(
        "late.csv",
        "Date,Player 1,Score 1,Player 2,Score 2\n2026-09-03,Ada,3,Ben,4\n",
    );
    assert!(
        desk.run("import late.csv")
            .err
            .contains("added beside game 1")
    );
    assert_eq!(desk.rows("game list").len(), 6);
}

#[test]
fn a_score_corrected_here_stands_until_the_sheet_changes_or_replaces_it() {
    let desk = imported(SHEET);
    desk.changes("game correct 1 Ben 290");
    desk.ok("import results.csv");
    assert_eq!(scores(&desk)[0], json!([300, 290]));
    desk.ok("import results.csv --replace");
    assert_eq!(scores(&desk)[0], json!([300, 280]));
    assert_eq!(desk.rows("game list").len(), 4);
}

#[test]
fn a_slip_and_the_record_of_its_game_are_one_game_in_either_order() {
    let slip = "import game slip.csv";
    let record = "import game.gcg";
    for lines in [[slip, record], [record, slip]] {
        let desk = Desk::new();
        desk.write(
            "slip.csv",
            "date,event,round,p1,s1,p2,s2\n2026-10-01,Cup,2,Ben,7,Ada,46\n",
        );
        desk.write("game.gcg", RECORD);
        desk.script(&[lines, lines].concat().join("\n"));
        assert_eq!(
            desk.column("game list --event Cup --since 2026-10-01", "round"),
            json!([2])
        );
        assert_eq!(desk.rows("game list").len(), 1);
        assert_eq!(desk.column("game plays", "word"), json!(["JOEYS", "SKI"]));
    }
}

#[test]
fn a_slip_typed_after_its_record_adds_no_game() {
    let desk = Desk::new();
    desk.write("game.gcg", RECORD);
    desk.ok("import game.gcg");
    desk.changes("game record Ben 7 Ada 46 --event Cup");
    assert_eq!(desk.column("game list", "event"), json!(["Cup"]));
}

#[test]
fn a_corrected_record_keeps_its_correction_through_gcg_and_a_second_import() {
    let desk = Desk::new();
    desk.write("game.gcg", RECORD);
    desk.script(
        "import game.gcg\ngame correct 1 Ben 57\nimport game.gcg\nexport game 1 -o out.gcg\ncheck",
    );
    assert_eq!(desk.column("game list", "winners"), json!([["Ben"]]));
    assert_eq!(
        desk.column("--db other.db import out.gcg", "added"),
        json!([1])
    );
    assert_eq!(
        desk.column("--db other.db game list", "scores"),
        json!([[46, 57]])
    );
}

#[test]
fn bad_rows_can_be_skipped() {
    let desk = Desk::new();
    desk.write("results.csv", SHEET.replace("310", "3l0"));
    assert!(desk.refused("import results.csv").contains("--skip-bad"));
    let run = desk.run("import results.csv --skip-bad");
    assert_eq!(
        run.err,
        "warning: skipped results.csv, line 3: \"3l0\" is not a score\n"
    );
    assert_eq!(desk.rows("game list").len(), 3);
}

#[test]
fn a_sheets_divisions_and_a_list_of_ratings_go_to_its_event() {
    let desk = Desk::new();
    desk.write(
        "r.csv",
        "Division,Round,Player1,Score1,Player2,Score2\nA,1,Ada,2,Ben,1\nB,1,Cy,4,Di,3\n",
    );
    desk.write(
        "ratings.csv",
        "Name,Rating,Email\nAda,1000,\nBen,1000,\nCy,0,\n",
    );
    desk.changes("import game r.csv ratings.csv --event Cup");
    assert_eq!(
        desk.column("event standings", "division"),
        json!(["A", "A", "B", "B"])
    );
    assert_eq!(
        desk.column("player stats", "rating"),
        json!([1016, 984, 1516, 1484])
    );
}
