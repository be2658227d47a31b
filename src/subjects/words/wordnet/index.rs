//! The table that takes a word to its synsets, or an irregular form to its bases.
//!
//! A key is in lower case, with `_` for a space. Its value is fields with spaces between them, and
//! each field is a part of speech's letter and then a list:
//!
//! - `n0a1f2:7,0b003` gives the noun synsets, commonest first, each with its tagged count if any;
//! - `Nmouse`, with the letter as a capital, gives the bases of an irregular noun.

use std::sync::LazyLock;

use super::model::PartOfSpeech;
use crate::subjects::words::built_in::table::PackedTable;
use crate::subjects::words::tiles::TileSet;

/// What may stand within a lemma, and be left out or swapped in another spelling of it.
pub const JOINING_MARKS: [char; 3] = ['_', '-', '.'];

static INDEX: LazyLock<PackedTable> =
    LazyLock::new(|| PackedTable::open(include_bytes!("../../../../data/words/lemmas.table")));

/// One of a lemma's meanings.
#[derive(Clone, Copy, PartialEq)]
pub struct SynsetUse {
    pub synset: &'static str,
    /// How often the tagged texts use the lemma to mean this.
    pub uses: u32,
}

impl SynsetUse {
    fn parse(item: &'static str) -> Self {
        let (synset, count) = item.split_once(':').unwrap_or((item, ""));
        let uses = count.parse().unwrap_or(0);
        Self { synset, uses }
    }
}

/// A word or phrase as the index writes it.
pub fn key(text: &str) -> String {
    let folded = TileSet::english().fold(text).replace('’', "'");
    let words: Vec<&str> = folded.split_whitespace().collect();
    words.join("_")
}

/// A form, and the other ways in which WordNet may have it: with hyphens, spaces or neither, or
/// without full stops.
pub fn spellings(form: &str) -> Vec<String> {
    let mut spellings = vec![form.to_owned()];
    if !form.contains(JOINING_MARKS) {
        return spellings;
    }
    for other in [
        form.replace('_', "-"),
        form.replace('-', "_"),
        form.replace(['_', '-'], ""),
        form.replace('.', ""),
    ] {
        if !spellings.contains(&other) {
            spellings.push(other);
        }
    }
    spellings
}

pub fn synsets(lemma: &str, part: PartOfSpeech) -> impl Iterator<Item = SynsetUse> + use<> {
    field_items(lemma, part.letter()).map(SynsetUse::parse)
}

/// Whether a form, in any of its spellings, is a lemma.
pub fn is_known(form: &str, part: PartOfSpeech) -> bool {
    spellings(form)
        .iter()
        .any(|lemma| field(lemma, part.letter()).is_some())
}

pub fn irregular_bases(
    form: &str,
    part: PartOfSpeech,
) -> impl Iterator<Item = &'static str> + use<> {
    field_items(form, part.letter().to_ascii_uppercase())
}

/// Whether it is an irregular form in any part of speech.
pub fn is_irregular(form: &str) -> bool {
    INDEX
        .get(form)
        .is_some_and(|fields| fields.contains(char::is_uppercase))
}

fn field(key: &str, letter: char) -> Option<&'static str> {
    let mut fields = INDEX.get(key)?.split(' ');
    fields.find_map(|field| field.strip_prefix(letter))
}

fn field_items(key: &str, letter: char) -> impl Iterator<Item = &'static str> + use<> {
    field(key, letter).unwrap_or("").split_terminator(',')
}
