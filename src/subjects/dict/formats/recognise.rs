//! What can be told of a file before it is read.

use std::path::PathBuf;

use super::options::DictionaryLayout;
use super::{anki, dictd, ding, list, literal};
use crate::base::error::Result;
use crate::files::{Likeness, Source};

pub fn likeness(source: &Source) -> Result<Likeness> {
    if layout_by_signature(source)?.is_some() {
        return Ok(Likeness::Certain);
    }
    let head = source.head()?;
    if literal::is_literal(head) {
        return Ok(literal::likeness(head));
    }
    list::likeness(source)
}

/// The layout of a file that could be nothing but a dictionary.
pub fn layout_by_signature(source: &Source) -> Result<Option<DictionaryLayout>> {
    if dictd::is_dictd(source)? {
        return Ok(Some(DictionaryLayout::Dictd));
    }
    let head = source.head()?;
    if anki::is_anki(head) {
        return Ok(Some(DictionaryLayout::Anki));
    }
    if ding::is_ding(head) {
        return Ok(Some(DictionaryLayout::Ding));
    }
    Ok(None)
}

/// The other files that are read with this one.
pub fn companions(source: &Source) -> Vec<PathBuf> {
    dictd::body_of_index(source).into_iter().collect()
}

/// The name that a file suggests for its dictionary.
pub fn default_name(source: &Source) -> String {
    dictd::stem(source).unwrap_or_else(|| source.stem())
}
