//! The shapes that a program can call: the user's own, and behind them the gallery.

use std::collections::{BTreeSet, HashMap};

use super::logo::{self, Precedence, Shelf, ShelvedShape, outline};
use crate::base::error::Result;
use crate::base::names;
use crate::subjects::shapes::model::{Shape, ShapeKind};

/// The default is empty, without even the gallery.
#[derive(Debug, Clone, Default)]
pub struct Library {
    own: Vec<Shape>,
    /// Where each of the user's shapes is in `own`.
    index_by_key: HashMap<String, usize>,
    gallery: &'static [Shape],
}

impl Library {
    #[must_use]
    pub fn with_gallery(self, gallery: &'static [Shape]) -> Self {
        Self { gallery, ..self }
    }

    #[must_use]
    pub fn without_gallery(self) -> Self {
        self.with_gallery(&[])
    }

    /// Adds shapes as the user's own. They replace any of the same names.
    #[must_use]
    pub fn with(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        for shape in shapes {
            let key = shape.key();
            if let Some(&index) = self.index_by_key.get(&key) {
                self.own[index] = shape;
            } else {
                self.index_by_key.insert(key, self.own.len());
                self.own.push(shape);
            }
        }
        self
    }

    pub fn own(&self) -> &[Shape] {
        &self.own
    }

    /// A name with a dot is a part of another gallery shape, and is left out.
    pub fn gallery(&self) -> impl Iterator<Item = &Shape> {
        self.gallery
            .iter()
            .filter(|shape| !shape.name.contains('.'))
    }

    /// The user's shapes, then those of the gallery that they don't hide.
    pub fn offered(&self) -> impl Iterator<Item = &Shape> {
        let unhidden = self.gallery().filter(|shape| !self.is_own(&shape.name));
        self.own.iter().chain(unhidden)
    }

    pub fn offered_names(&self) -> Vec<String> {
        self.offered().map(|shape| shape.name.clone()).collect()
    }

    pub fn is_own(&self, name: &str) -> bool {
        self.get_own(name).is_some()
    }

    pub fn get_own(&self, name: &str) -> Option<&Shape> {
        let &index = self.index_by_key.get(&names::key(name))?;
        Some(&self.own[index])
    }

    pub fn get(&self, name: &str) -> Option<&Shape> {
        if let Some(own) = self.get_own(name) {
            return Some(own);
        }
        let name = name.trim();
        self.gallery
            .iter()
            .find(|shape| shape.name.eq_ignore_ascii_case(name))
    }

    /// The shape, or an error that suggests near names.
    pub fn named(&self, name: &str) -> Result<&Shape> {
        self.get(name).ok_or_else(|| {
            names::unknown("shape", name, self.offered_names())
                .hint("`shape list` shows yours, and `shape list --builtin` the gallery")
        })
    }

    /// The shape that the longest run of leading words names, and the words after it.
    pub fn leading_shape<'a>(&self, line: &'a str) -> Option<(&Shape, &'a str)> {
        const MOST_WORDS_IN_A_NAME: usize = 16;
        let spaces = line.match_indices(' ').map(|(offset, _)| offset);
        let mut name_ends: Vec<usize> = spaces.take(MOST_WORDS_IN_A_NAME).collect();
        name_ends.push(line.len());

        for end in name_ends.into_iter().rev() {
            let (name, rest) = line.split_at(end);
            if let Some(shape) = self.get(name) {
                return Some((shape, rest.trim()));
            }
        }
        None
    }

    /// The other shapes that this one calls.
    pub fn used_by(&self, shape: &Shape) -> Vec<&Shape> {
        if !shape.kind.is_logo() {
            return Vec::new();
        }
        let calls = outline::possible_calls(&shape.source);
        let called = calls.iter().filter_map(|name| self.called_as(name));
        called.filter(|used| used.key() != shape.key()).collect()
    }

    /// The shape that a program gets when it uses this word, if it gets one.
    fn called_as(&self, word: &str) -> Option<&Shape> {
        let precedence = self.find(word)?.precedence;
        if precedence == Precedence::YieldsToPrimitive && logo::is_primitive(word) {
            return None;
        }
        self.get(word)
    }

    /// The user's other shapes that call this one.
    pub fn users_of(&self, shape: &Shape) -> Vec<&Shape> {
        self.own
            .iter()
            .filter(|user| self.used_by(user).contains(&shape))
            .collect()
    }

    /// A shape and all that it needs, however indirectly.
    ///
    /// Every library has the gallery, so a shape of the user's brings only others of the user's. A
    /// gallery shape brings only others of the gallery.
    pub fn with_its_parts<'a>(&'a self, shape: &'a Shape) -> Vec<&'a Shape> {
        let is_own = self.is_own(&shape.name);
        let mut found = vec![shape];
        let mut keys_found = BTreeSet::from([shape.key()]);
        let mut searched = 0;
        while let Some(&user) = found.get(searched) {
            for part in self.used_by(user) {
                if self.is_own(&part.name) == is_own && keys_found.insert(part.key()) {
                    found.push(part);
                }
            }
            searched += 1;
        }
        found
    }
}

/// A Logo program can't call an L-system or a recording.
impl Shelf for Library {
    fn find(&self, name: &str) -> Option<ShelvedShape<'_>> {
        let shape = self.get(name)?;
        let precedence = match shape.kind {
            ShapeKind::LSystem | ShapeKind::Recording => return None,
            ShapeKind::Procedure if self.is_own(name) => Precedence::HidesPrimitive,
            ShapeKind::Procedure | ShapeKind::Drawing => Precedence::YieldsToPrimitive,
        };
        Some(ShelvedShape {
            source: &shape.source,
            precedence,
        })
    }

    fn names(&self) -> Vec<&str> {
        self.offered()
            .filter(|shape| shape.kind.is_logo())
            .map(|shape| shape.name.as_str())
            .collect()
    }
}
