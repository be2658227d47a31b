//! The base forms of an inflected word or phrase, by WordNet's own rules: the list of irregular forms, or else the
//! first ending whose removal leaves a known word.

use super::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};
use super::{INDEX, field, key, spellings};

const PREPOSITIONS: [&str; 15] = [
    "to", "at", "of", "on", "off", "in", "out", "up", "down", "from", "with", "into", "for",
    "about", "between",
];

#[rustfmt::skip]
fn endings(part: PartOfSpeech) -> &'static [(&'static str, &'static str)] {
    match part {
        Noun => &[
            ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"),
            ("shes", "sh"), ("men", "man"), ("ies", "y"),
        ],
        Verb => &[("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
        Adjective => &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
        Adverb => &[],
    }
}

/// The base forms of an English word, in lower case and without the word itself: nouns first, then verbs, adjectives
/// and adverbs. `mice` gives `mouse`, and `leaves` gives `leaf` and `leave`.
pub fn base_forms(word: &str) -> Vec<String> {
    let word = key(word);
    // A translator asks about every word that it lacks, and most have no ending and are in no list.
    let is_special = word.contains(['_', '-', '.'])
        || word.ends_with("ful")
        || INDEX
            .get(&word)
            .is_some_and(|line| line.contains(char::is_uppercase));
    let may_inflect = |&part: &PartOfSpeech| {
        is_special || without_endings(&word, part).any(|base| is_known(&base, part))
    };
    let mut forms = Vec::new();
    for part in PartOfSpeech::ALL.into_iter().filter(may_inflect) {
        for base in bases(&word, part)
            .iter()
            .filter(|base| is_known(base, part))
        {
            let base = base.replace('_', " ");
            if !forms.contains(&base) {
                forms.push(base);
            }
        }
    }
    forms
}

/// The forms that `wn` goes on to look up as one part of speech.
pub(super) fn bases(form: &str, part: PartOfSpeech) -> Vec<String> {
    let mut listed = irregular(form, part).peekable();
    if listed.peek().is_some_and(|&first| first != form) {
        return listed
            .filter(|&base| base != form)
            .map(str::to_owned)
            .collect();
    }
    let changed = |base: &String| base != form;
    let whole = if part == Verb {
        None
    } else {
        word_base(form, part).filter(changed)
    };
    let base = whole.or_else(|| {
        if part == Verb
            && form
                .split('_')
                .skip(1)
                .any(|word| PREPOSITIONS.contains(&word))
        {
            phrasal_verb_base(form)
        } else {
            Some(word_by_word(form, part)).filter(|base| is_known(base, part))
        }
    });
    base.into_iter().filter(changed).collect()
}

fn irregular(form: &str, part: PartOfSpeech) -> impl Iterator<Item = &'static str> + use<> {
    field(form, part.letter().to_ascii_uppercase())
}

fn is_known(form: &str, part: PartOfSpeech) -> bool {
    spellings(form)
        .iter()
        .any(|lemma| field(lemma, part.letter()).next().is_some())
}

fn without_endings(word: &str, part: PartOfSpeech) -> impl Iterator<Item = String> {
    endings(part).iter().filter_map(move |(ending, instead)| {
        word.strip_suffix(ending)
            .filter(|stem| !stem.is_empty())
            .map(|stem| format!("{stem}{instead}"))
    })
}

fn word_base(word: &str, part: PartOfSpeech) -> Option<String> {
    if let Some(base) = irregular(word, part).next() {
        return Some(base.to_owned());
    }
    let (stem, tail) = match word.strip_suffix("ful") {
        Some(stem) if part == Noun => (stem, "ful"),
        _ if part == Noun && (word.ends_with("ss") || word.len() <= 2) => return None,
        _ => (word, ""),
    };
    without_endings(stem, part)
        .find(|base| is_known(base, part))
        .map(|base| base + tail)
}

/// `attorneys_general` is `attorney_general`.
fn word_by_word(phrase: &str, part: PartOfSpeech) -> String {
    let mut base = String::new();
    for piece in phrase.split_inclusive(['_', '-']) {
        let word = piece.trim_end_matches(['_', '-']);
        base += word_base(word, part).as_deref().unwrap_or(word);
        base += &piece[word.len()..];
    }
    base
}

/// The first word is taken for a verb and, in a phrase of three or more, the last for a noun.
fn phrasal_verb_base(phrase: &str) -> Option<String> {
    let (verb, rest) = phrase
        .split_once('_')
        .filter(|(verb, _)| verb.chars().all(char::is_alphanumeric))?;
    let singular = rest
        .rsplit_once('_')
        .and_then(|(middle, noun)| Some(format!("{middle}_{}", word_base(noun, Noun)?)));
    let listed = irregular(verb, Verb)
        .take(1)
        .filter(|&base| base != verb)
        .map(str::to_owned);
    let rests = [Some(rest), singular.as_deref()];
    let mut candidates = listed.chain(without_endings(verb, Verb)).flat_map(|verb| {
        rests
            .into_iter()
            .flatten()
            .map(move |rest| format!("{verb}_{rest}"))
    });
    candidates
        .find(|base| is_known(base, Verb))
        .or_else(|| Some(format!("{verb}_{}", singular.as_ref()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base_forms_are_those_that_wn_finds() {
        let cases = [
            ("mice", "mouse"),
            ("Jumps", "jump"),
            ("axes", "ax|axis|axe"),
            ("better", "good|well"),
            ("studies", "study"),
            ("boxesful", "boxful"),
            ("attorneys general", "attorney general"),
            ("asking for it", "ask for it"),
            ("feed", ""),
            ("glass", ""),
            ("fox", ""),
        ];
        for (word, bases) in cases {
            assert_eq!(base_forms(word).join("|"), bases, "{word}");
        }
    }
}
