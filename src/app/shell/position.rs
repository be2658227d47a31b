//! Following words through the grammar, to know what each one is and what may come next.

use clap::{Arg, Command};

use super::words::{Quoting, TypedWord};
use crate::cli::AS_TYPED;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WordRole {
    Command,
    UnknownCommand,
    Flag,
    UnknownFlag,
    Value,
}

/// Where the words so far have led.
#[derive(Clone, Copy)]
pub struct GrammarPosition<'a> {
    pub command: &'a Command,
    positionals_given: usize,
    open_flag: OpenFlag<'a>,
    /// `--` has been typed.
    flags_ended: bool,
}

/// The flag, if any, to which the next word may belong.
#[derive(Clone, Copy)]
enum OpenFlag<'a> {
    None,
    NeedsAValue(&'a Arg),
    /// It has a value and takes more, up to the next flag.
    TakesMore(&'a Arg),
}

impl<'a> GrammarPosition<'a> {
    pub fn start(root: &'a Command) -> Self {
        Self {
            command: root,
            positionals_given: 0,
            open_flag: OpenFlag::None,
            flags_ended: false,
        }
    }

    /// The argument that a plain word would fill.
    pub fn expected(&self) -> Option<&'a Arg> {
        if let OpenFlag::NeedsAValue(flag) | OpenFlag::TakesMore(flag) = self.open_flag {
            return Some(flag);
        }
        if let Some(next) = self.command.get_positionals().nth(self.positionals_given) {
            return Some(next);
        }
        self.command
            .get_positionals()
            .filter(|arg| takes_many(arg))
            .last()
    }

    pub fn wants_a_command(&self) -> bool {
        !self.needs_a_value() && self.command.has_subcommands()
    }

    /// Whether the rest of the line may be taken as it was typed.
    pub fn is_at_free_text(&self) -> bool {
        !self.needs_a_value() && self.expected().map(Arg::get_value_hint) == Some(AS_TYPED)
    }

    fn needs_a_value(&self) -> bool {
        matches!(self.open_flag, OpenFlag::NeedsAValue(_))
    }

    /// The flag of this command that a word names.
    pub fn flag(&self, word: &TypedWord) -> Option<&'a Arg> {
        if self.needs_a_value() || !self.looks_like_a_flag(word) {
            return None;
        }
        let spelling = word.text.split('=').next().unwrap_or_default();
        self.command
            .get_arguments()
            .find(|arg| is_spelled(arg, spelling))
    }

    /// `-5` and `"--force"` are values; `-o` and `--name="a b"` are flags.
    pub fn looks_like_a_flag(&self, word: &TypedWord) -> bool {
        if self.flags_ended {
            return false;
        }
        let is_flag_with_value = word.text.starts_with("--") && word.text.contains('=');
        if word.quoting != Quoting::Bare && !is_flag_with_value {
            return false;
        }
        let Some(name) = word.text.strip_prefix('-') else {
            return false;
        };
        name.starts_with(|first: char| first == '-' || first.is_alphabetic())
    }

    /// Moves past a word, and says what it was.
    pub fn step(&mut self, word: &TypedWord) -> WordRole {
        match std::mem::replace(&mut self.open_flag, OpenFlag::None) {
            OpenFlag::NeedsAValue(flag) => return self.step_past_value_of(flag),
            OpenFlag::TakesMore(flag) if !self.looks_like_a_flag(word) => {
                return self.step_past_value_of(flag);
            }
            _ => {}
        }
        if self.looks_like_a_flag(word) {
            return self.step_past_flag(word);
        }
        if self.command.has_subcommands() {
            return self.step_into_command(&word.text);
        }
        self.positionals_given += 1;
        WordRole::Value
    }

    fn step_past_value_of(&mut self, flag: &'a Arg) -> WordRole {
        if takes_many(flag) {
            self.open_flag = OpenFlag::TakesMore(flag);
        }
        WordRole::Value
    }

    fn step_past_flag(&mut self, word: &TypedWord) -> WordRole {
        if word.text == "--" {
            self.flags_ended = true;
            return WordRole::Flag;
        }
        let Some(flag) = self.flag(word) else {
            return WordRole::UnknownFlag;
        };
        if value_follows(flag, word) {
            self.open_flag = OpenFlag::NeedsAValue(flag);
        }
        WordRole::Flag
    }

    fn step_into_command(&mut self, name: &str) -> WordRole {
        // Any case will do, but an alias such as `smartTurtle` is not all in lower case.
        let in_lower_case = self.command.find_subcommand(name.to_lowercase());
        let Some(inner) = in_lower_case.or_else(|| self.command.find_subcommand(name)) else {
            return WordRole::UnknownCommand;
        };
        self.command = inner;
        WordRole::Command
    }
}

/// Whether the next word is this flag's value: so after `--name`, but not after `--name=x`.
pub fn value_follows(flag: &Arg, word: &TypedWord) -> bool {
    flag.get_action().takes_values() && !word.text.contains('=')
}

pub fn takes_many(arg: &Arg) -> bool {
    arg.get_num_args()
        .is_some_and(|range| range.max_values() > 1)
}

/// Whether `--output`, `-o` or an alias names this argument.
fn is_spelled(arg: &Arg, spelling: &str) -> bool {
    if let Some(long) = spelling.strip_prefix("--") {
        let aliases = arg.get_all_aliases().unwrap_or_default();
        return arg.get_long() == Some(long) || aliases.contains(&long);
    }
    arg.get_short()
        .is_some_and(|short| spelling == format!("-{short}"))
}
