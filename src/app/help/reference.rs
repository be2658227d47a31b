//! `help all`: the whole reference as Markdown, which is `docs/commands.md`.

use clap::Command;

use super::describe::{self, Definition, NamedCommand};
use super::topics::HelpTopic;

pub fn as_markdown(root: &Command, topics: &[HelpTopic<'_>]) -> String {
    let mut blocks = vec![
        "# Command reference".to_owned(),
        "This page is the output of `homeroom help all`.".to_owned(),
        "## With any command".to_owned(),
        bullets(&describe::common_flags(root)),
    ];
    for topic in topics {
        blocks.push(format!("## {}", topic.title));
        for named in topic.runnable_commands() {
            blocks.extend(command_blocks(&named));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn command_blocks(named: &NamedCommand<'_>) -> Vec<String> {
    let mut blocks = vec![
        format!("### `{}`", named.usage()),
        describe::description(named.command),
    ];
    let arguments: Vec<Definition> = describe::own_arguments(named.command)
        .map(Definition::of_argument)
        .collect();
    if !arguments.is_empty() {
        blocks.push(bullets(&arguments));
    }
    let examples = describe::examples(named.command).join("\n");
    blocks.push(format!("```text\n{examples}\n```"));
    blocks
}

fn bullets(definitions: &[Definition]) -> String {
    let lines: Vec<String> = definitions
        .iter()
        .map(|Definition { term, meaning }| format!("- `{term}`: {meaning}"))
        .collect();
    lines.join("\n")
}
