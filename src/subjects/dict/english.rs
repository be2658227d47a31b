//! What the translator knows of English, and of the way that dictionaries write verbs.

use std::borrow::Cow;

use crate::subjects::words::wordnet;

/// After these, "to" is a preposition.
const NOT_VERBS: [&str; 30] = [
    "the", "a", "an", "and", "my", "your", "his", "her", "its", "our", "their", "this", "that",
    "these", "those", "me", "you", "him", "it", "us", "them", "whom", "which", "what", "some",
    "any", "all", "no", "each", "one's",
];
const PLACEHOLDERS: [&str; 12] = [
    "sb.", "sth.", "sb.'s", "sb.’s", "sth.'s", "sth.’s", "etw.", "jd.", "jdn.", "jdm.", "jds.",
    "jmd.",
];
/// WordNet lacks these, and so takes them for plurals of `hi`, `it` and the like.
const NOT_INFLECTED: [&str; 4] = ["his", "its", "yes", "thus"];

/// `to jump` is `jump`, but `to the left` is itself.
pub fn without_to(phrase: &str) -> &str {
    let verb = phrase
        .split_at_checked(3)
        .filter(|(start, _)| start.eq_ignore_ascii_case("to "))
        .map(|(_, rest)| rest);
    let is_a_verb = |rest: &&str| {
        let first = rest.split(' ').next().unwrap_or_default();
        first.starts_with(char::is_alphabetic)
            && !is_placeholder(first)
            && !NOT_VERBS
                .iter()
                .any(|other| other.eq_ignore_ascii_case(first))
    };
    verb.filter(is_a_verb).unwrap_or(phrase)
}

pub fn is_infinitive(phrase: &str) -> bool {
    without_to(phrase).len() < phrase.len()
}

/// A stand-in for a verb's object, such as `sb./sth.`.
pub fn is_placeholder(word: &str) -> bool {
    word.contains('.') && word.split('/').all(|part| PLACEHOLDERS.contains(&part))
}

pub fn without_placeholders(phrase: &str) -> Cow<'_, str> {
    if phrase.contains('.') && phrase.split(' ').any(is_placeholder) {
        phrase
            .split(' ')
            .filter(|word| !is_placeholder(word))
            .collect::<Vec<_>>()
            .join(" ")
            .into()
    } else {
        phrase.into()
    }
}

/// The base forms of one word.
fn bases(word: &str) -> Vec<String> {
    let word = word.to_ascii_lowercase().replace('’', "'");
    let owner = word.strip_suffix("'s").filter(|_| parts(&word).is_none());
    let word = owner.unwrap_or(&word);
    let is_inflected =
        word.bytes().all(|byte| byte.is_ascii_lowercase()) && !NOT_INFLECTED.contains(&word);
    let mut bases = if is_inflected {
        wordnet::base_forms(word)
    } else {
        Vec::new()
    };
    if bases.len() > 1 {
        // "does" is far more often a verb than several deer.
        let usual = wordnet::likeliest_sense(word).map(|sense| sense.word);
        bases.sort_by_key(|base| Some(base) != usual.as_ref());
    }
    owner.map(str::to_owned).into_iter().chain(bases).collect()
}

/// A phrase with its first word in a base form: `looked up` is `look up`. A form of "be" starts too many idioms that
/// are seldom meant.
pub fn with_first_word_uninflected(phrase: &str) -> Vec<String> {
    let (first, rest) = phrase.split_at(phrase.find([' ', '-']).unwrap_or(phrase.len()));
    bases(first)
        .into_iter()
        .filter(|base| base != "be" && !first.contains(['\'', '’']))
        .map(|base| base + rest)
        .collect()
}

/// What a word or phrase may be an inflection of, the likeliest first.
pub fn uninflected(phrase: &str) -> Vec<String> {
    let (start, last) = phrase.split_at(phrase.rfind([' ', '-']).map_or(0, |at| at + 1));
    let mut forms: Vec<String> = bases(last)
        .into_iter()
        .map(|base| format!("{start}{base}"))
        .collect();
    if !start.is_empty() {
        forms.extend(with_first_word_uninflected(phrase));
    }
    forms
}

/// Whether the ending shows an inflected word to be a verb.
pub fn has_a_verb_ending(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.ends_with("ed") || word.ends_with("ing")
}

/// The two words of a contraction: `don't` is `do` and `not`. French and Italian ones, such as `l'eau`, divide too.
pub fn parts(word: &str) -> Option<[String; 2]> {
    let word = word.to_lowercase().replace('’', "'");
    let (first, second) = match word.split_once('\'')? {
        ("can", "t") => ("can", "not"),
        ("won", "t") => ("will", "not"),
        ("let", "s") => ("let", "us"),
        (first, "t") => (first.strip_suffix('n')?, "not"),
        (
            first @ ("it" | "he" | "she" | "that" | "there" | "here" | "what" | "who" | "where"
            | "how"),
            "s",
        ) => (first, "is"),
        (first, "m") => (first, "am"),
        (first, "re") => (first, "are"),
        (first, "ve") => (first, "have"),
        (first, "ll") => (first, "will"),
        (first, second)
            if first.len() <= 4
                && first != "o"
                && second.starts_with(|c| "aeiouhyàâéèêîôœ".contains(c)) =>
        {
            (&word[..=first.len()], second)
        }
        _ => return None,
    };
    Some([
        if first == "i" { "I" } else { first }.to_owned(),
        second.to_owned(),
    ])
}
