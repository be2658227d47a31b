//! One named shape.

use super::logo::{self, Origin, survey};
use super::{logo_file, lsystem};
use crate::base::error::{Error, Notices, Result};
use crate::base::names;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A Logo procedure of the shape's name, perhaps followed by instructions that show it off.
    Procedure,
    /// Logo instructions alone.
    Drawing,
    LSystem,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Procedure, Self::Drawing, Self::LSystem];

    pub fn word(self) -> &'static str {
        match self {
            Self::Procedure => "procedure",
            Self::Drawing => "drawing",
            Self::LSystem => "l-system",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub name: String,
    pub kind: Kind,
    pub source: String,
}

impl Shape {
    /// A procedure with these lines, or a drawing if Logo could not call it by this name or has its own use for it.
    pub fn of_lines(name: &str, inputs: &str, lines: &str) -> Self {
        if inputs.is_empty() && (!logo::is_name(name) || logo::is_primitive(name)) {
            return Self {
                name: name.into(),
                kind: Kind::Drawing,
                source: lines.trim().into(),
            };
        }
        let body: String = lines.lines().map(|line| format!("  {line}\n")).collect();
        let title = format!("to {name} {inputs}");
        Self {
            name: name.into(),
            kind: Kind::Procedure,
            source: format!("{}\n{body}end", title.trim_end()),
        }
    }

    pub fn key(&self) -> String {
        names::key(&self.name)
    }

    /// The names of its procedure's inputs, as in `sides [size]`.
    pub fn inputs(&self) -> String {
        let pieces = (self.kind == Kind::Procedure)
            .then(|| survey::pieces(&Origin::Typed, &self.source).ok())
            .flatten();
        pieces
            .into_iter()
            .flatten()
            .find_map(|piece| piece.procedure)
            .map(|title| title.inputs)
            .unwrap_or_default()
    }

    /// The same shape under another name, which a procedure also uses to call itself.
    pub fn renamed(&self, name: &str) -> Result<Self> {
        let is_fit = match self.kind {
            Kind::Procedure => logo::is_name(name) && !logo::is_reserved(name),
            Kind::LSystem => !name.contains(['{', '}', ';']),
            Kind::Drawing => true,
        };
        if !is_fit {
            return Err(Error::new(format!("this shape can't be called {name}"))
                .hint("use one word that Logo has no use for"));
        }
        let source = match self.kind {
            Kind::Procedure => {
                let is_letter = |c: char| !c.is_whitespace() && !"[]()+-*/=<>;".contains(c);
                let characters: Vec<char> = self.source.chars().collect();
                let words = characters
                    .chunk_by(|&a, &b| is_letter(a) && is_letter(b))
                    .map(String::from_iter);
                words
                    .map(|word| {
                        if names::key(&word) == self.key() {
                            name.into()
                        } else {
                            word
                        }
                    })
                    .collect()
            }
            Kind::LSystem => format!(
                "{name} {}",
                &self.source[self.source.find('{').unwrap_or(0)..]
            ),
            Kind::Drawing => self.source.clone(),
        };
        Ok(Self {
            name: name.into(),
            kind: self.kind,
            source,
        })
    }

    /// Fails if the source is not one shape of this name and kind, as after another tool's edit.
    pub fn check(&self) -> Result<()> {
        let read = match self.kind {
            Kind::LSystem => lsystem::read(&self.source),
            _ => logo_file::read(
                &Origin::Typed,
                &self.source,
                &self.name,
                &mut Notices::default(),
            ),
        };
        match &read?[..] {
            [only] if only.key() == self.key() && only.kind == self.kind => Ok(()),
            _ => Err(Error::new(format!(
                "its source is not one {} of that name",
                self.kind.word()
            ))),
        }
    }

    /// A comment on its first line.
    pub fn about(&self) -> Option<&str> {
        let (_, comment) = self.source.lines().next()?.split_once(';')?;
        Some(comment.trim_start_matches(';').trim())
            .filter(|comment| comment.contains(char::is_alphanumeric))
    }
}
