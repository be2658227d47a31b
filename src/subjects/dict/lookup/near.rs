//! The keys that a mistyped word may have been meant for.

use std::cmp::Reverse;

use foldhash::HashMap;
use rusqlite::Connection;

use super::index::DictionaryIndex;
use crate::base::error::Result;

const MOST_SUGGESTIONS: usize = 3;
const MOST_EDITS: usize = 2;
/// Comparing two keys takes time in proportion to the product of their lengths.
const LONGEST_KEY_CORRECTED: usize = 60;

struct Nearness {
    edits: usize,
    pair_count: usize,
}

/// The nearest first, and then those with the most translations.
pub fn nearest_keys(
    db: &Connection,
    indexes: &[DictionaryIndex],
    key: &str,
) -> Result<Vec<String>> {
    let length = key.chars().count();
    let most_edits = edits_allowed(length);
    let lengths = length - most_edits..=length + most_edits;

    let mut near: HashMap<String, Nearness> = HashMap::default();
    for index in indexes {
        index.each_key(db, lengths.clone(), |other| {
            let edits = strsim::osa_distance(key, other);
            if edits <= most_edits {
                let nearness = near.entry(other.to_owned()).or_insert(Nearness {
                    edits,
                    pair_count: 0,
                });
                nearness.pair_count += 1;
            }
        })?;
    }

    let mut keys: Vec<String> = near.keys().cloned().collect();
    keys.sort_by_cached_key(|key| {
        let Nearness { edits, pair_count } = near[key];
        (edits, Reverse(pair_count), key.clone())
    });
    keys.truncate(MOST_SUGGESTIONS);
    Ok(keys)
}

/// About one for every three letters.
fn edits_allowed(length: usize) -> usize {
    if length > LONGEST_KEY_CORRECTED {
        return 0;
    }
    ((length + 1) / 3).min(MOST_EDITS)
}
