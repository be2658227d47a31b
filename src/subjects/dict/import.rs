//! Storing what was read from a file.

use std::hash::BuildHasher;

use flate2::Crc;
use foldhash::HashMap;
use foldhash::quality::RandomState;

use super::{Collection, Dictionary, Pair, library, sql};
use crate::base::error::Result;
use crate::store::Tx;

/// What to do about a different dictionary that already has the name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stored {
    pub name: String,
    pub added: usize,
    pub unchanged: usize,
    pub removed: usize,
}

#[derive(Default)]
struct Checksum(Crc);

impl Checksum {
    fn add(&mut self, pair: Pair<&str>) {
        for side in [pair.word, pair.translation] {
            let weight = side.standing.weight.unwrap_or(0).to_le_bytes();
            let parts = [
                side.text.as_bytes(),
                &[0],
                side.note.as_bytes(),
                &[side.standing.pinned.into()],
                &weight,
            ];
            parts.into_iter().for_each(|part| self.0.update(part));
        }
    }

    fn value(&self) -> i64 {
        i64::from(self.0.amount() >> 1) << 32 | i64::from(self.0.sum())
    }
}

/// What a stored dictionary holds, without its text.
struct Contents {
    hasher: RandomState,
    /// For each pair, which of its sides are pinned.
    pins: HashMap<u64, [bool; 2]>,
    checksum: Checksum,
}

impl Contents {
    fn of(tx: &Tx<'_>, id: i64) -> Result<Self> {
        let (hasher, mut pins, mut checksum) = (
            RandomState::default(),
            HashMap::default(),
            Checksum::default(),
        );
        sql::each_pair(tx, id, |pair| {
            let pinned = [pair.word.standing.pinned, pair.translation.standing.pinned];
            pins.insert(
                hasher.hash_one((pair.word.text, pair.translation.text)),
                pinned,
            );
            checksum.add(pair);
            Ok(())
        })?;
        Ok(Self {
            hasher,
            pins,
            checksum,
        })
    }

    fn find(&self, pair: &Pair<&str>) -> Option<[bool; 2]> {
        self.pins
            .get(
                &self
                    .hasher
                    .hash_one((pair.word.text, pair.translation.text)),
            )
            .copied()
    }
}

/// Stores the pairs under a name. Nothing is returned if a different dictionary has it and is to be kept.
/// A replacement keeps the pins of the pairs that it still has.
pub fn store(
    tx: &Tx<'_>,
    name: &str,
    collection: &Collection,
    existing: Existing,
) -> Result<Option<Stored>> {
    let mut checksum = Checksum::default();
    collection.pairs().for_each(|pair| checksum.add(pair));
    let (checksum, count) = (checksum.value(), collection.pairs().len());
    let Some(Dictionary { id: Some(id), name }) = library::own_named(tx, name)? else {
        let id = library::create(tx, name)?;
        sql::set_origin(tx, id, &collection.about, checksum)?;
        sql::append(tx, id, collection.pairs())?;
        return Ok(Some(Stored {
            name: name.to_owned(),
            added: count,
            ..Stored::default()
        }));
    };
    let same = Stored {
        name,
        unchanged: count,
        ..Stored::default()
    };
    if existing == Existing::Keep && sql::origin(tx, id)?.checksum == Some(checksum) {
        return Ok(Some(same));
    }
    let old = Contents::of(tx, id)?;
    if old.checksum.value() == checksum {
        return Ok(Some(same));
    }
    if existing == Existing::Keep {
        return Ok(None);
    }
    let mut unchanged = 0;
    let with_old_pins = collection.pairs().map(|mut pair| {
        if let Some([word, translation]) = old.find(&pair) {
            pair.word.standing.pinned |= word;
            pair.translation.standing.pinned |= translation;
            unchanged += 1;
        }
        pair
    });
    sql::remove_pairs(tx, id)?;
    sql::append(tx, id, with_old_pins)?;
    sql::set_origin(tx, id, &collection.about, checksum)?;
    Ok(Some(Stored {
        added: count - unchanged,
        unchanged,
        removed: old.pins.len().saturating_sub(unchanged),
        ..same
    }))
}

/// Adds to a dictionary the pairs that it lacks.
pub fn merge(tx: &Tx<'_>, dictionary: &Dictionary, collection: &Collection) -> Result<Stored> {
    let id = library::editable(tx, dictionary)?;
    let old = Contents::of(tx, id)?;
    let new: Vec<_> = collection
        .pairs()
        .filter(|pair| old.find(pair).is_none())
        .collect();
    let (added, unchanged) = (new.len(), collection.pairs().len() - new.len());
    sql::append(tx, id, new.into_iter())?;
    Ok(Stored {
        name: dictionary.name.clone(),
        added,
        unchanged,
        removed: 0,
    })
}
