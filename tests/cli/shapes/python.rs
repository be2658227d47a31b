//! `shape run` on one Python program. The tests that need Python 3 are ignored, and `.ci/run` runs
//! them.

use std::fs;

use serde_json::{Value, json};

use super::stock::{length, python_transcript};
use crate::desk::{Desk, finish, project_path};

const ELL: &str = "import turtle\nturtle.forward(30)\nturtle.left(90)\nturtle.forward(40)\n";

/// Even a program that fails gives its row.
fn measured(desk: &Desk, arguments: &str) -> (Value, String) {
    let run = desk.run(&format!(
        "shape run {arguments} --force --measure --format json"
    ));
    let rows: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    (rows[0].clone(), run.err)
}

fn figure(row: &Value, key: &str) -> f64 {
    row[key].as_f64().unwrap()
}

#[test]
fn a_script_without_force_gets_only_the_built_in_reader() {
    let desk = Desk::new();
    desk.write("ell.py", ELL);
    desk.write(
        "spiral.py",
        "import turtle\nfor n in range(9):\n    turtle.forward(n)\n",
    );
    insta::assert_snapshot!(desk.transcript(&[
        "shape run ell.py --measure --format csv",
        "shape run spiral.py",
        "shape run ell.py --keep",
        "import shapes spiral.py --force",
    ]));
}

#[test]
fn calls_with_no_import_are_still_read_as_a_shape_file() {
    let desk = Desk::new();
    desk.write("calls.py", "forward(30)\nleft(90)\nforward(40)\n");
    assert_eq!(
        desk.column("shape run calls.py --measure", "length"),
        json!([70])
    );
}

#[cfg(unix)]
#[test]
fn python_is_started_only_by_shape_run_with_force() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("class/ell.py", ELL);
    let mark = desk.path("started");
    let python = desk.write("python", format!("#!/bin/sh\n: > '{}'\n", mark.display()));
    fs::set_permissions(&python, fs::Permissions::from_mode(0o755)).unwrap();

    let starts_python = |line: &str| {
        let mut command = desk.command(line);
        command.env("HOMEROOM_PYTHON", &python);
        finish(command, "");
        mark.exists()
    };
    for line in [
        "import class --force",
        "import shapes class/ell.py --force",
        "turtle class/ell.py --force",
        "shape run class/ell.py",
        "shape run class",
    ] {
        assert!(!starts_python(line), "{line}");
    }
    assert!(starts_python("shape run class/ell.py --force"));
}

#[test]
fn without_python_it_says_what_to_install() {
    let desk = Desk::new();
    desk.write("ell.py", ELL);
    desk.write("dot.py", "import turtle\nturtle.dot(9)\n");
    let mut shown = String::new();
    for file in ["dot.py", "ell.py"] {
        let mut command = desk.command(&format!("shape run {file} --force --measure --format csv"));
        command
            .env("PATH", desk.path("nowhere"))
            .env_remove("HOMEROOM_PYTHON");
        let run = finish(command, "");
        shown += &format!("{file}: {:?}\n{}{}\n", run.status, run.out, run.err);
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn a_recording_is_imported_drawn_and_exported_with_no_python() {
    let desk = Desk::new();
    let export = ";| recording: Ada's flag\n;| > ; drawn by flag.py\n;| > background #ffffff\n\
                  ;| > line #000000 1 0 0 30 0 30 40\n;| > turtle 30 40 0\n";
    desk.write("kept.logo", export);
    desk.changes("import kept.logo");
    desk.write("spoilt.logo", export.replace("30 40\n", "30\n"));
    assert_eq!(desk.ok("export shapes"), export);
    insta::assert_snapshot!(desk.transcript(&[
        "shape list",
        "shape draw \"Ada's flag\" --size 16",
        "shape draw \"Ada's flag\" 5",
        "shape edit \"Ada's flag\"",
        "import shapes spoilt.logo",
        "check",
    ]));
}

#[test]
#[ignore = "needs Python 3"]
fn programs_measure_as_on_tks_canvas() {
    let desk = Desk::new();
    desk.copy_in("tests/data/shapes/python", "");
    let table = fs::read_to_string(project_path("tests/data/shapes/python/expected.tsv")).unwrap();
    for line in table.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let (row, _) = measured(&desk, cells[0]);
        let width = figure(&row, "max_x") - figure(&row, "min_x");
        let height = figure(&row, "max_y") - figure(&row, "min_y");
        for (got, wanted) in [figure(&row, "length"), width, height]
            .iter()
            .zip(&cells[1..])
        {
            assert!(
                (got - wanted.parse::<f64>().unwrap()).abs() < 1e-3,
                "{line}: {row}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python 3"]
fn the_built_in_reader_measures_as_python_does() {
    let desk = Desk::new();
    desk.write(
        "petals.py",
        "import turtle\nt = turtle.Turtle()\ndef petal(t, r):\n    for _ in range(2):\n        \
         t.circle(r, 60); t.lt(120)\nr = -40\nfor i in range(5):\n    petal(t, r)\n    \
         r = r + 95 / 2\n    t.right(70)\nt.goto(-5, 9)\nt.seth(10)\nt.circle(400, -500)\nt.home()\n",
    );
    let (by_python, _) = measured(&desk, "petals.py");
    let by_reader = &desk.rows("shape run petals.py --measure")[0];
    for key in by_python.as_object().unwrap().keys() {
        assert!(
            (figure(&by_python, key) - figure(by_reader, key)).abs() < 1e-4,
            "{key}"
        );
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_kept_drawing_has_tks_colours_and_its_marks_in_order() {
    let desk = Desk::new();
    desk.write(
        "flag.py",
        "from turtle import *\nbgcolor('Light Blue')\ncolor('gray35', 'green')\nbegin_fill()\n\
         fd(30)\nlt(90)\nfd(40)\nend_fill()\ndot(8, (1, 0.5, 0))\nwrite('Zoé', align='center')\n\
         shape('square')\nlost = Turtle()\nlost.penup()\nlost.goto(2000, 0)\n",
    );
    desk.changes("shape run flag.py --force --keep -o run.svg");
    insta::assert_snapshot!(desk.ok("shape show flag"));

    let mut again = desk.command("shape draw flag -o kept.svg");
    again.env("PATH", desk.path("nowhere"));
    assert_eq!(finish(again, "").status, Some(0));
    assert_eq!(desk.read("kept.svg"), desk.read("run.svg"));
}

#[test]
#[ignore = "needs Python 3"]
fn a_kept_drawing_replaces_only_its_own_programs() {
    let desk = Desk::new();
    desk.write("ell.py", ELL);
    desk.write("other/ell.py", ELL.replace("30", "1"));
    desk.changes("shape run ell.py -y --keep");
    desk.write("ell.py", ELL.replace("30", "60"));
    desk.changes("shape run ell.py -y --keep");
    assert!(
        desk.refused("shape run other/ell.py -y --keep")
            .contains("--replace")
    );
    assert_eq!(length(&desk, "ell"), 100.0);

    desk.changes("shape run other/ell.py -y --keep --name short");
    desk.changes("shape run other/ell.py -y --keep --replace");
    assert_eq!([length(&desk, "ell"), length(&desk, "short")], [41.0, 41.0]);
}

#[test]
#[ignore = "needs Python 3"]
fn a_mistake_gives_the_pupils_line_and_the_picture_so_far() {
    let desk = Desk::new();
    desk.write(
        "colour.py",
        format!("{ELL}print('so far')\nturtle.color('purpel')\n"),
    );
    desk.write("syntax.py", format!("{ELL}if 1 > 0:\nturtle.left(3)\n"));
    desk.write(
        "caller.py",
        format!("{ELL}import helper\nhelper.share(0)\n"),
    );
    desk.write("helper.py", "def share(n):\n    return 360 // n\n");
    desk.write(
        "deep.py",
        "import turtle\ndef turn():\n    turtle.left(1); turn()\nturn()\n",
    );
    insta::assert_snapshot!(python_transcript(
        &desk,
        &[
            "shape run colour.py -y --size 16",
            "shape run colour.py -y -o colour.svg"
        ]
    ));
    assert!(desk.read("colour.svg").contains("<path"));

    // Python's own wording differs from version to version.
    for (file, start) in [
        ("syntax.py", "error: syntax.py, line 6: IndentationError"),
        (
            "caller.py",
            "error: caller.py: helper.py, line 2: ZeroDivisionError",
        ),
        ("deep.py", "error: deep.py, line 3: RecursionError"),
    ] {
        let refusal = desk.refused(&format!("shape run {file} -y"));
        assert!(refusal.contains(start), "{refusal}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn an_endless_program_is_stopped_with_its_picture_even_behind_a_bare_except() {
    let desk = Desk::new();
    for (work, flags, message) in [
        (
            "turtle.left(1)",
            "--max-steps 1e6",
            "limit of 1,000 moves and turns",
        ),
        (
            "turtle.dot(3)",
            "--max-ink 500",
            "limit of 500 strokes of ink",
        ),
        ("pass", "--max-seconds 1", "limit of 1 second"),
        (
            "hoard.append('x' * 99999)",
            "--max-memory 100 --max-seconds 60",
            "limit of 100 MB",
        ),
        ("time.sleep(60)", "", "stopped as an animation"),
    ] {
        let endless = format!("while True:\n try:\n  {work}\n except:\n  pass\n");
        desk.write(
            "endless.py",
            format!("{ELL}import time\nhoard = []\n{endless}"),
        );
        let (row, messages) = measured(&desk, &format!("endless.py {flags}"));
        assert_eq!(row["length"], json!(70), "{work}");
        assert!(messages.contains(message), "{work}: {messages}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn questions_take_the_answers_given_and_then_stop_the_program() {
    let desk = Desk::new();
    desk.write(
        "asks.py",
        "import turtle\nturtle.forward(int(input('How far? ')))\n\
         turtle.forward(turtle.numinput('', 'And then?', maxval=50))\n\
         turtle.onkey(lambda: turtle.forward(999), 'Up')\nturtle.bgpic('sky.gif')\n",
    );
    insta::assert_snapshot!(python_transcript(
        &desk,
        &[
            "shape run asks.py -y",
            "shape run asks.py -y --answer 30 --format csv",
            "shape run asks.py -y --answer 30 --answer 99 --answer -5 --format csv",
        ]
    ));
}

#[test]
#[ignore = "needs Python 3"]
fn neighbours_import_but_cannot_hide_pythons_own_modules() {
    let desk = Desk::new();
    desk.write(
        "turtle.py",
        "import turtle, random\nfrom art.sides import SIDE\nturtle.fd(SIDE + random.choice([0]))",
    );
    desk.write("random.py", "raise SystemExit");
    desk.write(
        "art/sides.py",
        b"# coding: latin-1\nfrom .unit import ONE\nSIDE = ONE * len('caf\xe9 ol\xe9')",
    );
    desk.write("art/unit.py", "ONE = 10");
    assert_eq!(measured(&desk, "turtle.py").0["length"], json!(80));
}

#[test]
#[ignore = "needs Python 3"]
fn the_same_seed_gives_the_same_picture() {
    let desk = Desk::new();
    desk.write(
        "walk.py",
        "import turtle, random\nturtle.fd(random.random() + hash('a') % 99)",
    );
    let walk = |seed: u8| measured(&desk, &format!("walk.py --seed {seed}")).0;
    assert_eq!(walk(1), walk(1));
    assert_ne!(walk(1), walk(2));
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python 3"]
fn a_person_is_asked_first() {
    let desk = Desk::new();
    desk.write("hello.py", "import turtle\nprint('ran', 6 * 7)\n");
    for (answer, runs) in [("", false), ("y", true)] {
        let command = desk.command("shape run hello.py");
        let mut screen = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        let before = screen.exp_string("Run it? [y/N]").unwrap();
        assert!(before.contains("confined") && !before.contains("ran 42"));
        screen.send(&format!("{answer}\r")).unwrap();
        screen.flush().unwrap();
        assert_eq!(screen.exp_eof().unwrap().contains("ran 42"), runs);
    }
}
