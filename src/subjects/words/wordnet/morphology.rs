//! The base forms of an inflected word or phrase, by WordNet's own rules: the list of irregular
//! forms, or else the first ending whose removal leaves a known word.

use super::index::{self, JOINING_MARKS, irregular_bases, is_known};
use super::model::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};

const PREPOSITIONS: [&str; 15] = [
    "to", "at", "of", "on", "off", "in", "out", "up", "down", "from", "with", "into", "for",
    "about", "between",
];

/// Each ending, and what takes its place in the base form, in the order in which they are tried.
#[rustfmt::skip]
fn endings(part: PartOfSpeech) -> &'static [(&'static str, &'static str)] {
    match part {
        Noun => &[
            ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"),
            ("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y"),
        ],
        Verb => &[
            ("s", ""), ("ies", "y"), ("es", "e"), ("es", ""),
            ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
        ],
        Adjective => &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
        Adverb => &[],
    }
}

/// The base forms of an English word, in lower case and without the word itself: nouns first, then
/// verbs, adjectives and adverbs. `mice` gives `mouse`, and `leaves` gives `leaf` and `leave`.
pub fn base_forms(word: &str) -> Vec<String> {
    let word = index::key(word);
    let is_special = needs_more_than_endings(&word);
    let mut forms = Vec::new();
    for part in PartOfSpeech::ALL {
        // A short cut for a translator, which asks about every word that it lacks.
        if !is_special && regular_base(&word, part).is_none() {
            continue;
        }
        for base in bases(&word, part) {
            if !is_known(&base, part) {
                continue;
            }
            let base = base.replace('_', " ");
            if !forms.contains(&base) {
                forms.push(base);
            }
        }
    }
    forms
}

fn needs_more_than_endings(word: &str) -> bool {
    word.contains(JOINING_MARKS) || word.ends_with("ful") || index::is_irregular(word)
}

/// The other forms that Princeton's `wn` goes on to look up, as one part of speech.
pub fn bases(form: &str, part: PartOfSpeech) -> Vec<String> {
    let mut listed = irregular_bases(form, part).peekable();
    // A form that is listed first as its own base, as `feed` is, is not inflected.
    if listed.peek().is_some_and(|&first| first != form) {
        return listed
            .filter(|&base| base != form)
            .map(str::to_owned)
            .collect();
    }
    match base_by_rule(form, part) {
        Some(base) if base != form => vec![base],
        _ => Vec::new(),
    }
}

fn base_by_rule(form: &str, part: PartOfSpeech) -> Option<String> {
    // A phrase is first tried as if it were one word, but a verb's ending is on its first word.
    if part != Verb
        && let Some(base) = word_base(form, part)
        && base != form
    {
        return Some(base);
    }
    if part == Verb && has_preposition(form) {
        return phrasal_verb_base(form);
    }
    let base = word_by_word(form, part);
    is_known(&base, part).then_some(base)
}

fn has_preposition(phrase: &str) -> bool {
    let mut later_words = phrase.split('_').skip(1);
    later_words.any(|word| PREPOSITIONS.contains(&word))
}

/// The base of one word.
fn word_base(word: &str, part: PartOfSpeech) -> Option<String> {
    if let Some(base) = irregular_bases(word, part).next() {
        return Some(base.to_owned());
    }
    if part == Noun {
        // `boxesful` is `boxful`.
        if let Some(stem) = word.strip_suffix("ful") {
            return Some(regular_base(stem, part)? + "ful");
        }
        // `glass` and `as` are not plurals.
        if word.ends_with("ss") || word.len() <= 2 {
            return None;
        }
    }
    regular_base(word, part)
}

/// The first known word that is left when an ending is taken off.
fn regular_base(word: &str, part: PartOfSpeech) -> Option<String> {
    without_endings(word, part).find(|base| is_known(base, part))
}

fn without_endings(word: &str, part: PartOfSpeech) -> impl Iterator<Item = String> {
    endings(part)
        .iter()
        .filter_map(move |(ending, replacement)| replace_ending(word, ending, replacement))
}

fn replace_ending(word: &str, ending: &str, replacement: &str) -> Option<String> {
    match word.strip_suffix(ending)? {
        "" => None,
        stem => Some(format!("{stem}{replacement}")),
    }
}

/// `attorneys_general` is `attorney_general`.
fn word_by_word(phrase: &str, part: PartOfSpeech) -> String {
    let mut base = String::new();
    for piece in phrase.split_inclusive(['_', '-']) {
        let word = piece.trim_end_matches(['_', '-']);
        let joining_mark = &piece[word.len()..];
        base += word_base(word, part).as_deref().unwrap_or(word);
        base += joining_mark;
    }
    base
}

/// `asking_for_it` is `ask_for_it`. The first word is taken for a verb and, in a phrase of three or
/// more, the last for a noun.
fn phrasal_verb_base(phrase: &str) -> Option<String> {
    let (verb, rest) = phrase.split_once('_')?;
    if !verb.chars().all(char::is_alphanumeric) {
        return None;
    }
    let singular_rest = with_last_word_singular(rest);
    for verb_base in possible_verb_bases(verb) {
        for rest in [Some(rest), singular_rest.as_deref()].into_iter().flatten() {
            let base = format!("{verb_base}_{rest}");
            if is_known(&base, Verb) {
                return Some(base);
            }
        }
    }
    Some(format!("{verb}_{}", singular_rest?))
}

fn with_last_word_singular(words: &str) -> Option<String> {
    let (earlier, last) = words.rsplit_once('_')?;
    let singular = word_base(last, Noun)?;
    Some(format!("{earlier}_{singular}"))
}

fn possible_verb_bases(verb: &str) -> Vec<String> {
    let mut bases = Vec::new();
    if let Some(base) = irregular_bases(verb, Verb).next()
        && base != verb
    {
        bases.push(base.to_owned());
    }
    bases.extend(without_endings(verb, Verb));
    bases
}
