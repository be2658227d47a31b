//! All of the subject's SQL.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};

use super::spelling::{self, ABOVE_WORD_ENDS};
use super::{Direction, Pair, Side, Standing};
use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::base::{clock, interrupt};
use crate::store::{self, Tx};

const PAIRS: &str = "SELECT position, word, word_note, word_weight, word_pinned,
    translation, translation_note, translation_weight, translation_pinned FROM dictionary_pair";

/// The side that is looked up, and the side that answers.
fn sides(direction: Direction) -> (&'static str, &'static str) {
    match direction {
        Direction::Forward => ("word", "translation"),
        Direction::Reverse => ("translation", "word"),
    }
}

fn pair_in<'a>(row: &'a Row<'_>) -> rusqlite::Result<Pair<&'a str>> {
    let side = |at: usize| -> rusqlite::Result<Side<&str>> {
        let standing = Standing {
            weight: row.get(at + 2)?,
            pinned: row.get(at + 3)?,
        };
        Ok(Side {
            text: row.get_ref(at)?.as_str()?,
            note: row.get_ref(at + 1)?.as_str()?,
            standing,
        })
    };
    Ok(Pair {
        word: side(1)?,
        translation: side(5)?,
    })
}

pub fn dictionaries(db: &Connection) -> Result<Vec<(i64, String)>> {
    store::rows(
        db,
        "SELECT id, name FROM dictionary ORDER BY id",
        [],
        |row| Ok((row.get(0)?, row.get(1)?)),
    )
}

/// None stands for the built-in dictionary.
pub fn in_use(db: &Connection) -> Result<Vec<Option<i64>>> {
    store::column(
        db,
        "SELECT dictionary_id FROM dictionary_in_use ORDER BY precedence",
        [],
    )
}

pub fn set_in_use(tx: &Tx<'_>, ids: &[Option<i64>]) -> Result<()> {
    if in_use(tx)? != ids {
        tx.execute("DELETE FROM dictionary_in_use", [])?;
        for (precedence, id) in (1_i64..).zip(ids) {
            tx.execute(
                "INSERT INTO dictionary_in_use VALUES (?, ?)",
                params![precedence, id],
            )?;
        }
    }
    Ok(())
}

pub fn create(tx: &Tx<'_>, name: &str) -> Result<i64> {
    tx.execute(
        "INSERT INTO dictionary (name, added_at, about) VALUES (?, ?, '')",
        [name, &clock::stamp()],
    )?;
    Ok(tx.last_insert_rowid())
}

pub fn rename(tx: &Tx<'_>, id: i64, name: &str) -> Result<()> {
    tx.execute(
        "UPDATE dictionary SET name = ? WHERE id = ?",
        params![name, id],
    )?;
    Ok(())
}

pub fn remove(tx: &Tx<'_>, id: i64) -> Result<()> {
    tx.execute("DELETE FROM dictionary WHERE id = ?", [id])?;
    Ok(())
}

pub struct Origin {
    pub added_at: String,
    pub about: String,
    pub checksum: Option<i64>,
}

pub fn origin(db: &Connection, id: i64) -> Result<Origin> {
    Ok(db.query_row(
        "SELECT added_at, about, checksum FROM dictionary WHERE id = ?",
        [id],
        |row| {
            Ok(Origin {
                added_at: row.get(0)?,
                about: row.get(1)?,
                checksum: row.get(2)?,
            })
        },
    )?)
}

pub fn set_origin(tx: &Tx<'_>, id: i64, about: &str, checksum: i64) -> Result<()> {
    tx.execute(
        "UPDATE dictionary SET about = ?, checksum = ? WHERE id = ?",
        params![about, checksum, id],
    )?;
    Ok(())
}

pub fn count_pairs(db: &Connection, id: i64) -> Result<i64> {
    Ok(db.query_row(
        "SELECT count(*) FROM dictionary_pair WHERE dictionary_id = ?",
        [id],
        |row| row.get(0),
    )?)
}

/// Also a quick upper bound on the number of pairs.
pub fn last_position(db: &Connection, id: i64) -> Result<i64> {
    let sql = "SELECT coalesce(max(position), 0) FROM dictionary_pair WHERE dictionary_id = ?";
    Ok(db.query_row(sql, [id], |row| row.get(0))?)
}

/// In the order in which they were added.
pub fn each_pair(
    db: &Connection,
    id: i64,
    mut each: impl FnMut(Pair<&str>) -> Result<()>,
) -> Result<()> {
    let mut select = db.prepare_cached(&format!(
        "{PAIRS} WHERE dictionary_id = ? ORDER BY position"
    ))?;
    let mut rows = select.query([id])?;
    while let Some(row) = rows.next()? {
        each(pair_in(row)?)?;
    }
    Ok(())
}

/// The pairs under a key, each with its position and facing in the given direction.
pub fn pairs_under(
    db: &Connection,
    id: i64,
    direction: Direction,
    key: &str,
) -> Result<Vec<(i64, Pair)>> {
    let side = sides(direction).0;
    // With no statistics, SQLite would rather read the whole dictionary in order than use the index.
    // A bare parameter would have it plan the statement afresh for every value.
    let sql = format!(
        "{PAIRS} INDEXED BY dictionary_pair_{side} WHERE dictionary_id = +? AND {side}_key = +? ORDER BY position"
    );
    store::rows(db, &sql, params![id, key], |row| {
        Ok((row.get(0)?, pair_in(row)?.facing(direction).owned()))
    })
}

/// Whether some longer phrase begins with this key.
pub fn has_phrase_after(db: &Connection, id: i64, direction: Direction, key: &str) -> Result<bool> {
    let side = sides(direction).0;
    let sql = format!(
        "SELECT 1 FROM dictionary_pair WHERE dictionary_id = ?1 AND {side}_key > ?2 AND {side}_key < ?2 || '{ABOVE_WORD_ENDS}'"
    );
    Ok(db.prepare_cached(&sql)?.exists(params![id, key])?)
}

/// The keys of about some length, once for each pair.
pub fn each_key(
    db: &Connection,
    id: i64,
    direction: Direction,
    lengths: [usize; 2],
    mut each: impl FnMut(&str),
) -> Result<()> {
    let side = sides(direction).0;
    let sql = format!(
        "SELECT {side}_key FROM dictionary_pair WHERE dictionary_id = ? AND length({side}_key) BETWEEN ? AND ?"
    );
    let mut select = db.prepare(&sql)?;
    let mut rows = select.query([id, lengths[0] as i64, lengths[1] as i64])?;
    while let Some(row) = rows.next()? {
        each(row.get_ref(0)?.as_str().map_err(rusqlite::Error::from)?);
    }
    Ok(())
}

/// Adds pairs after those that are there.
pub fn append<'a>(
    tx: &Tx<'_>,
    id: i64,
    pairs: impl ExactSizeIterator<Item = Pair<&'a str>>,
) -> Result<()> {
    const STRIDE: i64 = 4096;
    let progress = Progress::new("storing the pairs", Some(pairs.len() as u64));
    let positions = last_position(tx, id)? + 1..;
    tx.bulk_insert_unsorted("dictionary_pair", pairs.len(), |rows| {
        for (position, pair) in positions.zip(pairs) {
            if position % STRIDE == 0 {
                interrupt::check()?;
                progress.advance(STRIDE as u64);
            }
            let keys = [
                spelling::key(pair.word.text),
                spelling::key(pair.translation.text),
            ];
            let mut row = [ValueRef::Integer(id); 12];
            row[1] = ValueRef::Integer(position);
            for ((cells, side), key) in row[2..]
                .chunks_mut(5)
                .zip([pair.word, pair.translation])
                .zip(&keys)
            {
                let weight = side
                    .standing
                    .weight
                    .map_or(ValueRef::Null, |weight| ValueRef::Integer(weight.into()));
                let pinned = ValueRef::Integer(side.standing.pinned.into());
                cells.copy_from_slice(&[
                    side.text.into(),
                    side.note.into(),
                    weight,
                    pinned,
                    key.as_str().into(),
                ]);
            }
            rows.push(&row)?;
        }
        Ok(())
    })
}

/// Rewrites the side that answers in this direction.
pub fn set_answer(
    tx: &Tx<'_>,
    id: i64,
    position: i64,
    direction: Direction,
    answer: &Side,
) -> Result<()> {
    let side = sides(direction).1;
    let sql = format!(
        "UPDATE dictionary_pair SET {side} = ?, {side}_note = ?, {side}_weight = ?, {side}_pinned = ?, {side}_key = ?
         WHERE dictionary_id = ? AND position = ?"
    );
    let Side {
        text,
        note,
        standing,
    } = answer;
    tx.execute(
        &sql,
        params![
            text,
            note,
            standing.weight,
            standing.pinned,
            spelling::key(text),
            id,
            position
        ],
    )?;
    Ok(())
}

pub fn remove_pair(tx: &Tx<'_>, id: i64, position: i64) -> Result<()> {
    tx.execute(
        "DELETE FROM dictionary_pair WHERE dictionary_id = ? AND position = ?",
        [id, position],
    )?;
    Ok(())
}

pub fn remove_pairs(tx: &Tx<'_>, id: i64) -> Result<()> {
    tx.execute("DELETE FROM dictionary_pair WHERE dictionary_id = ?", [id])?;
    Ok(())
}

/// The words of the pairs that could not be found, because another tool changed them and not their keys.
pub fn words_with_stale_keys(db: &Connection, id: i64) -> Result<Vec<String>> {
    let sql = "SELECT word, word_key, translation, translation_key FROM dictionary_pair WHERE dictionary_id = ?";
    let (mut select, mut stale) = (db.prepare(sql)?, Vec::new());
    for row in select.query_map([id], |row| {
        <(String, String, String, String)>::try_from(row)
    })? {
        let (word, word_key, translation, translation_key) = row?;
        if spelling::key(&word) != word_key || spelling::key(&translation) != translation_key {
            stale.push(word);
        }
    }
    Ok(stale)
}
