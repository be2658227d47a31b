//! The pronouns that Spanish joins to the end of a verb: `decirle`, `dámelo`, `acercóse`.

use super::{Analysis, Inflection, PartOfSpeech, table};
use crate::subjects::dict::language::Language;

const PRONOUNS: [&str; 11] = [
    "me", "te", "se", "nos", "os", "lo", "la", "le", "los", "las", "les",
];
const MOST_PRONOUNS: usize = 2;
/// These take a pronoun with no written accent to show it.
const SHORT_COMMANDS: [&str; 10] = [
    "da", "de", "di", "haz", "he", "pon", "sal", "ten", "ve", "ven",
];
const ACCENTED: [(char, char); 5] = [('á', 'a'), ('é', 'e'), ('í', 'i'), ('ó', 'o'), ('ú', 'u')];
/// What a verb's weight loses with each pronoun.
const PRONOUN_WEIGHT: i32 = -7;

pub fn without_pronouns(word: &str) -> Vec<Analysis> {
    let mut found = Vec::new();
    add_without_pronoun(word, MOST_PRONOUNS, 0, &mut found);
    found
}

fn add_without_pronoun(word: &str, most: usize, weight: i32, found: &mut Vec<Analysis>) {
    let weight = weight + PRONOUN_WEIGHT;
    for pronoun in PRONOUNS {
        let Some(verb) = word.strip_suffix(pronoun) else {
            continue;
        };
        // `dios` is not `di` and `os`.
        if pronoun == "os" && SHORT_COMMANDS.contains(&verb) {
            continue;
        }
        for mut analysis in verb_before_pronoun(verb) {
            analysis.weight += weight;
            found.push(analysis);
        }
        if most > 1 {
            add_without_pronoun(verb, most - 1, weight, found);
        }
    }
}

fn verb_before_pronoun(verb: &str) -> Vec<Analysis> {
    let plain: String = verb.chars().map(without_accent).collect();
    if plain.ends_with("ar") || plain.ends_with("er") || plain.ends_with("ir") {
        // `oír` and `reír` have an accent of their own.
        let keeps_accent = verb.ends_with("oír") || verb.ends_with("eír");
        return vec![Analysis {
            base: if keeps_accent { verb.into() } else { plain },
            part: PartOfSpeech::Verb,
            inflection: Inflection::Other,
            person: 0,
            weight: 0,
        }];
    }

    let has_accent = plain != verb;
    if !has_accent && !SHORT_COMMANDS.contains(&verb) && !verb.ends_with('d') {
        return Vec::new();
    }
    let mut found = Vec::new();
    // The accent of `quedóse` is the verb's own, and that of `quédese` is not.
    if !verb.ends_with(['é', 'í', 'ó']) {
        found.extend(table::analyses(Language::SPANISH, &plain));
    }
    if has_accent {
        found.extend(table::analyses(Language::SPANISH, verb));
    }
    found.retain(|analysis| analysis.part == PartOfSpeech::Verb);
    for analysis in &mut found {
        // Only old books join a pronoun to the present, which is spelt as the command is.
        if analysis.inflection == Inflection::Present {
            analysis.inflection = Inflection::Command;
        }
    }
    found
}

fn without_accent(letter: char) -> char {
    let pair = ACCENTED.iter().find(|(accented, _)| *accented == letter);
    pair.map_or(letter, |(_, plain)| *plain)
}

/// The word with each of its vowels accented in turn, for a text that was typed with no accents.
pub fn with_one_accent(word: &str) -> impl Iterator<Item = String> {
    word.char_indices().rev().filter_map(|(start, letter)| {
        let (accented, _) = ACCENTED.iter().find(|(_, plain)| *plain == letter)?;
        Some(format!(
            "{}{accented}{}",
            &word[..start],
            &word[start + 1..]
        ))
    })
}
