//! `help` and `completions`, both drawn from the grammar.

mod describe;
mod page;
mod reference;
mod topics;

#[cfg(test)]
mod tests;

use clap::Command;

pub use describe::{choices, visible_subcommands};
#[cfg(test)]
pub use describe::{examples, runnable_commands};
pub use topics::topic_words;

use super::grammar::{VERSION_TOPIC, grammar};
use crate::base::error::Result;
use crate::base::names;
use crate::cli::Session;
use describe::{NamedCommand, about};
use page::HelpPage;
use topics::{WHOLE_REFERENCE, topics};

pub fn show(session: &mut Session, typed: &[String]) -> Result<()> {
    let typed = typed.join(" ").to_lowercase();
    let words: Vec<&str> = typed.split_whitespace().collect();
    let root = grammar();
    let topics = topics(&root);
    if words == [WHOLE_REFERENCE] {
        let text = reference::as_markdown(&root, &topics);
        return session.write_result(|out| Ok(out.write_all(text.as_bytes())?));
    }

    let (screen_width, _) = session.console().size();
    let mut page = HelpPage::fitting(screen_width);
    if words.is_empty() {
        page.overview(&root, &topics);
    } else if words == [VERSION_TOPIC] {
        page.paragraph(&format!("homeroom {}", env!("CARGO_PKG_VERSION")));
    } else if let Some(topic) = topics.iter().find(|topic| words == [topic.word]) {
        page.listing(topic.title, &topic.runnable_commands());
    } else {
        let named = find_command(&root, &words)?;
        if named.command.has_subcommands() {
            page.listing(&about(named.command), &named.runnable_commands());
        } else {
            page.command(&named);
        }
    }
    for line in page.into_lines() {
        session.say(line)?;
    }
    Ok(())
}

fn find_command<'a>(root: &'a Command, words: &[&str]) -> Result<NamedCommand<'a>> {
    let mut path = Vec::new();
    let mut command = root;
    for word in words {
        let Some(inner) = command.find_subcommand(word) else {
            let known = if path.is_empty() {
                topic_words()
            } else {
                visible_subcommands(command)
                    .map(|inner| inner.get_name().to_owned())
                    .collect()
            };
            return Err(names::unknown("subject or command", word, known));
        };
        path.push(inner.get_name());
        command = inner;
    }
    let path = path.join(" ");
    Ok(NamedCommand { path, command })
}

pub fn completions(session: &mut Session, shell: clap_complete::Shell) -> Result<()> {
    // Into memory first: the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "homeroom", &mut script);
    session.write_result(|out| Ok(out.write_all(&script)?))
}
