//! Fractint's `.l` files: entries of the form `Name { ... }`, each an L-system.

use std::collections::HashMap;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::lsystem::{LSystem, without_comment};

pub const EXTENSION: &str = "l";

type NumberedLine<'a> = (usize, &'a str);

/// Whether an `Axiom` comes anywhere after an opening brace.
pub fn has_an_axiom(text: &str) -> bool {
    let lines = text.lines().map(without_comment);
    lines
        .skip_while(|line| !line.contains('{'))
        .any(is_an_axiom)
}

fn is_an_axiom(line: &str) -> bool {
    let item = line.rsplit('{').next().unwrap_or_default();
    item.trim_start().to_lowercase().starts_with("axiom")
}

/// Every L-system of a file, checked. Prose between the entries is passed over.
pub fn read(text: &str) -> Result<Vec<Shape>> {
    let mut reader = FractintReader::default();
    for (number, line) in (1..).zip(text.lines()) {
        reader.add_line(number, line)?;
    }
    if let Some(&(number, _)) = reader.open_entry.first() {
        return Err(Error::new("this { is never closed").at_line(number));
    }
    Ok(reader.shapes)
}

#[derive(Default)]
struct FractintReader<'a> {
    shapes: Vec<Shape>,
    lines_of_names: HashMap<String, usize>,
    /// The lines so far of an entry whose `}` is still to come.
    open_entry: Vec<NumberedLine<'a>>,
    /// The last line of words since an entry closed. It is a name if a `{` starts the next.
    last_words: Option<NumberedLine<'a>>,
}

impl<'a> FractintReader<'a> {
    fn add_line(&mut self, number: usize, line: &'a str) -> Result<()> {
        let code = without_comment(line);
        if self.open_entry.is_empty() {
            if !code.contains('{') {
                return self.add_line_between_entries(number, line);
            }
            if let Some(name) = self.last_words.take()
                && code.starts_with('{')
            {
                self.open_entry.push(name);
            }
        }
        self.open_entry.push((number, line));
        if code.contains('}') {
            self.close_entry()?;
        }
        Ok(())
    }

    fn add_line_between_entries(&mut self, number: usize, line: &'a str) -> Result<()> {
        if without_comment(line).is_empty() {
            return Ok(());
        }
        if line.contains('=') && !self.shapes.is_empty() {
            return Err(Error::new("this rule is outside any { }").at_line(number));
        }
        self.last_words = Some((number, line));
        Ok(())
    }

    fn close_entry(&mut self) -> Result<()> {
        let entry = std::mem::take(&mut self.open_entry);
        let (first_number, first_line) = entry[0];
        if opens_a_comment(first_line) {
            return Ok(());
        }

        let name = LSystem::parse(entry.iter().copied())?.name;
        if let Some(earlier) = self.lines_of_names.insert(names::key(&name), first_number) {
            let error = Error::new(format!("{name} was already defined on line {earlier}"));
            return Err(error.at_line(first_number));
        }
        let lines: Vec<&str> = entry.iter().map(|(_, line)| line.trim_end()).collect();
        self.shapes.push(Shape::new(
            name,
            ShapeKind::LSystem,
            lines.join("\n").trim(),
        ));
        Ok(())
    }
}

/// An entry is a comment if it has no name, or is called `comment`.
fn opens_a_comment(first_line: &str) -> bool {
    let code = without_comment(first_line);
    code.starts_with('{')
        || code
            .trim_end_matches([' ', '{'])
            .eq_ignore_ascii_case("comment")
}

pub fn write(shapes: &[&Shape]) -> String {
    let entries: Vec<String> = shapes
        .iter()
        .map(|shape| format!("{}\n", shape.source))
        .collect();
    entries.join("\n")
}
