//! A stored dictionary's pairs by their keys.
//!
//! It is asked through its index in the database, so one line costs the same
//! whatever the dictionary's size. A small one is loaded whole for a long text.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use crate::base::error::Result;
use crate::subjects::dict::model::{DictionaryId, Direction, LONGEST_PHRASE_BYTES, Pair};
use crate::subjects::dict::rules::{english, spelling};
use crate::subjects::dict::sql;

const MOST_PAIRS_LOADED: i64 = 50_000;

pub struct PairsByKey {
    direction: Direction,
    storage: PairStorage,
}

enum PairStorage {
    Database(DictionaryId),
    Memory(LoadedPairs),
}

impl PairsByKey {
    pub fn new(id: DictionaryId, direction: Direction) -> Self {
        let storage = PairStorage::Database(id);
        Self { direction, storage }
    }

    pub fn load_if_small(&mut self, db: &Connection) -> Result<()> {
        if let PairStorage::Database(id) = self.storage
            && sql::pairs::highest_position(db, id)? <= MOST_PAIRS_LOADED
        {
            self.storage = PairStorage::Memory(LoadedPairs::read(db, id, self.direction)?);
        }
        Ok(())
    }

    pub fn with_key(&self, db: &Connection, key: &str) -> Result<Vec<Pair>> {
        match &self.storage {
            PairStorage::Database(id) => {
                let pairs = sql::pairs::with_key(db, *id, self.direction, key)?;
                Ok(pairs.into_iter().map(|stored| stored.pair).collect())
            }
            PairStorage::Memory(loaded) => Ok(loaded.by_key.get(key).cloned().unwrap_or_default()),
        }
    }

    /// False only if it is certain that every entry is a single word.
    pub fn may_have_phrases(&self) -> bool {
        match &self.storage {
            PairStorage::Database(_) => true,
            PairStorage::Memory(loaded) => {
                loaded.has_infinitives || !loaded.phrase_beginnings.is_empty()
            }
        }
    }

    /// Whether some longer phrase begins with this key.
    pub fn has_phrase_after(&self, db: &Connection, key: &str) -> Result<bool> {
        match &self.storage {
            PairStorage::Database(id) => sql::pairs::has_phrase_after(db, *id, self.direction, key),
            PairStorage::Memory(loaded) => Ok(loaded.phrase_beginnings.contains(key)),
        }
    }

    /// The keys that are so many characters long: once for each pair from the database, and once
    /// each from memory.
    pub fn each_key(
        &self,
        db: &Connection,
        lengths: RangeInclusive<usize>,
        mut each: impl FnMut(&str),
    ) -> Result<()> {
        match &self.storage {
            PairStorage::Database(id) => {
                sql::pairs::each_key(db, *id, self.direction, lengths, each)
            }
            PairStorage::Memory(loaded) => {
                for key in loaded.by_key.keys() {
                    if lengths.contains(&key.chars().count()) {
                        each(key);
                    }
                }
                Ok(())
            }
        }
    }
}

#[derive(Default)]
struct LoadedPairs {
    by_key: HashMap<String, Vec<Pair>>,
    /// The keys that some longer phrase begins with.
    phrase_beginnings: HashSet<String>,
    /// `to jump` is a phrase in a text, although its key is one word.
    has_infinitives: bool,
}

impl LoadedPairs {
    fn read(db: &Connection, id: DictionaryId, direction: Direction) -> Result<Self> {
        let mut loaded = Self::default();
        sql::pairs::each_pair(db, id, |pair| {
            loaded.add(pair.facing(direction));
            Ok(())
        })?;
        Ok(loaded)
    }

    fn add(&mut self, pair: Pair<&str>) {
        self.has_infinitives |= english::is_infinitive(pair.word.text);

        let key = spelling::key(pair.word.text);
        for beginning in spelling::phrase_beginnings(&key) {
            if beginning.len() > LONGEST_PHRASE_BYTES {
                break;
            }
            self.phrase_beginnings.insert(beginning.to_owned());
        }

        // Most keys have one pair, and a vector would otherwise make room for four.
        let pairs = self
            .by_key
            .entry(key)
            .or_insert_with(|| Vec::with_capacity(1));
        pairs.push(pair.owned());
    }
}
