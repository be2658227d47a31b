//! The endgame solver and the expert's self-play.
//!
//! The endgames are the first turns with an empty bag in seeded games of the expert against itself.
//! `HOMEROOM_ENDGAMES` names a file to take them from instead, with a position in CGP at the end of
//! each line that has one.

use std::fs;

use crate::bench::Bench;
use crate::cost::Cost;

const SEEDED_ENDGAMES: u32 = 30;
/// With this many on the board and the mover's rack, the rest are the opponent's.
const TILES_IN_SIGHT: usize = 93;
const RESULT: &str = "result.txt";

pub fn print_table(filter: &str) {
    println!("| Work | Proved | In all | Median | Longest | Memory |");
    println!("|---|--:|--:|--:|--:|--:|");
    let bench = Bench::new();
    if "coach: endgames".contains(filter) {
        let endgames = match std::env::var_os("HOMEROOM_ENDGAMES") {
            Some(path) => positions_in(&fs::read_to_string(path).unwrap()),
            None => (1..=SEEDED_ENDGAMES)
                .filter_map(|seed| seeded_endgame(&bench, seed))
                .collect(),
        };
        print_endgames(&bench, &endgames);
    }
    if "coach: expert games".contains(filter) {
        let line = "game simulate expert expert --games 1000 --seed 1 --threads 1 --lexicon enable";
        let cost = Cost::median((0..5).map(|_| bench.homeroom(line)).collect());
        let time = cost.time();
        let memory = cost.memory();
        println!("| 1,000 expert games, one thread | | {time} | | | {memory} |");
    }
}

fn positions_in(file: &str) -> Vec<String> {
    let last_fields = file.lines().filter_map(|line| line.rsplit('\t').next());
    let positions = last_fields.filter(|field| field.contains('/'));
    positions.map(str::to_owned).collect()
}

/// What a command writes, and what it costs.
fn result_of(bench: &Bench, line: &str) -> (String, Cost) {
    let cost = bench.homeroom(&format!("{line} -o {RESULT} --force"));
    (fs::read_to_string(bench.path(RESULT)).unwrap(), cost)
}

/// There is none if the game ends with tiles in the bag.
fn seeded_endgame(bench: &Bench, seed: u32) -> Option<String> {
    bench.homeroom(&format!(
        "game new expert expert --seed {seed} --lexicon enable"
    ));
    let (turns, _) = result_of(bench, "game show --format csv");
    let turn_count = turns.lines().count() - 1;
    let positions =
        (0..turn_count).map(|turn| result_of(bench, &format!("game show --turn {turn} --cgp")).0);
    positions.into_iter().find(|position| {
        let board_and_racks = position.split(' ').take(2).flat_map(str::chars);
        let tiles = board_and_racks.filter(|&symbol| symbol.is_alphabetic() || symbol == '?');
        tiles.count() >= TILES_IN_SIGHT
    })
}

fn print_endgames(bench: &Bench, endgames: &[String]) {
    let mut proved = 0;
    let mut costs = Vec::new();
    for endgame in endgames {
        let line = format!(
            "game solve {} --top 1 --lexicon enable --format json",
            endgame.trim()
        );
        let (result, cost) = result_of(bench, &line);
        let rows: serde_json::Value = serde_json::from_str(&result).unwrap();
        proved += usize::from(rows[0]["exact"] == true);
        costs.push(cost);
    }
    let total = Cost {
        seconds: costs.iter().map(|cost| cost.seconds).sum(),
        megabytes: costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max),
    };
    let longest = costs.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds));
    println!(
        "| {} endgames | {proved} | {} | {} | {} | {} |",
        endgames.len(),
        total.time(),
        Cost::median(costs.clone()).time(),
        longest.expect("there is an endgame").time(),
        total.memory(),
    );
}
