//! Deciding what to write for one spelling of a word or phrase.

use std::borrow::Cow;

use rusqlite::Connection;

use crate::base::error::Result;
use crate::subjects::dict::lookup::{DictionarySearch, FoundPair};
use crate::subjects::dict::model::Pair;
use crate::subjects::dict::rules::casing::{self, Case, PositionalTranslation};
use crate::subjects::dict::rules::tokens::is_sentence_mark;
use crate::subjects::dict::rules::{english, spelling};

/// Boxed to keep it small, since one is remembered for every spelling in a text.
pub enum Rendering {
    Fixed(Box<str>),
    Positional(Box<PositionalTranslation>),
    Unknown,
    /// A number, or an unknown word with a digit in it.
    Verbatim,
}

impl Rendering {
    pub fn of(db: &Connection, search: &DictionarySearch, written: &str) -> Result<Self> {
        if !written.contains(char::is_alphabetic) {
            return Ok(Self::Verbatim);
        }

        let mut found = search.look_up(db, written)?;
        // A published dictionary writes "to" before every verb, so its "to people" is not the
        // phrase in our text.
        if english::is_infinitive(written) {
            found.retain(|found| !found.pair.is_published());
        }
        if let Some(first) = found.first() {
            let usual = fitted_translation(written, &first.pair);
            let opening = far_commoner_pair(&found).map(|pair| fitted_translation(written, pair));
            return Ok(Self::known(written, usual, opening));
        }

        if let Some(translation) = translate_contraction(db, search, written)? {
            return Ok(Self::known(written, translation, None));
        }
        if written.contains(char::is_numeric) {
            return Ok(Self::Verbatim);
        }
        Ok(Self::Unknown)
    }

    /// `opening` is another translation that a capitalised word has at the start of a sentence.
    fn known(written: &str, usual: String, opening: Option<String>) -> Self {
        let opens_differently = opening.is_some() && Case::of(written) != Case::Lower;
        if !opens_differently && !casing::depends_on_position(written, &usual) {
            return Self::Fixed(usual.into());
        }
        let opening_sentence = casing::capitalised(opening.as_ref().unwrap_or(&usual));
        Self::Positional(Box::new(PositionalTranslation {
            within_sentence: usual,
            opening_sentence,
        }))
    }

    #[inline]
    pub fn is_known(&self) -> bool {
        matches!(self, Self::Fixed(_) | Self::Positional(_))
    }

    #[inline]
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }
}

/// A pair's translation as it should stand in place of `written`.
fn fitted_translation(written: &str, pair: &Pair) -> String {
    let translation = if pair.is_published() {
        english::without_placeholders(english::without_to(&pair.translation.text))
    } else {
        Cow::from(&pair.translation.text)
    };
    let mut translation = &*translation;

    // The text has punctuation of its own.
    if pair.word.text.ends_with(is_sentence_mark) {
        translation = without_sentence_marks(translation);
    }

    let in_text = Case::of(written);
    // A typist may capitalise every word of a list, but a published dictionary means its capitals.
    if in_text == Case::Lower && pair.is_published() {
        return translation.to_owned();
    }
    let in_dictionary = Case::of(&spelling::bare(&pair.word.text));
    casing::carried_over(in_text, in_dictionary, translation)
}

/// A text that is nothing but marks keeps them.
fn without_sentence_marks(text: &str) -> &str {
    match text.trim_matches(|c| is_sentence_mark(c) || c == ' ') {
        "" => text,
        trimmed => trimmed,
    }
}

/// A pair that beats the first at the start of a sentence, where a capital says nothing: a
/// published dictionary's `she` beats its `She`, a people of China. It must be from the same
/// dictionary, and be pinned or far weightier.
fn far_commoner_pair(found: &[FoundPair]) -> Option<&Pair> {
    const WEIGHT_MARGIN: i32 = 200;

    let first = found.first()?;
    let first_priority = first.pair.translation.priority;
    if first_priority.pinned {
        return None;
    }
    let weight_to_beat = first_priority.weight?.saturating_add(WEIGHT_MARGIN);

    let mut best = &first.pair;
    for other in found {
        if other.precedence == first.precedence
            && other.pair.translation.priority > best.translation.priority
        {
            best = &other.pair;
        }
    }

    let priority = best.translation.priority;
    if priority.pinned || priority.weight > Some(weight_to_beat) {
        Some(best)
    } else {
        None
    }
}

/// None unless it is a contraction, and both of its parts are known.
fn translate_contraction(
    db: &Connection,
    search: &DictionarySearch,
    written: &str,
) -> Result<Option<String>> {
    if written.contains([' ', '-']) {
        return Ok(None);
    }
    let Some(parts) = english::split_contraction(written) else {
        return Ok(None);
    };

    let mut translations = Vec::new();
    for part in parts {
        let found = search.look_up(db, &part)?;
        let Some(first) = found.first() else {
            return Ok(None);
        };
        translations.push(fitted_translation(&part, &first.pair));
    }

    // The capital of "I'm" belongs to English.
    let in_dictionary = if written.starts_with("I'") || written.starts_with("I’") {
        Case::Capital
    } else {
        Case::Lower
    };
    let translation = translations.join(" ");
    let fitted = casing::carried_over(Case::of(written), in_dictionary, &translation);
    Ok(Some(fitted))
}
