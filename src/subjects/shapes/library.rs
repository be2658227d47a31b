//! The shapes that a program can call: the user's own, and behind them the gallery.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::logo::{Origin, Shelf, Shelved, Standing, survey};
use super::{Kind, Shape, logo_file, lsystem};
use crate::base::error::{Notices, Result};
use crate::base::names;

static GALLERY: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let logo = logo_file::read(
        &Origin::Typed,
        include_str!("../../../data/shapes/gallery.logo"),
        "",
        &mut Notices::default(),
    );
    let systems = lsystem::read(include_str!("../../../data/shapes/gallery.l"));
    [logo, systems]
        .into_iter()
        .flat_map(|shapes| shapes.expect("the gallery is sound"))
        .collect()
});

#[derive(Debug, Clone, Default)]
pub struct Library {
    own: Vec<Shape>,
    places: HashMap<String, usize>,
    gallery: &'static [Shape],
}

impl Library {
    pub fn new(own: Vec<Shape>) -> Self {
        Self {
            gallery: &GALLERY,
            ..Self::default()
        }
        .with(own)
    }

    /// Adds shapes, which replace any of the same names.
    #[must_use]
    pub fn with(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        for shape in shapes {
            let place = *self.places.entry(shape.key()).or_insert(self.own.len());
            match self.own.get_mut(place) {
                Some(old) => *old = shape,
                None => self.own.push(shape),
            }
        }
        self
    }

    #[must_use]
    pub fn without_gallery(self) -> Self {
        Self {
            gallery: &[],
            ..self
        }
    }

    pub fn own(&self) -> &[Shape] {
        &self.own
    }

    /// A name with a dot is a part of another gallery shape, and is not offered.
    pub fn gallery(&self) -> impl Iterator<Item = &'static Shape> + use<> {
        self.gallery
            .iter()
            .filter(|shape| !shape.name.contains('.'))
    }

    /// The user's shapes, then those of the gallery that they don't hide.
    pub fn offered(&self) -> impl Iterator<Item = &Shape> {
        self.own.iter().chain(
            self.gallery()
                .filter(|shape| self.get_own(&shape.name).is_none())
                .map(|shape| -> &Shape { shape }),
        )
    }

    pub fn get_own(&self, name: &str) -> Option<&Shape> {
        self.places
            .get(&names::key(name))
            .map(|&place| &self.own[place])
    }

    pub fn get(&self, name: &str) -> Option<&Shape> {
        self.get_own(name).or_else(|| {
            self.gallery
                .iter()
                .find(|shape| shape.name.eq_ignore_ascii_case(name.trim()))
        })
    }

    pub fn named(&self, name: &str) -> Result<&Shape> {
        let unknown = || names::unknown("shape", name, self.offered().map(|shape| &shape.name));
        self.get(name).ok_or_else(|| {
            unknown().hint("`shape list` shows yours, and `shape list --builtin` the gallery")
        })
    }

    /// The other shapes that this one calls.
    pub fn used_by(&self, shape: &Shape) -> Vec<&Shape> {
        let calls = if shape.kind == Kind::LSystem {
            BTreeSet::new()
        } else {
            survey::possible_calls(&shape.source)
        };
        let called = |name: &String| {
            let hides_primitive = self.find(name)?.standing == Standing::HidesPrimitive;
            self.get(name)
                .filter(|_| hides_primitive || !super::logo::is_primitive(name))
        };
        calls
            .iter()
            .filter_map(called)
            .filter(|used| used.key() != shape.key())
            .collect()
    }

    /// The user's other shapes that call this one.
    pub fn users_of(&self, shape: &Shape) -> Vec<&Shape> {
        self.own
            .iter()
            .filter(|user| self.used_by(user).contains(&shape))
            .collect()
    }

    /// A shape and all that it needs, however indirectly. The gallery is always there, so only its own shapes bring it.
    pub fn with_its_parts<'a>(&'a self, shape: &'a Shape) -> Vec<&'a Shape> {
        let is_own = |shape: &Shape| self.get_own(&shape.name).is_some();
        let (mut found, mut seen) = (vec![shape], BTreeSet::from([shape.key()]));
        let mut next = 0;
        while let Some(user) = found.get(next) {
            found.extend(
                self.used_by(user)
                    .into_iter()
                    .filter(|part| is_own(part) == is_own(shape) && seen.insert(part.key())),
            );
            next += 1;
        }
        found
    }
}

impl Shelf for Library {
    fn find(&self, name: &str) -> Option<Shelved<'_>> {
        let shape = self.get(name).filter(|shape| shape.kind != Kind::LSystem)?;
        let is_meant = shape.kind == Kind::Procedure && self.get_own(name).is_some();
        let standing = if is_meant {
            Standing::HidesPrimitive
        } else {
            Standing::YieldsToPrimitive
        };
        Some(Shelved {
            source: &shape.source,
            standing,
        })
    }

    fn names(&self) -> Vec<&str> {
        self.offered()
            .filter(|shape| shape.kind != Kind::LSystem)
            .map(|shape| shape.name.as_str())
            .collect()
    }
}
