//! Weighing the translations in a published dictionary, whose own order is alphabetical, so that
//! the everyday one comes first.
//!
//! Every signal comes from the dictionary itself, and none from a list of words. The weights are
//! worked out once, on import and for both directions, since each needs the whole dictionary.
//! `data/dict/ranking` measures the effect of a change to the factors here.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::notes::{self, NoteKind};
use super::{spelling, tokens};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::progress::Progress;
use crate::subjects::dict::model::{BySide, Side};

/// A follower is worth this part of its head, so the plural of an everyday word is everyday too.
const FOLLOWER_FACTOR: f32 = 0.4;
const LATER_SENSE_WORTH: f32 = 0.5;
const MISFILED_WORTH: f32 = 0.002;

/// What is left of a term's worth when a note limits it to a register, a field or one sense.
const NOTE_FACTORS: [(NoteKind, f32); 3] = [
    (NoteKind::Register, 0.3),
    (NoteKind::Subject, 0.7),
    (NoteKind::Gloss, 0.7),
];
/// What is left of the worth of a prefix or suffix, such as `Hunde…`.
const AFFIX_FACTOR: f32 = 0.01;

// How much the lesser signals count in a weight, where a pair's worth counts 1.
const USES_FACTOR: f32 = 0.1;
const REVERSE_AGREEMENT_FACTOR: f32 = 0.2;
const MENTION_FACTOR: f32 = 0.05;

/// Weights are stored as whole hundredths.
const WEIGHT_SCALE: f32 = 100.0;

/// Only so many different words of each side of an entry are counted, since every word of one side
/// is tried with every word of the other.
const MOST_WORDS_COUNTED: usize = 24;

/// Synonyms in one language that are translated by synonyms in the other.
pub struct PublishedEntry<'a> {
    pub synonyms: BySide<Vec<Side<&'a str>>>,
    pub role: EntryRole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryRole {
    /// A headword's first sense, which is followed by so many forms, phrases and examples.
    Head { followers: usize },
    /// One of those forms, phrases or examples.
    Follower,
    /// A headword's second or later sense.
    LaterSense,
    /// A phrase that is listed under its first word alone.
    Misfiled,
}

/// Calls `give` with the weights of each pair: entry by entry, each word with each translation.
pub fn weigh<'a>(
    entries: impl ExactSizeIterator<Item = PublishedEntry<'a>> + Clone,
    mut give: impl FnMut(BySide<i32>),
) -> Result<()> {
    const PASSES: u64 = 3;
    let steps = PASSES * entries.len() as u64;
    let progress = Progress::new("ranking the translations", Some(steps));
    let mut tallies = Tallies::default();

    let mut head_worth = 1.0;
    for entry in entries.clone() {
        take_step(&progress)?;
        let worth = match entry.role {
            EntryRole::Head { followers } => {
                head_worth = (1.0 + followers as f32).sqrt();
                head_worth
            }
            EntryRole::Follower => head_worth * FOLLOWER_FACTOR,
            EntryRole::LaterSense => LATER_SENSE_WORTH,
            EntryRole::Misfiled => MISFILED_WORTH,
        };
        tallies.add_worth(&entry, worth);
    }

    for entry in entries.clone() {
        take_step(&progress)?;
        tallies.count_uses(&entry);
    }

    for entry in entries {
        take_step(&progress)?;
        let words = terms(&entry.synonyms.word);
        let translations = terms(&entry.synonyms.translation);
        for word in &words {
            for translation in &translations {
                give(tallies.weights(word, translation));
            }
        }
    }
    Ok(())
}

#[inline]
fn take_step(progress: &Progress) -> Result<()> {
    progress.advance(1);
    interrupt::check()
}

/// Stands for a text as it would be found in a sentence. It spares the tallies a million strings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TermHash(u64);

impl TermHash {
    #[inline]
    fn of(bare: &str) -> Self {
        Self(FixedState::default().hash_one(bare))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PairHash(u64);

impl PairHash {
    #[inline]
    fn of(word: TermHash, translation: TermHash) -> Self {
        Self(word.0.rotate_left(1) ^ translation.0)
    }
}

/// One synonym in one entry.
struct Term {
    hash: TermHash,
    /// How much of the entry's worth its pairs get: less if it is restricted, or comes late.
    share: f32,
}

fn terms(synonyms: &[Side<&str>]) -> Vec<Term> {
    let mut terms = Vec::with_capacity(synonyms.len());
    for (index, side) in synonyms.iter().enumerate() {
        let lateness = 1.0 + index as f32 / 2.0;
        terms.push(Term {
            hash: TermHash::of(&spelling::bare(side.text)),
            share: generality(side) / lateness,
        });
    }
    terms
}

/// 1 for a term that nothing restricts, and less for others.
fn generality(side: &Side<&str>) -> f32 {
    let mut generality = 1.0;
    for (kind, factor) in NOTE_FACTORS {
        if notes::notes_in(side.note).any(|note| NoteKind::of(note) == kind) {
            generality *= factor;
        }
    }
    if side.text.ends_with(['…', '-']) || side.text.starts_with(['…', '-']) {
        generality *= AFFIX_FACTOR;
    }
    generality
}

#[derive(Clone, Copy, Default)]
struct PairTally {
    /// The sum of the worth of the entries that list the pair.
    worth: f32,
    /// How many entries have both of its sides somewhere in their text.
    uses: u32,
}

#[derive(Clone, Copy, Default)]
struct TermTally {
    /// The sum of the worth of all its pairs.
    worth: f32,
    /// How many entries have it somewhere in their text.
    uses: u32,
}

type TermTallies = HashMap<TermHash, TermTally>;

#[derive(Default)]
struct Tallies {
    pairs: HashMap<PairHash, PairTally>,
    words: TermTallies,
    translations: TermTallies,
}

impl Tallies {
    fn add_worth(&mut self, entry: &PublishedEntry<'_>, entry_worth: f32) {
        let words = terms(&entry.synonyms.word);
        let translations = terms(&entry.synonyms.translation);
        for word in &words {
            for translation in &translations {
                let worth = entry_worth * word.share * translation.share;
                let pair = PairHash::of(word.hash, translation.hash);
                self.pairs.entry(pair).or_default().worth += worth;
                self.words.entry(word.hash).or_default().worth += worth;
                self.translations.entry(translation.hash).or_default().worth += worth;
            }
        }
    }

    /// Only the terms and pairs that [`Self::add_worth`] has seen are counted.
    fn count_uses(&mut self, entry: &PublishedEntry<'_>) {
        let words = count_term_uses(&entry.synonyms.word, &mut self.words);
        let translations = count_term_uses(&entry.synonyms.translation, &mut self.translations);
        for &word in &words {
            for &translation in &translations {
                if let Some(tally) = self.pairs.get_mut(&PairHash::of(word, translation)) {
                    tally.uses += 1;
                }
            }
        }
    }

    #[inline]
    fn weights(&self, word: &Term, translation: &Term) -> BySide<i32> {
        let pair = self.pairs[&PairHash::of(word.hash, translation.hash)];
        // Where several entries list one pair, this makes the least restricted the weightiest, and
        // its notes are the ones that are kept.
        let mention = MENTION_FACTOR * word.share * translation.share;
        BySide {
            word: weight(pair, self.words[&word.hash], mention),
            translation: weight(pair, self.translations[&translation.hash], mention),
        }
    }
}

/// Counts a use of each known term that stands in these synonyms, and returns those terms.
fn count_term_uses(synonyms: &[Side<&str>], tallies: &mut TermTallies) -> Vec<TermHash> {
    let mut used = terms_and_their_words(synonyms);
    used.retain(|hash| {
        let Some(tally) = tallies.get_mut(hash) else {
            return false;
        };
        tally.uses += 1;
        true
    });
    used
}

fn terms_and_their_words(synonyms: &[Side<&str>]) -> Vec<TermHash> {
    let mut hashes = Vec::new();
    for side in synonyms {
        let bare = spelling::bare(side.text);
        for text in std::iter::once(&*bare).chain(tokens::words(&bare)) {
            let hash = TermHash::of(text);
            if hashes.len() < MOST_WORDS_COUNTED && !hashes.contains(&hash) {
                hashes.push(hash);
            }
        }
    }
    hashes
}

/// How good an answer one side of a pair is for the other.
#[inline]
fn weight(pair: PairTally, answer: TermTally, mention: f32) -> i32 {
    let pair_uses = pair.uses.max(1) as f32;
    let answer_uses = answer.uses.max(1) as f32;
    // Near 1 if the answer mostly leads back to the word.
    let reverse_agreement = pair.worth / answer.worth;

    let weight = pair.worth.ln()
        + pair_uses.ln()
        + USES_FACTOR * answer_uses.ln()
        + REVERSE_AGREEMENT_FACTOR * reverse_agreement.ln()
        + mention;
    (WEIGHT_SCALE * weight).round() as i32
}
