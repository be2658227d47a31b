//! Weighing the translations in a published dictionary, whose own order is alphabetical, so that the everyday one
//! comes first.
//!
//! Every signal comes from the dictionary itself, and none from a list of words. The weights are worked out once, on
//! import and for both directions, since each needs the whole dictionary.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::notes::{self, Kind};
use super::{Side, spelling, tokens};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::progress::Progress;

/// Where an entry stands in its dictionary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// It is followed by so many forms, phrases and examples.
    Head {
        followers: usize,
    },
    Follower,
    LaterSense,
}

/// Synonyms in one language that are translated by synonyms in the other.
pub struct Entry<'a> {
    pub sides: [Vec<Side<&'a str>>; 2],
    pub place: Place,
}

/// Only so many different words of each side of an entry are counted, which keeps the work in proportion.
const MOST_WORDS_COUNTED: usize = 24;

/// Stands for a text as it would be found in a sentence.
type Id = u64;

fn id(bare: &str) -> Id {
    FixedState::default().hash_one(bare)
}

fn joint(word: Id, translation: Id) -> Id {
    word.rotate_left(1) ^ translation
}

#[derive(Clone, Copy, Default)]
struct PairTally {
    /// The sum of the worth of the entries that list the pair.
    worth: f32,
    /// How many entries have both somewhere in their text.
    together: u32,
}

#[derive(Clone, Copy, Default)]
struct TermTally {
    /// The sum of the worth of all its pairs.
    worth: f32,
    /// How many entries have it somewhere in their text.
    uses: u32,
}

/// What notes leave of a term's worth. A label limits it to a field, a region or a register, and a gloss to one sense.
fn freedom(side: &Side<&str>) -> f32 {
    let has = |kind: Kind| notes::each(side.note).any(|note| notes::kind(note) == kind);
    let is_affix = side.text.ends_with(['…', '-']) || side.text.starts_with(['…', '-']);
    let factors = [
        (has(Kind::Register), 0.3),
        (has(Kind::Subject), 0.7),
        (has(Kind::Gloss), 0.7),
        (is_affix, 0.01),
    ];
    factors
        .into_iter()
        .filter(|&(applies, _)| applies)
        .map(|(_, factor)| factor)
        .product()
}

/// For each term of an entry, its id and its share in the worth of a pair.
fn terms(entry: &Entry<'_>) -> [Vec<(Id, f32)>; 2] {
    let term = |(at, side): (usize, &Side<&str>)| {
        (
            id(&spelling::bare(side.text)),
            freedom(side) / (1.0 + at as f32 / 2.0),
        )
    };
    entry
        .sides
        .each_ref()
        .map(|sides| sides.iter().enumerate().map(term).collect())
}

/// The words and whole terms of one side of an entry.
fn wording(sides: &[Side<&str>]) -> Vec<Id> {
    let mut ids = Vec::new();
    for bare in sides.iter().map(|side| spelling::bare(side.text)) {
        for id in std::iter::once(&*bare).chain(tokens::words(&bare)).map(id) {
            if ids.len() < MOST_WORDS_COUNTED && !ids.contains(&id) {
                ids.push(id);
            }
        }
    }
    ids
}

#[derive(Default)]
struct Tallies {
    pairs: HashMap<Id, PairTally>,
    terms: [HashMap<Id, TermTally>; 2],
}

impl Tallies {
    /// A follower is worth a part of what its head is, so the plural of an everyday word is everyday too.
    fn list(&mut self, entry: &Entry<'_>, head_worth: &mut f32) {
        let worth = match entry.place {
            Place::Head { followers } => {
                *head_worth = (1.0 + followers as f32).sqrt();
                *head_worth
            }
            Place::Follower => *head_worth * 0.4,
            Place::LaterSense => 0.5,
        };
        let [words, translations] = terms(entry);
        for &(word, word_share) in &words {
            for &(translation, share) in &translations {
                let worth = worth * word_share * share;
                self.pairs
                    .entry(joint(word, translation))
                    .or_default()
                    .worth += worth;
                self.terms[0].entry(word).or_default().worth += worth;
                self.terms[1].entry(translation).or_default().worth += worth;
            }
        }
    }

    fn count_uses(&mut self, entry: &Entry<'_>) {
        let mut listed = entry.sides.each_ref().map(|sides| wording(sides));
        for (ids, terms) in listed.iter_mut().zip(&mut self.terms) {
            ids.retain(|id| terms.get_mut(id).map(|tally| tally.uses += 1).is_some());
        }
        for &word in &listed[0] {
            for &translation in &listed[1] {
                if let Some(tally) = self.pairs.get_mut(&joint(word, translation)) {
                    tally.together += 1;
                }
            }
        }
    }
}

/// How good an answer one side of a pair is for the other.
fn weight(pair: PairTally, answer: TermTally) -> f32 {
    let (together, uses) = (pair.together.max(1) as f32, answer.uses.max(1) as f32);
    let agreement_in_reverse = pair.worth / answer.worth;
    pair.worth.ln() + together.ln() + 0.1 * uses.ln() + 0.2 * agreement_in_reverse.ln()
}

/// Calls `give` for each word of each entry with each of its translations, in order, with the weight of either side.
pub fn weigh<'a, E: ExactSizeIterator<Item = Entry<'a>>>(
    entries: impl Fn() -> E,
    mut give: impl FnMut([i32; 2]),
) -> Result<()> {
    let progress = Progress::new("ranking the translations", Some(3 * entries().len() as u64));
    let pass = |each: &mut dyn FnMut(&Entry<'a>)| {
        entries().try_for_each(|entry| {
            progress.advance(1);
            each(&entry);
            interrupt::check()
        })
    };
    let (mut tallies, mut head_worth) = (Tallies::default(), 1.0);
    pass(&mut |entry| tallies.list(entry, &mut head_worth))?;
    pass(&mut |entry| tallies.count_uses(entry))?;
    pass(&mut |entry| {
        let [words, translations] = terms(entry);
        for &(word, word_share) in &words {
            for &(translation, share) in &translations {
                let pair = tallies.pairs[&joint(word, translation)];
                // Of the mentions of one pair, the least restricted lends its notes.
                let mention = 0.05 * word_share * share;
                let answers = [tallies.terms[0][&word], tallies.terms[1][&translation]];
                give(
                    answers.map(|answer| (100.0 * (weight(pair, answer) + mention)).round() as i32),
                );
            }
        }
    })
}
