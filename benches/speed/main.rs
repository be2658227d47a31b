//! The figures in `docs/benchmarks.md`, from the built program run as a user would run it.
//!
//! `cargo bench` runs everything, and `cargo bench -- WORD` the rows whose name holds WORD.

#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod growth;
#[cfg(unix)]
mod inputs;
#[cfg(unix)]
mod peers;

#[cfg(unix)]
fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some((bench::MEASURE, command)) = arguments
        .split_first()
        .map(|(first, rest)| (&**first, rest))
    {
        return bench::measure_child(command);
    }
    let wanted = arguments
        .iter()
        .find(|argument| !argument.starts_with('-'))
        .map_or("", String::as_str);
    peers::run(wanted);
    growth::run(wanted);
}

#[cfg(not(unix))]
fn main() {
    eprintln!("The benchmarks read CPU time and peak memory with getrusage, which only Unix has.");
}
