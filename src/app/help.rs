//! `help`, by subject and by command, all drawn from the grammar.

use clap::{Arg, Command, Subcommand};
use unicode_width::UnicodeWidthStr;

use super::{database, grammar};
use crate::base::error::Result;
use crate::base::names;
use crate::cli::Session;
use crate::report::{Styled, Tone};

pub const VERSION: &str = "version";
const WIDEST: usize = 100;
const WIDEST_TERM: usize = 26;

/// Some top-level commands under a title.
struct Group<'a> {
    topic: &'static str,
    title: &'static str,
    commands: Vec<&'a Command>,
}

fn groups(root: &Command) -> Vec<Group<'_>> {
    let mut left: Vec<&Command> = shown(root).collect();
    let mut group = |topic, title, has: &dyn Fn(&str) -> bool| Group {
        topic,
        title,
        commands: left
            .extract_if(.., |command| has(command.get_name()))
            .collect(),
    };
    let mut groups = vec![group("files", "Files in and out", &|name| {
        matches!(name, "import" | "export")
    })];
    for subjects in super::subjects::by_topic() {
        let has_command = |name: &str| subjects.iter().any(|subject| (subject.has_command)(name));
        groups.push(group(subjects[0].topic, subjects[0].title, &has_command));
    }
    groups.push(group(
        "database",
        "The database",
        &database::Command::has_subcommand,
    ));
    groups.push(group("shell", "The shell", &|_| true));
    groups
}

fn shown(command: &Command) -> impl Iterator<Item = &Command> {
    command
        .get_subcommands()
        .filter(|inner| !inner.is_hide_set())
}

/// Every command that can be run at or below this one, with its full name.
fn leaves<'a>(path: &str, command: &'a Command) -> Vec<(String, &'a Command)> {
    if !command.has_subcommands() {
        return vec![(path.to_owned(), command)];
    }
    shown(command)
        .flat_map(|inner| leaves(&format!("{path} {}", inner.get_name()), inner))
        .collect()
}

fn about(command: &Command) -> String {
    command
        .get_about()
        .map(ToString::to_string)
        .unwrap_or_default()
}

fn examples(command: &Command) -> Vec<String> {
    let text = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    text.lines()
        .skip_while(|line| !line.starts_with("Example"))
        .skip(1)
        .map(|line| line.trim().to_owned())
        .collect()
}

pub fn topics() -> Vec<String> {
    let root = grammar();
    let groups = groups(&root);
    let commands = groups
        .iter()
        .flat_map(|group| &group.commands)
        .map(|command| command.get_name());
    groups
        .iter()
        .map(|group| group.topic)
        .chain(commands)
        .chain(["all"])
        .map(String::from)
        .collect()
}

pub fn show(session: &mut Session, topic: &[String]) -> Result<()> {
    let root = grammar();
    let groups = groups(&root);
    let mut page = Page {
        lines: Vec::new(),
        width: session.console().size().0.clamp(40, WIDEST),
    };
    let topic: Vec<String> = topic
        .iter()
        .flat_map(|words| words.split_whitespace())
        .map(str::to_lowercase)
        .collect();
    match (
        &topic[..],
        groups.iter().find(|group| topic == [group.topic]),
    ) {
        ([], _) => page.overview(&root, &groups),
        ([word], _) if word == VERSION => {
            page.text(&format!("homeroom {}", env!("CARGO_PKG_VERSION")))
        }
        ([word], _) if word == "all" => {
            return session
                .write_result(|out| Ok(out.write_all(reference(&root, &groups).as_bytes())?));
        }
        (_, Some(group)) => page.listing(
            group.title,
            group
                .commands
                .iter()
                .flat_map(|command| leaves(command.get_name(), command)),
        ),
        _ => {
            let (mut path, mut command) = (Vec::new(), &root);
            for word in &topic {
                let known = if path.is_empty() {
                    topics()
                } else {
                    shown(command)
                        .map(|inner| inner.get_name().to_owned())
                        .collect()
                };
                command = command
                    .find_subcommand(word)
                    .ok_or_else(|| names::unknown("subject or command", word, known))?;
                path.push(command.get_name());
            }
            if command.has_subcommands() {
                page.listing(&about(command), leaves(&path.join(" "), command));
            } else {
                page.command(&path.join(" "), command);
            }
        }
    }
    page.lines
        .into_iter()
        .try_for_each(|line| session.say(line))
}

struct Page {
    lines: Vec<Styled>,
    width: usize,
}

impl Page {
    fn text(&mut self, text: &str) {
        self.lines
            .extend(wrapped(text, self.width).into_iter().map(Styled::from));
    }

    fn heading(&mut self, text: &str) {
        if !self.lines.is_empty() {
            self.text("");
        }
        self.lines.push(Styled::new(Tone::Strong, text));
    }

    /// Terms down the left, each with its explanation wrapped beside it.
    fn terms(&mut self, terms: &[(String, String)]) {
        let indent = 4 + terms
            .iter()
            .map(|(term, _)| term.width())
            .filter(|&width| width <= WIDEST_TERM)
            .max()
            .unwrap_or(0);
        for (term, explanation) in terms {
            let mut left = format!("  {term}");
            if left.width() + 2 > indent {
                self.lines
                    .push(Styled::new(Tone::Accent, std::mem::take(&mut left)));
            }
            for line in wrapped(explanation, self.width - indent) {
                let padding = if line.is_empty() {
                    String::new()
                } else {
                    " ".repeat(indent - left.width())
                };
                self.lines.push(
                    Styled::new(Tone::Accent, std::mem::take(&mut left))
                        .then(Tone::Plain, padding + &line),
                );
            }
        }
    }

    fn overview(&mut self, root: &Command, groups: &[Group<'_>]) {
        self.text("homeroom is a teacher's terminal workbench. Give it a command, or start it with none to type many.");
        self.heading("Subjects and their commands");
        let names = |group: &Group<'_>| {
            group
                .commands
                .iter()
                .map(|command| command.get_name())
                .collect::<Vec<_>>()
                .join(", ")
        };
        self.terms(
            &groups
                .iter()
                .map(|group| (group.topic.to_owned(), names(group)))
                .collect::<Vec<_>>(),
        );
        self.heading("With any command");
        self.terms(
            &root
                .get_arguments()
                .filter(|arg| arg.is_global_set())
                .map(explained)
                .collect::<Vec<_>>(),
        );
        self.text("");
        self.text("`help grades` explains a subject, and `help grade set` a command.");
    }

    fn listing<'a>(
        &mut self,
        title: &str,
        commands: impl IntoIterator<Item = (String, &'a Command)>,
    ) {
        self.heading(title);
        let commands: Vec<_> = commands.into_iter().collect();
        let indent = 4 + commands
            .iter()
            .map(|(path, _)| path.width())
            .max()
            .unwrap_or(0);
        for (path, command) in &commands {
            let mut left = format!("  {path}");
            let described = wrapped(&about(command), self.width - indent)
                .into_iter()
                .map(|line| (Tone::Plain, line));
            let example = examples(command)
                .into_iter()
                .find(|example| example != path)
                .map(|example| (Tone::Faint, format!("e.g. {example}")));
            for (tone, line) in described.chain(example) {
                self.lines.push(
                    Styled::new(
                        Tone::Accent,
                        format!("{:indent$}", std::mem::take(&mut left)),
                    )
                    .then(tone, line),
                );
            }
        }
    }

    fn command(&mut self, path: &str, command: &Command) {
        self.lines
            .push(Styled::new(Tone::Strong, usage(path, command)));
        self.text("");
        description(command)
            .lines()
            .for_each(|paragraph| self.text(paragraph));
        let mut headings: Vec<Option<&str>> =
            own_arguments(command).map(Arg::get_help_heading).collect();
        headings.dedup();
        for heading in headings {
            match heading {
                Some(heading) => self.heading(heading),
                None => self.text(""),
            }
            self.terms(
                &own_arguments(command)
                    .filter(|arg| arg.get_help_heading() == heading)
                    .map(explained)
                    .collect::<Vec<_>>(),
            );
        }
        let examples = examples(command);
        self.heading(if examples.len() == 1 {
            "Example"
        } else {
            "Examples"
        });
        self.lines.extend(
            examples
                .into_iter()
                .map(|example| Styled::from(format!("  {example}"))),
        );
    }
}

fn description(command: &Command) -> String {
    let text = command
        .get_long_about()
        .map_or_else(|| about(command), ToString::to_string);
    let (first, rest) = text
        .split_once('\n')
        .map_or((&*text, String::new()), |(first, rest)| {
            (first, format!("\n{rest}"))
        });
    format!("{}.{rest}", first.trim_end_matches('.'))
}

fn own_arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    let is_own = |arg: &&Arg| !arg.is_hide_set() && arg.get_id() != "help" && !is_everywhere(arg);
    command
        .get_positionals()
        .chain(command.get_arguments().filter(|arg| !arg.is_positional()))
        .filter(is_own)
}

fn is_everywhere(arg: &Arg) -> bool {
    arg.is_global_set()
        && matches!(
            arg.get_id().as_str(),
            "db" | "format" | "output" | "sort" | "limit" | "force"
        )
}

fn term(arg: &Arg) -> String {
    let names = arg.get_value_names().map(|names| {
        names
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    });
    let value = names
        .unwrap_or_else(|| arg.get_id().as_str().to_uppercase())
        .replace(&format!("{}|", super::import::KIND), "");
    let many = if arg
        .get_num_args()
        .is_some_and(|range| range.max_values() == usize::MAX)
    {
        "..."
    } else {
        ""
    };
    let flags: Vec<String> = arg
        .get_short()
        .map(|short| format!("-{short}"))
        .into_iter()
        .chain(arg.get_long().map(|long| format!("--{long}")))
        .collect();
    match (arg.is_positional(), arg.get_action().takes_values()) {
        (true, _) => format!("{value}{many}"),
        (false, true) => format!("{} {value}{many}", flags.join(", ")),
        (false, false) => flags.join(", "),
    }
}

fn explained(arg: &Arg) -> (String, String) {
    let mut text = arg.get_help().map(ToString::to_string).unwrap_or_default();
    if arg.get_action().takes_values() {
        let choices: Vec<String> = arg
            .get_possible_values()
            .iter()
            .filter(|value| !value.is_hide_set())
            .map(|value| value.get_name().to_owned())
            .collect();
        if !choices.is_empty() {
            text += &format!(": {}", names::listed(&choices, "or"));
        }
        if let [default] = arg.get_default_values() {
            text += &format!(" (default: {})", default.to_string_lossy());
        }
    }
    (term(arg), text)
}

fn usage(path: &str, command: &Command) -> String {
    let mut words = vec![path.to_owned()];
    words.extend((path == "import").then(|| "[KIND]".into()));
    for arg in own_arguments(command).filter(|arg| arg.is_positional() || arg.is_required_set()) {
        words.push(if arg.is_required_set() {
            term(arg)
        } else {
            format!("[{}]", term(arg))
        });
    }
    words.extend(
        own_arguments(command)
            .any(|arg| !arg.is_positional() && !arg.is_required_set())
            .then(|| "[OPTIONS]".into()),
    );
    words.join(" ")
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    Styled::from(text)
        .wrapped(width)
        .render(false)
        .split('\n')
        .map(String::from)
        .collect()
}

/// The whole reference as Markdown, which is `docs/commands.md`.
fn reference(root: &Command, groups: &[Group<'_>]) -> String {
    let item = |arg: &Arg| {
        let (term, explanation) = explained(arg);
        format!("- `{term}`: {explanation}\n")
    };
    let mut text = String::from(
        "# Command reference\n\nThis page is the output of `homeroom help all`.\n\n## With any command\n\n",
    );
    text.extend(
        root.get_arguments()
            .filter(|arg| arg.is_global_set())
            .map(item),
    );
    for group in groups {
        text += &format!("\n## {}\n", group.title);
        for (path, command) in group
            .commands
            .iter()
            .flat_map(|command| leaves(command.get_name(), command))
        {
            text += &format!(
                "\n### `{}`\n\n{}\n\n",
                usage(&path, command),
                description(command)
            );
            let arguments: String = own_arguments(command).map(item).collect();
            text += &format!(
                "{arguments}{}",
                if arguments.is_empty() { "" } else { "\n" }
            );
            text += &format!("```text\n{}\n```\n", examples(command).join("\n"));
        }
    }
    text
}

pub fn completions(session: &mut Session, shell: clap_complete::Shell) -> Result<()> {
    // Into memory first: the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "homeroom", &mut script);
    session.write_result(|out| Ok(out.write_all(&script)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_command(root: &Command) -> Vec<(String, &Command)> {
        shown(root)
            .flat_map(|command| leaves(command.get_name(), command))
            .collect()
    }

    #[test]
    fn every_command_has_help_and_examples_that_parse() {
        let root = grammar();
        for (path, command) in every_command(&root) {
            assert!(
                !about(command).is_empty() && !examples(command).is_empty(),
                "`{path}` lacks help or an example"
            );
            for arg in own_arguments(command) {
                assert!(
                    arg.get_help().is_some(),
                    "`{path}` doesn't explain {}",
                    arg.get_id()
                );
            }
            for example in examples(command) {
                let parsed = crate::app::shell::parse(&root, &example, &mut |_| Vec::new());
                assert!(parsed.is_ok(), "`{example}`: {}", parsed.err().unwrap());
            }
            assert!(
                examples(command)
                    .iter()
                    .any(|example| example.starts_with(&path)),
                "`{path}` has only others' examples"
            );
        }
    }

    #[test]
    fn no_two_commands_share_their_help() {
        let root = grammar();
        let mut seen = std::collections::HashMap::new();
        for (path, command) in every_command(&root) {
            assert_eq!(seen.insert(about(command), path.clone()), None, "`{path}`");
        }
    }
}
