//! The things that a word or phrase of a text may be, the likeliest first.
//!
//! A reading's score is how common its base is, plus how common such a form is beside its base.

use std::cmp::Reverse;

use super::entry::StarterEntry;
use super::table::StarterTable;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{Gender, Side};
use crate::subjects::dict::rules::casing::Case;
use crate::subjects::dict::rules::forms::{self, Analysis, Inflection, PartOfSpeech};
use crate::subjects::dict::rules::neighbours::Neighbour;
use crate::subjects::dict::rules::{english, spelling};

/// Each with the person of the verb that it goes with.
const REFLEXIVE_PRONOUNS: [(&str, &[u8]); 5] = [
    ("me", &[1]),
    ("te", &[2]),
    ("se", &[3, 6]),
    ("nos", &[4]),
    ("os", &[5]),
];
/// After `to`, a verb may be so much rarer than the noun that is spelt alike.
const INFINITIVE_MARGIN: i32 = 2;

pub struct Reading {
    /// As the dictionary has it.
    pub word: String,
    pub glosses: Vec<Side>,
    pub kind: ReadingKind,
    pub grammar: Grammar,
    rank: Rank,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReadingKind {
    Itself,
    BaseForm,
    WithoutAccents,
}

#[derive(Debug, Clone)]
pub struct Grammar {
    pub part: Option<PartOfSpeech>,
    pub gender: Option<Gender>,
    /// How the text's form differs from the dictionary's word, with its person.
    pub inflection: Option<(Inflection, u8)>,
    /// The word of which the dictionary's word is itself a form: `house` for `houses`.
    pub base: Option<String>,
    pub only_at: Option<Neighbour>,
    pub score: i32,
}

/// The greater is preferred, and then the higher score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    holds_anywhere: bool,
    /// `lucía` is not the name.
    has_any_capital_needed: bool,
    is_first: bool,
    /// `May` is not `may`.
    is_first_as_written: bool,
}

impl Reading {
    fn new(entry: StarterEntry<'_>, written: &str, analysis: Option<&Analysis>) -> Self {
        let is_first = entry.is_first && analysis.is_none();
        let lacks_capital = Case::of(written) == Case::Lower && Case::of(entry.word) != Case::Lower;
        Self {
            word: entry.word.to_owned(),
            glosses: entry.glosses.into_iter().map(Side::owned).collect(),
            kind: match analysis {
                Some(_) => ReadingKind::BaseForm,
                None => ReadingKind::Itself,
            },
            grammar: Grammar {
                part: entry.part,
                gender: entry.gender,
                inflection: analysis.map(|analysis| (analysis.inflection, analysis.person)),
                base: entry.base.map(String::from),
                only_at: entry.only_at,
                score: entry.commonness + analysis.map_or(0, |analysis| analysis.weight),
            },
            rank: Rank {
                holds_anywhere: entry.only_at.is_none(),
                has_any_capital_needed: !lacks_capital,
                is_first,
                is_first_as_written: is_first && entry.word == written,
            },
        }
    }
}

impl StarterTable {
    pub fn readings(&self, text: &str) -> Vec<Reading> {
        let written = spelling::bare(text);
        let folded = spelling::without_case(&written);
        let mut found = self.readings_as_spelt(&written, &folded);
        if english::is_infinitive(text) {
            return infinitives_among(found);
        }
        if found.is_empty() && !folded.contains(' ') {
            found = self.readings_with_other_accents(&written, &folded);
        }
        found
    }

    pub(super) fn has_common_word(&self, word: &str) -> bool {
        let found = self.readings_as_spelt(word, &spelling::without_case(word));
        let mut parts = found.iter().map(|reading| reading.grammar.part);
        parts.any(|part| part != Some(PartOfSpeech::Name))
    }

    /// Whether a longer phrase may begin so, perhaps with its first word in another form.
    pub fn may_begin_a_phrase(&self, text: &str) -> bool {
        let key = spelling::key(text);
        if self.has_phrase_after(&key) {
            return true;
        }
        let is_reflexive = REFLEXIVE_PRONOUNS
            .iter()
            .any(|(pronoun, _)| *pronoun == key);
        if self.language == Language::SPANISH && is_reflexive {
            return true;
        }
        let folded = spelling::without_case(&spelling::bare(text));
        let analyses = self.with_first_word_analysed(&folded);
        let mut bases = analyses
            .iter()
            .map(|analysis| spelling::key(&analysis.base));
        bases.any(|base| self.has_phrase_after(&base))
    }

    fn readings_as_spelt(&self, written: &str, folded: &str) -> Vec<Reading> {
        let mut found = Vec::new();
        self.add_readings(folded, written, None, &mut found);
        for analysis in self.analyses(folded) {
            self.add_readings(&analysis.base, written, Some(&analysis), &mut found);
        }
        found.sort_by_key(|reading| Reverse((reading.rank, reading.grammar.score)));
        found
    }

    fn add_readings(
        &self,
        word: &str,
        written: &str,
        analysis: Option<&Analysis>,
        found: &mut Vec<Reading>,
    ) {
        for entry in self.entries(&spelling::key(word)) {
            let is_spelt_so = entry.word == word || folded(entry.word) == word;
            if is_spelt_so && analysis.is_none_or(|analysis| may_be_base(&entry, analysis)) {
                found.push(Reading::new(entry, written, analysis));
            }
        }
    }

    /// `arbol` is `árbol`, and `comio` is `comió`.
    fn readings_with_other_accents(&self, written: &str, folded: &str) -> Vec<Reading> {
        let key = spelling::key(folded);
        let mut found = Vec::new();
        for entry in self.entries(&key) {
            found.push(Reading::new(entry, written, None));
        }
        if found.is_empty() && self.language == Language::SPANISH {
            let mut spellings: Vec<String> = forms::with_one_accent(folded).collect();
            spellings.push(folded.replacen('n', "ñ", 1));
            spellings.push(key);
            for other in spellings.iter().filter(|other| *other != folded) {
                found.extend(self.readings_as_spelt(written, other));
            }
            found.sort_by_key(|reading| Reverse((reading.rank, reading.grammar.score)));
        }
        for reading in &mut found {
            reading.kind = ReadingKind::WithoutAccents;
        }
        found
    }

    fn analyses(&self, folded: &str) -> Vec<Analysis> {
        if self.language == Language::ENGLISH
            && let Some(owner) = english::owner(folded)
        {
            return possessives(owner);
        }
        let mut found = self.with_first_word_analysed(folded);
        if self.language == Language::ENGLISH
            && let Some((earlier, last)) = folded.rsplit_once(' ')
        {
            for mut analysis in forms::analyses(self.language, last) {
                if analysis.part == PartOfSpeech::Noun {
                    analysis.base = format!("{earlier} {}", analysis.base);
                    found.push(analysis);
                }
            }
        }
        found
    }

    /// `se dio cuenta` is `darse cuenta`, and `looked up` is `look up`.
    fn with_first_word_analysed(&self, folded: &str) -> Vec<Analysis> {
        let (first, rest) = split_first_word(folded);
        let pronoun = REFLEXIVE_PRONOUNS.iter().find(|(word, _)| *word == first);
        if let Some((_, persons)) = pronoun
            && self.language == Language::SPANISH
        {
            let (verb, rest) = split_first_word(rest.trim_start());
            let mut found = forms::analyses(self.language, verb);
            found.retain(|analysis| persons.contains(&analysis.person));
            for analysis in &mut found {
                analysis.base = format!("{}se{rest}", analysis.base);
            }
            found.retain(|analysis| !rest.is_empty() || self.is_own_verb(&analysis.base, verb));
            return found;
        }

        let mut found = forms::analyses(self.language, first);
        for analysis in &mut found {
            analysis.base.push_str(rest);
        }
        found
    }

    /// Whether a verb is listed as meaning something else with its pronoun, and is what the form
    /// most likely is: `se siente` is from `sentirse`, and not `sentarse`.
    fn is_own_verb(&self, reflexive: &str, form: &str) -> bool {
        let key = spelling::key(reflexive);
        if !self.entries(&key).iter().any(|entry| entry.is_first) && !self.has_phrase_after(&key) {
            return false;
        }
        let readings = self.readings_as_spelt(form, form);
        let mut verbs = readings.iter().filter(|reading| {
            reading.grammar.part == Some(PartOfSpeech::Verb) && reading.grammar.base.is_none()
        });
        let likeliest = verbs.next().map(|reading| reading.word.as_str());
        likeliest == reflexive.strip_suffix("se")
    }
}

fn folded(word: &str) -> String {
    spelling::without_case(&spelling::bare(word))
}

/// The rest keeps its space.
fn split_first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(' ').unwrap_or(text.len()))
}

fn may_be_base(entry: &StarterEntry<'_>, analysis: &Analysis) -> bool {
    let Some(part) = entry.part else {
        return true;
    };
    part == analysis.part && entry.base.is_none() && entry.only_at.is_none()
}

/// `dog's` is `dog`, and `children's` is `children`.
fn possessives(owner: &str) -> Vec<Analysis> {
    let mut found = forms::analyses(Language::ENGLISH, owner);
    found.retain(|analysis| analysis.part == PartOfSpeech::Noun);
    for part in [
        PartOfSpeech::Noun,
        PartOfSpeech::Name,
        PartOfSpeech::Grammar,
    ] {
        found.push(Analysis {
            base: owner.to_owned(),
            part,
            inflection: Inflection::Other,
            person: 0,
            weight: 0,
        });
    }
    found
}

/// `to eat` is a verb, and `to school` is not.
fn infinitives_among(mut readings: Vec<Reading>) -> Vec<Reading> {
    let scores = readings.iter().map(|reading| reading.grammar.score);
    let least_score = scores.max().unwrap_or(0) - INFINITIVE_MARGIN;
    readings.retain(|reading| {
        let grammar = &reading.grammar;
        let is_bare = grammar.inflection.is_none() && grammar.base.is_none();
        let is_likely = reading.rank.is_first || grammar.score >= least_score;
        grammar.part == Some(PartOfSpeech::Verb) && is_bare && is_likely
    });
    readings
}
