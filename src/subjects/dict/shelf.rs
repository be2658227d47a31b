//! Finding a word or phrase in several dictionaries.
//!
//! A stored dictionary is asked through its index, so one line costs the same whatever the dictionary's size. A small one
//! is loaded whole for a long text.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::spelling::{self, Closeness};
use super::translate::LONGEST_PHRASE_BYTES;
use super::{Dictionary, Direction, Pair, english, sql};
use crate::base::error::Result;

const MOST_PAIRS_LOADED: i64 = 50_000;

pub struct Shelf {
    volumes: Vec<Volume>,
    direction: Direction,
}

struct Volume {
    dictionary: Dictionary,
    access: Access,
}

enum Access {
    Indexed { id: i64 },
    Loaded(Loaded),
}

#[derive(Default)]
struct Loaded {
    pairs: HashMap<String, Vec<Pair>>,
    /// The keys that some longer phrase begins with.
    beginnings: HashSet<String>,
    has_infinitives: bool,
}

impl Loaded {
    fn from(db: &Connection, dictionary: &Dictionary, direction: Direction) -> Result<Self> {
        let mut loaded = Self::default();
        dictionary.each_pair(db, |pair| {
            let pair = pair.facing(direction);
            let key = spelling::key(pair.word.text);
            loaded.has_infinitives |= english::is_infinitive(pair.word.text);
            loaded.beginnings.extend(
                spelling::beginnings(&key)
                    .take_while(|start| start.len() <= LONGEST_PHRASE_BYTES)
                    .map(String::from),
            );
            loaded
                .pairs
                .entry(key)
                .or_insert_with(|| Vec::with_capacity(1))
                .push(pair.owned());
            Ok(())
        })?;
        Ok(loaded)
    }
}

impl Volume {
    fn pairs_under(&self, db: &Connection, direction: Direction, key: &str) -> Result<Vec<Pair>> {
        Ok(match &self.access {
            Access::Indexed { id } => sql::pairs_under(db, *id, direction, key)?
                .into_iter()
                .map(|(_, pair)| pair)
                .collect(),
            Access::Loaded(loaded) => loaded.pairs.get(key).cloned().unwrap_or_default(),
        })
    }

    fn may_have_phrases(&self) -> bool {
        !matches!(&self.access, Access::Loaded(loaded) if loaded.beginnings.is_empty() && !loaded.has_infinitives)
    }

    fn has_phrase_after(&self, db: &Connection, direction: Direction, key: &str) -> Result<bool> {
        match &self.access {
            Access::Indexed { id } => sql::has_phrase_after(db, *id, direction, key),
            Access::Loaded(loaded) => Ok(loaded.beginnings.contains(key)),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Found {
    pub pair: Pair,
    /// Which of the shelf's dictionaries has it.
    pub volume: usize,
    closeness: Closeness,
}

impl Shelf {
    pub fn new(
        db: &Connection,
        dictionaries: Vec<Dictionary>,
        direction: Direction,
    ) -> Result<Self> {
        let volume = |dictionary: Dictionary| {
            let access = match dictionary.id {
                Some(id) => Access::Indexed { id },
                None => Access::Loaded(Loaded::from(db, &dictionary, direction)?),
            };
            Ok(Volume { dictionary, access })
        };
        Ok(Self {
            volumes: dictionaries
                .into_iter()
                .map(volume)
                .collect::<Result<_>>()?,
            direction,
        })
    }

    pub(super) fn load_small_ones(&mut self, db: &Connection) -> Result<()> {
        for volume in &mut self.volumes {
            if let Access::Indexed { id } = volume.access
                && sql::last_position(db, id)? <= MOST_PAIRS_LOADED
            {
                volume.access =
                    Access::Loaded(Loaded::from(db, &volume.dictionary, self.direction)?);
            }
        }
        Ok(())
    }

    pub fn dictionary(&self, volume: usize) -> &Dictionary {
        &self.volumes[volume].dictionary
    }

    /// Every pair with the text's key, the best first. `to jump` finds only verbs, but `jump` finds `to jump` too.
    fn under(&self, db: &Connection, text: &str) -> Result<Vec<Found>> {
        let (key, wants_a_verb, mut all) = (
            spelling::key(text),
            english::is_infinitive(text),
            Vec::new(),
        );
        for (volume, book) in self.volumes.iter().enumerate() {
            for pair in book.pairs_under(db, self.direction, &key)? {
                if !wants_a_verb || english::is_infinitive(&pair.word.text) {
                    all.push(Found {
                        closeness: spelling::closeness(text, &pair.word.text),
                        volume,
                        pair,
                    });
                }
            }
        }
        all.sort_by_key(
            |Found {
                 pair,
                 volume,
                 closeness,
             }| {
                (
                    *volume,
                    *closeness,
                    Reverse(pair.translation.standing),
                    english::is_infinitive(&pair.word.text),
                )
            },
        );
        Ok(all)
    }

    /// The translations of a word or phrase, the preferred one first: those of the form itself, whatever its case, or
    /// else those of its English base form, or else those that differ in their accents.
    pub fn look_up(&self, db: &Connection, text: &str) -> Result<Vec<Found>> {
        let is_close = |found: &Found| found.closeness < Closeness::WithoutAccents;
        let mut all = self.under(db, text)?;
        if all.iter().any(is_close) {
            all.retain(is_close);
            return Ok(all);
        }
        let mut of_bases = Vec::new();
        for base in english::uninflected(text) {
            of_bases.extend(self.under(db, &base)?.into_iter().filter(is_close));
        }
        let is_a_verb = english::has_a_verb_ending(text);
        of_bases.sort_by_key(|found| {
            (
                found.volume,
                is_a_verb && !english::is_infinitive(&found.pair.word.text),
            )
        });
        Ok(if of_bases.is_empty() { all } else { of_bases })
    }

    /// Whether the text may be the start of a longer phrase.
    pub(super) fn may_go_on(&self, db: &Connection, text: &str) -> Result<bool> {
        if !self.volumes.iter().any(Volume::may_have_phrases) {
            return Ok(false);
        }
        for start in
            std::iter::once(text.to_owned()).chain(english::with_first_word_uninflected(text))
        {
            let key = spelling::key(&start);
            for volume in &self.volumes {
                if key == "to" || volume.has_phrase_after(db, self.direction, &key)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A few words that are spelt nearly so: the nearest first, and then those with the most translations.
    pub fn near(&self, db: &Connection, text: &str) -> Result<Vec<String>> {
        let key = spelling::key(text);
        let length = key.chars().count();
        let most_slips = if length > 60 {
            0
        } else {
            ((length + 1) / 3).min(2)
        };
        let mut near: HashMap<String, (usize, Reverse<usize>)> = HashMap::default();
        let mut consider = |other: &str| {
            let is_in_reach = other.chars().count().abs_diff(length) <= most_slips;
            if let Some(slips) = is_in_reach
                .then(|| strsim::osa_distance(&key, other))
                .filter(|&slips| slips <= most_slips)
            {
                near.entry(other.to_owned())
                    .or_insert((slips, Reverse(0)))
                    .1
                    .0 += 1;
            }
        };
        for volume in &self.volumes {
            match &volume.access {
                Access::Loaded(loaded) => loaded.pairs.keys().for_each(|other| consider(other)),
                Access::Indexed { id } => {
                    sql::each_key(
                        db,
                        *id,
                        self.direction,
                        [length - most_slips, length + most_slips],
                        &mut consider,
                    )?;
                }
            }
        }
        let mut near: Vec<_> = near
            .into_iter()
            .map(|(key, nearness)| (nearness, key))
            .collect();
        near.sort();
        let mut words = Vec::new();
        for (_, key) in near.iter().take(3) {
            words.extend(
                self.under(db, key)?
                    .first()
                    .map(|found| spelling::bare(&found.pair.word.text)),
            );
        }
        Ok(words)
    }
}
