//! Shapes as a text that imports again.

use super::{fractint, logo_file};
use crate::base::error::Result;
use crate::subjects::shapes::model::{Shape, ShapeKind};

/// Logo, unless there are only L-systems, which Fractint can then read too.
pub fn write(shapes: &[&Shape], extension: &str) -> Result<String> {
    let are_all_systems = shapes.iter().all(|shape| shape.kind == ShapeKind::LSystem);
    if are_all_systems && !logo_file::EXTENSIONS.contains(&extension) {
        return Ok(fractint::write(shapes));
    }
    logo_file::write(shapes)
}
