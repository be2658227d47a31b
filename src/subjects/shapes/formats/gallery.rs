//! The shapes that come with homeroom.

use std::sync::LazyLock;

use super::{fractint, logo_file};
use crate::base::error::{Notices, Result};
use crate::subjects::shapes::model::Shape;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::Origin;

const LOGO: &str = include_str!("../../../../data/shapes/gallery.logo");
const L_SYSTEMS: &str = include_str!("../../../../data/shapes/gallery.l");

static GALLERY: LazyLock<Vec<Shape>> = LazyLock::new(|| read().expect("the gallery is sound"));

fn read() -> Result<Vec<Shape>> {
    let mut shapes = logo_file::read(&Origin::Typed, LOGO, "", &mut Notices::default())?;
    shapes.extend(fractint::read(L_SYSTEMS)?);
    Ok(shapes)
}

/// A library that has the gallery, and no shapes of the user's yet.
pub fn library() -> Library {
    Library::default().with_gallery(&GALLERY)
}
