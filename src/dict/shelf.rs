//! Finding a word or phrase in several dictionaries.
//!
//! A stored dictionary is asked through its index, so one line costs the same whatever the dictionary's size. A small one
//! is loaded whole once it has been asked often enough for that to pay.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::spelling::{self, Closeness};
use super::translate::LONGEST_PHRASE_BYTES;
use super::{Dictionary, Direction, Pair, english, sql};
use crate::error::Result;

const MOST_PAIRS_LOADED: i64 = 100_000;
const QUERIES_BEFORE_LOADING: i64 = 200;
/// Loading this many pairs takes about as long as one query.
const PAIRS_PER_QUERY: i64 = 8;

pub struct Shelf {
    volumes: Vec<Volume>,
    direction: Direction,
}

struct Volume {
    dictionary: Dictionary,
    access: Access,
}

enum Access {
    Indexed { id: i64, queries: i64 },
    Loaded(Loaded),
}

#[derive(Default)]
struct Loaded {
    pairs: HashMap<String, Vec<Pair>>,
    /// The keys that some longer phrase begins with.
    beginnings: HashSet<String>,
}

impl Loaded {
    fn from(db: &Connection, dictionary: &Dictionary, direction: Direction) -> Result<Self> {
        let mut loaded = Self::default();
        dictionary.each_pair(db, |pair| {
            let pair = pair.facing(direction);
            let key = spelling::key(pair.word.text);
            loaded.beginnings.extend(
                spelling::beginnings(&key).take_while(|start| start.len() <= LONGEST_PHRASE_BYTES).map(String::from),
            );
            loaded.pairs.entry(key).or_insert_with(|| Vec::with_capacity(1)).push(pair.owned());
            Ok(())
        })?;
        Ok(loaded)
    }
}

impl Volume {
    fn pairs_under(&mut self, db: &Connection, direction: Direction, key: &str) -> Result<Vec<Pair>> {
        if let Access::Indexed { id, queries } = &mut self.access {
            *queries += 1;
            if *queries % QUERIES_BEFORE_LOADING == 0
                && sql::last_position(db, *id)? <= MOST_PAIRS_LOADED.min(*queries * PAIRS_PER_QUERY)
            {
                self.access = Access::Loaded(Loaded::from(db, &self.dictionary, direction)?);
            }
        }
        Ok(match &self.access {
            Access::Indexed { id, .. } => {
                sql::pairs_under(db, *id, direction, key)?.into_iter().map(|(_, pair)| pair).collect()
            }
            Access::Loaded(loaded) => loaded.pairs.get(key).cloned().unwrap_or_default(),
        })
    }

    fn may_have_phrases(&self) -> bool {
        !matches!(&self.access, Access::Loaded(loaded) if loaded.beginnings.is_empty())
    }

    fn has_phrase_after(&self, db: &Connection, direction: Direction, key: &str) -> Result<bool> {
        match &self.access {
            Access::Indexed { id, .. } => sql::has_phrase_after(db, *id, direction, key),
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
    pub fn new(db: &Connection, dictionaries: Vec<Dictionary>, direction: Direction) -> Result<Self> {
        let volume = |dictionary: Dictionary| {
            let access = match dictionary.id {
                Some(id) => Access::Indexed { id, queries: 0 },
                None => Access::Loaded(Loaded::from(db, &dictionary, direction)?),
            };
            Ok(Volume { dictionary, access })
        };
        Ok(Self { volumes: dictionaries.into_iter().map(volume).collect::<Result<_>>()?, direction })
    }

    pub fn dictionary(&self, volume: usize) -> &Dictionary {
        &self.volumes[volume].dictionary
    }

    /// Every pair with the text's key, the best first. `to jump` finds only verbs, but `jump` finds `to jump` too.
    fn under(&mut self, db: &Connection, text: &str) -> Result<Vec<Found>> {
        let (key, wants_a_verb, mut all) = (spelling::key(text), english::is_infinitive(text), Vec::new());
        for (volume, book) in self.volumes.iter_mut().enumerate() {
            for pair in book.pairs_under(db, self.direction, &key)? {
                if !wants_a_verb || english::is_infinitive(&pair.word.text) {
                    all.push(Found { closeness: spelling::closeness(text, &pair.word.text), volume, pair });
                }
            }
        }
        all.sort_by_key(|Found { pair, volume, closeness }| {
            (*volume, *closeness, Reverse(pair.translation.standing), english::is_infinitive(&pair.word.text))
        });
        Ok(all)
    }

    /// The translations of a word or phrase, the preferred one first: those of the form itself, whatever its case, or
    /// else those of its English base form, or else those that differ in their accents.
    pub fn look_up(&mut self, db: &Connection, text: &str) -> Result<Vec<Found>> {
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
        of_bases.sort_by_key(|found| (found.volume, is_a_verb && !english::is_infinitive(&found.pair.word.text)));
        Ok(if of_bases.is_empty() { all } else { of_bases })
    }

    /// Whether the text may be the start of a longer phrase.
    pub(super) fn may_go_on(&self, db: &Connection, text: &str) -> Result<bool> {
        if text.eq_ignore_ascii_case("to") {
            return Ok(true);
        }
        let has_phrase_after = |text: &str| -> Result<bool> {
            let key = spelling::key(text);
            self.volumes
                .iter()
                .try_fold(false, |has, volume| Ok(has || volume.has_phrase_after(db, self.direction, &key)?))
        };
        Ok(self.volumes.iter().any(Volume::may_have_phrases)
            && (has_phrase_after(text)?
                || english::with_first_word_uninflected(text)
                    .iter()
                    .try_fold(false, |has, base| Result::<_>::Ok(has || has_phrase_after(base)?))?))
    }

    /// A few words that are spelt nearly so: the nearest first, and then those with the most translations.
    pub fn near(&mut self, db: &Connection, text: &str) -> Result<Vec<String>> {
        let key = spelling::key(text);
        let length = key.chars().count();
        let most_slips = if length > 60 { 0 } else { ((length + 1) / 3).min(2) };
        let mut near: HashMap<String, (usize, Reverse<usize>)> = HashMap::default();
        let mut consider = |other: &str| {
            let is_in_reach = other.chars().count().abs_diff(length) <= most_slips;
            if let Some(slips) =
                is_in_reach.then(|| strsim::osa_distance(&key, other)).filter(|&slips| slips <= most_slips)
            {
                near.entry(other.to_owned()).or_insert((slips, Reverse(0))).1.0 += 1;
            }
        };
        for volume in &self.volumes {
            match &volume.access {
                Access::Loaded(loaded) => loaded.pairs.keys().for_each(|other| consider(other)),
                Access::Indexed { id, .. } => {
                    sql::each_key(db, *id, self.direction, [length - most_slips, length + most_slips], &mut consider)?;
                }
            }
        }
        let mut near: Vec<_> = near.into_iter().map(|(key, nearness)| (nearness, key)).collect();
        near.sort();
        let mut words = Vec::new();
        for (_, key) in near.iter().take(3) {
            words.extend(self.under(db, key)?.first().map(|found| spelling::bare(&found.pair.word.text)));
        }
        Ok(words)
    }
}
