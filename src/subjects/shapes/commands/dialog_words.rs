//! The words that the `turtle` dialog keeps for itself, unless a shape has taken them.

use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo;

const HELP: [(&str, &str); 9] = [
    ("square", "draws a shape; put any inputs after its name"),
    (
        "fd 50 rt 90",
        "is Logo, and adds to the picture; cs wipes it",
    ),
    ("to kite", "begins a shape of your own, and end finishes it"),
    ("list", "lists the shapes"),
    (
        "undo",
        "takes back the last line that drew, moved or changed the pen",
    ),
    ("save FILE", "saves the picture as .png, .svg or .txt"),
    ("help logo", "lists Logo's primitives"),
    ("help", "shows this"),
    ("exit", "leaves, as does an empty line"),
];
const WIDEST_HELP: usize = 80;

pub enum DialogWord<'a> {
    /// With its topic, which may be empty.
    Help(&'a str),
    List,
    Undo,
    /// With the file's name, which may be empty.
    Save(&'a str),
}

impl<'a> DialogWord<'a> {
    pub fn of(request: &'a str, library: &Library) -> Option<Self> {
        if library.leading_shape(request).is_some() {
            return None;
        }
        let (word, rest) = request.split_once(' ').unwrap_or((request, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("help", topic) => Some(Self::Help(topic)),
            // With inputs it is Logo's own.
            ("list", "") => Some(Self::List),
            ("undo", "") => Some(Self::Undo),
            // Quotes may be the shell's habit, or Logo's.
            ("save", file) => Some(Self::Save(file.trim_matches(['"', '\'']))),
            _ => None,
        }
    }
}

pub fn help(session: &mut Session, topic: &str) -> Result<()> {
    if topic.eq_ignore_ascii_case("logo") {
        return list_primitives(session);
    }
    if !topic.is_empty() {
        return Err(Error::new("there is `help`, and `help logo`"));
    }
    for (typed, meaning) in HELP {
        let typed = Styled::new(Tone::Accent, format!("{typed:13}"));
        session.say(typed.followed_by(Tone::Plain, meaning))?;
    }
    Ok(())
}

fn list_primitives(session: &mut Session) -> Result<()> {
    let (columns, _) = session.console().size();
    for family in logo::families() {
        let spellings: Vec<String> = family.spellings().map(with_others_in_parentheses).collect();
        let title = Styled::new(Tone::Accent, format!("{}: ", family.title));
        let line = title.followed_by(Tone::Plain, spellings.join(", "));
        session.say(line.wrapped(columns.min(WIDEST_HELP)))?;
    }
    Ok(())
}

/// `forward fd fw` as `forward (fd, fw)`.
fn with_others_in_parentheses(spellings: &str) -> String {
    match spellings.split_once(' ') {
        Some((first, others)) => format!("{first} ({})", others.replace(' ', ", ")),
        None => spellings.to_owned(),
    }
}
