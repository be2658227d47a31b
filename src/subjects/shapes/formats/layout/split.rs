//! Where each shape begins.
//!
//! A name with a mark after it (`square:`, `square =`, `[square]`, `def square():`) always begins a
//! shape. A bare name might instead call another shape, or be a mistyped command, so it is judged
//! by where it stands.

use std::collections::HashSet;

use super::block::{Block, TypedLine};
use super::heading::{Heading, HeadingStyle, STRAY_SPACES};
use super::pieces::pieces;
use crate::base::names;

/// A block for each name, and then one of any lines that come under none.
pub fn into_blocks(lines: Vec<TypedLine>) -> Vec<Block> {
    let mut splitter = Splitter {
        has_gaps_before_names: lines.iter().skip(1).any(is_a_name_after_a_gap),
        ..Splitter::default()
    };
    for line in lines {
        splitter.add(line);
    }
    splitter.finish()
}

fn is_a_name_after_a_gap(line: &TypedLine) -> bool {
    line.follows_a_gap
        && Heading::of(&line.text)
            .is_some_and(|heading| heading.is_bare() && heading.rest.is_empty())
}

#[derive(Default)]
struct Splitter {
    /// If the file sets its bare names off with gaps, one with no gap is a call.
    has_gaps_before_names: bool,
    blocks: Vec<Block>,
    keys_of_names: HashSet<String>,
    unnamed_lines: Vec<TypedLine>,
    /// Of the last block, while lines are still being added to it.
    open_heading: Option<OpenHeading>,
    /// Opened and not closed since the last heading.
    open_brackets: isize,
}

#[derive(Clone, Copy)]
struct OpenHeading {
    style: HeadingStyle,
    indent: usize,
}

impl Splitter {
    fn add(&mut self, line: TypedLine) {
        if let Some(heading) = Heading::of(&line.text)
            && self.begins_a_shape(&heading, &line)
        {
            self.open_brackets = bracket_balance(&line.text);
            self.add_heading(heading, &line);
        } else {
            self.open_brackets += bracket_balance(&line.text);
            self.add_commands(line);
        }
    }

    fn begins_a_shape(&self, heading: &Heading, line: &TypedLine) -> bool {
        if !heading.is_bare() {
            return true;
        }
        let Some(open) = self.open_heading else {
            return self.unnamed_lines.is_empty() || line.follows_a_gap;
        };
        if self.open_brackets > 0 || line.indent > open.indent + STRAY_SPACES {
            return false;
        }
        if line.follows_a_gap {
            return true;
        }

        let is_a_new_name = !self.keys_of_names.contains(&names::key(&heading.name));
        let has_commands = !heading.rest.is_empty();
        // The shape above had a mark, so a name without one needs more to speak for it.
        if open.style != HeadingStyle::Bare {
            return has_commands && is_a_new_name;
        }
        if has_commands {
            return true;
        }
        is_a_new_name && !self.has_gaps_before_names && !heading.is_a_mistyped_command()
    }

    fn add_heading(&mut self, heading: Heading, line: &TypedLine) {
        self.open_heading = Some(OpenHeading {
            style: heading.style,
            indent: line.indent,
        });
        if !self.continues_a_table(&heading) {
            self.keys_of_names.insert(names::key(&heading.name));
            self.blocks.push(Block {
                name: Some(heading.name),
                inputs: heading.inputs,
                first_line: line.number,
                lines: Vec::new(),
            });
        }
        if !heading.rest.is_empty()
            && let Some(block) = self.blocks.last_mut()
        {
            let text = heading.rest.into();
            block.lines.push(TypedLine { text, ..*line });
        }
    }

    /// A table may have a row for each command, with the shape's name on every one.
    fn continues_a_table(&self, heading: &Heading) -> bool {
        let Some(block) = self.blocks.last() else {
            return false;
        };
        block.name.as_deref().map(names::key) == Some(names::key(&heading.name))
            && is_one_command_long(heading.rest)
            && block
                .lines
                .last()
                .is_some_and(|row| is_one_command_long(&row.text))
    }

    fn add_commands(&mut self, line: TypedLine) {
        // What follows a Python function, unindented, is the program itself.
        if let Some(open) = self.open_heading
            && open.style == HeadingStyle::Python
            && line.indent <= open.indent
        {
            self.open_heading = None;
        }
        if self.open_heading.is_some()
            && let Some(block) = self.blocks.last_mut()
        {
            block.lines.push(line);
        } else {
            self.unnamed_lines.push(line);
        }
    }

    fn finish(mut self) -> Vec<Block> {
        if let Some(first) = self.unnamed_lines.first() {
            self.blocks.push(Block {
                first_line: first.number,
                lines: self.unnamed_lines,
                ..Block::default()
            });
        }
        self.blocks
    }
}

fn bracket_balance(text: &str) -> isize {
    let opened = text.matches(['[', '(']).count();
    let closed = text.matches([']', ')']).count();
    opened as isize - closed as isize
}

/// From `penup` to `turn left 90`.
fn is_one_command_long(text: &str) -> bool {
    (1..=3).contains(&pieces(text).len())
}
