//! What can be told of a file before it is read.

use std::path::PathBuf;

use super::options::DictionaryLayout;
use super::{anki, cedict, dictd, ding, kaikki, list, literal, stardict, unread};
use crate::base::error::Result;
use crate::files::{Likeness, Source};

/// Whether its name alone shows it to be a dictionary. Such a file need not be text.
pub fn is_known_by_name(source: &Source) -> bool {
    layout_by_name(source).is_some() || unread::by_name(source).is_some()
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    if is_known_by_name(source)
        || layout_by_signature(source)?.is_some()
        || unread::refusal(source)?.is_some()
    {
        return Ok(Likeness::Certain);
    }
    let head = source.head()?;
    if literal::is_literal(head) {
        return Ok(literal::likeness(head));
    }
    list::likeness(source)
}

pub fn layout_by_name(source: &Source) -> Option<DictionaryLayout> {
    if anki::package::is_package(source) {
        Some(DictionaryLayout::AnkiPackage)
    } else if stardict::is_stardict(source) {
        Some(DictionaryLayout::StarDict)
    } else {
        None
    }
}

/// The layout of a text file that could be nothing but a dictionary.
pub fn layout_by_signature(source: &Source) -> Result<Option<DictionaryLayout>> {
    if dictd::is_dictd(source)? {
        return Ok(Some(DictionaryLayout::Dictd));
    }
    let head = source.head()?;
    Ok(if anki::is_anki(head) {
        Some(DictionaryLayout::Anki)
    } else if kaikki::is_kaikki(head) {
        Some(DictionaryLayout::Kaikki)
    } else if ding::is_ding(head) {
        Some(DictionaryLayout::Ding)
    } else if cedict::is_cedict(head) {
        Some(DictionaryLayout::Cedict)
    } else {
        None
    })
}

/// The other files that are read with this one.
pub fn companions(source: &Source) -> Vec<PathBuf> {
    let mut paths = stardict::companions(source);
    paths.extend(dictd::body_of_index(source));
    paths
}

/// The name that a file suggests for its dictionary.
pub fn default_name(source: &Source) -> String {
    let shared_by_parts = dictd::stem(source).or_else(|| stardict::stem(source));
    shared_by_parts.unwrap_or_else(|| source.stem())
}
