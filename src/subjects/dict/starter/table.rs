//! One direction of the built-in dictionary, with the user's changes laid over it.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::entry::{self, StarterEntry};
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::{BySide, Direction, Pair, Side};
use crate::subjects::dict::rules::spelling;
use crate::subjects::words::table::PackedTable;

static FROM_ENGLISH: LazyLock<PackedTable> =
    LazyLock::new(|| PackedTable::open(include_bytes!("../../../../data/dict/english.table")));
static FROM_SPANISH: LazyLock<PackedTable> =
    LazyLock::new(|| PackedTable::open(include_bytes!("../../../../data/dict/spanish.table")));

/// A word that the user added is taken to be an everyday one.
const ADDED_COMMONNESS: i32 = 25;

/// What the user has changed. The pairs have English on the words' side.
#[derive(Default)]
pub struct Amendments {
    pub added: Vec<Pair>,
    pub removed: Vec<BySide<String>>,
}

pub struct StarterTable {
    pub language: Language,
    rows: &'static PackedTable,
    added_by_key: HashMap<String, Vec<Pair>>,
    added_phrase_beginnings: HashSet<String>,
    /// For each word, the glosses that it has lost.
    removed: HashMap<String, Vec<String>>,
}

impl StarterTable {
    pub fn unamended(direction: Direction) -> Self {
        Self::new(direction, Amendments::default())
    }

    pub fn new(direction: Direction, amendments: Amendments) -> Self {
        let (language, rows) = match direction {
            Direction::Forward => (Language::ENGLISH, &*FROM_ENGLISH),
            Direction::Reverse => (Language::SPANISH, &*FROM_SPANISH),
        };
        let mut table = Self {
            language,
            rows,
            added_by_key: HashMap::default(),
            added_phrase_beginnings: HashSet::default(),
            removed: HashMap::default(),
        };
        for pair in amendments.added {
            let pair = pair.facing(direction);
            let key = spelling::key(&pair.word.text);
            let beginnings = spelling::phrase_beginnings(&key).map(String::from);
            table.added_phrase_beginnings.extend(beginnings);
            table.added_by_key.entry(key).or_default().push(pair);
        }
        for pair in amendments.removed {
            let BySide { word, translation } = pair.facing(direction);
            table.removed.entry(word).or_default().push(translation);
        }
        table
    }

    pub fn has_phrase_after(&self, key: &str) -> bool {
        self.rows.get(key).is_some_and(entry::begins_a_phrase)
            || self.added_phrase_beginnings.contains(key)
    }

    /// Every key, those of the user's own words last.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let built_in = self.rows.entries().map(|(key, _)| key);
        let mut added: Vec<&str> = self.added_by_key.keys().map(String::as_str).collect();
        added.retain(|key| self.rows.get(key).is_none());
        added.sort_unstable();
        built_in.chain(added)
    }

    /// Each pair once, the preferred one first.
    pub fn pairs_with_key<'a>(&'a self, key: &'a str) -> Vec<Pair<&'a str>> {
        let mut pairs: Vec<Pair<&str>> = Vec::new();
        for entry in self.entries(key) {
            for translation in entry.glosses {
                let word = Side::plain(entry.word);
                let pair = Pair { word, translation };
                if !pairs.contains(&pair) {
                    pairs.push(pair);
                }
            }
        }
        pairs
    }

    pub(super) fn entries<'a>(&'a self, key: &'a str) -> Vec<StarterEntry<'a>> {
        let row = self.rows.get(key).unwrap_or_default();
        let mut entries: Vec<StarterEntry<'_>> = entry::entries_in(key, row).collect();
        if self.removed.is_empty() && self.added_by_key.is_empty() {
            return entries;
        }

        for entry in &mut entries {
            if let Some(removed) = self.removed.get(entry.word) {
                let glosses = &mut entry.glosses;
                glosses.retain(|gloss| !removed.iter().any(|text| text == gloss.text));
            }
        }
        for pair in self.added_by_key.get(key).into_iter().flatten() {
            add_pair(&mut entries, pair);
        }
        entries.retain(|entry| !entry.glosses.is_empty());
        entries
    }
}

/// A pair joins the entry that has it already, or else the word's first. A pin brings it to the
/// front, and overrules the word's neighbours.
fn add_pair<'a>(entries: &mut Vec<StarterEntry<'a>>, pair: &'a Pair) {
    let gloss = pair.translation.borrowed();
    let is_of_word = |entry: &StarterEntry<'_>| entry.word == pair.word.text;
    let with_gloss = entries.iter().position(|entry| {
        is_of_word(entry) && entry.glosses.iter().any(|other| other.text == gloss.text)
    });
    let Some(index) = with_gloss.or_else(|| entries.iter().position(is_of_word)) else {
        entries.insert(0, entry_of_added(pair));
        return;
    };

    let glosses = &mut entries[index].glosses;
    let old_place = glosses.iter().position(|other| other.text == gloss.text);
    glosses.retain(|other| other.text != gloss.text);
    if !gloss.priority.pinned {
        glosses.insert(old_place.unwrap_or(glosses.len()), gloss);
        return;
    }
    glosses.insert(0, gloss);
    let mut pinned = entries.remove(index);
    pinned.is_first = true;
    pinned.only_at = None;
    entries.insert(0, pinned);
}

fn entry_of_added(pair: &Pair) -> StarterEntry<'_> {
    StarterEntry {
        word: &pair.word.text,
        part: None,
        only_at: None,
        commonness: ADDED_COMMONNESS,
        gender: None,
        is_first: true,
        base: None,
        glosses: vec![pair.translation.borrowed()],
    }
}
