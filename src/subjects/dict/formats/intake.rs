//! What a reader has taken from a file so far, and what it has passed over.

use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::files::{BadLines, Source};
use crate::subjects::dict::model::Direction;
use crate::subjects::dict::rules::collection::PairCollection;
use crate::subjects::dict::rules::{alternatives, senses};

pub struct Intake<'a> {
    pub source: &'a Source,
    pub collection: PairCollection,
    pub notices: &'a mut Notices,
    passed_over: Vec<PassedOver>,
    bad_lines: BadLines,
    /// What a message counts to say where something is.
    place: &'static str,
}

/// Why a line gave no pair, or a doubtful one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Omission {
    Heading,
    NoTranslation,
    /// Anki's fill-in-the-blank kind of note.
    Cloze,
    /// It starts with `#`, and yet divides as a pair does.
    Comment,
    InflectedForm,
    OtherLanguage,
    /// It was taken, with a number that may be a sense's.
    DoubtfulNumber,
}

/// All the lines that were passed over for one reason.
struct PassedOver {
    reason: Omission,
    first_line: usize,
    first_excerpt: String,
    later_count: usize,
}

impl<'a> Intake<'a> {
    pub fn new(source: &'a Source, notices: &'a mut Notices, bad_lines: BadLines) -> Self {
        Self {
            source,
            collection: PairCollection::default(),
            notices,
            passed_over: Vec::new(),
            bad_lines,
            place: "line",
        }
    }

    /// For a file that has no lines.
    pub fn places_are(&mut self, place: &'static str) {
        self.place = place;
    }

    /// What one line gave. None if it is bad and `--skip-bad` lets the reading go on.
    pub fn sift<T>(&mut self, read: Result<T>, line: usize) -> Result<Option<T>> {
        self.bad_lines
            .sift(read.map_err(|error| error.at_line(line)))
    }

    pub fn pass_over(&mut self, reason: Omission, line: usize, text: &str) {
        for earlier in &mut self.passed_over {
            if earlier.reason == reason {
                earlier.later_count += 1;
                return;
            }
        }
        self.passed_over.push(PassedOver {
            reason,
            first_line: line,
            first_excerpt: excerpt(text),
            later_count: 0,
        });
    }

    /// Adds one line of a typed list, where either side may hold alternatives and notes.
    pub fn add_typed(&mut self, line: usize, word: &str, translation: &str) -> Result<()> {
        self.add_typed_with_note(line, word, translation, "")
    }

    /// The note goes to each of the translations.
    pub fn add_typed_with_note(
        &mut self,
        line: usize,
        word: &str,
        translation: &str,
        note: &str,
    ) -> Result<()> {
        let mut sides = alternatives::in_typed_line(word, translation);
        if sides.word.is_empty() {
            let cause = format!("\"{}\" is the translation of no word", excerpt(translation));
            return Err(Error::new(cause).at_line(line));
        }
        if sides.translation.is_empty() {
            self.pass_over(Omission::NoTranslation, line, word);
            return Ok(());
        }
        let has_digits = word.contains(|c: char| c.is_ascii_digit());
        if !has_digits && senses::may_have_a_number(&sides.translation[0].text) {
            self.pass_over(Omission::DoubtfulNumber, line, translation);
        }
        for side in &mut sides.translation {
            side.add_note(note);
        }
        self.collection
            .add(&sides.word, &sides.translation)
            .map_err(|error| error.at_line(line))
    }

    pub fn finish(self, direction: Direction) -> Result<PairCollection> {
        if self.collection.is_empty() {
            return Err(Error::new("there is no word with a translation in it")
                .hint("write a pair a line: fox = zorro"));
        }
        for lines in &self.passed_over {
            lines.report(
                &format!("{}, {}", self.source.name(), self.place),
                self.notices,
            );
        }
        self.bad_lines.report(self.source.name(), self.notices);
        self.collection.finish(direction)
    }
}

impl PassedOver {
    /// `place` is the file, and the word for what `first_line` counts.
    fn report(&self, place: &str, notices: &mut Notices) {
        let place = format!("{place} {}", self.first_line);
        let mut lines = format!("\"{}\"", self.first_excerpt);
        if self.later_count > 0 {
            lines += &format!(" and {} more", names::grouped(self.later_count));
        }
        let what = format!("{place}: passed over {lines}");
        match self.reason {
            Omission::Heading => notices.note(format!("{what} as a heading")),
            Omission::NoTranslation => notices.warn(format!("{what} with no translation")),
            Omission::Cloze => notices.note(format!("{what}, as a cloze note is not a pair")),
            Omission::Comment => notices.note(format!("{what} as a comment")),
            Omission::InflectedForm => notices.note(format!("{what} as a form of another word")),
            Omission::OtherLanguage => {
                notices.warn(format!("{what}, as not in the first entry's language"));
            }
            Omission::DoubtfulNumber => notices.warn(format!(
                "{place}: kept the number in {lines}; write a sense's number as 1)"
            )),
        }
    }
}

/// Enough of a line to know it by.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
