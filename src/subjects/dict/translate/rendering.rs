//! Deciding what to write for one spelling of a word or phrase.

use std::borrow::Cow;

use rusqlite::Connection;

use crate::base::error::Result;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::lookup::{DictionarySearch, Fit, FoundPair, suited_to};
use crate::subjects::dict::rules::casing::{self, Case, PositionalTranslation};
use crate::subjects::dict::rules::neighbours::Neighbour;
use crate::subjects::dict::rules::tokens::is_sentence_mark;
use crate::subjects::dict::rules::{english, spelling, textbook};
use crate::subjects::dict::starter;

/// Those that look ahead come first.
const NEIGHBOURS: [Neighbour; 7] = [
    Neighbour::BeforeParticiple,
    Neighbour::BeforeVerb,
    Neighbour::BeforeNoun,
    Neighbour::BeforeOther,
    Neighbour::AfterDeterminer,
    Neighbour::AfterVerbCue,
    Neighbour::AfterParticipleCue,
];

/// Boxed to keep it small, since one is remembered for every spelling in a text.
pub enum Rendering {
    Fixed(Box<str>),
    Positional(Box<PositionalTranslation>),
    ByNeighbour(Box<NeighbourChoice>),
    Unknown,
    /// A number, or an unknown word with a digit in it.
    Verbatim,
}

pub struct NeighbourChoice {
    usual: Rendering,
    others: Vec<(Neighbour, Rendering)>,
}

/// What the dictionaries have for a spelling as it stands in a text.
pub fn pairs_in_text(
    db: &Connection,
    search: &DictionarySearch,
    written: &str,
) -> Result<Vec<FoundPair>> {
    if !written.contains(char::is_alphabetic) {
        return Ok(Vec::new());
    }
    let mut found = search.look_up(db, written)?;
    // A published dictionary writes "to" before every verb, so its "to people" is not the phrase in
    // our text.
    if english::is_infinitive(written) {
        found.retain(|found| !found.pair.is_published());
    }
    Ok(found)
}

impl Rendering {
    /// Takes what [`pairs_in_text`] found.
    pub fn of(
        db: &Connection,
        search: &DictionarySearch,
        written: &str,
        found: &[FoundPair],
    ) -> Result<Self> {
        if let Some(first) = found.first() {
            return Ok(Self::of_pairs(written, first, found));
        }
        if let Some(translation) = translate_contraction(db, search, written)? {
            return Ok(Self::known(written, translation, None));
        }
        if written.contains(char::is_numeric) || !written.contains(char::is_alphabetic) {
            return Ok(Self::Verbatim);
        }
        Ok(Self::Unknown)
    }

    fn of_pairs(written: &str, first: &FoundPair, found: &[FoundPair]) -> Self {
        let translation = fitted_translation(written, first);
        let mut others = Vec::new();
        for neighbour in NEIGHBOURS {
            let Some(other) = translation_beside(neighbour, written, found) else {
                continue;
            };
            // In `I like the`, the word before keeps the usual meaning against the word after.
            if other != translation || !others.is_empty() {
                others.push((neighbour, Self::known(written, other, None)));
            }
        }

        let opening = far_commoner_pair(found).map(|other| fitted_translation(written, other));
        let usual = Self::known(written, translation, opening);
        if others.is_empty() {
            return usual;
        }
        Self::ByNeighbour(Box::new(NeighbourChoice { usual, others }))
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

    /// Never one that depends on a neighbour.
    #[inline]
    pub fn beside(&self, neighbour: Option<Neighbour>) -> &Self {
        let Self::ByNeighbour(choice) = self else {
            return self;
        };
        let other = choice.others.iter().find(|(at, _)| Some(*at) == neighbour);
        other.map_or(&choice.usual, |(_, rendering)| rendering)
    }

    pub fn changes_beside(&self, neighbour: Neighbour) -> bool {
        self.neighbours().any(|at| at == neighbour)
    }

    /// Whether the next word may change it.
    pub fn looks_ahead(&self) -> bool {
        self.neighbours().any(Neighbour::is_before_a_word)
    }

    fn neighbours(&self) -> impl Iterator<Item = Neighbour> {
        let others = match self {
            Self::ByNeighbour(choice) => choice.others.as_slice(),
            _ => &[],
        };
        others.iter().map(|(neighbour, _)| *neighbour)
    }

    #[inline]
    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown | Self::Verbatim)
    }

    #[inline]
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }
}

/// None if such a neighbour makes no difference.
fn translation_beside(neighbour: Neighbour, written: &str, found: &[FoundPair]) -> Option<String> {
    if let Some(suited) = suited_to(found, neighbour) {
        return Some(fitted_translation(written, suited));
    }
    // With `dog = el perro`, `my dog` is not `mi el perro`.
    let first = found.first()?;
    let is_from_a_list = first.grammar.is_none() && !first.pair.is_published();
    if neighbour != Neighbour::AfterDeterminer || !is_from_a_list {
        return None;
    }
    let translation = &first.pair.translation.text;
    let bare = textbook::without_lead_in(first.languages.translation, translation);
    (bare != translation).then(|| in_case_of(written, first, bare))
}

/// A pair's translation as it should stand in place of `written`.
fn fitted_translation(written: &str, found: &FoundPair) -> String {
    let text = &found.pair.translation.text;
    let language = found.languages.translation;
    let translation = if let (Some(grammar), Some(language)) = (&found.grammar, language) {
        Cow::from(starter::inflected_gloss(language, text, grammar))
    } else if found.pair.is_published() {
        english::without_placeholders(english::without_to(text))
    } else if found.fit == Fit::BaseForm && language == Some(Language::ENGLISH) {
        // With `comer = to eat`, `comemos` is not `to eat`.
        Cow::from(english::without_to(text))
    } else {
        Cow::from(text)
    };
    if found.has_lead_in {
        return in_case_of(
            written,
            found,
            textbook::without_lead_in(language, &translation),
        );
    }
    in_case_of(written, found, &translation)
}

fn in_case_of(written: &str, found: &FoundPair, mut translation: &str) -> String {
    let pair = &found.pair;
    // The text has punctuation of its own.
    if pair.word.text.ends_with(is_sentence_mark) {
        translation = without_sentence_marks(translation);
    }

    let in_text = Case::of(written);
    // A typist may capitalise every word of a list, but a published dictionary means its capitals.
    if in_text == Case::Lower && pair.is_published() {
        return translation.to_owned();
    }
    let mut word = pair.word.text.as_str();
    if found.has_lead_in {
        word = textbook::without_lead_in(found.languages.word, word);
    }
    let in_dictionary = Case::of(&spelling::bare(word));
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
fn far_commoner_pair(found: &[FoundPair]) -> Option<&FoundPair> {
    const WEIGHT_MARGIN: i32 = 200;

    let first = found.first()?;
    let first_priority = first.pair.translation.priority;
    if first_priority.pinned {
        return None;
    }
    let weight_to_beat = first_priority.weight?.saturating_add(WEIGHT_MARGIN);

    let mut best = first;
    for other in found {
        if other.precedence == first.precedence
            && other.pair.translation.priority > best.pair.translation.priority
        {
            best = other;
        }
    }

    let priority = best.pair.translation.priority;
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
        translations.push(fitted_translation(&part, first));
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
