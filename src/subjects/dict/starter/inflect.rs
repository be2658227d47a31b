//! Putting a gloss in the form of the word that it stands for: `ojos` is `eyes`.
//!
//! A word alone does not show who acts or what it describes, so a Spanish verb is in the third
//! person singular and an adjective is masculine.

use super::reading::Grammar;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::rules::forms::{Inflection, PartOfSpeech, inflected};

const THIRD_PERSON: u8 = 3;

/// `language` is the gloss's.
pub fn inflected_gloss(language: Language, gloss: &str, grammar: &Grammar) -> String {
    let (Some(part), Some((inflection, person))) = (grammar.part, grammar.inflection) else {
        return gloss.to_owned();
    };
    let changed = match part {
        PartOfSpeech::Noun => noun(language, gloss, inflection),
        PartOfSpeech::Adjective => adjective(language, gloss, inflection),
        PartOfSpeech::Verb if language == Language::ENGLISH => {
            english_verb(gloss, inflection, person)
        }
        PartOfSpeech::Verb => spanish_verb(gloss, inflection),
        _ => None,
    };
    changed.unwrap_or_else(|| gloss.to_owned())
}

fn noun(language: Language, gloss: &str, inflection: Inflection) -> Option<String> {
    match inflection {
        Inflection::Plural | Inflection::FemininePlural => plural(language, gloss),
        Inflection::Diminutive => Some(format!("little {gloss}")),
        Inflection::DiminutivePlural => Some(format!("little {}", plural(language, gloss)?)),
        _ => None,
    }
}

/// The ending goes on the word before `of` or `de`, or else on the last English word, or on each
/// Spanish one.
fn plural(language: Language, gloss: &str) -> Option<String> {
    let links = [" of ", " de ", " del ", " en ", " a ", " con ", " para "];
    let head_end = links.iter().filter_map(|link| gloss.find(link)).min();
    let (head, rest) = gloss.split_at(head_end.unwrap_or(gloss.len()));

    let mut words: Vec<String> = head.split(' ').map(String::from).collect();
    let first_to_change = match language {
        Language::ENGLISH => words.len() - 1,
        _ => 0,
    };
    for word in &mut words[first_to_change..] {
        *word = inflected(language, word, Inflection::Plural)?;
    }
    Some(words.join(" ") + rest)
}

fn adjective(language: Language, gloss: &str, inflection: Inflection) -> Option<String> {
    match inflection {
        Inflection::Intensive => Some(format!("very {gloss}")),
        Inflection::Comparative | Inflection::Superlative => Some(format!("más {gloss}")),
        Inflection::Adverb if !gloss.contains(' ') && !gloss.ends_with("ly") => {
            inflected(language, gloss, inflection)
        }
        _ => None,
    }
}

fn english_verb(gloss: &str, inflection: Inflection, person: u8) -> Option<String> {
    let (verb, rest) = gloss.split_at(gloss.find(' ').unwrap_or(gloss.len()));
    let form = match (inflection, verb) {
        (Inflection::Future, "can") => "will be able to".into(),
        (Inflection::Conditional, "can") => "could".into(),
        (Inflection::Future, "must") => "will have to".into(),
        (Inflection::Conditional, "must") => "should".into(),
        (Inflection::Future, _) => format!("will {verb}"),
        (Inflection::Conditional, _) => format!("would {verb}"),
        (Inflection::Present, "be") if person == 1 => "am".into(),
        (Inflection::Present, "be") if person != THIRD_PERSON => "are".into(),
        (Inflection::Past, "be") if person != 1 && person != THIRD_PERSON => "were".into(),
        (Inflection::Present, _) if person != THIRD_PERSON => return None,
        (Inflection::Adjectival, _) => inflected(Language::ENGLISH, verb, Inflection::Participle)?,
        _ => inflected(Language::ENGLISH, verb, inflection)?,
    };
    Some(form + rest)
}

fn spanish_verb(gloss: &str, inflection: Inflection) -> Option<String> {
    let (verb, rest) = gloss.split_at(gloss.find(' ').unwrap_or(gloss.len()));
    let bare = verb.strip_suffix("se").unwrap_or(verb);
    let form = inflected(Language::SPANISH, bare, inflection)?;
    let is_finite = matches!(inflection, Inflection::Present | Inflection::Past);
    let pronoun = if bare != verb && is_finite { "se " } else { "" };
    Some(format!("{pronoun}{form}{rest}"))
}
