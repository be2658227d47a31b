//! Walking through a text, the longest known phrase at a time.
//!
//! A text repeats itself, so what the dictionaries say of each spelling is remembered, ready to
//! write. A word that has been met before costs one look into a hash table. The `inline` and `cold`
//! attributes keep that path short.

use std::borrow::Cow;
use std::ops::Range;

use rusqlite::Connection;

use super::memo::{Memo, MemoSlot};
use super::names::Names;
use super::piece::{Meaning, Piece};
use super::rendering::{Rendering, pairs_in_text};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::dict::lookup::{DictionarySearch, neighbour_before};
use crate::subjects::dict::model::LONGEST_PHRASE_BYTES;
use crate::subjects::dict::rules::casing;
use crate::subjects::dict::rules::neighbours::{self, Neighbour};
use crate::subjects::dict::rules::tokens::{is_unspaced_letter, next_word};

/// From this size of block on, loading a small dictionary is quicker than asking the database.
const LONG_TEXT_BYTES: usize = 50_000;
/// Beyond this, the memo starts afresh.
const MOST_REMEMBERED: usize = 200_000;
/// So much of an unfinished line waits for the next block, where a phrase in it may end.
const HELD_BACK_BYTES: usize = 2 * LONGEST_PHRASE_BYTES;

pub struct Translator {
    search: DictionarySearch,
    memo: Memo<Remembered>,
    unfinished: UnfinishedLine,
}

/// What the dictionaries say of one spelling.
struct Remembered {
    rendering: Rendering,
    may_begin_a_phrase: bool,
    /// Where the word before it stands.
    for_previous: Neighbour,
    /// Where the word after it stands.
    for_next: Option<Neighbour>,
}

/// The end of the last block.
#[derive(Default)]
struct UnfinishedLine {
    text: String,
    /// The text before this has been translated, and is kept to show where a sentence starts.
    resume_at: usize,
}

/// A word or phrase that has been looked up.
#[derive(Clone, Copy)]
struct Phrase {
    end: usize,
    slot: MemoSlot,
}

impl Translator {
    pub fn new(search: DictionarySearch) -> Self {
        Self {
            search,
            memo: Memo::new(),
            unfinished: UnfinishedLine::default(),
        }
    }

    pub fn search(&self) -> &DictionarySearch {
        &self.search
    }

    /// Takes the next block of a text. The end of an unfinished line waits for more, or for
    /// [`Self::finish`].
    pub fn feed(
        &mut self,
        db: &Connection,
        block: &str,
        each: &mut impl FnMut(Piece<'_>),
    ) -> Result<()> {
        if block.len() > LONG_TEXT_BYTES {
            self.search.load_small_dictionaries(db)?;
        }
        let unfinished = std::mem::take(&mut self.unfinished);
        let start = unfinished.resume_at;
        let text = if unfinished.text.is_empty() {
            Cow::from(block)
        } else {
            Cow::from(unfinished.text + block)
        };

        if text.ends_with('\n') {
            self.translate(db, &text, start..text.len(), each)?;
            return Ok(());
        }

        let stop = text.len().saturating_sub(HELD_BACK_BYTES);
        let done = self.translate(db, &text, start..stop, each)?;
        let kept_from = text.floor_char_boundary(done.saturating_sub(casing::CONTEXT_BYTES));
        self.unfinished = UnfinishedLine {
            text: text[kept_from..].to_owned(),
            resume_at: done - kept_from,
        };
        Ok(())
    }

    pub fn finish(&mut self, db: &Connection, each: &mut impl FnMut(Piece<'_>)) -> Result<()> {
        let UnfinishedLine { text, resume_at } = std::mem::take(&mut self.unfinished);
        self.translate(db, &text, resume_at..text.len(), each)?;
        Ok(())
    }

    /// Translates a whole text, and passes its names through.
    pub fn translate_with_names(
        &mut self,
        db: &Connection,
        text: &str,
        each: &mut impl FnMut(Piece<'_>),
    ) -> Result<()> {
        if text.len() > LONG_TEXT_BYTES {
            self.search.load_small_dictionaries(db)?;
        }
        let names = Names::in_text(db, &self.search, text)?;
        self.translate(db, text, 0..text.len(), &mut |piece| {
            each(names.mark(piece))
        })?;
        Ok(())
    }

    /// Translates the phrases that start within `span`, and returns how far that went.
    fn translate(
        &mut self,
        db: &Connection,
        text: &str,
        span: Range<usize>,
        each: &mut impl FnMut(Piece<'_>),
    ) -> Result<usize> {
        if self.memo.len() > MOST_REMEMBERED {
            self.memo = Memo::new();
        }

        let mut done = span.start;
        let mut previous = None;
        while let Some(word) = next_word(text, done)
            && word.start < span.end
        {
            let start = word.start;
            let Phrase { mut end, slot } = self.longest_phrase(db, text, word)?;
            if self.memo[slot].rendering.is_unknown()
                && text[start..].starts_with(is_unspaced_letter)
            {
                end = self.end_of_unknown_run(db, text, end)?;
            }

            let mut neighbour = None;
            if matches!(self.memo[slot].rendering, Rendering::ByNeighbour(_)) {
                let adjacent = previous.filter(|_| &text[done..start] == " ");
                neighbour = self.deciding_neighbour(db, text, adjacent, Phrase { end, slot })?;
            }

            let positioned;
            let meaning = match self.memo[slot].rendering.beside(neighbour) {
                Rendering::Fixed(translation) => Meaning::Known(translation),
                Rendering::Positional(translation) => {
                    positioned = translation.in_text(text, start..end);
                    Meaning::Known(&positioned)
                }
                Rendering::Unknown | Rendering::ByNeighbour(_) => Meaning::Unknown,
                Rendering::Verbatim => Meaning::Verbatim,
            };
            each(Piece {
                gap: &text[done..start],
                source: &text[start..end],
                meaning,
                neighbour,
            });
            done = end;
            previous = Some(slot);
        }

        let end = text.floor_char_boundary(span.end).max(done);
        each(Piece {
            gap: &text[done..end],
            source: "",
            meaning: Meaning::Verbatim,
            neighbour: None,
        });
        Ok(end)
    }

    /// The neighbour beside which a word has another meaning than its usual one.
    fn deciding_neighbour(
        &mut self,
        db: &Connection,
        text: &str,
        previous: Option<MemoSlot>,
        phrase: Phrase,
    ) -> Result<Option<Neighbour>> {
        let mut before_next = None;
        if self.memo[phrase.slot].rendering.looks_ahead() {
            before_next = self.neighbour_by_next_word(db, text, phrase.end)?;
        }
        let after_previous = previous.and_then(|slot| self.memo[slot].for_next);
        let rendering = &self.memo[phrase.slot].rendering;
        // The word before decides `we like the`, but a participle decides `he has written`.
        let in_order = match before_next {
            Some(Neighbour::BeforeParticiple) => [before_next, after_previous],
            _ => [after_previous, before_next],
        };
        let mut neighbours = in_order.into_iter().flatten();
        Ok(neighbours.find(|&neighbour| rendering.changes_beside(neighbour)))
    }

    /// None at the end of a line, where a list of words may have its next.
    fn neighbour_by_next_word(
        &mut self,
        db: &Connection,
        text: &str,
        end: usize,
    ) -> Result<Option<Neighbour>> {
        if text[end..].starts_with(['.', ',', ';', ':', '!', '?']) {
            return Ok(Some(Neighbour::BeforeOther));
        }
        match next_word(text, end) {
            Some(next) if &text[end..next.start] == " " => {
                let next = self.recall(db, text, next)?;
                Ok(Some(self.memo[next.slot].for_previous))
            }
            _ => Ok(None),
        }
    }

    /// The longest known phrase that starts with this word, or else the word by itself.
    #[inline(always)]
    fn longest_phrase(
        &mut self,
        db: &Connection,
        text: &str,
        word: Range<usize>,
    ) -> Result<Phrase> {
        let start = word.start;
        let first_word = self.recall(db, text, word)?;
        if self.memo[first_word.slot].may_begin_a_phrase {
            self.lengthen(db, text, start, first_word)
        } else {
            Ok(first_word)
        }
    }

    /// Adds a word at a time, for as long as some phrase begins so. A phrase keeps to one line, and
    /// to one cell of a table.
    fn lengthen(
        &mut self,
        db: &Connection,
        text: &str,
        start: usize,
        first_word: Phrase,
    ) -> Result<Phrase> {
        let mut best = first_word;
        let mut tried = first_word;
        while self.memo[tried.slot].may_begin_a_phrase {
            let Some(next) = next_word(text, tried.end) else {
                break;
            };
            if next.end - start > LONGEST_PHRASE_BYTES
                || text[tried.end..next.start].contains(['\n', '\t'])
            {
                break;
            }
            tried = self.recall(db, text, start..next.end)?;
            if self.memo[tried.slot].rendering.is_known() {
                best = tried;
            }
        }
        Ok(best)
    }

    /// Without spaces there is no telling where an unknown word ends, so it runs up to the next
    /// known one.
    #[cold]
    fn end_of_unknown_run(&mut self, db: &Connection, text: &str, mut end: usize) -> Result<usize> {
        while text[end..].starts_with(is_unspaced_letter)
            && let Some(word) = next_word(text, end)
        {
            let next = self.longest_phrase(db, text, word)?;
            if !self.memo[next.slot].rendering.is_unknown() {
                break;
            }
            end = next.end;
        }
        Ok(end)
    }

    /// Asks the dictionaries only if this spelling has not been met before.
    #[inline(always)]
    fn recall(&mut self, db: &Connection, text: &str, span: Range<usize>) -> Result<Phrase> {
        let end = span.end;
        let slot = match self.memo.find(text, span.clone()) {
            Some(slot) => slot,
            None => self.look_up_and_remember(db, &text[span])?,
        };
        Ok(Phrase { end, slot })
    }

    #[cold]
    fn look_up_and_remember(&mut self, db: &Connection, written: &str) -> Result<MemoSlot> {
        interrupt::check()?;
        let found = pairs_in_text(db, &self.search, written)?;
        let remembered = Remembered {
            rendering: Rendering::of(db, &self.search, written, &found)?,
            for_previous: neighbour_before(&found),
            for_next: neighbours::after(self.search.languages().word, written),
            may_begin_a_phrase: self.search.may_begin_a_phrase(db, written)?,
        };
        Ok(self.memo.insert(written, remembered))
    }
}
