//! Which sets there are, and what is in each.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::folding::fold_every_accent;
use super::table::{TILE_TABLES, TileTable};
use super::{BLANK, Letter, LetterSet, TILE_KINDS, TileKind};
use crate::base::error::{Error, Result};
use crate::base::names::listed;

#[derive(Clone, Copy)]
pub struct TileSet(pub(super) &'static TileTable);

impl TileSet {
    pub fn english() -> Self {
        Self(&TILE_TABLES[0])
    }

    /// English comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        TILE_TABLES.iter().map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name
    }

    pub fn is_english(self) -> bool {
        self == Self::english()
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> {
        0..self.0.faces.len() as Letter
    }

    #[inline]
    pub fn letter_set(self) -> LetterSet {
        (1 << self.0.faces.len()) - 1
    }

    pub fn vowels(self) -> LetterSet {
        let mut vowels = 0;
        for letter in self.letters() {
            if ["a", "e", "i", "o", "u"].contains(&self.bare_face(letter).as_str()) {
                vowels |= 1 << letter;
            }
        }
        vowels
    }

    /// In capitals, and `?` for a blank.
    pub fn face(self, kind: TileKind) -> &'static str {
        if kind == BLANK {
            return "?";
        }
        self.0.faces[usize::from(kind)]
    }

    pub fn small_face(self, letter: Letter) -> &'static str {
        &self.0.small_faces[usize::from(letter)]
    }

    /// In lower case, and without its accent.
    pub fn bare_face(self, kind: TileKind) -> String {
        fold_every_accent(self.face(kind))
    }

    /// Anything but a letter of the set is worth nothing.
    #[inline]
    pub fn points(self, kind: TileKind) -> i32 {
        self.0.points[usize::from(kind)].into()
    }

    /// How many of each kind the bag starts with.
    pub fn counts(self) -> [u8; TILE_KINDS] {
        self.0.counts
    }

    /// For a message that goes "made of ...".
    pub fn alphabet_in_words(self) -> String {
        if self.is_english() {
            return "the letters A to Z".into();
        }
        format!("the letters on {self} tiles")
    }
}

impl Default for TileSet {
    fn default() -> Self {
        Self::english()
    }
}

impl FromStr for TileSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(set) = Self::all().find(|set| set.name().eq_ignore_ascii_case(name)) {
            return Ok(set);
        }
        let sets: Vec<Self> = Self::all().collect();
        let cause = format!("`{name}` is not {}", listed(&sets, "or"));
        Err(Error::new(cause))
    }
}

impl PartialEq for TileSet {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for TileSet {}

impl Hash for TileSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
