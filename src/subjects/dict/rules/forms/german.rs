//! What German changes before a word's end: the `ge` of `aufgemacht`, the `zu` of `aufzumachen`
//! and the umlaut of `Häuser`.

use super::{Analysis, Inflection, PartOfSpeech, table};
use crate::subjects::dict::language::Language;

/// What may stand before `ge` or `zu`.
const SEPARABLE_PREFIXES: &str = "ab an auf aus bei dar durch ein entgegen fern fest fort frei heim \
    her herab heran heraus herein herum herunter hervor hin hinaus hinein hinzu hoch kennen los mit \
    nach nieder statt teil über um unter vor voran voraus vorbei weg weiter wieder zu zurück zusammen";
const UMLAUTS: [(char, char); 3] = [('ä', 'a'), ('ö', 'o'), ('ü', 'u')];
/// That of an ordinary ending.
const USUAL_WEIGHT: i32 = -5;

pub fn with_inner_changes(word: &str) -> Vec<Analysis> {
    let mut found = Vec::new();
    for prefix in SEPARABLE_PREFIXES.split(' ').chain([""]) {
        let Some(rest) = word.strip_prefix(prefix) else {
            continue;
        };
        if let Some(rest) = rest.strip_prefix("ge") {
            found.extend(participles(&[prefix, rest].concat()));
        }
        if let Some(rest) = rest.strip_prefix("zu")
            && !prefix.is_empty()
        {
            let base = [prefix, rest].concat();
            found.push(plainly(base, PartOfSpeech::Verb, Inflection::Other));
        }
    }
    // The spelling of before 1996: `muß`, `läßt`.
    if word.contains('ß') {
        found.extend(table::analyses(Language::GERMAN, &word.replace('ß', "ss")));
    }
    if let Some(plain) = without_last_umlaut(word) {
        found.extend(with_umlaut_as_ending(plain));
    }
    found
}

fn participles(without_ge: &str) -> Vec<Analysis> {
    let mut found = table::analyses(Language::GERMAN, without_ge);
    found.retain(|analysis| analysis.inflection == Inflection::Participle);
    found
}

fn without_last_umlaut(word: &str) -> Option<String> {
    word.char_indices().rev().find_map(|(start, letter)| {
        let (_, plain) = UMLAUTS.iter().find(|(umlaut, _)| *umlaut == letter)?;
        let after = &word[start + letter.len_utf8()..];
        Some(format!("{}{plain}{after}", &word[..start]))
    })
}

/// An umlaut marks a plural or a comparison, and sometimes alone: `Väter`.
fn with_umlaut_as_ending(plain: String) -> Vec<Analysis> {
    let mut found = table::analyses(Language::GERMAN, &plain);
    found.retain(|analysis| {
        matches!(
            analysis.inflection,
            Inflection::Plural | Inflection::Comparative | Inflection::Superlative
        )
    });
    if plain.ends_with("er") || plain.ends_with("el") || plain.ends_with("en") {
        found.push(plainly(plain, PartOfSpeech::Noun, Inflection::Plural));
    }
    for analysis in &mut found {
        analysis.weight -= 1;
    }
    found
}

fn plainly(base: String, part: PartOfSpeech, inflection: Inflection) -> Analysis {
    Analysis {
        base,
        part,
        inflection,
        person: 0,
        weight: USUAL_WEIGHT,
    }
}
