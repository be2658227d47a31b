//! All the families of primitives together.

use std::sync::LazyLock;

use super::{arrays, choices, lists, loops, motion, numbers, pen, templates, text, variables};
use crate::subjects::shapes::rules::logo::names::is_reserved;
use crate::subjects::shapes::rules::logo::primitive::PrimitiveTable;

static TABLE: LazyLock<PrimitiveTable> = LazyLock::new(|| {
    let families = [
        motion::ALL,
        pen::ALL,
        variables::ALL,
        choices::ALL,
        loops::ALL,
        templates::ALL,
        lists::ALL,
        arrays::ALL,
        numbers::ALL,
        text::ALL,
    ];
    PrimitiveTable::new(families.into_iter().flatten())
});

pub fn table() -> &'static PrimitiveTable {
    &TABLE
}

/// Whether Logo has its own use for a word. `to` and `end` count.
pub fn is_primitive(word: &str) -> bool {
    TABLE.find(&word.to_lowercase()).is_some() || is_reserved(word)
}
