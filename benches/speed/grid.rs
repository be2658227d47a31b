//! How long the class grid takes to answer a key, by the clock, on a terminal.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::bench::{Bench, DATABASE};
use crate::inputs;
use crate::terminal::Terminal;

const STUDENTS: usize = 2000;
const PRESSES: usize = 41;

const SET_UP: &str = "import course.csv
category add Homework --weight 40 --match hw* --drop-lowest 2
category add Rest --weight 60 --match *";

/// A frame is drawn from the top, so these lines of the screen come last.
const STATUS_LINE: usize = 21;
const MESSAGE_LINE: usize = 22;
/// Long enough for the rest of a frame to come.
const PAUSE: Duration = Duration::from_millis(40);

struct Key {
    name: &'static str,
    typed: &'static str,
    /// It is answered when this line is new, and starts so.
    line: usize,
    answer: &'static str,
}

const KEYS: [Key; 5] = [
    Key {
        name: "an arrow",
        typed: "\x1b[B",
        line: STATUS_LINE,
        answer: "",
    },
    Key {
        name: "Page Down",
        typed: "\x1b[6~",
        line: STATUS_LINE,
        answer: "",
    },
    Key {
        name: "Tab",
        typed: "\t",
        line: STATUS_LINE,
        answer: "",
    },
    Key {
        name: "a score of four keys, and Enter",
        typed: "3.33\r",
        line: MESSAGE_LINE,
        answer: "Set",
    },
    Key {
        name: "undo",
        typed: "\x1a",
        line: MESSAGE_LINE,
        answer: "Undid",
    },
];

fn time_to_answer(terminal: &mut Terminal, key: &Key) -> Duration {
    let line_of = |text: String| text.lines().nth(key.line).unwrap_or_default().to_owned();
    std::thread::sleep(PAUSE);
    let before = line_of(terminal.waits_until(|_| true));

    let start = Instant::now();
    terminal.presses(key.typed).waits_until(|screen| {
        let line = line_of(screen.contents());
        line != before && line.starts_with(key.answer)
    });
    start.elapsed()
}

pub fn print_table(filter: &str) {
    if !"grid".contains(filter) {
        return;
    }
    let bench = Bench::new();
    bench.write("course.csv", inputs::gradescope(STUDENTS));
    bench.homeroom(SET_UP);
    let mut homeroom = Command::new(env!("CARGO_BIN_EXE_homeroom"));
    homeroom
        .env("HOMEROOM_DB", bench.path(DATABASE))
        .env("HOMEROOM_DATA", bench.path("data"))
        .env("TERM", "xterm");
    let mut terminal = Terminal::at_prompt(homeroom);
    terminal.presses("grade sheet\r").sees("^Q leave");
    terminal.presses("\x1b[H").sees("(1 of 60)");

    println!("| In the grid, 2,000 students by 60 assignments | Median | Slowest |");
    println!("|---|--:|--:|");
    for key in &KEYS {
        let name = key.name;
        let mut times: Vec<Duration> = (0..PRESSES)
            .map(|_| time_to_answer(&mut terminal, key))
            .collect();
        times.sort();
        println!(
            "| {name} | {:.1?} | {:.1?} |",
            times[PRESSES / 2],
            times[PRESSES - 1]
        );
    }
    terminal.process.exit().unwrap();
}
