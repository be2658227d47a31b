//! Each import and main query at a usual size and at ten times that.

use crate::bench::{Bench, DATABASE};
use crate::cost::Cost;
use crate::inputs::{self, lines, word};

const RUNS: usize = 3;

struct Workload {
    /// What the size counts.
    unit: &'static str,
    usual: usize,
    write: fn(&Bench, usize),
    /// Run in order, each on what the one before left.
    commands: &'static [&'static str],
}

const WORKLOADS: [Workload; 14] = [
    Workload {
        unit: "students by 60 assignments",
        usual: 200,
        write: |bench, size| bench.write("course.csv", inputs::gradescope(size)),
        commands: &[
            "import course.csv",
            "grade report",
            "grade list",
            "grade stats",
            "export grades -o course.xlsx",
            "backup copy.db --force",
            "check",
            "undo",
            "import course.xlsx",
        ],
    },
    Workload {
        unit: "grades, a row each",
        usual: 100_000,
        write: |bench, size| bench.write("long.csv", inputs::long_grades(size / 100, 100)),
        commands: &[
            "import long.csv",
            "sql select student, avg(score) from grade_sheet group by student",
        ],
    },
    Workload {
        unit: "word pairs",
        usual: 50_000,
        write: |bench, size| bench.write("pairs.tsv", inputs::pairs(size)),
        commands: &[
            "import dict pairs.tsv",
            "dict lookup ba",
            "export dict -o out.tsv",
        ],
    },
    Workload {
        unit: "words of prose",
        usual: 500_000,
        write: |bench, size| {
            bench.write("text.txt", inputs::prose(size));
            bench.write("pairs.tsv", inputs::pairs(3000));
            bench.homeroom("import dict pairs.tsv");
        },
        commands: &[
            "import text text.txt",
            "freq count text.txt --quiet --by words",
            "translate --file text.txt",
            "dict missing text.txt",
        ],
    },
    Workload {
        unit: "files to join",
        usual: 100,
        write: |bench, size| {
            for part in 0..size {
                bench.write(&format!("Part {part}.txt"), inputs::prose(1000));
            }
            bench.write("parts.txt", lines(size, |part| format!("Part {part}")));
        },
        commands: &["import manifest parts.txt", "concat parts"],
    },
    Workload {
        unit: "words to score",
        usual: 10_000,
        write: |bench, size| bench.write("list.txt", lines(size, word)),
        commands: &["import words list.txt", "word score --list list"],
    },
    Workload {
        unit: "words in a lexicon",
        usual: 30_000,
        write: |bench, size| bench.write("club.txt", lines(size, word)),
        commands: &[
            "import lexicon club.txt",
            "word anagram bade?? --sub --lexicon club",
        ],
    },
    Workload {
        unit: "game results",
        usual: 10_000,
        write: |bench, size| bench.write("results.csv", inputs::results(size)),
        commands: &[
            "import game results.csv",
            "player stats",
            "player standings",
            "game list",
        ],
    },
    Workload {
        unit: "players after 10 rounds",
        usual: 20,
        write: |bench, size| bench.write("open.t", inputs::tournament(size, 10)),
        commands: &["import open.t", "event pair swiss", "event standings"],
    },
    Workload {
        unit: "GCG files",
        usual: 100,
        write: |bench, size| {
            for game in 0..size {
                bench.write(&format!("club/{game}.gcg"), inputs::gcg(game));
            }
        },
        commands: &["import club", "game records"],
    },
    Workload {
        unit: "shapes",
        usual: 500,
        write: |bench, size| bench.write("shapes.txt", lines(size, inputs::square)),
        commands: &["import shapes shapes.txt", "shape list"],
    },
    Workload {
        unit: "segments",
        usual: 2_000,
        write: |bench, size| bench.write("coil.logo", format!("repeat {size} [fd 50 rt 91.3]")),
        commands: &[
            "shape run coil.logo -o coil.svg",
            "shape run coil.logo -o coil.png",
        ],
    },
    Workload {
        unit: "Python turtle programs",
        usual: 30,
        write: write_class,
        commands: &["shape run class --force -o class.png"],
    },
    Workload {
        unit: "words to encipher",
        usual: 100_000,
        write: |bench, size| bench.write("text.txt", inputs::prose(size)),
        commands: &["cipher encrypt --file text.txt --kind vigenere --key LEMON"],
    },
];

/// The tests' programs, over and over. One of them never ends, and one has a mistake.
fn write_class(bench: &Bench, size: usize) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/shapes/python");
    let files = std::fs::read_dir(folder).unwrap();
    let mut programs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    programs.retain(|path| path.extension().is_some_and(|extension| extension == "py"));
    programs.sort();
    for (pupil, program) in (0..size).zip(programs.iter().cycle()) {
        bench.write(
            &format!("class/{pupil}.py"),
            std::fs::read(program).unwrap(),
        );
    }
}

impl Workload {
    /// The median cost of each command.
    fn costs(&self, size: usize) -> Vec<Cost> {
        let bench = Bench::new();
        // This makes the database.
        bench.homeroom("status");
        (self.write)(&bench, size);
        let commands = self.commands.iter();
        commands
            .map(|command| median_cost(&bench, command))
            .collect()
    }
}

/// Every run starts from the same database.
fn median_cost(bench: &Bench, command: &str) -> Cost {
    let database = std::fs::read(bench.path(DATABASE)).unwrap();
    let mut costs = Vec::new();
    for _ in 0..RUNS {
        bench.write(DATABASE, &database);
        costs.push(bench.homeroom(command));
    }
    Cost::median(costs)
}

pub fn print_table(filter: &str) {
    println!("| Usual size | Command | Time | At ten times | Memory | At ten times |");
    println!("|---|---|--:|--:|--:|--:|");
    for workload in &WORKLOADS {
        if filter == "growth" || workload.unit.contains(filter) {
            print_rows(workload);
        }
    }
}

fn print_rows(workload: &Workload) {
    let usual = workload.costs(workload.usual);
    let large = workload.costs(workload.usual * 10);
    for (index, command) in workload.commands.iter().enumerate() {
        let size = if index == 0 {
            format!("{} {}", workload.usual, workload.unit)
        } else {
            String::new()
        };
        println!(
            "| {size} | `{command}` | {} | {} | {} | {} |",
            usual[index].time(),
            large[index].time(),
            usual[index].memory(),
            large[index].memory()
        );
    }
}
