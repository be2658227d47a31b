//! Finding the names in a text, so that `Lucía` is not translated as `shone`.
//!
//! A capital proves nothing at the start of a sentence or in a title, so the whole text is asked
//! how it writes each word elsewhere.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::piece::{Meaning, Piece};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::lookup::{DictionarySearch, FoundPair};
use crate::subjects::dict::rules::casing::{self, Case};
use crate::subjects::dict::rules::forms::PartOfSpeech;
use crate::subjects::dict::rules::neighbours::{self, Neighbour};
use crate::subjects::dict::rules::{textbook, tokens};
use crate::subjects::dict::starter;

/// Each as the text spells it.
#[derive(Default)]
pub struct Names(HashSet<String>);

/// How a text uses one spelling.
#[derive(Clone, Copy, Default)]
struct Usage {
    count: usize,
    /// With a capital that nothing else explains.
    within_sentence: usize,
    after_determiner: bool,
}

impl Names {
    pub fn in_text(db: &Connection, search: &DictionarySearch, text: &str) -> Result<Self> {
        let language = search.languages().word;
        let usages = usages_in(text, language)?;
        let mut names = HashSet::default();
        for (&word, &usage) in &usages {
            if Case::of(word) == Case::Lower {
                continue;
            }
            let in_lower_case = usages.get(word.to_lowercase().as_str());
            let lower_case_count = in_lower_case.map_or(0, |usage| usage.count);
            let is_name = match search.look_up(db, word)?.first() {
                _ if language == Some(Language::GERMAN) && usage.after_determiner => false,
                Some(found) => usage.within_sentence > lower_case_count && may_be_a_name(found),
                None if usage.within_sentence > 0 => usage.within_sentence >= lower_case_count,
                None => lower_case_count == 0 && !starter::is_common_word(word),
            };
            if is_name {
                names.insert(word.to_owned());
            }
        }
        Ok(Self(names))
    }

    /// The same piece, marked if it is a name.
    pub fn mark<'a>(&self, piece: Piece<'a>) -> Piece<'a> {
        if !self.0.contains(piece.source) {
            return piece;
        }
        Piece {
            meaning: Meaning::Name,
            ..piece
        }
    }
}

/// Not if the dictionary's own word has the capital, as `Monday` and `Hund` do.
fn may_be_a_name(found: &FoundPair) -> bool {
    let word = textbook::without_lead_in(found.languages.word, &found.pair.word.text);
    Case::of(word) == Case::Lower && found.part() != Some(PartOfSpeech::Grammar)
}

fn usages_in(text: &str, language: Option<Language>) -> Result<HashMap<&str, Usage>> {
    let mut usages: HashMap<&str, Usage> = HashMap::default();
    for line in text.lines() {
        interrupt::check()?;
        let is_title = is_title(line);
        let mut previous = 0..0;
        while let Some(span) = tokens::next_word(line, previous.end) {
            let word = &line[span.clone()];
            let usage = usages.entry(word).or_default();
            usage.count += 1;
            if Case::of(word) == Case::Capital && !is_title {
                usage.within_sentence += usize::from(is_within_sentence(&line[..span.start]));
                let neighbour = neighbours::after(language, &line[previous]);
                usage.after_determiner |= neighbour == Some(Neighbour::AfterDeterminer);
            }
            previous = span;
        }
    }
    Ok(usages)
}

/// Speech may start with a capital after a comma or a colon: `said, "Come`.
fn is_within_sentence(before: &str) -> bool {
    let follows_a_word = before
        .strip_suffix(' ')
        .is_some_and(|rest| rest.ends_with(|c: char| c.is_alphanumeric() || c == ','));
    follows_a_word && !casing::is_start_of_sentence(before)
}

/// A line with no full stop, most of whose words have capitals.
fn is_title(line: &str) -> bool {
    const FEWEST_WORDS: usize = 2;
    if line.trim_end().ends_with(['.', ',', '?', '!']) {
        return false;
    }
    let mut long_words = tokens::words(line).filter(|word| word.len() > "the".len());
    tokens::words(line).count() >= FEWEST_WORDS
        && long_words.all(|word| Case::of(word) != Case::Lower)
}
