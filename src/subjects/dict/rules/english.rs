//! What the translator knows of English, and of the way that dictionaries write verbs.

use std::borrow::Cow;

use crate::subjects::words::wordnet;

/// Before these, "to" is a preposition.
const NOT_VERBS: [&str; 30] = [
    "the", "a", "an", "and", "my", "your", "his", "her", "its", "our", "their", "this", "that",
    "these", "those", "me", "you", "him", "it", "us", "them", "whom", "which", "what", "some",
    "any", "all", "no", "each", "one's",
];

/// What English and German dictionaries write for "somebody" and "something".
const PLACEHOLDERS: [&str; 12] = [
    "sb.", "sth.", "sb.'s", "sb.’s", "sth.'s", "sth.’s", "etw.", "jd.", "jdn.", "jdm.", "jds.",
    "jmd.",
];

/// WordNet lacks these, and so takes them for plurals of `hi`, `it` and the like.
const NOT_INFLECTED: [&str; 4] = ["his", "its", "yes", "thus"];

/// After these, `'s` means "is" and is not a possessive.
const SUBJECTS_OF_IS: [&str; 10] = [
    "it", "he", "she", "that", "there", "here", "what", "who", "where", "how",
];

/// `to jump` is `jump`, but `to the left` is itself.
pub fn without_to(phrase: &str) -> &str {
    const TO: &str = "to ";
    match phrase.split_at_checked(TO.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(TO) && starts_with_a_verb(rest) => rest,
        _ => phrase,
    }
}

fn starts_with_a_verb(phrase: &str) -> bool {
    let first = phrase.split(' ').next().unwrap_or_default();
    if !first.starts_with(char::is_alphabetic) || is_placeholder(first) {
        return false;
    }
    !NOT_VERBS
        .iter()
        .any(|other| other.eq_ignore_ascii_case(first))
}

pub fn is_infinitive(phrase: &str) -> bool {
    without_to(phrase).len() < phrase.len()
}

/// A stand-in for a verb's object, such as `sb./sth.`.
pub fn is_placeholder(word: &str) -> bool {
    word.contains('.') && word.split('/').all(|part| PLACEHOLDERS.contains(&part))
}

pub fn without_placeholders(phrase: &str) -> Cow<'_, str> {
    if !phrase.contains('.') || !phrase.split(' ').any(is_placeholder) {
        return phrase.into();
    }
    let words: Vec<&str> = phrase
        .split(' ')
        .filter(|word| !is_placeholder(word))
        .collect();
    words.join(" ").into()
}

/// Whether the ending shows an inflected word to be a verb.
pub fn has_a_verb_ending(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.ends_with("ed") || word.ends_with("ing")
}

/// The base forms of one word. A possessive's first is its owner.
pub fn base_forms(word: &str) -> Vec<String> {
    let word = word.to_ascii_lowercase().replace('’', "'");
    if let Some(owner) = owner(&word) {
        let mut bases = wordnet_base_forms(owner);
        bases.insert(0, owner.to_owned());
        return bases;
    }
    wordnet_base_forms(&word)
}

/// `dog` for `dog's`, but nothing for `it's`.
pub fn owner(word: &str) -> Option<&str> {
    let owner = word.strip_suffix("'s")?;
    split_contraction(word).is_none().then_some(owner)
}

fn wordnet_base_forms(word: &str) -> Vec<String> {
    let is_plain_word = word.bytes().all(|byte| byte.is_ascii_lowercase());
    if !is_plain_word || NOT_INFLECTED.contains(&word) {
        return Vec::new();
    }

    let mut bases = wordnet::base_forms(word);
    if bases.len() > 1 {
        // The usual one goes first: "does" is far more often a verb than the plural of "doe".
        let usual = wordnet::likeliest_sense(word).map(|sense| sense.word);
        bases.sort_by_key(|base| Some(base) != usual.as_ref());
    }
    bases
}

/// The two words of a contraction: `don't` is `do` and `not`, and `l'eau` is `l'` and `eau`.
pub fn split_contraction(word: &str) -> Option<[String; 2]> {
    let word = word.to_lowercase().replace('’', "'");
    let (before, after) = word.split_once('\'')?;
    let (first, second) = match (before, after) {
        ("can", "t") => ("can", "not"),
        ("won", "t") => ("will", "not"),
        ("let", "s") => ("let", "us"),
        (_, "t") => (before.strip_suffix('n')?, "not"),
        (_, "s") if SUBJECTS_OF_IS.contains(&before) => (before, "is"),
        (_, "m") => (before, "am"),
        (_, "re") => (before, "are"),
        (_, "ve") => (before, "have"),
        (_, "ll") => (before, "will"),
        _ if is_elision(before, after) => word.split_at(before.len() + 1),
        _ => return None,
    };
    let first = if first == "i" { "I" } else { first };
    Some([first.to_owned(), second.to_owned()])
}

/// French and Italian shorten a small word before a vowel: `l'eau`, `dell'arte`, but not `O'Hara`.
fn is_elision(before: &str, after: &str) -> bool {
    const LONGEST_ELIDED_WORD: usize = 4;
    const VOWELS_AND_H: &str = "aeiouhyàâéèêîôœ";
    (before.len() <= LONGEST_ELIDED_WORD || before.ends_with("qu"))
        && before != "o"
        && after.starts_with(|c| VOWELS_AND_H.contains(c))
}
