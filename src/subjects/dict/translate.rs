//! Walking through a text, the longest known phrase at a time.
//!
//! A text repeats itself, so what the dictionaries say of each spelling is remembered, ready to write. A word that has
//! been met before costs one look into a hash table. That memory is bounded.

use std::borrow::Cow;
use std::ops::Range;

use rusqlite::Connection;

use super::casing::{self, Case, Placed};
use super::memo::Memo;
use super::shelf::Found;
use super::spelling::{self, is_sentence_mark};
use super::tokens::{is_unspaced, next_word};
use super::{Pair, Shelf, english};
use crate::base::error::Result;
use crate::base::interrupt;

const UNKNOWN: &str = "[unknown]";
pub(super) const LONGEST_PHRASE_BYTES: usize = 500;
const LONG_TEXT_BYTES: usize = 50_000;
const MOST_REMEMBERED: usize = 200_000;

/// A word or phrase of the text, with the spaces and punctuation that come before it.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    pub gap: &'a str,
    pub source: &'a str,
    pub meaning: Meaning<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning<'a> {
    Known(&'a str),
    Unknown,
    /// A number, or nothing at all at the end of the text.
    Kept,
}

impl<'a> Piece<'a> {
    pub fn translation(&self) -> &'a str {
        match self.meaning {
            Meaning::Known(translation) => translation,
            Meaning::Unknown => UNKNOWN,
            Meaning::Kept => self.source,
        }
    }

    /// Adds to a translation. Words that stood together in an unspaced script are set apart.
    #[inline]
    pub fn write_to(&self, out: &mut String) {
        let translation = self.translation();
        if self.gap.is_empty() {
            let is_spaced =
                |c: char| (c.is_alphanumeric() && !is_unspaced(c)) || matches!(c, '[' | ']');
            if out.ends_with(is_spaced) && translation.starts_with(is_spaced) {
                out.push(' ');
            }
        } else if self.gap == " " {
            out.push(' ');
        } else {
            out.push_str(self.gap);
        }
        out.push_str(translation);
    }
}

enum Verdict {
    Known(Box<str>),
    Capitalised(Box<Placed>),
    Unknown,
    Kept,
}

struct Memory {
    verdict: Verdict,
    may_go_on: bool,
}

pub struct Translator {
    shelf: Shelf,
    memories: Memo<Memory>,
    /// The end of an unfinished line, and where in it translation stopped.
    held: (String, usize),
}

/// A pair's translation as it should stand in place of `written`.
fn fitted(written: &str, pair: &Pair) -> String {
    let (word, mut translation) = (&*pair.word.text, Cow::from(&pair.translation.text));
    if pair.is_published() {
        translation = english::without_placeholders(english::without_to(&pair.translation.text));
    }
    // The text has punctuation of its own.
    let trimmed = translation.trim_matches(|c| is_sentence_mark(c) || c == ' ');
    let translation = if word.ends_with(is_sentence_mark) && !trimmed.is_empty() {
        trimmed
    } else {
        &translation
    };
    match (Case::of(written), Case::of(&spelling::bare(word))) {
        // In a published dictionary a capital is never a typist's habit.
        (Case::Lower, _) if pair.is_published() => translation.to_owned(),
        (written, listed) => casing::carried_over(written, listed, translation),
    }
}

/// A capital at the start of a sentence says nothing, so there a published dictionary's `she` beats its `She`, a people
/// of China. The rival must be far more used than the exact form, and a pin has the last word.
fn far_weightier(found: &[Found]) -> Option<&Pair> {
    const MARGIN: i32 = 200;
    let first = found
        .first()
        .filter(|first| !first.pair.translation.standing.pinned)?;
    let least = first
        .pair
        .translation
        .standing
        .weight?
        .saturating_add(MARGIN);
    let rivals = found
        .iter()
        .filter(|other| other.volume == first.volume)
        .map(|other| &other.pair);
    rivals
        .rev()
        .max_by_key(|pair| pair.translation.standing)
        .filter(|pair| {
            pair.translation.standing.pinned || pair.translation.standing.weight > Some(least)
        })
}

impl Translator {
    pub fn new(shelf: Shelf) -> Self {
        Self {
            shelf,
            memories: Memo::new(),
            held: Default::default(),
        }
    }

    /// Takes the next stretch of a text. The end of an unfinished line waits for more, or for [`Self::finish`].
    pub fn feed(
        &mut self,
        db: &Connection,
        text: &str,
        each: &mut impl FnMut(Piece<'_>),
    ) -> Result<()> {
        if text.len() > LONG_TEXT_BYTES {
            self.shelf.load_small_ones(db)?;
        }
        let (held, from) = std::mem::take(&mut self.held);
        let text = if held.is_empty() {
            Cow::from(text)
        } else {
            Cow::from(held + text)
        };
        if text.ends_with('\n') {
            return self.translate_to_end(db, &text, from, each);
        }
        let done = self.translate(
            db,
            &text,
            from..text.len().saturating_sub(2 * LONGEST_PHRASE_BYTES),
            each,
        )?;
        let kept = text.floor_char_boundary(done.saturating_sub(casing::SURROUNDINGS));
        self.held = (text[kept..].to_owned(), done - kept);
        Ok(())
    }

    pub fn finish(&mut self, db: &Connection, each: &mut impl FnMut(Piece<'_>)) -> Result<()> {
        let (held, from) = std::mem::take(&mut self.held);
        self.translate_to_end(db, &held, from, each)
    }

    fn translate_to_end(
        &mut self,
        db: &Connection,
        text: &str,
        from: usize,
        each: &mut impl FnMut(Piece<'_>),
    ) -> Result<()> {
        self.translate(db, text, from..text.len(), each).map(|_| ())
    }

    /// Translates what starts within `starts`, and returns how far that went.
    fn translate(
        &mut self,
        db: &Connection,
        text: &str,
        starts: Range<usize>,
        each: &mut impl FnMut(Piece<'_>),
    ) -> Result<usize> {
        if self.memories.len() > MOST_REMEMBERED {
            self.memories = Memo::new();
        }
        let mut done = starts.start;
        while let Some(word) = next_word(text, done).filter(|word| word.start < starts.end) {
            let start = word.start;
            let (mut end, memory) = self.longest(db, text, word)?;
            if matches!(self.memories[memory].verdict, Verdict::Unknown)
                && text[start..].starts_with(is_unspaced)
            {
                end = self.end_of_unknown_run(db, text, end)?;
            }
            let placed;
            let meaning = match &self.memories[memory].verdict {
                Verdict::Known(translation) => Meaning::Known(translation),
                Verdict::Capitalised(translation) => {
                    placed = translation.at(text, start..end);
                    Meaning::Known(&placed)
                }
                Verdict::Unknown => Meaning::Unknown,
                Verdict::Kept => Meaning::Kept,
            };
            each(Piece {
                gap: &text[done..start],
                source: &text[start..end],
                meaning,
            });
            done = end;
        }
        let end = text.floor_char_boundary(starts.end).max(done);
        each(Piece {
            gap: &text[done..end],
            source: "",
            meaning: Meaning::Kept,
        });
        Ok(end)
    }

    /// Where the longest known phrase that starts with this word ends, and the memory of it. A phrase keeps to one line.
    #[inline(always)]
    fn longest(
        &mut self,
        db: &Connection,
        text: &str,
        word: Range<usize>,
    ) -> Result<(usize, usize)> {
        let memory = self.recall(db, text, word.clone())?;
        if self.memories[memory].may_go_on {
            self.go_on(db, text, word, memory)
        } else {
            Ok((word.end, memory))
        }
    }

    fn go_on(
        &mut self,
        db: &Connection,
        text: &str,
        word: Range<usize>,
        mut memory: usize,
    ) -> Result<(usize, usize)> {
        let (mut end, mut best) = (word.end, (word.end, memory));
        while self.memories[memory].may_go_on {
            let is_in_reach = |next: &Range<usize>| {
                next.end - word.start <= LONGEST_PHRASE_BYTES
                    && !text[end..next.start].contains(['\n', '\t'])
            };
            let Some(next) = next_word(text, end).filter(is_in_reach) else {
                break;
            };
            (end, memory) = (next.end, self.recall(db, text, word.start..next.end)?);
            if matches!(
                self.memories[memory].verdict,
                Verdict::Known(_) | Verdict::Capitalised(_)
            ) {
                best = (end, memory);
            }
        }
        Ok(best)
    }

    /// Without spaces there is no telling where an unknown word ends, so it runs up to the next known one.
    #[cold]
    fn end_of_unknown_run(&mut self, db: &Connection, text: &str, mut end: usize) -> Result<usize> {
        while text[end..].starts_with(is_unspaced)
            && let Some(next) = next_word(text, end)
            && let (next_end, memory) = self.longest(db, text, next)?
            && matches!(self.memories[memory].verdict, Verdict::Unknown)
        {
            end = next_end;
        }
        Ok(end)
    }

    #[inline(always)]
    fn recall(&mut self, db: &Connection, text: &str, span: Range<usize>) -> Result<usize> {
        match self.memories.find(text, span.clone()) {
            Some(place) => Ok(place),
            None => self.learn(db, &text[span]),
        }
    }

    #[cold]
    fn learn(&mut self, db: &Connection, written: &str) -> Result<usize> {
        interrupt::check()?;
        let verdict = if written.contains(char::is_alphabetic) {
            self.verdict_on(db, written)?
        } else {
            Verdict::Kept
        };
        let may_go_on = self.shelf.may_go_on(db, written)?;
        Ok(self.memories.insert(written, Memory { verdict, may_go_on }))
    }

    fn verdict_on(&self, db: &Connection, written: &str) -> Result<Verdict> {
        let mut found = self.shelf.look_up(db, written)?;
        // A published dictionary writes "to" before every verb, so "to people" there is not the phrase in our text.
        found.retain(|found| !(found.pair.is_published() && english::is_infinitive(written)));
        let (within, opening) = match found.first() {
            Some(first) => (
                fitted(written, &first.pair),
                far_weightier(&found).map(|other| fitted(written, other)),
            ),
            None => match self.contraction(db, written)? {
                Some(translation) => (translation, None),
                None => {
                    return Ok(if written.contains(char::is_numeric) {
                        Verdict::Kept
                    } else {
                        Verdict::Unknown
                    });
                }
            },
        };
        Ok(
            if casing::depends_on_place(written, &within)
                || (opening.is_some() && Case::of(written) != Case::Lower)
            {
                let opening = casing::capitalised(opening.as_ref().unwrap_or(&within));
                Verdict::Capitalised(Box::new(Placed { within, opening }))
            } else {
                Verdict::Known(within.into())
            },
        )
    }

    fn contraction(&self, db: &Connection, written: &str) -> Result<Option<String>> {
        let Some(parts) = english::parts(written).filter(|_| !written.contains([' ', '-'])) else {
            return Ok(None);
        };
        let mut translations = Vec::new();
        for part in parts {
            let Some(found) = self.shelf.look_up(db, &part)?.into_iter().next() else {
                return Ok(None);
            };
            translations.push(fitted(&part, &found.pair));
        }
        let listed = if written.starts_with("I'") || written.starts_with("I’") {
            Case::Capital
        } else {
            Case::Lower
        };
        Ok(Some(casing::carried_over(
            Case::of(written),
            listed,
            &translations.join(" "),
        )))
    }
}
