//! Following words through the grammar, to know what each one is and what may come next.

use clap::{Arg, Command, ValueHint};

use super::words::{Quoting, Word};
use crate::cli::AS_TYPED;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Command,
    UnknownCommand,
    Flag,
    UnknownFlag,
    Value,
}

#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub command: &'a Command,
    values_given: usize,
    /// A flag that is waiting for its value.
    waiting: Option<&'a Arg>,
    /// A flag that has a value and takes more, up to the next flag.
    collecting: Option<&'a Arg>,
    flags_ended: bool,
}

impl<'a> Position<'a> {
    pub fn start(root: &'a Command) -> Self {
        Self {
            command: root,
            values_given: 0,
            waiting: None,
            collecting: None,
            flags_ended: false,
        }
    }

    /// The argument that a plain word would fill.
    pub fn expected(&self) -> Option<&'a Arg> {
        let mut positionals = self.command.get_positionals();
        self.waiting
            .or(self.collecting)
            .or_else(|| positionals.nth(self.values_given))
            .or_else(|| self.command.get_positionals().filter(takes_many).last())
    }

    pub fn wants_a_command(&self) -> bool {
        self.waiting.is_none() && self.command.has_subcommands()
    }

    /// Whether the rest of the line may be taken as it was typed.
    pub fn is_at_free_text(&self) -> bool {
        self.waiting.is_none()
            && self
                .expected()
                .is_some_and(|arg| arg.get_value_hint() == AS_TYPED)
    }

    /// The flag of this command that a word names.
    pub fn flag(&self, word: &Word) -> Option<&'a Arg> {
        if self.waiting.is_some() || !self.looks_like_a_flag(word) {
            return None;
        }
        let name = word.text.split('=').next().unwrap_or_default();
        self.command
            .get_arguments()
            .find(|arg| match name.strip_prefix("--") {
                Some(long) => {
                    arg.get_long() == Some(long)
                        || arg
                            .get_all_aliases()
                            .is_some_and(|aliases| aliases.contains(&long))
                }
                None => arg
                    .get_short()
                    .is_some_and(|short| name[1..] == short.to_string()),
            })
    }

    pub fn looks_like_a_flag(&self, word: &Word) -> bool {
        let is_bare = word.quoting == Quoting::Bare
            || (word.text.starts_with("--") && word.text.contains('='));
        let name = word
            .text
            .strip_prefix('-')
            .filter(|_| is_bare && !self.flags_ended);
        name.is_some_and(|name| name.starts_with(|c: char| c == '-' || c.is_alphabetic()))
    }

    pub fn step(&mut self, word: &Word) -> Role {
        if let Some(flag) = self.waiting.take().or(self
            .collecting
            .take()
            .filter(|_| !self.looks_like_a_flag(word)))
        {
            self.collecting = Some(flag).filter(takes_many);
            return Role::Value;
        }
        if let Some(flag) = self.flag(word) {
            self.waiting =
                (flag.get_action().takes_values() && !word.text.contains('=')).then_some(flag);
            return Role::Flag;
        }
        if self.looks_like_a_flag(word) {
            self.flags_ended = word.text == "--";
            return if self.flags_ended {
                Role::Flag
            } else {
                Role::UnknownFlag
            };
        }
        if !self.command.has_subcommands() {
            self.values_given += 1;
            return Role::Value;
        }
        match self
            .command
            .find_subcommand(word.text.to_lowercase())
            .or_else(|| self.command.find_subcommand(&word.text))
        {
            Some(inner) => {
                self.command = inner;
                Role::Command
            }
            None => Role::UnknownCommand,
        }
    }
}

fn takes_many(arg: &&Arg) -> bool {
    arg.get_num_args()
        .is_some_and(|range| range.max_values() > 1)
}

/// The name that help shows for an argument's value, which also says what it may be: STUDENT, or COURSE|FILE.
pub fn value_name(arg: &Arg) -> String {
    arg.get_value_names()
        .and_then(<[_]>::first)
        .map_or_else(|| arg.get_id().as_str().to_uppercase(), ToString::to_string)
}

pub fn takes_a_path(arg: &Arg) -> bool {
    arg.get_value_hint() == ValueHint::AnyPath
        || value_name(arg)
            .split('|')
            .any(|part| matches!(part, "FILE" | "PATH"))
}
