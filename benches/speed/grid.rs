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

/// Each changes what is on the screen every time that it is pressed.
const KEYS: [(&str, &str); 5] = [
    ("an arrow", "\x1b[B"),
    ("Page Down", "\x1b[6~"),
    ("Tab", "\t"),
    ("a score and Enter", "3.25\r"),
    ("undo", "\x1a"),
];

/// Until a whole new frame has come, with nothing being typed.
fn time_to_answer(terminal: &mut Terminal, keys: &str) -> Duration {
    let before = terminal.waits_until(|_| true);
    let start = Instant::now();
    terminal
        .presses(keys)
        .waits_until(|screen| screen.hide_cursor() && screen.contents() != before);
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
    for (name, keys) in KEYS {
        let mut times: Vec<Duration> = (0..PRESSES)
            .map(|_| time_to_answer(&mut terminal, keys))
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
