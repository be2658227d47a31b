//! How textbooks write a word: `el perro`, `der Hund, -e`, `bonito, -a`, `maison f.`

use crate::base::names;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::Gender;

/// What may stand before a word in a list and not in a text, with the gender that it shows.
#[rustfmt::skip]
const LEAD_INS: [(Language, &str, Option<Gender>); 27] = {
    use Gender::{Either, Feminine, Masculine, Neuter};
    [
        (Language::ENGLISH, "the ", None),
        (Language::SPANISH, "el ", Some(Masculine)), (Language::SPANISH, "la ", Some(Feminine)),
        (Language::SPANISH, "los ", Some(Masculine)), (Language::SPANISH, "las ", Some(Feminine)),
        (Language::SPANISH, "un ", Some(Masculine)), (Language::SPANISH, "una ", Some(Feminine)),
        (Language::SPANISH, "el/la ", Some(Either)),
        (Language::FRENCH, "le ", Some(Masculine)), (Language::FRENCH, "la ", Some(Feminine)),
        (Language::FRENCH, "un ", Some(Masculine)), (Language::FRENCH, "une ", Some(Feminine)),
        (Language::FRENCH, "les ", None), (Language::FRENCH, "l'", None),
        (Language::FRENCH, "le/la ", Some(Either)),
        (Language::FRENCH, "se ", None), (Language::FRENCH, "s'", None),
        (Language::GERMAN, "der ", Some(Masculine)), (Language::GERMAN, "die ", Some(Feminine)),
        (Language::GERMAN, "das ", Some(Neuter)), (Language::GERMAN, "der/die ", Some(Either)),
        (Language::GERMAN, "sich ", None),
        (Language::ITALIAN, "il ", Some(Masculine)), (Language::ITALIAN, "lo ", Some(Masculine)),
        (Language::ITALIAN, "la ", Some(Feminine)), (Language::ITALIAN, "gli ", Some(Masculine)),
        (Language::ITALIAN, "l'", None),
    ]
};

const GENDER_LABELS: [(&str, Gender); 14] = [
    ("m", Gender::Masculine),
    ("nm", Gender::Masculine),
    ("masc", Gender::Masculine),
    ("el", Gender::Masculine),
    ("der", Gender::Masculine),
    ("f", Gender::Feminine),
    ("nf", Gender::Feminine),
    ("fem", Gender::Feminine),
    ("la", Gender::Feminine),
    ("die", Gender::Feminine),
    ("neut", Gender::Neuter),
    ("nt", Gender::Neuter),
    ("das", Gender::Neuter),
    ("m/f", Gender::Either),
];

/// The feminine endings that follow a slash: `bonito/a`, `heureux/euse`.
const SLASHED_ENDINGS: [&str; 12] = [
    "a", "as", "e", "ra", "sa", "na", "se", "ve", "ne", "euse", "trice", "ère",
];
const DASHES: [char; 5] = ['-', '–', '‐', '¨', '~'];

/// The articles and reflexive pronouns of a language, or of all if it is not known.
pub fn lead_ins(language: Option<Language>) -> Vec<&'static str> {
    let mut found = Vec::new();
    for (its_language, lead_in, _) in LEAD_INS {
        if language.is_none_or(|language| language == its_language) && !found.contains(&lead_in) {
            found.push(lead_in);
        }
    }
    found
}

fn split_lead_in(language: Option<Language>, text: &str) -> Option<(Option<Gender>, &str)> {
    let (end, mark) = text.match_indices([' ', '\'', '’']).next()?;
    let rest = &text[end + mark.len()..];
    let start = text[..end].to_lowercase() + if mark == " " { " " } else { "'" };
    let (_, _, gender) = LEAD_INS.iter().find(|(its_language, lead_in, _)| {
        *lead_in == start && language.is_none_or(|language| language == *its_language)
    })?;
    (!rest.is_empty()).then_some((*gender, rest))
}

/// `el perro` is `perro`.
pub fn without_lead_in(language: Option<Language>, text: &str) -> &str {
    split_lead_in(language, text).map_or(text, |(_, rest)| rest)
}

/// What a note such as `{f}` shows, or else the article.
pub fn gender(language: Option<Language>, text: &str, note: &str) -> Option<Gender> {
    // In Ding `{n}` is neuter, where other lists mean a noun by `(n)`.
    if note.contains("{n}") {
        return Some(Gender::Neuter);
    }
    let mut labels = note.split(|c: char| !c.is_alphabetic() && c != '/');
    let in_note = labels.find_map(labelled_gender);
    in_note.or_else(|| split_lead_in(language, text)?.0)
}

fn labelled_gender(label: &str) -> Option<Gender> {
    let found = GENDER_LABELS.iter().find(|(name, _)| *name == label);
    found.map(|(_, gender)| *gender)
}

/// Whether what follows a comma tells of the word before it, and is no word of its own.
pub fn is_grammar_of(word: &str, after_comma: &str) -> bool {
    is_ending(after_comma) && !word.starts_with(DASHES)
        || is_german_plural_of(word, after_comma)
        || is_trailing_article(word, after_comma)
}

/// `-e`, `¨-er`, `-`, `-a (adj.)`
pub fn is_ending(text: &str) -> bool {
    const LONGEST_ENDING: usize = 8;
    let ending = text.split(['(', '{', '[']).next().unwrap_or(text).trim();
    let ending = ending.strip_prefix("die ").unwrap_or(ending);
    let is_marked = ending.starts_with(DASHES) || ending.starts_with("\"-");
    let is_one_word = !ending.contains(|c: char| c == ' ' || c.is_numeric());
    is_marked && is_one_word && ending.chars().count() <= LONGEST_ENDING
}

/// `das Buch, Bücher` or `das Buch, die Bücher`
fn is_german_plural_of(word: &str, plural: &str) -> bool {
    const LONGEST_ENDING: usize = 3;
    let Some((Some(_), noun)) = split_lead_in(Some(Language::GERMAN), word) else {
        return false;
    };
    let singular = names::without_accents(noun);
    let plural = names::without_accents(plural.strip_prefix("die ").unwrap_or(plural));
    let stem = ["um", "us", "a"]
        .iter()
        .find_map(|ending| singular.strip_suffix(ending))
        .filter(|_| plural.ends_with("en"));
    let ending = plural
        .strip_prefix(&singular)
        .or_else(|| plural.strip_prefix(stem?));
    // `der Lehrer, die Lehrerin` are two words.
    ending.is_some_and(|ending| ending.len() <= LONGEST_ENDING && ending != "in")
}

/// `hermoso` and `hermosa` in `hermoso, hermosa`.
pub fn split_feminine(text: &str) -> Option<(&str, &str)> {
    let (masculine, feminine) = text.split_once(", ")?;
    let plain = names::without_accents(masculine);
    let stem = plain.strip_suffix(['o', 'e']).unwrap_or(&plain);
    let ending = names::without_accents(feminine)
        .strip_prefix(stem)?
        .to_owned();
    matches!(ending.as_str(), "a" | "e").then_some((masculine, feminine))
}

/// `perro, el` or `Haus, das`, but not `der, die`.
fn is_trailing_article(word: &str, label: &str) -> bool {
    let is_a_label = labelled_gender(label.trim_end_matches('.')).is_some();
    is_a_label && word.chars().count() > "der".len()
}

/// Takes the grammar off the end of one word: `bonito/a`, `maison f.`, `Hund -e`.
pub fn split_trailing_grammar(text: &str) -> Option<(&str, &str)> {
    if let Some((word, ending)) = text.rsplit_once('/')
        && SLASHED_ENDINGS.contains(&ending.trim_start_matches(DASHES))
        && word.chars().count() > "él".len()
    {
        return Some((word, &text[word.len()..]));
    }
    let (word, last) = text.rsplit_once(' ')?;
    let is_gender = matches!(last, "m." | "f." | "nm" | "nf" | "m/f" | "m./f.");
    let follows_a_noun = !word.contains(|c: char| c.is_numeric() || c == ' ') && word.len() > 2;
    if is_gender && follows_a_noun {
        return Some((word, last));
    }
    let is_german_noun = split_lead_in(Some(Language::GERMAN), word).is_some();
    (is_german_noun && is_ending(last)).then_some((word, last))
}
