//! Storing and removing joined texts.
//!
//! Joining a manifest again brings its text up to date, and never touches that of another manifest
//! with the same name.

use rusqlite::Connection;

use super::model::{JoinedText, NewText, TextChange};
use super::sql;
use crate::base::error::Result;
use crate::store::Tx;

/// Stores a text under exactly this name. If another manifest's text has the name, `may_replace` is
/// given it, and its error leaves that text alone.
pub fn store(
    tx: &Tx<'_>,
    name: &str,
    text: &NewText<'_>,
    may_replace: impl FnOnce(&str) -> Result<()>,
) -> Result<TextChange> {
    let Some(stored) = sql::named(tx, name)? else {
        sql::insert(tx, name, text)?;
        return Ok(TextChange::Added);
    };
    if has_same_parts(tx, &stored, text)? {
        return Ok(TextChange::Unchanged);
    }
    if stored.source != text.source {
        may_replace(&stored.name)?;
    }
    sql::update(tx, stored.id, text)?;
    Ok(TextChange::Updated)
}

/// The first of `stem`, `stem (2)` and so on that does not belong to another manifest's text.
pub fn free_name(db: &Connection, stem: &str, text: &NewText<'_>) -> Result<String> {
    let mut name = stem.to_owned();
    let mut number = 1;
    while let Some(stored) = sql::named(db, &name)? {
        if stored.source == text.source || has_same_parts(db, &stored, text)? {
            break;
        }
        number += 1;
        name = format!("{stem} ({number})");
    }
    Ok(name)
}

/// What the parts' files were called doesn't count.
fn has_same_parts(db: &Connection, stored: &JoinedText, text: &NewText<'_>) -> Result<bool> {
    let stored_parts = sql::parts(db, stored.id)?;
    let stored_texts = stored_parts.iter().map(|part| &part.text);
    let new_texts = text.parts.iter().map(|part| &part.text);
    Ok(stored_texts.eq(new_texts))
}

/// Returns the text that was removed.
pub fn remove(tx: &Tx<'_>, typed: &str) -> Result<JoinedText> {
    let text = sql::find(tx, typed)?;
    sql::delete(tx, text.id)?;
    Ok(text)
}
