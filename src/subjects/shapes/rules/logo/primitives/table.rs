//! All the families of primitives together.

use std::sync::LazyLock;

use super::{
    arrays, choices, clauses, exits, lists, loops, motion, numbers, pen, searches, stores,
    templates, text, variables,
};
use crate::subjects::shapes::rules::logo::names::is_reserved;
use crate::subjects::shapes::rules::logo::primitive::{Family, Primitive, PrimitiveTable};

const fn family(
    title: &'static str,
    core: &'static [Primitive],
    library: &'static [Primitive],
) -> Family {
    Family {
        title,
        core,
        library,
    }
}

static FAMILIES: [Family; 12] = [
    family("Moving", motion::ALL, &[]),
    family("The pen", pen::ALL, &[]),
    family("Variables", variables::ALL, variables::LIBRARY),
    family("Choices", choices::ALL, clauses::LIBRARY),
    family("Leaving early", &[], exits::LIBRARY),
    family("Loops", loops::ALL, &[]),
    family("Templates", templates::ALL, templates::LIBRARY),
    family("Lists and words", lists::ALL, searches::LIBRARY),
    family("Stacks, queues and properties", &[], stores::LIBRARY),
    family("Arrays", arrays::ALL, arrays::LIBRARY),
    family("Numbers", numbers::ALL, &[]),
    family("Text", text::ALL, text::LIBRARY),
];

static TABLE: LazyLock<PrimitiveTable> = LazyLock::new(|| PrimitiveTable::new(&FAMILIES));

pub fn families() -> &'static [Family] {
    &FAMILIES
}

pub fn table() -> &'static PrimitiveTable {
    &TABLE
}

/// Whether Logo has its own use for a word, outside its library. `to` and `end` count.
pub fn is_primitive(word: &str) -> bool {
    TABLE.is_core(&word.to_lowercase()) || is_reserved(word)
}

/// The same, counting the library too.
pub fn is_built_in(word: &str) -> bool {
    TABLE.find(&word.to_lowercase()).is_some() || is_reserved(word)
}
