//! Each hot path beside another program that does the same work.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use crate::bench::{Bench, DATABASE, PEER_DATABASE};
use crate::cost::Cost;
use crate::inputs;

const DING: &str = "/usr/share/trans/de-en";
const SQLITE_START: &[&str] = &["sqlite3", DATABASE, "select count(*) from sqlite_schema"];

struct Race {
    name: &'static str,
    /// Programs and files that may not be installed.
    needs: &'static [&'static str],
    prepare: fn(&Bench),
    /// homeroom's commands, one a line.
    ours: &'static str,
    peer: &'static [&'static str],
    pace: Pace,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    /// Over in a few milliseconds, so it needs many runs.
    Quick,
    Long,
    /// Long, and each run starts with no database.
    LongFromEmpty,
}

const RACES: [Race; 12] = [
    Race {
        name: "`grade show`, one student",
        needs: &["sqlite3"],
        prepare: add_one_grade,
        ours: "grade show Moe",
        peer: SQLITE_START,
        pace: Pace::Quick,
    },
    Race {
        name: "`word check`",
        needs: &["sqlite3"],
        prepare: add_one_grade,
        ours: "word check hammer",
        peer: SQLITE_START,
        pace: Pace::Quick,
    },
    Race {
        name: "`word define`",
        needs: &["sqlite3"],
        prepare: add_one_grade,
        ours: "word define hammer",
        peer: SQLITE_START,
        pace: Pace::Quick,
    },
    Race {
        name: "`grade show`, 2,000 students",
        needs: &["sqlite3"],
        prepare: |bench| {
            bench.write("course.csv", inputs::gradescope(2000));
            bench.homeroom("import course.csv");
        },
        ours: "grade show S0001234",
        peer: SQLITE_START,
        pace: Pace::Quick,
    },
    Race {
        name: "`translate` a line with all of Ding",
        needs: &["sqlite3", DING],
        prepare: |bench| {
            bench.homeroom(&format!("import {DING}"));
        },
        ours: "translate --reverse the fox jumps over the moon",
        peer: SQLITE_START,
        pace: Pace::Quick,
    },
    Race {
        name: "2,000 by 60 course, export to letters",
        needs: &["finalgrade"],
        prepare: |bench| {
            bench.write("course.csv", inputs::gradescope(2000));
            bench.write("policy.yaml", include_str!("../peers/policy.yaml"));
        },
        ours: "import course.csv
               category add hw --weight 30 --drop-lowest 2 --match hw*
               category add lab --weight 20 --drop-lowest 1 --match lab*
               category add quiz --weight 15 --drop-lowest 2 --match quiz*
               category add exam --weight 35 --match exam*
               grade report -o ours.csv",
        peer: &[
            "finalgrade",
            "grade",
            "course.csv",
            "--policy",
            "policy.yaml",
            "-q",
            "-o",
            "peer.csv",
        ],
        pace: Pace::LongFromEmpty,
    },
    Race {
        name: "import a million grades, undoably",
        needs: &["sqlite3"],
        prepare: |bench| bench.write("long.csv", inputs::long_grades(10_000, 100)),
        ours: "import grades long.csv",
        peer: &[
            "sqlite3",
            PEER_DATABASE,
            "create table g(s, a, v, primary key(s, a)) without rowid",
            ".import --csv --skip 1 long.csv g",
        ],
        pace: Pace::LongFromEmpty,
    },
    Race {
        name: "1,000 greedy games, one thread",
        needs: &["bible", "gzip"],
        prepare: |bench| bench.write("text.txt", inputs::bible()),
        ours: "game simulate greedy greedy --games 1000 --seed 1 --threads 1 --lexicon enable",
        peer: &["gzip", "-9", "-c", "text.txt"],
        pace: Pace::Long,
    },
    Race {
        name: "translate 13 MB",
        needs: &["bible", "python3"],
        prepare: prepare_translation,
        ours: "translate --file text.txt",
        peer: &["python3", "gloss.py"],
        pace: Pace::Long,
    },
    Race {
        name: "Logo dragon of order 18",
        needs: &["python3"],
        prepare: |bench| {
            bench.write("dragon.logo", inputs::dragon(18));
            bench.write("dragon.py", include_str!("../peers/dragon.py"));
        },
        ours: "shape run dragon.logo --measure",
        peer: &["python3", "dragon.py"],
        pace: Pace::Long,
    },
    Race {
        name: "count letters in 200 MB",
        needs: &["bible"],
        prepare: write_200_megabytes,
        ours: "freq count text.txt --quiet",
        peer: &["wc", "-l", "text.txt"],
        pace: Pace::LongFromEmpty,
    },
    Race {
        name: "count words in 200 MB",
        needs: &["bible"],
        prepare: write_200_megabytes,
        ours: "freq count text.txt --quiet --by words",
        peer: &["wc", "-w", "text.txt"],
        pace: Pace::LongFromEmpty,
    },
];

fn add_one_grade(bench: &Bench) {
    bench.homeroom("grade add Moe 50");
}

fn write_200_megabytes(bench: &Bench) {
    bench.write("text.txt", inputs::bible().repeat(46));
}

fn prepare_translation(bench: &Bench) {
    let text = inputs::bible();
    let mut pairs = String::new();
    for word in commonest_words(&text, 5000) {
        pairs += &format!("{word}\t{word}o\n");
    }
    bench.write("pairs.tsv", pairs);
    bench.write("text.txt", text.repeat(3));
    bench.write("gloss.py", include_str!("../peers/gloss.py"));
    bench.homeroom("import dict pairs.tsv");
}

fn commonest_words(text: &str, most: usize) -> Vec<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for word in text.split(|c: char| !c.is_ascii_alphabetic()) {
        if !word.is_empty() {
            *counts.entry(word.to_lowercase()).or_default() += 1;
        }
    }
    let mut words: Vec<_> = counts.into_iter().collect();
    words.sort_by_key(|&(_, count)| Reverse(count));
    words.into_iter().take(most).map(|(word, _)| word).collect()
}

fn is_installed(need: &str) -> bool {
    if Path::new(need).is_file() {
        return true;
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(need).is_file())
}

impl Race {
    /// The median cost of our commands and of the peer's. They take turns, so that a busy spell on
    /// the machine slows both.
    fn run(&self) -> (Cost, Cost) {
        let bench = Bench::new();
        (self.prepare)(&bench);

        let runs = if self.pace == Pace::Quick { 41 } else { 5 };
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..runs {
            if self.pace == Pace::LongFromEmpty {
                bench.remove_databases();
            }
            ours.push(bench.homeroom(self.ours));
            theirs.push(bench.run(self.peer));
        }
        (Cost::median(ours), Cost::median(theirs))
    }

    /// The program, with its first argument if that is a flag.
    fn peer_name(&self) -> String {
        match self.peer {
            [program, flag, ..] if flag.starts_with('-') => format!("{program} {flag}"),
            _ => self.peer[0].to_owned(),
        }
    }
}

pub fn print_table(filter: &str) {
    println!("| Work | homeroom | Memory | Peer | Its time | Ratio |");
    println!("|---|--:|--:|---|--:|--:|");
    for race in RACES.iter().filter(|race| race.name.contains(filter)) {
        if let Some(need) = race.needs.iter().find(|need| !is_installed(need)) {
            println!("| {} | not run: needs {need} | | | | |", race.name);
            continue;
        }
        let (ours, theirs) = race.run();
        println!(
            "| {} | {} | {} | `{}` | {} | {:.2} |",
            race.name,
            ours.time(),
            ours.memory(),
            race.peer_name(),
            theirs.time(),
            ours.seconds / theirs.seconds
        );
    }
}
