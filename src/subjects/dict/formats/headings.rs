//! Telling headings and titles from pairs.
//!
//! Each list of words here is one string, with spaces between, in lower case and without accents.

use crate::base::names;
use crate::subjects::dict::language::Language;

/// What a heading says that its column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HeadingKind {
    Word,
    Translation,
    /// Which one, so that `English, inglés` can be told from a header.
    Language(Language),
    Note,
    /// A number that is of no use here.
    Count,
}

/// Codes of languages that are more often words.
const UNLIKELY_CODES: &str = "la el hi th vi por vie tha hin tur ara";

const OTHER_HEADINGS: [(HeadingKind, &str); 4] = [
    (
        HeadingKind::Word,
        "word term front source headword question phrase vocabulary vocab original palabra wort \
         mot",
    ),
    (
        HeadingKind::Translation,
        "translation definition back target meaning answer gloss traduccion significado \
         ubersetzung bedeutung traduction",
    ),
    (
        HeadingKind::Note,
        "note type pos speech gender grammar example comment tag category topic unit chapter \
         lesson pronunciation pinyin reading sentence",
    ),
    (HeadingKind::Count, "frequency count no nr id number #"),
];

/// These say nothing in a heading: `Part of speech`, `Translation 2`.
const FILLER_WORDS: &str = "part of in 1 2 3";
/// Headings that are everyday words too.
const AMBIGUOUS_HEADINGS: &str = "it es de en no";
const TITLE_WORDS: &str = "vocabulary vocab vocabulario vokabeln dictionary diccionario glossary \
                           words list unit lesson chapter week exported";
const FORM_LABELS: &str = "name date class period teacher room nombre fecha";
const GRAMMAR_LABELS: &str = "n v m f pl adj adv prep pron conj art noun verb adjective adverb \
                              article preposition pronoun";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// In the form that the lists have.
fn words_of(text: &str) -> Vec<String> {
    names::without_accents(&text.to_lowercase())
        .split(|c: char| !c.is_alphanumeric() && c != '#')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn language_named(word: &str) -> Option<Language> {
    if is_among(word, UNLIKELY_CODES) {
        return None;
    }
    Language::named(word)
}

impl HeadingKind {
    /// None unless every word of the cell is a heading's. In `English words` the language decides,
    /// and in `Word type` the last word does.
    pub fn of(cell: &str) -> Option<Self> {
        const TOO_MANY_BYTES: usize = 40;
        if cell.len() >= TOO_MANY_BYTES {
            return None;
        }
        let mut kind = None;
        for word in words_of(cell) {
            if is_among(&word, FILLER_WORDS) {
                continue;
            }
            let kind_of_word = Self::of_word(&word)?;
            if !matches!(kind, Some(Self::Language(_))) {
                kind = Some(kind_of_word);
            }
        }
        kind
    }

    fn of_word(word: &str) -> Option<Self> {
        if let Some(language) = language_named(word) {
            return Some(Self::Language(language));
        }
        let singular = word.strip_suffix('s').unwrap_or(word);
        for (kind, words) in OTHER_HEADINGS {
            if is_among(word, words) || is_among(singular, words) {
                return Some(kind);
            }
        }
        None
    }

    pub fn language(self) -> Option<Language> {
        match self {
            Self::Language(language) => Some(language),
            _ => None,
        }
    }

    pub fn may_head_words(self) -> bool {
        matches!(self, Self::Word | Self::Language(_))
    }

    pub fn may_head_translations(self) -> bool {
        matches!(self, Self::Translation | Self::Language(_))
    }

    pub fn heads_a_side(self) -> bool {
        self.may_head_words() || self.may_head_translations()
    }
}

/// `English, Spanish` is a header.
pub fn is_header(cells: &[String]) -> bool {
    let mut kinds = Vec::new();
    let mut are_all_ambiguous = true;
    for cell in cells {
        if let Some(kind) = HeadingKind::of(cell) {
            kinds.push(kind);
            are_all_ambiguous &= is_among(cell, AMBIGUOUS_HEADINGS);
        }
    }

    // `word, palabra` is a pair.
    if kinds.iter().all(|kind| *kind == kinds[0]) {
        return false;
    }
    // So is `number, word`. A wider table may have a side whose heading we don't know.
    let sides_needed = if cells.len() > 2 { 1 } else { 2 };
    if kinds.iter().filter(|kind| kind.heads_a_side()).count() < sides_needed {
        return false;
    }
    // So is `it, es`, but `en, es` are the codes of two languages.
    if are_all_ambiguous {
        return matches!(cells, [first, second] if first == "en" && second != "it");
    }
    true
}

/// Whether a line reads as a title although it divides as a pair would: `Unit 3: Nature`.
pub fn is_title(cells: &[String]) -> bool {
    let words = words_of(&cells.join(" "));
    match words.iter().filter(|word| suggests_a_title(word)).count() {
        0 => false,
        // `week = semana` is a pair, but `My words` is not.
        1 => words.len() > 2 || words[0] == "my",
        _ => true,
    }
}

fn suggests_a_title(word: &str) -> bool {
    const LONGEST_LANGUAGE_CODE: usize = 3;
    is_among(word, TITLE_WORDS)
        || word.starts_with(|c: char| c.is_ascii_digit())
        || (word.len() > LONGEST_LANGUAGE_CODE && language_named(word).is_some())
}

/// A worksheet's `Name: ______` or `Date: 3/4/2025`, but not `name: nombre`.
pub fn is_form_field(cells: &[String]) -> bool {
    let [label, value, ..] = cells else {
        return false;
    };
    let is_blank_or_number = value.contains("__") || value.contains(|c: char| c.is_ascii_digit());
    is_blank_or_number && is_among(&label.to_lowercase(), FORM_LABELS)
}

/// After how many cells a header starts again: 3 for `English, Spanish, , English, Spanish`.
pub fn repeat_length(cells: &[String]) -> Option<usize> {
    let margin = cells.iter().position(|cell| !cell.is_empty())?;
    let cells = &cells[margin..];
    let [first, second, ..] = cells else {
        return None;
    };
    if first == second || second.is_empty() {
        return None;
    }
    (1..cells.len()).find(|&start| cells[start..].starts_with(&cells[..2]))
}

/// `n`, `verb`, `adj.`, `f`
pub fn is_grammar_label(cell: &str) -> bool {
    is_among(cell.to_lowercase().trim_end_matches('.'), GRAMMAR_LABELS)
}
