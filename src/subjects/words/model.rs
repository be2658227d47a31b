//! Word lists and lexicons.

use std::collections::BTreeMap;

use super::tiles::TileSet;
use crate::base::id::row_id;
use crate::base::limits::Limit;
use crate::base::names;

row_id!(WordListId);
row_id!(LexiconId);

/// The longest word that a lexicon may hold.
pub const WORD_LENGTH: Limit = Limit::count("letters in a word", 64);

pub struct WordList {
    pub id: WordListId,
    pub name: String,
    pub added_at: String,
    /// Any text at all: an entry may be blank, or several words.
    pub entries: Vec<String>,
}

/// Which words count: those of a built-in or imported base, with single words allowed or banned on
/// top.
#[derive(Debug, Clone)]
pub struct Lexicon {
    pub name: String,
    pub base: LexiconBase,
    pub tile_set: TileSet,
}

impl Lexicon {
    /// What its rulings are stored under, since a built-in lexicon has no id.
    pub fn key(&self) -> String {
        names::key(&self.name)
    }

    pub fn is_built_in(&self) -> bool {
        !matches!(self.base, LexiconBase::Imported(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LexiconBase {
    Classroom,
    Enable,
    Imported(LexiconId),
}

/// A decision on one word, which overrides the lexicon's base.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Allowed,
    Banned,
}

/// Lower-case words, each with its definition if it has one.
pub type LexiconWords = BTreeMap<String, Option<String>>;
