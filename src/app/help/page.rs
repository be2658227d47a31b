//! A page of help, laid out for the screen.

use clap::{Arg, Command};
use unicode_width::UnicodeWidthStr;

use super::describe::{self, Definition, NamedCommand};
use super::topics::HelpTopic;
use crate::report::{Styled, Tone};

const NARROWEST_PAGE: usize = 40;
const WIDEST_PAGE: usize = 100;
/// A wider term gets a line to itself.
const WIDEST_TERM: usize = 26;
/// Before a term, and between it and its meaning.
const MARGIN: &str = "  ";

pub struct HelpPage {
    lines: Vec<Styled>,
    width: usize,
}

impl HelpPage {
    pub fn fitting(screen_width: usize) -> Self {
        Self {
            lines: Vec::new(),
            width: screen_width.clamp(NARROWEST_PAGE, WIDEST_PAGE),
        }
    }

    pub fn into_lines(self) -> Vec<Styled> {
        self.lines
    }

    /// What `help` alone shows.
    pub fn overview(&mut self, root: &Command, topics: &[HelpTopic<'_>]) {
        self.paragraph(
            "homeroom is a teacher's terminal workbench. \
             Give it a command, or start it with none to type many.",
        );
        self.heading("Subjects and their commands");
        let topics: Vec<Definition> = topics
            .iter()
            .map(|topic| Definition {
                term: topic.word.to_owned(),
                meaning: topic.command_names().join(", "),
            })
            .collect();
        self.definitions(&topics);
        self.heading("With any command");
        self.definitions(&describe::common_flags(root));
        self.blank_line();
        self.paragraph("`help grades` explains a subject, and `help grade set` a command.");
    }

    /// Several commands, each with its first line of help and an example.
    pub fn listing(&mut self, title: &str, commands: &[NamedCommand<'_>]) {
        self.heading(title);
        let indent = indent_for(commands.iter().map(|named| named.path.width()));
        for NamedCommand { path, command } in commands {
            let mut left = format!("{MARGIN}{path}");
            for line in wrapped(&describe::about(command), self.width - indent) {
                self.two_columns(&format!("{left:indent$}"), Tone::Plain, &line);
                left.clear();
            }
            let examples = describe::examples(command);
            if let Some(example) = examples.iter().find(|example| *example != path) {
                self.two_columns(&" ".repeat(indent), Tone::Faint, &format!("e.g. {example}"));
            }
        }
    }

    /// One command in full.
    pub fn command(&mut self, named: &NamedCommand<'_>) {
        self.lines.push(Styled::new(Tone::Strong, named.usage()));
        self.blank_line();
        for paragraph in describe::description(named.command).lines() {
            self.paragraph(paragraph);
        }
        self.arguments(named.command);
        let examples = describe::examples(named.command);
        self.heading(if examples.len() == 1 {
            "Example"
        } else {
            "Examples"
        });
        for example in examples {
            self.lines.push(format!("{MARGIN}{example}").into());
        }
    }

    fn arguments(&mut self, command: &Command) {
        let arguments: Vec<&Arg> = describe::own_arguments(command).collect();
        let sections =
            arguments.chunk_by(|one, next| one.get_help_heading() == next.get_help_heading());
        for section in sections {
            match section[0].get_help_heading() {
                Some(heading) => self.heading(heading),
                None => self.blank_line(),
            }
            let definitions: Vec<Definition> = section
                .iter()
                .map(|arg| Definition::of_argument(arg))
                .collect();
            self.definitions(&definitions);
        }
    }

    pub fn paragraph(&mut self, text: &str) {
        for line in wrapped(text, self.width) {
            self.lines.push(line.into());
        }
    }

    fn blank_line(&mut self) {
        self.lines.push("".into());
    }

    fn heading(&mut self, text: &str) {
        if !self.lines.is_empty() {
            self.blank_line();
        }
        self.lines.push(Styled::new(Tone::Strong, text));
    }

    /// Terms down the left, each with its meaning wrapped beside it.
    fn definitions(&mut self, definitions: &[Definition]) {
        let widths = definitions.iter().map(|definition| definition.term.width());
        let indent = indent_for(widths.filter(|&width| width <= WIDEST_TERM));
        for Definition { term, meaning } in definitions {
            let mut left = format!("{MARGIN}{term}");
            if term.width() > WIDEST_TERM {
                self.lines.push(Styled::new(Tone::Accent, &left));
                left.clear();
            }
            for line in wrapped(meaning, self.width - indent) {
                let padded = " ".repeat(indent - left.width()) + &line;
                self.two_columns(&left, Tone::Plain, padded.trim_end());
                left.clear();
            }
        }
    }

    fn two_columns(&mut self, left: &str, tone: Tone, right: &str) {
        self.lines
            .push(Styled::new(Tone::Accent, left).followed_by(tone, right));
    }
}

/// Where the second column starts, given the widths of the terms in the first.
fn indent_for(widths: impl Iterator<Item = usize>) -> usize {
    widths.max().unwrap_or(0) + 2 * MARGIN.len()
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let text = Styled::from(text).wrapped(width).render(false);
    text.split('\n').map(String::from).collect()
}
