//! Telling the languages of a list from its words.
//!
//! English and Spanish are known by the built-in dictionary. French and German are known by their
//! articles, letters and endings, which only some words show.

use super::table::StarterTable;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{BySide, Direction, Languages, Pair};
use crate::subjects::dict::rules::casing::Case;
use crate::subjects::dict::rules::{english, tokens};

/// The share of a side's texts that must be known, or that must have a language's signs.
const LEAST_KNOWN: f32 = 0.7;
const LEAST_WITH_SIGNS: f32 = 0.2;
const MOST_WORDS_IN_A_TEXT: usize = 3;

struct Signs {
    language: Language,
    words: &'static str,
    endings: &'static str,
    parts: &'static str,
}

const SIGNS: [Signs; 2] = [
    Signs {
        language: Language::GERMAN,
        words: "der die das ein eine sich und nicht ich wir mit auf haben sein gehen essen kommen \
                machen sehen spielen laufen trinken lesen gut klein",
        endings: "ung heit keit chen lich ieren eln ig",
        parts: "ä ö ß sch tz pf",
    },
    Signs {
        language: Language::FRENCH,
        words: "le les une du je nous vous il elle et avec dans est avoir aller faire manger parler \
                chien maison livre pomme petit petite beau bon bonjour merci oui rouge jour",
        endings: "eau aux eux euse oir oire eur aire ille ette ndre ée ais ien",
        parts: "è ê â î ô û ç œ l' l’ s'",
    },
];

/// Takes a sample of a dictionary's pairs.
pub fn guess_languages(sample: &[Pair]) -> Languages {
    BySide {
        word: language_of_words(&texts(sample, Direction::Forward)),
        translation: language_of_words(&texts(sample, Direction::Reverse)),
    }
}

fn texts(sample: &[Pair], direction: Direction) -> Vec<BySide<&str>> {
    let texts = sample.iter().map(|pair| BySide {
        word: pair.word.text.as_str(),
        translation: pair.translation.text.as_str(),
    });
    texts.map(|texts| texts.facing(direction)).collect()
}

fn language_of_words(pairs: &[BySide<&str>]) -> Option<Language> {
    let share = |count: usize| count as f32 / pairs.len() as f32;
    let english_count = count_known(Direction::Forward, pairs);
    let spanish_count = count_known(Direction::Reverse, pairs);
    if english_count > spanish_count && share(english_count) >= LEAST_KNOWN {
        return Some(Language::ENGLISH);
    }
    if spanish_count > english_count && share(spanish_count) >= LEAST_KNOWN {
        return Some(Language::SPANISH);
    }

    let counts = SIGNS.each_ref().map(|signs| signs.count_in(pairs));
    let best = usize::from(counts[1] > counts[0]);
    let is_clear = counts[best] > 2 * counts[1 - best];
    (is_clear && share(counts[best]) >= LEAST_WITH_SIGNS).then_some(SIGNS[best].language)
}

fn count_known(direction: Direction, pairs: &[BySide<&str>]) -> usize {
    let table = StarterTable::unamended(direction);
    let mut count = 0;
    for pair in pairs {
        let text = english::without_to(pair.word).to_lowercase();
        let mut words = tokens::words(&text).take(MOST_WORDS_IN_A_TEXT).peekable();
        if words.peek().is_some() && words.all(|word| table.has_common_word(word)) {
            count += 1;
        }
    }
    count
}

impl Signs {
    fn count_in(&self, pairs: &[BySide<&str>]) -> usize {
        pairs.iter().filter(|pair| self.are_in(pair)).count()
    }

    fn are_in(&self, pair: &BySide<&str>) -> bool {
        // Only German gives a capital to a noun whose translation has none.
        let is_capitalised_alone = pair.word.starts_with(|c: char| c.is_ascii_uppercase())
            && Case::of(pair.word) == Case::Capital
            && Case::of(pair.translation) == Case::Lower;
        if is_capitalised_alone {
            return self.language == Language::GERMAN;
        }
        let text = pair.word.to_lowercase();
        self.parts.split(' ').any(|part| text.contains(part))
            || self.endings.split(' ').any(|end| text.ends_with(end))
            || tokens::words(&text).any(|word| self.words.split(' ').any(|own| own == word))
    }
}
