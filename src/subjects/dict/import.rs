//! Storing what was read from a file.

use std::hash::BuildHasher;

use flate2::Crc;
use foldhash::HashMap;
use foldhash::quality::RandomState;

use super::model::{BySide, Dictionary, DictionaryId, Languages, Pair};
use super::rules::collection::PairCollection;
use super::{library, sql};
use crate::base::error::Result;
use crate::store::Tx;

/// What to do about a different dictionary that already has the name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfNameTaken {
    Keep,
    Replace,
}

pub enum StoreOutcome {
    Stored(ImportedPairs),
    /// A different dictionary has the name, and was kept.
    NameTaken,
}

pub struct ImportedPairs {
    pub dictionary_name: String,
    pub counts: PairCounts,
}

#[derive(Default)]
pub struct PairCounts {
    pub added: usize,
    pub unchanged: usize,
    pub removed: usize,
}

/// Stores the pairs as the dictionary of this name.
pub fn store(
    tx: &Tx<'_>,
    name: &str,
    collection: &PairCollection,
    if_taken: IfNameTaken,
) -> Result<StoreOutcome> {
    let checksum = checksum_of(collection);
    let Some(Dictionary {
        id: Some(id), name, ..
    }) = library::stored_named(tx, name)?
    else {
        let counts = create(tx, name, collection, checksum)?;
        return Ok(stored_as(name, counts));
    };

    let no_change = PairCounts {
        unchanged: collection.len(),
        ..PairCounts::default()
    };
    // The file that was imported before is not a different dictionary, even after edits.
    if if_taken == IfNameTaken::Keep
        && sql::dictionaries::import_checksum(tx, id)? == Some(checksum)
    {
        return Ok(stored_as(&name, no_change));
    }
    let old = OldPairs::read(tx, id)?;
    if old.checksum.value() == checksum {
        return Ok(stored_as(&name, no_change));
    }
    if if_taken == IfNameTaken::Keep {
        return Ok(StoreOutcome::NameTaken);
    }

    let counts = replace_pairs(tx, id, &old, collection)?;
    sql::dictionaries::set_origin(tx, id, &collection.about, checksum)?;
    sql::dictionaries::set_has_built_in_words(tx, id, false)?;
    sql::removed::clear(tx, id)?;
    settle_languages(tx, id, collection.languages)?;
    Ok(stored_as(&name, counts))
}

fn stored_as(name: &str, counts: PairCounts) -> StoreOutcome {
    StoreOutcome::Stored(ImportedPairs {
        dictionary_name: name.to_owned(),
        counts,
    })
}

fn create(
    tx: &Tx<'_>,
    name: &str,
    collection: &PairCollection,
    checksum: i64,
) -> Result<PairCounts> {
    let id = library::create(tx, name)?;
    sql::dictionaries::set_origin(tx, id, &collection.about, checksum)?;
    sql::pairs::append(tx, id, collection.pairs())?;
    settle_languages(tx, id, collection.languages)?;
    Ok(PairCounts {
        added: collection.len(),
        ..PairCounts::default()
    })
}

/// Stores the languages that were stated, and for the rest those that the words show.
fn settle_languages(tx: &Tx<'_>, id: DictionaryId, stated: Languages) -> Result<()> {
    let mut languages = stated;
    if stated.word.is_none() || stated.translation.is_none() {
        languages = stated.or(library::languages_of_words(tx, id)?);
    }
    sql::dictionaries::set_languages(tx, id, languages)
}

/// A pair that the dictionary already had keeps its pins.
fn replace_pairs(
    tx: &Tx<'_>,
    id: DictionaryId,
    old: &OldPairs,
    collection: &PairCollection,
) -> Result<PairCounts> {
    let mut unchanged = 0;
    let with_old_pins = collection.pairs().map(|mut pair| {
        if let Some(pins) = old.pins_of(&pair) {
            pair.word.priority.pinned |= pins.word;
            pair.translation.priority.pinned |= pins.translation;
            unchanged += 1;
        }
        pair
    });
    sql::pairs::remove_all(tx, id)?;
    sql::pairs::append(tx, id, with_old_pins)?;

    Ok(PairCounts {
        added: collection.len() - unchanged,
        unchanged,
        removed: old.pins.len().saturating_sub(unchanged),
    })
}

/// Adds to a dictionary the pairs that it lacks.
pub fn merge(
    tx: &Tx<'_>,
    dictionary: &Dictionary,
    collection: &PairCollection,
) -> Result<ImportedPairs> {
    let id = library::editable_id(tx, dictionary)?;
    let old = OldPairs::read(tx, id)?;
    let new_pairs: Vec<_> = collection
        .pairs()
        .filter(|pair| old.pins_of(pair).is_none())
        .collect();

    let counts = PairCounts {
        added: new_pairs.len(),
        unchanged: collection.len() - new_pairs.len(),
        removed: 0,
    };
    sql::pairs::append(tx, id, new_pairs.into_iter())?;
    settle_languages(tx, id, dictionary.languages.or(collection.languages))?;
    Ok(ImportedPairs {
        dictionary_name: dictionary.name.clone(),
        counts,
    })
}

/// What a stored dictionary holds. Its pairs are known by their hashes, to save memory.
#[derive(Default)]
struct OldPairs {
    hasher: RandomState,
    /// For each pair, which of its sides are pinned.
    pins: HashMap<u64, BySide<bool>>,
    checksum: PairChecksum,
}

impl OldPairs {
    fn read(tx: &Tx<'_>, id: DictionaryId) -> Result<Self> {
        let mut old = Self::default();
        sql::pairs::each_pair(tx, id, |pair| {
            let pins = BySide {
                word: pair.word.priority.pinned,
                translation: pair.translation.priority.pinned,
            };
            old.pins.insert(old.hash(&pair), pins);
            old.checksum.add(pair);
            Ok(())
        })?;
        Ok(old)
    }

    fn hash(&self, pair: &Pair<&str>) -> u64 {
        let texts = (pair.word.text, pair.translation.text);
        self.hasher.hash_one(texts)
    }

    /// None if the dictionary lacks the pair.
    fn pins_of(&self, pair: &Pair<&str>) -> Option<BySide<bool>> {
        self.pins.get(&self.hash(pair)).copied()
    }
}

fn checksum_of(collection: &PairCollection) -> i64 {
    let mut checksum = PairChecksum::default();
    for pair in collection.pairs() {
        checksum.add(pair);
    }
    checksum.value()
}

/// Its value is stored, so after a change here a file that was imported before would seem new.
#[derive(Default)]
struct PairChecksum(Crc);

impl PairChecksum {
    fn add(&mut self, pair: Pair<&str>) {
        for side in [pair.word, pair.translation] {
            let weight = side.priority.weight.unwrap_or(0);
            self.0.update(side.text.as_bytes());
            self.0.update(&[0]);
            self.0.update(side.note.as_bytes());
            self.0.update(&[side.priority.pinned.into()]);
            self.0.update(&weight.to_le_bytes());
        }
    }

    /// The length in the upper half, halved to keep the value positive, and the CRC in the lower.
    fn value(&self) -> i64 {
        let half_length = i64::from(self.0.amount() >> 1);
        (half_length << 32) | i64::from(self.0.sum())
    }
}
