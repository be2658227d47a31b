//! The top-level commands, sorted under the topics that `help` lists.

use clap::{Command, Subcommand};

use super::describe::{NamedCommand, visible_subcommands};
use crate::app::grammar::grammar;
use crate::app::{database, subjects};

/// `help all`
pub const WHOLE_REFERENCE: &str = "all";

pub struct HelpTopic<'a> {
    /// What follows `help`.
    pub word: &'static str,
    pub title: &'static str,
    pub commands: Vec<&'a Command>,
}

impl<'a> HelpTopic<'a> {
    /// Makes a topic of the commands whose names belong to it, and takes them out of `unsorted`.
    fn claiming(
        unsorted: &mut Vec<&'a Command>,
        word: &'static str,
        title: &'static str,
        belongs: impl Fn(&str) -> bool,
    ) -> Self {
        let commands = unsorted
            .extract_if(.., |command| belongs(command.get_name()))
            .collect();
        Self {
            word,
            title,
            commands,
        }
    }

    pub fn command_names(&self) -> Vec<&'a str> {
        self.commands
            .iter()
            .map(|command| command.get_name())
            .collect()
    }

    pub fn runnable_commands(&self) -> Vec<NamedCommand<'a>> {
        self.commands
            .iter()
            .flat_map(|command| NamedCommand::top_level(command).runnable_commands())
            .collect()
    }
}

pub fn topics(root: &Command) -> Vec<HelpTopic<'_>> {
    let mut unsorted: Vec<&Command> = visible_subcommands(root).collect();
    let mut topics = Vec::new();
    topics.push(HelpTopic::claiming(
        &mut unsorted,
        "files",
        "Files in and out",
        |name| matches!(name, "import" | "export"),
    ));
    for subjects in subjects::by_topic() {
        let first = subjects[0];
        topics.push(HelpTopic::claiming(
            &mut unsorted,
            first.topic,
            first.title,
            |name| subjects.iter().any(|subject| (subject.has_command)(name)),
        ));
    }
    topics.push(HelpTopic::claiming(
        &mut unsorted,
        "database",
        "The database",
        database::Command::has_subcommand,
    ));
    topics.push(HelpTopic {
        word: "shell",
        title: "The shell",
        commands: unsorted,
    });
    topics
}

/// Every word that may follow `help`.
pub fn topic_words() -> Vec<String> {
    let root = grammar();
    let topics = topics(&root);
    let mut words: Vec<&str> = topics.iter().map(|topic| topic.word).collect();
    for topic in &topics {
        words.extend(topic.command_names());
    }
    words.push(WHOLE_REFERENCE);
    words.into_iter().map(String::from).collect()
}
