//! The built-in table of endings, which `data/dict/build` makes.
//!
//! Endings are written backwards in the keys, so that all of one word's lie close together. `^` is
//! the start of a word. A row's fields have tabs between them.
//!
//! - `es<ódn` lists the rules for Spanish forms that end in `ndó`. A rule has the base's ending, the
//!   part of speech, the inflection, the person, the weight, and the longer endings of the bases
//!   that it does not hold for.
//! - `es>vra` lists some forms of the verbs that end in `ar`: an inflection, and its ending or `-`.

use std::sync::LazyLock;

use super::{Analysis, Inflection, PartOfSpeech};
use crate::subjects::dict::language::Language;
use crate::subjects::words::table::PackedTable;

const WORD_START: char = '^';
const NO_FORM: &str = "-";
/// With less left of a word than this, an ending is no ending: `mes` is not a plural of `m`.
const SHORTEST_BASE: usize = 2;

static ENDINGS: LazyLock<PackedTable> =
    LazyLock::new(|| PackedTable::open(include_bytes!("../../../../../data/dict/forms.table")));

/// Calls `each` with the row for every ending of a word that has one, the shortest ending first,
/// and with what comes before that ending.
fn each_ending(prefix: &str, word: &str, mut each: impl FnMut(&str, &'static str)) {
    let marked = format!("{WORD_START}{word}");
    let mut key = String::with_capacity(prefix.len() + marked.len());
    key.push_str(prefix);
    if let Some(row) = ENDINGS.get(&key) {
        each(&marked, row);
    }
    for (start, letter) in marked.char_indices().rev() {
        key.push(letter);
        if let Some(row) = ENDINGS.get(&key) {
            each(&marked[..start], row);
        }
    }
}

/// The longest ending first.
pub fn analyses(language: Language, word: &str) -> Vec<Analysis> {
    let mut found = Vec::new();
    each_ending(&format!("{}<", language.code()), word, |stem, row| {
        let of_this_ending = row.split('\t').filter_map(|rule| apply(rule, stem));
        found.splice(..0, of_this_ending);
    });
    found
}

fn apply(rule: &str, stem: &str) -> Option<Analysis> {
    let mut fields = rule.splitn(6, ',');
    let base_ending = fields.next()?;
    let marked = [stem, base_ending].concat();
    let base = marked.strip_prefix(WORD_START)?;
    if !stem.is_empty() && base.len() < SHORTEST_BASE {
        return None;
    }
    let analysis = Analysis {
        base: base.to_owned(),
        part: PartOfSpeech::of_letter(fields.next()?.bytes().next()?),
        inflection: fields.next()?.parse().ok()?,
        person: fields.next()?.parse().ok()?,
        weight: fields.next()?.parse().ok()?,
    };
    let mut exceptions = fields.next()?.split_ascii_whitespace();
    if exceptions.any(|ending| marked.ends_with(ending)) {
        return None;
    }
    Some(analysis)
}

/// One English or Spanish word in the plural, as an adverb, as a participle or a gerund, or in the
/// third person of the present or the past. None if it has no such form.
pub fn inflected(language: Language, base: &str, inflection: Inflection) -> Option<String> {
    let part = match inflection {
        Inflection::Plural => 'n',
        Inflection::Adverb => 'a',
        _ => 'v',
    };
    let mut form = None;
    each_ending(&format!("{}>{part}", language.code()), base, |stem, row| {
        for (name, ending) in row.split('\t').filter_map(|field| field.split_once(',')) {
            if name.parse() == Ok(inflection) {
                form = (ending != NO_FORM).then(|| [stem, ending].concat());
            }
        }
    });
    Some(form?.strip_prefix(WORD_START)?.to_owned())
}
