//! Each hot path beside another program that does the same work.

use std::path::Path;

use crate::bench::{Bench, Cost, DATABASE};
use crate::inputs;

const DING: &str = "/usr/share/trans/de-en";
const SQLITE_START: &[&str] = &["sqlite3", DATABASE, "select count(*) from sqlite_schema"];
const POLICY: &str = "category add hw --weight 30 --drop-lowest 2 --match hw*; category add lab --weight 20 --drop-lowest 1 --match lab*;
    category add quiz --weight 15 --drop-lowest 2 --match quiz*; category add exam --weight 35 --match exam*";

struct Race {
    name: &'static str,
    /// Programs and files that may not be installed.
    needs: &'static [&'static str],
    prepare: fn(&Bench),
    ours: String,
    peer: &'static [&'static str],
    runs: usize,
    start: Start,
}

#[derive(PartialEq)]
enum Start {
    AsPrepared,
    WithNoDatabase,
}

fn races() -> Vec<Race> {
    let quick = |name, needs, prepare, ours: &str| Race {
        name,
        needs,
        prepare,
        ours: ours.into(),
        peer: SQLITE_START,
        runs: 41,
        start: Start::AsPrepared,
    };
    let long = |name, needs, prepare, ours: &str, peer, start| Race {
        name,
        needs,
        prepare,
        ours: ours.into(),
        peer,
        runs: 5,
        start,
    };
    let one_grade: fn(&Bench) = |bench| _ = bench.homeroom("grade add Moe 50");
    let large_text: fn(&Bench) = |bench| bench.write("text.txt", inputs::bible().repeat(46));
    vec![
        quick(
            "`grade show`, one student",
            &["sqlite3"],
            one_grade,
            "grade show Moe",
        ),
        quick("`word check`", &["sqlite3"], one_grade, "word check hammer"),
        quick(
            "`word define`",
            &["sqlite3"],
            one_grade,
            "word define hammer",
        ),
        quick(
            "`grade show`, 2,000 students",
            &["sqlite3"],
            |bench| {
                bench.write("course.csv", inputs::gradescope(2000));
                bench.homeroom("import course.csv");
            },
            "grade show S0001234",
        ),
        quick(
            "`translate` a line with all of Ding",
            &["sqlite3", DING],
            |bench| _ = bench.homeroom(&format!("import {DING}")),
            "translate --reverse the fox jumps over the moon",
        ),
        long(
            "2,000 by 60 course, export to letters",
            &["finalgrade"],
            |bench| {
                bench.write("course.csv", inputs::gradescope(2000));
                bench.write("policy.yaml", include_str!("../peers/policy.yaml"));
            },
            &format!("import course.csv; {POLICY}; grade report -o ours.csv"),
            &[
                "finalgrade",
                "grade",
                "course.csv",
                "--policy",
                "policy.yaml",
                "-q",
                "-o",
                "peer.csv",
            ],
            Start::WithNoDatabase,
        ),
        long(
            "import a million grades, undoably",
            &["sqlite3"],
            |bench| bench.write("long.csv", inputs::long_grades(10_000, 100)),
            "import grades long.csv",
            &[
                "sqlite3",
                "peer.db",
                "create table g(s, a, v, primary key(s, a)) without rowid",
                ".import --csv --skip 1 long.csv g",
            ],
            Start::WithNoDatabase,
        ),
        long(
            "1,000 greedy games, one thread",
            &["bible", "gzip"],
            |bench| bench.write("text.txt", inputs::bible()),
            "game simulate greedy greedy --games 1000 --seed 1 --threads 1 --lexicon enable",
            &["gzip", "-9", "-c", "text.txt"],
            Start::AsPrepared,
        ),
        long(
            "translate 13 MB",
            &["bible", "python3"],
            |bench| {
                let text = inputs::bible();
                bench.write(
                    "pairs.tsv",
                    commonest_words(&text, 5000)
                        .iter()
                        .map(|word| format!("{word}\t{word}o\n"))
                        .collect::<String>(),
                );
                bench.write("text.txt", text.repeat(3));
                bench.write("gloss.py", include_str!("../peers/gloss.py"));
                bench.homeroom("import dict pairs.tsv");
            },
            "translate --file text.txt",
            &["python3", "gloss.py"],
            Start::AsPrepared,
        ),
        long(
            "Logo dragon of order 18",
            &["python3"],
            |bench| {
                bench.write("dragon.logo", inputs::dragon(18));
                bench.write("dragon.py", include_str!("../peers/dragon.py"));
            },
            "shape run dragon.logo --measure",
            &["python3", "dragon.py"],
            Start::AsPrepared,
        ),
        long(
            "count letters in 200 MB",
            &["bible"],
            large_text,
            "freq count text.txt --quiet",
            &["wc", "-l", "text.txt"],
            Start::WithNoDatabase,
        ),
        long(
            "count words in 200 MB",
            &["bible"],
            large_text,
            "freq count text.txt --quiet --by words",
            &["wc", "-w", "text.txt"],
            Start::WithNoDatabase,
        ),
    ]
}

fn commonest_words(text: &str, most: usize) -> Vec<String> {
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for word in text
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
    {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    let mut words: Vec<_> = counts.into_iter().collect();
    words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    words.into_iter().take(most).map(|(word, _)| word).collect()
}

fn is_installed(need: &str) -> bool {
    Path::new(need).is_file()
        || std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .any(|folder| folder.join(need).is_file())
}

pub fn run(wanted: &str) {
    println!("| Work | homeroom | Memory | Peer | Its time | Ratio |\n|---|--:|--:|---|--:|--:|");
    for race in races()
        .into_iter()
        .filter(|race| race.name.contains(wanted))
    {
        if let Some(need) = race.needs.iter().find(|need| !is_installed(need)) {
            println!("| {} | not run: needs {need} | | | | |", race.name);
            continue;
        }
        let bench = Bench::new();
        (race.prepare)(&bench);
        let in_turn = |_| {
            if race.start == Start::WithNoDatabase {
                bench.remove_databases();
            }
            (bench.homeroom(&race.ours), bench.run(race.peer))
        };
        let (ours, theirs) = (0..race.runs).map(in_turn).unzip();
        let (ours, theirs) = (Cost::median(ours), Cost::median(theirs));
        let peer = race.peer[..if race.peer[1].starts_with('-') { 2 } else { 1 }].join(" ");
        println!(
            "| {} | {} | {:.0} MB | `{peer}` | {} | {:.2} |",
            race.name,
            ours.time(),
            ours.megabytes,
            theirs.time(),
            ours.seconds / theirs.seconds
        );
    }
}
