//! The figures in `docs/benchmarks.md`, from the built program run as a user would run it.
//!
//! `cargo bench` runs everything, and `cargo bench -- WORD` the rows whose name holds WORD.

#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod coach;
#[cfg(unix)]
mod cost;
#[cfg(unix)]
mod decade;
#[cfg(unix)]
mod grid;
#[cfg(unix)]
mod growth;
#[cfg(unix)]
mod inputs;
#[cfg(unix)]
mod peers;
#[cfg(unix)]
#[path = "../../tests/cli/terminal.rs"]
mod terminal;

#[cfg(unix)]
fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, command @ ..] = &arguments[..]
        && flag == cost::MEASURE_FLAG
    {
        cost::print_cost_of(command);
        return;
    }
    // Cargo passes `--bench` as well.
    let word = arguments.iter().find(|argument| !argument.starts_with('-'));
    let filter = word.map_or("", String::as_str);
    peers::print_table(filter);
    println!();
    growth::print_table(filter);
    println!();
    decade::print_table(filter);
    println!();
    coach::print_table(filter);
    println!();
    grid::print_table(filter);
}

#[cfg(not(unix))]
fn main() {
    eprintln!("The benchmarks read CPU time and peak memory with getrusage, which only Unix has.");
}
