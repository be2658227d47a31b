//! A text's words by their base forms, each with its meaning and a sentence that uses it.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use rusqlite::Connection;

use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::lookup::{DictionarySearch, Fit, FoundPair, suited_to};
use crate::subjects::dict::model::{Direction, Gender, Languages, Side};
use crate::subjects::dict::rules::collection::PairCollection;
use crate::subjects::dict::rules::forms::PartOfSpeech;
use crate::subjects::dict::rules::neighbours::Neighbour;
use crate::subjects::dict::rules::sentences::sentence_around;
use crate::subjects::dict::rules::{english, textbook, tokens};
use crate::subjects::dict::translate::{Meaning, Translator};

const MOST_MEANINGS: usize = 3;
/// The example is the sentence nearest this length, among a word's first few.
const BEST_SENTENCE_BYTES: usize = 60;
const MOST_PLACES_KEPT: usize = 4;

pub struct VocabularyWord {
    pub headword: Headword,
    pub count: u64,
    /// As the text has them, in the order in which they come.
    pub forms: Vec<String>,
    pub sentence: String,
}

pub struct Headword {
    pub word: String,
    pub part: Option<PartOfSpeech>,
    pub gender: Option<Gender>,
    /// Empty if no dictionary has it.
    pub meanings: Vec<String>,
}

/// One spelling, where its neighbours give it one meaning.
struct Sighting<'a> {
    written: &'a str,
    neighbour: Option<Neighbour>,
    count: u64,
    first_places: Vec<Range<usize>>,
}

/// The commonest first, and then in the order of the text. Names are left out, as is whatever the
/// `known` dictionaries have.
pub fn vocabulary_of(
    db: &Connection,
    translator: &mut Translator,
    known: &DictionarySearch,
    text: &str,
) -> Result<Vec<VocabularyWord>> {
    let sightings = sightings_in(db, translator, text)?;
    let search = translator.search();
    let mut words: Vec<VocabularyWord> = Vec::new();
    let mut indexes = HashMap::default();
    for sighting in sightings {
        interrupt::check()?;
        for headword in headwords_of(db, search, &sighting)? {
            if is_known(db, known, &headword, sighting.written)? {
                continue;
            }
            let name = (headword.word.clone(), headword.part);
            let index = *indexes.entry(name).or_insert(words.len());
            if index == words.len() {
                words.push(VocabularyWord::unseen(headword));
            }
            words[index].add(&sighting, text, search.languages().word);
        }
    }
    words.sort_by_key(|word| Reverse(word.count));
    Ok(words)
}

impl VocabularyWord {
    fn unseen(headword: Headword) -> Self {
        Self {
            headword,
            count: 0,
            forms: Vec::new(),
            sentence: String::new(),
        }
    }

    fn add(&mut self, sighting: &Sighting<'_>, text: &str, language: Option<Language>) {
        self.count += sighting.count;
        let form = as_listed(sighting.written, language);
        if !self.forms.contains(&form) {
            self.forms.push(form);
        }
        for place in &sighting.first_places {
            let sentence = sentence_around(text, place.clone());
            if self.sentence.is_empty() || awkwardness(&sentence) < awkwardness(&self.sentence) {
                self.sentence = sentence;
            }
        }
    }
}

fn awkwardness(sentence: &str) -> usize {
    sentence.len().abs_diff(BEST_SENTENCE_BYTES)
}

/// Only in German does a capital belong to an ordinary word.
fn as_listed(written: &str, language: Option<Language>) -> String {
    if language == Some(Language::GERMAN) || written == "I" {
        written.to_owned()
    } else {
        written.to_lowercase()
    }
}

fn sightings_in<'a>(
    db: &Connection,
    translator: &mut Translator,
    text: &'a str,
) -> Result<Vec<Sighting<'a>>> {
    let mut sightings: Vec<Sighting<'a>> = Vec::new();
    let mut indexes = HashMap::default();
    let mut end = 0;
    translator.translate_with_names(db, text, &mut |piece| {
        let start = end + piece.gap.len();
        end = start + piece.source.len();
        if matches!(piece.meaning, Meaning::Name | Meaning::Verbatim) {
            return;
        }
        let written = &text[start..end];
        let name = (written, piece.neighbour);
        let index = *indexes.entry(name).or_insert(sightings.len());
        if index == sightings.len() {
            sightings.push(Sighting {
                written,
                neighbour: piece.neighbour,
                count: 0,
                first_places: Vec::new(),
            });
        }
        let sighting = &mut sightings[index];
        sighting.count += 1;
        if sighting.first_places.len() < MOST_PLACES_KEPT {
            sighting.first_places.push(start..end);
        }
    })?;
    Ok(sightings)
}

/// There are two for a contraction such as `l'eau`.
fn headwords_of(
    db: &Connection,
    search: &DictionarySearch,
    sighting: &Sighting<'_>,
) -> Result<Vec<Headword>> {
    let whole = headword_of(db, search, sighting.written, sighting.neighbour)?;
    if whole.meanings.is_empty()
        && let Some([first, second]) = english::split_contraction(sighting.written)
    {
        let first = headword_of(db, search, &first, None)?;
        return Ok(vec![first, headword_of(db, search, &second, None)?]);
    }
    Ok(vec![whole])
}

fn headword_of(
    db: &Connection,
    search: &DictionarySearch,
    written: &str,
    neighbour: Option<Neighbour>,
) -> Result<Headword> {
    let found = search.look_up(db, written)?;
    let suited = neighbour.and_then(|neighbour| suited_to(&found, neighbour));
    let Some(chosen) = suited.or(found.first()) else {
        return Ok(Headword {
            word: as_listed(written, search.languages().word),
            part: None,
            gender: None,
            meanings: Vec::new(),
        });
    };

    if let Some(base) = chosen.listed_base() {
        let of_base = search.look_up(db, base)?;
        let is_the_base = |other: &&FoundPair| {
            other.pair.word.text == base
                && other.part().is_none_or(|_| other.part() == chosen.part())
        };
        if let Some(base_pair) = of_base.iter().find(is_the_base) {
            return Ok(Headword::of(base_pair, &of_base));
        }
    }
    Ok(Headword::of(chosen, &found))
}

impl Headword {
    fn of(chosen: &FoundPair, found: &[FoundPair]) -> Self {
        let word = &chosen.pair.word;
        let mut meanings = vec![chosen.pair.translation.text.clone()];
        for other in found {
            let meaning = &other.pair.translation.text;
            let is_alike = other.pair.word.text == word.text && other.part() == chosen.part();
            if is_alike && meanings.len() < MOST_MEANINGS && !meanings.contains(meaning) {
                meanings.push(meaning.clone());
            }
        }
        let gender = match &chosen.grammar {
            Some(grammar) => grammar.gender,
            None => textbook::gender(chosen.languages.word, &word.text, &word.note),
        };
        Self {
            word: word.text.clone(),
            part: chosen.part(),
            gender,
            meanings,
        }
    }
}

/// By its base form, by the very form, or, if its base is not known, by any form.
fn is_known(
    db: &Connection,
    known: &DictionarySearch,
    headword: &Headword,
    written: &str,
) -> Result<bool> {
    let language = known.languages().word;
    let base = textbook::without_lead_in(language, english::without_to(&headword.word));
    let mut spellings = vec![base.to_owned()];
    if !written.contains(['\'', '’']) {
        spellings.push(written.to_owned());
    }
    if headword.part == Some(PartOfSpeech::Verb) {
        spellings.push(format!("{base}se"));
    }
    // A list has `el` for `los`, but not `caso` for `casa`.
    let takes_any_form = matches!(headword.part, None | Some(PartOfSpeech::Grammar));
    for spelling in spellings {
        let fit = known.look_up(db, &spelling)?.first().map(|found| found.fit);
        if fit == Some(Fit::Itself) || (fit == Some(Fit::BaseForm) && takes_any_form) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// How many of a text's first words are known: enough to tell which way round it is.
pub fn count_known_words(db: &Connection, search: &DictionarySearch, text: &str) -> Result<usize> {
    const WORDS_LOOKED_AT: usize = 200;
    let mut count = 0;
    for word in tokens::words(text).take(WORDS_LOOKED_AT) {
        count += usize::from(!search.look_up(db, word)?.is_empty());
    }
    Ok(count)
}

/// The gender is a note on the word, and the sentence a note on its first meaning.
pub fn as_collection(words: &[VocabularyWord], languages: Languages) -> Result<PairCollection> {
    let mut collection = PairCollection::default();
    collection.languages = languages;
    for VocabularyWord {
        headword, sentence, ..
    } in words
    {
        let mut word = Side::plain(headword.word.clone());
        if let Some(gender) = headword.gender {
            word.add_note(&format!("{{{}}}", gender.label()));
        }
        let mut meanings: Vec<Side> = headword.meanings.iter().cloned().map(Side::plain).collect();
        if let Some(first) = meanings.first_mut() {
            first.add_note(&format!("({sentence})"));
        }
        collection.add(&[word], &meanings)?;
    }
    collection.finish(Direction::Forward)
}
