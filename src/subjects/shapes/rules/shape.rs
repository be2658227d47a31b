//! Writing a shape's source, and reading things from it.

use super::logo::{self, Origin, outline};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::shapes::model::{Shape, ShapeKind};

impl Shape {
    /// A procedure with these lines. With no inputs, it is a drawing instead if Logo could not call
    /// it by this name or has its own use for the name.
    pub fn of_lines(name: &str, inputs: &str, lines: &str) -> Self {
        let suits_a_procedure = logo::is_name(name) && !logo::is_primitive(name);
        if inputs.is_empty() && !suits_a_procedure {
            return Self::new(name, ShapeKind::Drawing, lines.trim());
        }
        let title = format!("to {name} {inputs}");
        let source = format!("{}\n{}end", title.trim_end(), indented(lines));
        Self::new(name, ShapeKind::Procedure, source)
    }

    /// The names of its procedure's inputs, as in `sides [size]`, if it has any.
    pub fn inputs(&self) -> Option<String> {
        if self.kind != ShapeKind::Procedure {
            return None;
        }
        let sections = outline::sections(&Origin::Typed, &self.source).ok()?;
        let title = sections.into_iter().find_map(|section| section.procedure)?;
        if title.inputs.is_empty() {
            return None;
        }
        Some(title.inputs)
    }

    /// A comment on its first line, unless that is only a ruled line.
    pub fn about(&self) -> Option<&str> {
        let first_line = self.source.lines().next()?;
        let (_, comment) = first_line.split_once(';')?;
        if !comment.contains(char::is_alphanumeric) {
            return None;
        }
        Some(comment.trim_start_matches(';').trim())
    }

    /// The same shape under another name, which a procedure also uses to call itself.
    pub fn renamed(&self, name: &str) -> Result<Self> {
        if !may_be_called(self.kind, name) {
            return Err(Error::new(format!("this shape can't be called {name}"))
                .hint("use one word that Logo has no use for"));
        }
        let source = match self.kind {
            ShapeKind::Procedure => replace_word(&self.source, &self.key(), name),
            ShapeKind::LSystem => {
                let opening_brace = self.source.find('{').unwrap_or(0);
                format!("{name} {}", &self.source[opening_brace..])
            }
            ShapeKind::Drawing | ShapeKind::Recording => self.source.clone(),
        };
        Ok(Self::new(name, self.kind, source))
    }
}

/// Each line, with two spaces before it and a line end after it.
pub fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}\n")).collect()
}

fn may_be_called(kind: ShapeKind, name: &str) -> bool {
    match kind {
        ShapeKind::Procedure => logo::is_name(name) && !logo::is_reserved(name),
        ShapeKind::LSystem => !name.contains(['{', '}', ';']),
        ShapeKind::Drawing | ShapeKind::Recording => true,
    }
}

/// Replaces each whole word of Logo whose key is `old_key`.
fn replace_word(source: &str, old_key: &str, new_word: &str) -> String {
    let characters: Vec<char> = source.chars().collect();
    let mut replaced = String::new();
    for run in characters.chunk_by(|&a, &b| is_in_a_word(a) && is_in_a_word(b)) {
        let word = String::from_iter(run);
        if names::key(&word) == old_key {
            replaced += new_word;
        } else {
            replaced += &word;
        }
    }
    replaced
}

fn is_in_a_word(character: char) -> bool {
    !character.is_whitespace() && !"[]()+-*/=<>;".contains(character)
}
