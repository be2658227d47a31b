//! The table `dictionary_pair`. Each side has the same five columns, under its own prefix.

use std::ops::RangeInclusive;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, named_params, params};

use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::progress::Progress;
use crate::store::{self, Tx};
use crate::subjects::dict::model::{
    BySide, DictionaryId, Direction, Pair, PairPosition, Priority, Side, StoredPair,
};
use crate::subjects::dict::rules::spelling::{self, ABOVE_WORD_ENDS};

/// [`pair_in`] reads these columns by their numbers, since a dictionary may have a million rows.
const SELECT_PAIRS: &str = "
    SELECT position,
           word, word_note, word_weight, word_pinned,
           translation, translation_note, translation_weight, translation_pinned
    FROM dictionary_pair";
const FIRST_WORD_COLUMN: usize = 1;
const FIRST_TRANSLATION_COLUMN: usize = 5;

const COLUMN_PREFIXES: BySide<&str> = BySide {
    word: "word",
    translation: "translation",
};

fn pair_in<'a>(row: &'a Row<'_>) -> rusqlite::Result<Pair<&'a str>> {
    Ok(Pair {
        word: side_in(row, FIRST_WORD_COLUMN)?,
        translation: side_in(row, FIRST_TRANSLATION_COLUMN)?,
    })
}

fn side_in<'a>(row: &'a Row<'_>, first_column: usize) -> rusqlite::Result<Side<&'a str>> {
    Ok(Side {
        text: row.get_ref(first_column)?.as_str()?,
        note: row.get_ref(first_column + 1)?.as_str()?,
        priority: Priority {
            weight: row.get(first_column + 2)?,
            pinned: row.get(first_column + 3)?,
        },
    })
}

/// The number of pairs, or more if some were removed. It is much quicker than counting them.
pub fn highest_position(db: &Connection, id: DictionaryId) -> Result<i64> {
    let sql = "SELECT coalesce(max(position), 0) FROM dictionary_pair WHERE dictionary_id = ?";
    Ok(db.query_row(sql, [id], |row| row.get(0))?)
}

/// In the order in which they were added.
pub fn each_pair(
    db: &Connection,
    id: DictionaryId,
    mut each: impl FnMut(Pair<&str>) -> Result<()>,
) -> Result<()> {
    let sql = format!("{SELECT_PAIRS} WHERE dictionary_id = ? ORDER BY position");
    let mut select = db.prepare_cached(&sql)?;
    let mut rows = select.query([id])?;
    while let Some(row) = rows.next()? {
        each(pair_in(row)?)?;
    }
    Ok(())
}

/// Hands over each word's pairs together, where the word first stands. Sorting them would take as
/// much memory as holding them.
pub fn each_word(
    db: &Connection,
    id: DictionaryId,
    mut each: impl FnMut(Vec<Pair>) -> Result<()>,
) -> Result<()> {
    let words_once = "
        SELECT word_key, word FROM dictionary_pair first WHERE dictionary_id = ?1
        AND NOT EXISTS (SELECT 1 FROM dictionary_pair INDEXED BY dictionary_pair_word
                        WHERE dictionary_id = ?1 AND word_key = first.word_key
                          AND word = first.word AND position < first.position)
        ORDER BY position";
    let pairs_of_word = format!(
        "{SELECT_PAIRS} INDEXED BY dictionary_pair_word
         WHERE dictionary_id = ? AND word_key = ? AND word = ? ORDER BY position"
    );
    let mut select = db.prepare(words_once)?;
    let mut words = select.query([id])?;
    while let Some(word) = words.next()? {
        let which = params![id, word.get::<_, String>(0)?, word.get::<_, String>(1)?];
        each(store::rows(db, &pairs_of_word, which, |row| {
            Ok(pair_in(row)?.owned())
        })?)?;
    }
    Ok(())
}

/// About `count` pairs, evenly spread.
pub fn sample(db: &Connection, id: DictionaryId, count: i64) -> Result<Vec<Pair>> {
    let highest = highest_position(db, id)?;
    let step = (highest / count).max(1);
    let sql = format!(
        "{SELECT_PAIRS} WHERE dictionary_id = ? AND position >= ? ORDER BY position LIMIT 1"
    );
    let mut pairs = Vec::new();
    for position in (1..=highest).step_by(step as usize) {
        let at = params![id, position];
        pairs.extend(store::rows(db, &sql, at, |row| Ok(pair_in(row)?.owned()))?);
    }
    Ok(pairs)
}

/// The pairs whose word has this key, facing in the given direction.
pub fn with_key(
    db: &Connection,
    id: DictionaryId,
    direction: Direction,
    key: &str,
) -> Result<Vec<StoredPair>> {
    let side = COLUMN_PREFIXES.facing(direction).word;
    // With no statistics, SQLite would rather read the whole dictionary in order than use the
    // index. A parameter without `+` would have it plan the statement afresh for every value.
    let sql = format!(
        "{SELECT_PAIRS} INDEXED BY dictionary_pair_{side} \
         WHERE dictionary_id = +? AND {side}_key = +? ORDER BY position"
    );
    store::rows(db, &sql, params![id, key], |row| {
        Ok(StoredPair {
            position: row.get(0)?,
            pair: pair_in(row)?.facing(direction).owned(),
        })
    })
}

/// Whether some longer phrase begins with this key.
pub fn has_phrase_after(
    db: &Connection,
    id: DictionaryId,
    direction: Direction,
    key: &str,
) -> Result<bool> {
    let side = COLUMN_PREFIXES.facing(direction).word;
    let sql = format!(
        "SELECT 1 FROM dictionary_pair \
         WHERE dictionary_id = ?1 AND {side}_key > ?2 AND {side}_key < ?2 || '{ABOVE_WORD_ENDS}'"
    );
    Ok(db.prepare_cached(&sql)?.exists(params![id, key])?)
}

/// The keys that are so many characters long, once for each pair.
pub fn each_key(
    db: &Connection,
    id: DictionaryId,
    direction: Direction,
    lengths: RangeInclusive<usize>,
    mut each: impl FnMut(&str),
) -> Result<()> {
    let side = COLUMN_PREFIXES.facing(direction).word;
    let sql = format!(
        "SELECT {side}_key FROM dictionary_pair
         WHERE dictionary_id = ? AND length({side}_key) BETWEEN ? AND ?"
    );
    let mut select = db.prepare(&sql)?;
    let mut rows = select.query(params![id, *lengths.start() as i64, *lengths.end() as i64])?;
    while let Some(row) = rows.next()? {
        let key = row.get_ref(0)?.as_str().map_err(rusqlite::Error::from)?;
        each(key);
    }
    Ok(())
}

/// Adds pairs after those that are there.
pub fn append<'a>(
    tx: &Tx<'_>,
    id: DictionaryId,
    pairs: impl ExactSizeIterator<Item = Pair<&'a str>>,
) -> Result<()> {
    const PAIRS_PER_STEP: i64 = 4096;
    let progress = Progress::new("storing the pairs", Some(pairs.len() as u64));
    let first_position = highest_position(tx, id)? + 1;

    tx.bulk_insert_unsorted("dictionary_pair", pairs.len(), |rows| {
        for (position, Pair { word, translation }) in (first_position..).zip(pairs) {
            if position % PAIRS_PER_STEP == 0 {
                interrupt::check()?;
                progress.advance(PAIRS_PER_STEP as u64);
            }
            let word_key = spelling::key(word.text);
            let translation_key = spelling::key(translation.text);
            rows.push(&[
                ValueRef::Integer(id.0),
                ValueRef::Integer(position),
                word.text.into(),
                word.note.into(),
                weight_value(word.priority),
                pinned_value(word.priority),
                word_key.as_str().into(),
                translation.text.into(),
                translation.note.into(),
                weight_value(translation.priority),
                pinned_value(translation.priority),
                translation_key.as_str().into(),
            ])?;
        }
        Ok(())
    })
}

fn weight_value(priority: Priority) -> ValueRef<'static> {
    match priority.weight {
        Some(weight) => ValueRef::Integer(weight.into()),
        None => ValueRef::Null,
    }
}

fn pinned_value(priority: Priority) -> ValueRef<'static> {
    ValueRef::Integer(priority.pinned.into())
}

/// Rewrites the side that is the translation in this direction.
pub fn set_translation(
    tx: &Tx<'_>,
    id: DictionaryId,
    position: PairPosition,
    direction: Direction,
    translation: &Side,
) -> Result<()> {
    let side = COLUMN_PREFIXES.facing(direction).translation;
    let sql = format!(
        "UPDATE dictionary_pair
         SET {side} = :text, {side}_note = :note, {side}_weight = :weight,
             {side}_pinned = :pinned, {side}_key = :key
         WHERE dictionary_id = :dictionary AND position = :position"
    );
    let values = named_params! {
        ":text": translation.text,
        ":note": translation.note,
        ":weight": translation.priority.weight,
        ":pinned": translation.priority.pinned,
        ":key": spelling::key(&translation.text),
        ":dictionary": id,
        ":position": position,
    };
    tx.execute(&sql, values)?;
    Ok(())
}

pub fn remove(tx: &Tx<'_>, id: DictionaryId, position: PairPosition) -> Result<()> {
    let sql = "DELETE FROM dictionary_pair WHERE dictionary_id = ? AND position = ?";
    tx.execute(sql, params![id, position])?;
    Ok(())
}

pub fn remove_all(tx: &Tx<'_>, id: DictionaryId) -> Result<()> {
    tx.execute("DELETE FROM dictionary_pair WHERE dictionary_id = ?", [id])?;
    Ok(())
}

/// The words of the pairs that cannot be found, because another tool changed them and not their
/// keys.
pub fn words_with_stale_keys(db: &Connection, id: DictionaryId) -> Result<Vec<String>> {
    let sql = "SELECT word, word_key, translation, translation_key FROM dictionary_pair
               WHERE dictionary_id = ?";
    let mut select = db.prepare(sql)?;
    let mut rows = select.query([id])?;

    let mut stale = Vec::new();
    while let Some(row) = rows.next()? {
        let word: String = row.get(0)?;
        let word_key: String = row.get(1)?;
        let translation: String = row.get(2)?;
        let translation_key: String = row.get(3)?;
        if spelling::key(&word) != word_key || spelling::key(&translation) != translation_key {
            stale.push(word);
        }
    }
    Ok(stale)
}
