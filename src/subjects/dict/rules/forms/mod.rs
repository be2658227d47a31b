//! From a form of a word to its base and back, in English, Spanish, French and German.
//!
//! An analysis says only what a form could be. A dictionary then shows which of the bases exist.

mod german;
mod spanish;
mod table;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use crate::subjects::dict::language::Language;

pub use spanish::with_one_accent;
pub use table::inflected;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PartOfSpeech {
    Noun,
    Verb,
    Adjective,
    Adverb,
    Name,
    /// An article, a pronoun, a preposition, a set phrase or the like.
    Grammar,
}

impl PartOfSpeech {
    /// As the built-in tables write it.
    pub fn of_letter(letter: u8) -> Self {
        match letter {
            b'n' => Self::Noun,
            b'v' => Self::Verb,
            b'a' => Self::Adjective,
            b'r' => Self::Adverb,
            b'p' => Self::Name,
            _ => Self::Grammar,
        }
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Noun => Some("noun"),
            Self::Verb => Some("verb"),
            Self::Adjective => Some("adj"),
            Self::Adverb => Some("adv"),
            Self::Name => Some("name"),
            Self::Grammar => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Inflection {
    Plural,
    Feminine,
    FemininePlural,
    Diminutive,
    DiminutivePlural,
    Comparative,
    Superlative,
    /// `altísimo`
    Intensive,
    Adverb,
    Present,
    Subjunctive,
    Command,
    Past,
    Future,
    Conditional,
    Gerund,
    Participle,
    /// A participle that agrees with a noun: `cerradas`.
    Adjectival,
    Other,
}

/// What a form may be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Analysis {
    pub base: String,
    pub part: PartOfSpeech,
    pub inflection: Inflection,
    /// 1 to 3 in the singular and 4 to 6 in the plural, or 0 if the form shows none.
    pub person: u8,
    /// How much commoner than its base such a form is: five to each power of ten.
    pub weight: i32,
}

pub fn has_rules(language: Language) -> bool {
    matches!(
        language,
        Language::ENGLISH | Language::SPANISH | Language::FRENCH | Language::GERMAN
    )
}

/// Takes one word in lower case. The likeliest analysis comes first.
pub fn analyses(language: Language, word: &str) -> Vec<Analysis> {
    const LONGEST_WORD_BYTES: usize = 60;
    if !has_rules(language) || word.len() > LONGEST_WORD_BYTES {
        return Vec::new();
    }
    let mut found = table::analyses(language, word);
    match language {
        Language::SPANISH => found.extend(spanish::without_pronouns(word)),
        Language::GERMAN => found.extend(german::with_inner_changes(word)),
        _ => {}
    }
    found.sort_by_key(|analysis| Reverse(analysis.weight));
    found
}

/// The spellings under which a dictionary may list the base of one word, the likeliest first.
pub fn base_forms(language: Language, word: &str) -> Vec<String> {
    let word = word.to_lowercase().replace('’', "'");
    let mut bases = Vec::new();
    let mut reflexives = Vec::new();
    for analysis in analyses(language, &word) {
        if language == Language::SPANISH && analysis.part == PartOfSpeech::Verb {
            reflexives.push(format!("{}se", analysis.base));
        }
        if !bases.contains(&analysis.base) {
            bases.push(analysis.base);
        }
    }
    reflexives.dedup();
    bases.extend(reflexives);
    bases
}
