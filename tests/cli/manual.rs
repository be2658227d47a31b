//! The manual is true: its reference is the program's help, and its transcripts are what the program prints.
//!
//! `HOMEROOM_REWRITE_MANUAL=1 cargo test manual` brings both up to date. Read the difference before committing it.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::desk::Desk;

const PROMPT: &str = "homeroom> ";
/// Alone on a line of a transcript, it stands for any lines.
const GAP: &str = "...";
const DIVIDER: &str = "[{\"end_of_example\":1}]\n";

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn is_rewriting() -> bool {
    std::env::var_os("HOMEROOM_REWRITE_MANUAL").is_some()
}

#[test]
fn the_command_reference_is_the_programs_help() {
    let reference = Desk::new().ok("help all");
    if is_rewriting() {
        fs::write(project("docs/commands.md"), &reference).unwrap();
    }
    assert!(
        fs::read_to_string(project("docs/commands.md")).unwrap() == reference,
        "docs/commands.md is out of date"
    );
}

/// A command in a `console` block, and the lines of the page that follow it.
struct Example<'a> {
    command: &'a str,
    first_line: usize,
    shown: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut in_block) = (Vec::new(), false);
    for (index, line) in page.lines().enumerate() {
        if line.starts_with("```") {
            in_block = line == "```console";
        } else if let (true, Some(command)) = (in_block, line.strip_prefix(PROMPT)) {
            examples.push(Example {
                command,
                first_line: index + 1,
                shown: Vec::new(),
            });
        } else if in_block {
            examples
                .last_mut()
                .expect("a console block starts with a prompt")
                .shown
                .push(line);
        }
    }
    examples
}

/// What was typed in a dialog: the text after each of its prompts.
fn answers<'a>(example: &Example<'a>) -> Vec<&'a str> {
    const DIALOGS: [&str; 7] = [
        "gradebook",
        "translator",
        "turtle",
        "scrabble",
        "game resume",
        "grade enter",
        "shape define",
    ];
    let answer = |line: &&'a str| {
        let prompts = [
            "Add or Lookup?",
            "Student name:",
            "Grade:",
            "shape?",
            "How many players?",
            "If exit, type Y:",
            "Type a word:",
        ];
        let numbered = || line.strip_prefix("Player ")?.split_once(':');
        let fixed = prompts.iter().find_map(|prompt| line.split_once(prompt));
        fixed
            .or_else(numbered)
            .map(|(_, answer)| answer)
            .or(line.strip_prefix('>'))
            .map(str::trim)
    };
    let is_dialog = DIALOGS
        .iter()
        .any(|dialog| example.command.starts_with(dialog));
    example
        .shown
        .iter()
        .filter(|_| is_dialog)
        .filter_map(answer)
        .collect()
}

/// What each example prints, on both streams, when they run in order in the demo beside the samples.
fn outputs(examples: &[Example<'_>]) -> Vec<String> {
    let desk = Desk::new();
    desk.copy_in("data/samples", "");
    desk.copy_in("data/walkthrough", "");
    let lines = examples.iter().flat_map(|example| {
        [
            vec![example.command],
            answers(example),
            vec!["sql select 1 end_of_example --format json"],
        ]
    });
    let script = desk.write(".script", lines.flatten().collect::<Vec<_>>().join("\n"));
    let (mut screen, writer) = std::io::pipe().unwrap();
    let mut command = desk.command("demo");
    command
        .env("COLUMNS", "80")
        .stdin(Stdio::from(fs::File::open(script).unwrap()))
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut printed = String::new();
    screen.read_to_string(&mut printed).unwrap();
    assert!(
        child.wait().unwrap().success(),
        "an example failed:\n{}",
        printed.rsplit(DIVIDER).next().unwrap()
    );
    printed.split(DIVIDER).map(String::from).collect()
}

fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&GAP, rest)) => (0..=printed.len()).any(|skipped| agrees(rest, &printed[skipped..])),
        Some((first, rest)) => {
            printed.first() == Some(&first.trim_end()) && agrees(rest, &printed[1..])
        }
    }
}

/// A description of each example on the page that is out of date.
fn stale_examples(path: &Path) -> Vec<String> {
    let page = fs::read_to_string(path).unwrap();
    let examples = examples(&page);
    let outputs = if examples.is_empty() {
        Vec::new()
    } else {
        outputs(&examples)
    };
    let (mut lines, mut stale): (Vec<&str>, _) = (page.lines().collect(), Vec::new());
    for (example, output) in examples.iter().zip(&outputs).rev() {
        let printed: Vec<&str> = output.lines().map(str::trim_end).collect();
        if agrees(&example.shown, &printed) {
            continue;
        }
        if is_rewriting() && !example.shown.contains(&GAP) {
            lines.splice(
                example.first_line..example.first_line + example.shown.len(),
                printed,
            );
            fs::write(path, lines.join("\n") + "\n").unwrap();
        } else {
            stale.push(format!(
                "{}:{}: `{}` prints\n{output}",
                path.display(),
                example.first_line,
                example.command
            ));
        }
    }
    stale
}

#[test]
fn every_transcript_is_what_the_program_prints() {
    let pages = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project("README.md")]);
    let stale: Vec<String> = pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .flat_map(|path| stale_examples(&path))
        .collect();
    assert!(stale.is_empty(), "{}", stale.join("\n"));
}
