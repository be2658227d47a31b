//! The files that hold dictionaries, and telling them apart.

pub mod anki;
mod dictd;
mod ding;
mod divider;
mod headings;
mod labelled;
mod lines;
mod list;
mod literal;
mod published;
pub mod sheet;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::{Collection, Direction};
use crate::base::error::{Error, Notices, Result};
use crate::files::{Likeness, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A pair a line, or a row.
    List,
    /// A word on one line and its translation on the next.
    Alternating,
    /// A Python dictionary or a JSON object.
    Literal,
    Anki,
    Ding,
    Dictd,
}

/// What the user has said about a file.
#[derive(Default)]
pub struct Options<'a> {
    pub layout: Option<Layout>,
    /// A file whose lines translate this one's.
    pub translations: Option<&'a Source>,
    pub between_sides: Option<&'a str>,
    pub between_cards: Option<&'a str>,
    /// Those of the words and the translations, counted from 0.
    pub columns: Option<[usize; 2]>,
}

/// The layout that a file's own signature shows.
fn signed_layout(source: &Source) -> Result<Option<Layout>> {
    if dictd::is_one(source)? {
        return Ok(Some(Layout::Dictd));
    }
    let head = source.head()?;
    Ok(anki::is_one(head)
        .then_some(Layout::Anki)
        .or_else(|| ding::is_one(head).then_some(Layout::Ding)))
}

/// The other files that are read with this one.
pub fn companions(source: &Source) -> Vec<PathBuf> {
    dictd::body_of(source).into_iter().collect()
}

/// The name that a file suggests for its dictionary.
pub fn default_name(source: &Source) -> String {
    dictd::stem(source).unwrap_or_else(|| source.stem())
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    Ok(match signed_layout(source)? {
        Some(_) => Likeness::Certain,
        None if literal::is_one(source.head()?) => literal::likeness(source),
        None => list::likeness(source)?,
    })
}

/// Reads a whole dictionary, turning its pairs round if `direction` says so.
pub fn read(
    source: &Source,
    options: &Options<'_>,
    direction: Direction,
    notices: &mut Notices,
) -> Result<Collection> {
    let layout = match options.layout.or(signed_layout(source)?) {
        Some(layout) => layout,
        None if options.between_sides.is_none() && literal::is_one(source.head()?) => {
            Layout::Literal
        }
        None => Layout::List,
    };
    let mut intake = Intake {
        source,
        collection: Collection::default(),
        passed_over: Vec::new(),
        notices,
    };
    match (options.translations, layout) {
        (Some(translations), _) => lines::read_parallel(&mut intake, translations),
        (None, Layout::List) => list::read(&mut intake, options),
        (None, Layout::Alternating) => lines::read_alternating(&mut intake),
        (None, Layout::Literal) => literal::read(&mut intake),
        (None, Layout::Ding) => ding::read(&mut intake),
        (None, Layout::Dictd) => dictd::read(&mut intake),
        (None, Layout::Anki) => anki::read(&mut intake),
    }
    .and_then(|()| intake.finish(direction))
    .map_err(|error| error.in_file(source.name()))
}

/// Why a line gave no pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Omission {
    Heading,
    NoTranslation,
    Cloze,
}

/// A file being read.
struct Intake<'a> {
    source: &'a Source,
    collection: Collection,
    /// For each reason, the first line and its text, and how many lines there were.
    passed_over: Vec<(Omission, usize, String, usize)>,
    notices: &'a mut Notices,
}

impl Intake<'_> {
    fn pass_over(&mut self, why: Omission, line: usize, text: &str) {
        match self
            .passed_over
            .iter_mut()
            .find(|(reason, ..)| *reason == why)
        {
            Some((.., count)) => *count += 1,
            None => self.passed_over.push((why, line, excerpt(text), 1)),
        }
    }

    /// Adds one line of a typed list, where either side may hold alternatives and notes.
    fn add_typed(&mut self, line: usize, word: &str, translation: &str, note: &str) -> Result<()> {
        let [words, mut translations] = super::notes::alternatives(word, translation);
        if words.is_empty() {
            return Err(Error::new(format!(
                "\"{}\" is the translation of no word",
                excerpt(translation)
            ))
            .at_line(line));
        }
        if translations.is_empty() {
            self.pass_over(Omission::NoTranslation, line, word);
        }
        translations
            .iter_mut()
            .for_each(|side| super::notes::append(&mut side.note, note));
        self.collection
            .add(&words, &translations)
            .map_err(|error| error.at_line(line))
    }

    fn finish(self, direction: Direction) -> Result<Collection> {
        if self.collection.pairs().len() == 0 {
            return Err(Error::new("there is no word with a translation in it")
                .hint("write a pair a line: fox = zorro"));
        }
        for (why, line, text, count) in self.passed_over {
            let others = if count > 1 {
                format!(" and {} more", crate::base::names::grouped(count - 1))
            } else {
                String::new()
            };
            let what = format!(
                "{}, line {line}: passed over \"{text}\"{others}",
                self.source.name()
            );
            match why {
                Omission::Heading => self.notices.note(format!("{what} as a heading")),
                Omission::NoTranslation => self.notices.warn(format!("{what} with no translation")),
                Omission::Cloze => self
                    .notices
                    .note(format!("{what}, as a cloze note is not a pair")),
            }
        }
        self.collection.finish(direction)
    }
}

/// Enough of a line to know it by.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
