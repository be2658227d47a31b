use chrono::NaiveDate;

use super::tsh_config::{self, TshConfig};
use super::{is_tournament, read, tou, tsh, usual_name};
use crate::base::error::{Notices, Result};
use crate::files::Source;
use crate::subjects::games::model::crosstable::Crosstable;
use crate::subjects::words::jumbles;

const TSH: &str = "\
Oakes, Nia 1210 2 3 0; 371 300 50; ; p12 1 2 0; newr 1 2.5
# A comment is no player.
Pike, Ravi 0 1 0 3; 320 -50 410; p12 2 0 1
Quill, Tam 990 0 1 2; 0 300 388; off 0; p12 0 1 2
";
const TOU: &str = "\
*M01.10.2026 Autumn Cup
*A
QUIXOTIC 212
Nia Oakes            2371  +2 1300   3 2050   1
Ravi Pike 320 1 50 2 2410 + 3
Tam Quill               0   3 1300  +1  388   2
*** END OF FILE ***
";
const JS: &str = r#"newt={"config":{"event_name":"Autumn Cup","x":undefined},"divisions":[{"name":"A","players":[undefined,
{"name":"Oakes, Nia:XT01","rating":1210,"pairings":[2,3,0],"scores":[371,300,50],"etc":{"p12":[1,2,0]}},
{"name":"Pike, Ravi","rating":0,"pairings":[1,0,3],"scores":["320",-50,410],"etc":{"p12":[2,0,1]}},
{"name":"Quill, Tam","rating":990,"pairings":[0,1,2],"scores":[0,300,388],"etc":{"p12":[0,1,2]}}]}]};
"#;

fn read_text(name: &str, text: &str) -> Result<Crosstable> {
    read(&Source::from_bytes(name, text), &mut Notices::default())
}

type Rounds = Vec<(Option<usize>, Option<i64>, bool)>;

/// What every format holds.
fn essence(table: &Crosstable) -> Vec<(String, Rounds)> {
    let lines = table
        .divisions
        .iter()
        .flat_map(|division| &division.players);
    let lines = lines.map(|line| {
        let rounds = line
            .rounds
            .iter()
            .map(|entry| (entry.opponent, entry.score, entry.went_first));
        (usual_name(&line.name), rounds.collect())
    });
    lines.collect()
}

fn as_tou(table: &Crosstable) -> Result<String> {
    tou::write(table, NaiveDate::default(), &mut Notices::default())
}

#[test]
fn every_format_gives_the_same_tournament_whatever_the_file_is_called() {
    let archive = format!("division A a.t\n#begin_file name=a.t\n{TSH}#end_file name=a.t\n");
    let expected = essence(&read_text("a.t", TSH).unwrap());
    assert_eq!(expected[1].0, "Ravi Pike");
    assert_eq!(
        expected[1].1,
        [
            (Some(0), Some(320), false),
            (None, Some(-50), false),
            (Some(2), Some(410), true)
        ]
    );
    for text in [TSH, TOU, JS, &archive] {
        assert!(
            is_tournament(&Source::from_bytes("cup.txt", text)).unwrap(),
            "{text}"
        );
        assert_eq!(
            essence(&read_text("cup.txt", text).unwrap()),
            expected,
            "{text}"
        );
    }
}

#[test]
fn what_is_written_is_read_back_the_same() {
    let table = read_text("a.t", &TSH.replace("371", "-6").replace("320", "-10")).unwrap();
    let as_tsh = tsh::write(&table.divisions[0]).unwrap();
    for (name, text) in [("a.t", as_tsh), ("cup.tou", as_tou(&table).unwrap())] {
        assert_eq!(
            essence(&read_text(name, &text).unwrap()),
            essence(&table),
            "{text}"
        );
    }
}

#[test]
fn a_file_that_contradicts_itself_is_refused_with_its_line() {
    for (name, text, from, to, message) in [
        (
            "a.t",
            TSH,
            "0 1 0 3;",
            "0 3 0 3;",
            "line 1: in round 1, Oakes, Nia plays Pike, Ravi (line 3), who plays Quill, Tam",
        ),
        (
            "a.t",
            TSH,
            "0 1 0 3;",
            "0 1 0 9;",
            "line 3: in round 3, Pike, Ravi's opponent is number 9",
        ),
        (
            "a.t",
            TSH,
            "0 1 0 3;",
            "0 1 0 2;",
            "line 3: in round 3, Pike, Ravi is their own opponent",
        ),
        (
            "a.t",
            TSH,
            " 410",
            "",
            "line 3: in round 3, Pike, Ravi has no score",
        ),
        (
            "a.t",
            TSH,
            "410",
            "410 5",
            "line 3: Pike, Ravi has 4 scores, but only 3 opponents",
        ),
        (
            "a.t",
            TSH,
            "410",
            "4l0",
            "line 3: \"4l0\" is not a whole number",
        ),
        (
            "a.tou",
            TOU,
            "2371",
            "2271",
            "line 4: in round 1, Nia Oakes is marked with a win, but the scores are 271 to 320",
        ),
        (
            "a.tou",
            TOU,
            "  388   2",
            "  388",
            "line 6: Tam Quill lacks a score or an opponent",
        ),
        (
            "a.tou",
            TOU,
            "2410",
            "7410",
            "line 5: \"7410\" is not a coded score",
        ),
    ] {
        let error = read_text(name, &text.replace(from, to))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(&format!("{name}, {message}")), "{error}");
    }
}

#[test]
fn a_player_called_bye_is_no_player() {
    let table = read_text(
        "a.t",
        "Ann 0 2 3; 350 400\nBye 0 1 0; 300 0\nCy 0 0 1; 0 380\n",
    )
    .unwrap();
    let ann = (
        "Ann".to_owned(),
        vec![(None, Some(50), false), (Some(1), Some(400), false)],
    );
    assert_eq!(essence(&table)[0], ann);
    assert_eq!(essence(&table).len(), 2);
}

#[test]
fn a_config_gives_the_name_the_first_day_and_the_rules_and_is_written_back() {
    for date in [
        "February 14-16, 2026",
        "14-16 February 2026",
        "February 14 - March 1, 2026",
    ] {
        let text = format!(
            "config event_name = 'Nia\\'s \"Cup\"' # ours\nconfig event_date = \"{date}\"\nperl die\n\
             config max_rounds = 7;\nconfig bye_spread=1\nconfig spread_cap = [200, 700, 700]\n"
        );
        let heading = TshConfig::read(&text, "", &mut Notices::default()).heading;
        assert_eq!(heading.name.as_deref(), Some("Nia's \"Cup\""));
        assert_eq!(heading.date, NaiveDate::from_ymd_opt(2026, 2, 14));
        assert_eq!(
            (heading.rules.rounds, heading.rules.bye),
            (Some(7), Some(1))
        );
        assert_eq!(heading.rules.caps.as_ref().unwrap().to_string(), "200,700");
        let written = tsh_config::write(&heading);
        assert_eq!(
            TshConfig::read(&written, "", &mut Notices::default()).heading,
            heading
        );
    }
}

#[test]
fn no_file_panics_and_any_that_is_read_can_be_written() {
    let pieces = [
        "\nAnn ",
        "\nBye ",
        "\né ",
        "0 ",
        "1 ",
        "2 ",
        "+2 ",
        "2050 ",
        "-",
        "; ",
        "p12 ",
        "rtime ",
        "\n*",
        "9223372036854775807 ",
        "\nconfig event_date = ",
        "\n#begin_file name=a.t\n",
        "\"",
        "{",
        "[",
    ];
    for text in jumbles(&pieces, 2000) {
        for (name, start) in [
            ("a.t", ""),
            ("a.tou", "*M01.10.2026 Cup\n"),
            ("a.tsh", "division A a.t\n"),
            ("a.js", "newt="),
        ] {
            let Ok(table) = read_text(name, &format!("{start}{text}")) else {
                continue;
            };
            if let Ok(written) = tsh::write(&table.divisions[0])
                && !written.is_empty()
            {
                assert!(read_text("a.t", &written).is_ok(), "{text}");
            }
            let _ = as_tou(&table);
        }
    }
}
