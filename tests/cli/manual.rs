//! The manual is true: its reference is the program's help, and its transcripts are what the
//! program prints.
//!
//! `HOMEROOM_REWRITE_MANUAL=1 cargo test manual` brings both up to date. Read the difference before
//! committing it.

use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::desk::{Desk, project_path};

const PROMPT: &str = "homeroom> ";

/// Alone on a line of a transcript, it stands for any lines.
const GAP: &str = "...";

/// Run after each example, so that its output marks where the example's ends.
const DIVIDING_COMMAND: &str = "sql select 1 end_of_example --format json";
const DIVIDER: &str = "[{\"end_of_example\":1}]\n";

const DIALOG_COMMANDS: [&str; 7] = [
    "gradebook",
    "translator",
    "turtle",
    "scrabble",
    "game resume",
    "grade enter",
    "shape define",
];

const DIALOG_PROMPTS: [&str; 7] = [
    "Add or Lookup?",
    "Student name:",
    "Grade:",
    "shape?",
    "How many players?",
    "If exit, type Y:",
    "Type a word:",
];

fn is_rewriting() -> bool {
    std::env::var_os("HOMEROOM_REWRITE_MANUAL").is_some()
}

#[test]
fn the_command_reference_is_the_programs_help() {
    let path = project_path("docs/commands.md");
    let reference = Desk::new().ok("help all");
    if is_rewriting() {
        fs::write(&path, &reference).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == reference,
        "docs/commands.md is out of date"
    );
}

/// A command in a `console` block, and the lines of the page that follow it.
struct Example<'a> {
    command: &'a str,
    line_number: usize,
    shown: Vec<&'a str>,
}

impl<'a> Example<'a> {
    /// Where `shown` lies among the page's lines, counted from 0.
    fn shown_range(&self) -> Range<usize> {
        self.line_number..self.line_number + self.shown.len()
    }

    /// What was typed in the dialog that the command opens, if it opens one.
    fn answers(&self) -> Vec<&'a str> {
        let is_dialog = DIALOG_COMMANDS
            .iter()
            .any(|dialog| self.command.starts_with(dialog));
        if !is_dialog {
            return Vec::new();
        }
        let answers = self.shown.iter().filter_map(|line| text_after_prompt(line));
        answers.map(str::trim).collect()
    }
}

fn text_after_prompt(line: &str) -> Option<&str> {
    for prompt in DIALOG_PROMPTS {
        if let Some((_, answer)) = line.split_once(prompt) {
            return Some(answer);
        }
    }
    if line.starts_with("Player ") {
        let (_, answer) = line.split_once(':')?;
        return Some(answer);
    }
    line.strip_prefix('>')
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    let mut in_console_block = false;
    for (index, line) in page.lines().enumerate() {
        if line.starts_with("```") {
            in_console_block = line == "```console";
            continue;
        }
        if !in_console_block {
            continue;
        }
        if let Some(command) = line.strip_prefix(PROMPT) {
            examples.push(Example {
                command,
                line_number: index + 1,
                shown: Vec::new(),
            });
        } else {
            let example = examples.last_mut();
            let example = example.expect("a console block starts with a prompt");
            example.shown.push(line);
        }
    }
    examples
}

fn script_of(examples: &[Example<'_>]) -> String {
    let mut lines = Vec::new();
    for example in examples {
        lines.push(example.command);
        lines.extend(example.answers());
        lines.push(DIVIDING_COMMAND);
    }
    lines.join("\n")
}

/// What each example prints, on both streams, when they run in order in the demo beside the
/// samples.
fn outputs(examples: &[Example<'_>]) -> Vec<String> {
    let desk = Desk::new();
    desk.copy_in("data/samples", "");
    desk.copy_in("data/walkthrough", "");
    let script = desk.write(".script", script_of(examples));

    let (mut screen, writer) = std::io::pipe().unwrap();
    // The command is dropped at once, and its end of the pipe with it, so that reading can end.
    let mut child = desk
        .command("demo")
        .env("COLUMNS", "80")
        .stdin(fs::File::open(script).unwrap())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut printed = String::new();
    screen.read_to_string(&mut printed).unwrap();

    let outputs: Vec<String> = printed.split(DIVIDER).map(String::from).collect();
    assert!(
        child.wait().unwrap().success(),
        "an example failed:\n{}",
        outputs.last().unwrap()
    );
    outputs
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
    if examples.is_empty() {
        return Vec::new();
    }
    let outputs = outputs(&examples);

    let mut lines: Vec<&str> = page.lines().collect();
    let mut stale = Vec::new();
    // Backwards, so that rewriting an example does not move those still to come.
    for (example, output) in examples.iter().zip(&outputs).rev() {
        let printed: Vec<&str> = output.lines().map(str::trim_end).collect();
        if agrees(&example.shown, &printed) {
            continue;
        }
        if is_rewriting() && !example.shown.contains(&GAP) {
            lines.splice(example.shown_range(), printed);
            fs::write(path, lines.join("\n") + "\n").unwrap();
        } else {
            stale.push(format!(
                "{}:{}: `{}` prints\n{output}",
                path.display(),
                example.line_number,
                example.command
            ));
        }
    }
    stale
}

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![project_path("README.md")];
    for entry in fs::read_dir(project_path("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension() == Some("md".as_ref()) {
            pages.push(path);
        }
    }
    pages
}

#[test]
fn every_transcript_is_what_the_program_prints() {
    let mut stale = Vec::new();
    for page in pages() {
        stale.extend(stale_examples(&page));
    }
    assert!(stale.is_empty(), "{}", stale.join("\n"));
}
