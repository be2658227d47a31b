//! Dictionaries and their pairs, as plain values.

use super::language::Language;
use crate::base::id::row_id;

/// A longer phrase can be looked up, but is not matched in a text.
pub const LONGEST_PHRASE_BYTES: usize = 500;

row_id!(DictionaryId);

row_id!(
    /// Identifies a pair within its dictionary. Later pairs have higher positions.
    PairPosition
);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dictionary {
    /// None for the built-in one, which is not in the database.
    pub id: Option<DictionaryId>,
    pub name: String,
    /// As they are stored. `library::languages` also tells them from the words.
    pub languages: Languages,
    /// True of the built-in one, and of a stored one that holds the user's changes to it.
    pub has_built_in_words: bool,
}

impl Dictionary {
    pub fn is_built_in(&self) -> bool {
        self.id.is_none()
    }
}

pub struct DictionarySummary {
    pub pair_count: i64,
    /// None for the built-in one.
    pub added_at: Option<String>,
    /// The title and licence that a published dictionary gives for itself.
    pub about: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Direction {
    /// From words to translations.
    #[default]
    Forward,
    /// From translations to words.
    Reverse,
}

impl Direction {
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Reverse,
            Self::Reverse => Self::Forward,
        }
    }
}

/// One value for the word's side of a pair, and one for the translation's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BySide<T> {
    pub word: T,
    pub translation: T,
}

impl<T> BySide<T> {
    /// The two sides as seen by someone who translates in this direction.
    #[must_use]
    pub fn facing(self, direction: Direction) -> Self {
        match direction {
            Direction::Forward => self,
            Direction::Reverse => Self {
                word: self.translation,
                translation: self.word,
            },
        }
    }
}

/// Each side's language, if it is known.
pub type Languages = BySide<Option<Language>>;

impl Languages {
    /// Which way to read a dictionary with these languages, so that it goes as others do.
    pub fn direction_to_match(self, others: Self, usual: Direction) -> Direction {
        if self.facing(usual.opposite()).agreement(others) > self.facing(usual).agreement(others) {
            usual.opposite()
        } else {
            usual
        }
    }

    fn agreement(self, others: Self) -> usize {
        let sides = [
            (self.word, others.word),
            (self.translation, others.translation),
        ];
        let agreeing = sides
            .iter()
            .filter(|(one, other)| one.is_some() && one == other);
        agreeing.count()
    }

    /// Whether both are known, and are those of `others` one way round or the other.
    pub fn is_same_pair(self, others: Self) -> bool {
        let turned = self.facing(self.direction_to_match(others, Direction::Forward));
        turned.agreement(others) == 2
    }

    /// With those of `others` where these are not known.
    #[must_use]
    pub fn or(self, others: Self) -> Self {
        Self {
            word: self.word.or(others.word),
            translation: self.translation.or(others.translation),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gender {
    Masculine,
    Feminine,
    Neuter,
    Either,
}

impl Gender {
    pub fn label(self) -> &'static str {
        match self {
            Self::Masculine => "m",
            Self::Feminine => "f",
            Self::Neuter => "n",
            Self::Either => "m/f",
        }
    }
}

/// A word and one of its translations. With `&str` it borrows from a file or a database row.
pub type Pair<S = String> = BySide<Side<S>>;

impl<S> Pair<S> {
    /// Whether it is from a published dictionary, whose conventions differ from a typed list's.
    pub fn is_published(&self) -> bool {
        self.translation.priority.weight.is_some()
    }
}

impl Pair<&str> {
    pub fn owned(self) -> Pair {
        Pair {
            word: self.word.owned(),
            translation: self.translation.owned(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct StoredPair {
    pub position: PairPosition,
    pub pair: Pair,
}

/// A pair's word, or its translation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Side<S = String> {
    pub text: S,
    /// Grammar and usage notes, each in the brackets that it came in.
    pub note: S,
    pub priority: Priority,
}

impl<S: Default> Side<S> {
    /// With no note, pin or weight.
    pub fn plain(text: S) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl Side {
    pub fn borrowed(&self) -> Side<&str> {
        Side {
            text: &self.text,
            note: &self.note,
            priority: self.priority,
        }
    }

    pub fn add_note(&mut self, note: &str) {
        if !self.note.is_empty() && !note.is_empty() {
            self.note.push(' ');
        }
        self.note.push_str(note);
    }
}

impl Side<&str> {
    pub fn owned(self) -> Side {
        Side {
            text: self.text.into(),
            note: self.note.into(),
            priority: self.priority,
        }
    }
}

/// How one side ranks among the translations of the other side. The greater is preferred.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority {
    pub pinned: bool,
    /// None in a typed list, where the order decides.
    pub weight: Option<i32>,
}
