//! The words that describe a command and its arguments, on the screen and in the reference alike.

use clap::{Arg, Command};

use crate::app::import::FILE_KIND;
use crate::base::names;

/// The flags that go with any command. The overview explains them once.
const COMMON_FLAGS: [&str; 6] = ["db", "format", "output", "sort", "limit", "force"];

/// A command with the words that run it, such as `grade set`.
#[derive(Clone)]
pub struct NamedCommand<'a> {
    pub path: String,
    pub command: &'a Command,
}

impl<'a> NamedCommand<'a> {
    pub fn top_level(command: &'a Command) -> Self {
        let path = command.get_name().to_owned();
        Self { path, command }
    }

    /// This command if it can be run, or else all those below it that can.
    pub fn runnable_commands(&self) -> Vec<Self> {
        if !self.command.has_subcommands() {
            return vec![self.clone()];
        }
        let mut runnable = Vec::new();
        for command in visible_subcommands(self.command) {
            let path = format!("{} {}", self.path, command.get_name());
            runnable.extend(Self { path, command }.runnable_commands());
        }
        runnable
    }

    /// Such as `grade set STUDENT ASSIGNMENT SCORE [OPTIONS]`.
    pub fn usage(&self) -> String {
        let mut words = vec![self.path.clone()];
        // To clap, the kind is only the first of the paths.
        if self.path == "import" {
            words.push("[KIND]".into());
        }
        let mut has_options = false;
        for arg in own_arguments(self.command) {
            if arg.is_required_set() {
                words.push(spelling(arg));
            } else if arg.is_positional() {
                words.push(format!("[{}]", spelling(arg)));
            } else {
                has_options = true;
            }
        }
        if has_options {
            words.push("[OPTIONS]".into());
        }
        words.join(" ")
    }
}

/// A term of a help page, and what it means.
pub struct Definition {
    pub term: String,
    pub meaning: String,
}

impl Definition {
    pub fn of_argument(arg: &Arg) -> Self {
        Self {
            term: spelling(arg),
            meaning: meaning(arg),
        }
    }
}

pub fn visible_subcommands(command: &Command) -> impl Iterator<Item = &Command> {
    command
        .get_subcommands()
        .filter(|inner| !inner.is_hide_set())
}

#[cfg(test)]
pub fn runnable_commands(root: &Command) -> Vec<NamedCommand<'_>> {
    visible_subcommands(root)
        .flat_map(|command| NamedCommand::top_level(command).runnable_commands())
        .collect()
}

/// The first line of a command's help, with no full stop.
pub fn about(command: &Command) -> String {
    command
        .get_about()
        .map(ToString::to_string)
        .unwrap_or_default()
}

/// All of a command's help, with a full stop after its first line.
pub fn description(command: &Command) -> String {
    let text = match command.get_long_about() {
        Some(long) => long.to_string(),
        None => about(command),
    };
    let first_line_end = text.find('\n').unwrap_or(text.len());
    let (first_line, rest) = text.split_at(first_line_end);
    format!("{}.{rest}", first_line.trim_end_matches('.'))
}

/// The lines under `Example:` or `Examples:` in a command's `after_help`.
pub fn examples(command: &Command) -> Vec<String> {
    let Some(after_help) = command.get_after_help() else {
        return Vec::new();
    };
    after_help
        .to_string()
        .lines()
        .skip_while(|line| !line.starts_with("Example"))
        .skip(1)
        .map(|line| line.trim().to_owned())
        .collect()
}

pub fn common_flags(root: &Command) -> Vec<Definition> {
    root.get_arguments()
        .filter(|arg| arg.is_global_set())
        .map(Definition::of_argument)
        .collect()
}

/// A command's positional arguments and then its flags, less those that every command has.
pub fn own_arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    let flags = command.get_arguments().filter(|arg| !arg.is_positional());
    command
        .get_positionals()
        .chain(flags)
        .filter(|arg| !arg.is_hide_set() && !is_common(arg))
}

fn is_common(arg: &Arg) -> bool {
    let id = arg.get_id().as_str();
    id == "help" || (arg.is_global_set() && COMMON_FLAGS.contains(&id))
}

/// Such as `STUDENT...`, `--force` or `-o, --output FILE`.
fn spelling(arg: &Arg) -> String {
    if arg.is_positional() {
        return value_spelling(arg);
    }
    let mut flags = Vec::new();
    if let Some(short) = arg.get_short() {
        flags.push(format!("-{short}"));
    }
    if let Some(long) = arg.get_long() {
        flags.push(format!("--{long}"));
    }
    let flags = flags.join(", ");
    if arg.get_action().takes_values() {
        format!("{flags} {}", value_spelling(arg))
    } else {
        flags
    }
}

fn value_spelling(arg: &Arg) -> String {
    let value_names = match arg.get_value_names() {
        Some(value_names) => value_names.join(" "),
        None => arg.get_id().as_str().to_uppercase(),
    };
    // That part is there for Tab; the usage line shows it as `[KIND]`.
    let mut spelling = value_names.replace(&format!("{FILE_KIND}|"), "");
    let most_values = arg.get_num_args().map(|range| range.max_values());
    if most_values == Some(usize::MAX) {
        spelling += "...";
    }
    spelling
}

/// An argument's help, with its choices and its default.
fn meaning(arg: &Arg) -> String {
    let mut text = arg.get_help().map(ToString::to_string).unwrap_or_default();
    if !arg.get_action().takes_values() {
        return text;
    }
    let choices = choices(arg);
    if !choices.is_empty() {
        text += &format!(": {}", names::listed(&choices, "or"));
    }
    if let [default] = arg.get_default_values() {
        text += &format!(" (default: {})", default.to_string_lossy());
    }
    text
}

/// The values that the grammar lists for an argument, if it lists any.
pub fn choices(arg: &Arg) -> Vec<String> {
    arg.get_possible_values()
        .iter()
        .filter(|value| !value.is_hide_set())
        .map(|value| value.get_name().to_owned())
        .collect()
}
