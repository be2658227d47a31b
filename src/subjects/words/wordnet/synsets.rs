//! The table of meanings.
//!
//! A synset's value is its lemmas, its antonyms and its gloss, with tabs between them. Lemmas and
//! antonyms have spaces between them, and an offensive one has `!` before it.

use std::sync::LazyLock;

use super::index::SynsetUse;
use super::model::{Offensive, PartOfSpeech, Sense};
use crate::subjects::words::built_in::offensive::occurs_in;
use crate::subjects::words::built_in::table::PackedTable;

const OFFENSIVE_MARK: char = '!';
/// The ways in which a gloss passes from its definition to its first example.
const EXAMPLE_OPENINGS: [&str; 4] = ["; \"", ": \"", ";\"", ":\""];

static SYNSETS: LazyLock<PackedTable> =
    LazyLock::new(|| PackedTable::open(include_bytes!("../../../../data/words/synsets.table")));

/// What a lemma means in one of its synsets, unless that sense is hidden as offensive.
pub fn sense(
    lemma: &str,
    part: PartOfSpeech,
    usage: SynsetUse,
    offensive: Offensive,
) -> Option<Sense> {
    let mut fields = SYNSETS.get(usage.synset)?.split('\t');
    let lemmas = fields.next()?;
    let antonyms = fields.next()?;
    let gloss = fields.next()?;

    let word = readable(lemma);
    let (own_spellings, synonyms): (Vec<_>, Vec<_>) =
        shown_words(lemmas, offensive).partition(|other| other.eq_ignore_ascii_case(&word));
    if own_spellings.is_empty() {
        return None;
    }
    let (definition, mut examples) = split_gloss(gloss);
    if offensive == Offensive::Hide {
        examples.retain(|example| !occurs_in(example));
    }
    Some(Sense {
        capitalised: !own_spellings.contains(&word),
        word,
        part,
        definition,
        examples,
        synonyms,
        antonyms: shown_words(antonyms, offensive).collect(),
        uses: usage.uses,
    })
}

fn shown_words(field: &str, offensive: Offensive) -> impl Iterator<Item = String> {
    field
        .split_terminator(' ')
        .filter(move |lemma| offensive == Offensive::Show || !lemma.starts_with(OFFENSIVE_MARK))
        .map(readable)
}

fn readable(lemma: &str) -> String {
    lemma.trim_start_matches(OFFENSIVE_MARK).replace('_', " ")
}

/// A gloss is a definition, then examples in quotation marks, which a few glosses fail to close.
fn split_gloss(gloss: &str) -> (String, Vec<String>) {
    let openings = EXAMPLE_OPENINGS.iter().filter_map(|mark| gloss.find(mark));
    let (definition, rest) = gloss.split_at(openings.min().unwrap_or(gloss.len()));
    let mut examples = Vec::new();
    // Every second piece lies within quotation marks.
    for quoted in rest.split('"').skip(1).step_by(2) {
        if quoted.contains(char::is_alphanumeric) {
            examples.push(quoted.trim().to_owned());
        }
    }
    (definition.trim_end_matches([' ', ';']).to_owned(), examples)
}
