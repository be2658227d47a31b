//! What a word means, from its lexicon's own definition and from WordNet.

use rusqlite::Connection;

use super::built_in::everyday;
use super::lexicons;
use super::model::Lexicon;
use super::wordnet::{self, Offensive, Sense};
use crate::base::error::{Error, Result};
use crate::base::names;

const MOST_EXAMPLES: usize = 2;
const MOST_RELATED_WORDS: usize = 6;
/// A shorter word is near to too many others for a suggestion to help.
const SHORTEST_WORD_TO_CORRECT: usize = 4;

pub struct Meanings {
    pub own: Option<OwnDefinition>,
    pub senses: Vec<Sense>,
}

/// A definition that came with an imported lexicon.
pub struct OwnDefinition {
    pub word: String,
    pub lexicon_name: String,
    pub text: String,
}

impl Meanings {
    /// Keeps the first few senses of each word and part of speech, and the first few examples and
    /// related words of each sense. Returns how many senses went.
    pub fn shorten(&mut self, most_senses: usize) -> usize {
        let all_senses = std::mem::take(&mut self.senses);
        for group in all_senses.chunk_by(Sense::has_same_heading) {
            self.senses.extend(group.iter().take(most_senses).cloned());
        }
        for sense in &mut self.senses {
            sense.examples.truncate(MOST_EXAMPLES);
            sense.synonyms.truncate(MOST_RELATED_WORDS);
            sense.antonyms.truncate(MOST_RELATED_WORDS);
        }
        all_senses.len() - self.senses.len()
    }
}

/// Every meaning of a word or phrase. One that has none is refused.
pub fn look_up(
    db: &Connection,
    lexicon: &Lexicon,
    word: &str,
    offensive: Offensive,
) -> Result<Meanings> {
    // A phrase is in no lexicon, and nor is the empty word that stands for it here.
    let in_tiles = lexicon.tile_set.playable(word).unwrap_or_default();
    let own_text = lexicons::definition(db, lexicon, &in_tiles)?;
    let senses: Vec<Sense> = wordnet::senses(word, offensive).collect();
    if senses.is_empty() && own_text.is_none() {
        let is_playable = lexicons::is_valid(db, lexicon, &in_tiles)?;
        return Err(no_meaning(word, is_playable));
    }
    let own = own_text.map(|text| OwnDefinition {
        word: in_tiles,
        lexicon_name: lexicon.name.clone(),
        text,
    });
    Ok(Meanings { own, senses })
}

fn no_meaning(word: &str, is_playable: bool) -> Error {
    if wordnet::senses(word, Offensive::Show).next().is_some() {
        return Error::new(format!("\"{word}\" has only offensive meanings"))
            .hint("add --offensive to see them");
    }
    let error = Error::new(format!("there is no meaning for \"{word}\" in WordNet"));
    if is_playable {
        return error.hint("it is a good word to play all the same");
    }
    if word.len() < SHORTEST_WORD_TO_CORRECT {
        return error;
    }
    let near_in_length = everyday::words()
        .map(|(known, _)| known)
        .filter(|known| known.len().abs_diff(word.len()) <= 1);
    names::suggest(error, word, near_in_length)
}

/// The lexicon's own definition of a word, or else the start of its likeliest one in WordNet.
pub fn short_meaning(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<Option<String>> {
    let word = word.to_lowercase();
    if let Some(own) = lexicons::definition(db, lexicon, &word)? {
        return Ok(Some(own));
    }
    // The Spanish `pan` is not the English one.
    if !lexicon.tile_set.is_english() {
        return Ok(None);
    }
    let Some(sense) = wordnet::likeliest_sense(&word) else {
        return Ok(None);
    };
    let meaning = first_clause(&sense.definition);
    if sense.word == word {
        Ok(Some(meaning.to_owned()))
    } else {
        Ok(Some(format!("{}: {meaning}", sense.word)))
    }
}

/// A definition up to its first semicolon, unless that is within brackets.
fn first_clause(definition: &str) -> &str {
    match definition.split_once("; ") {
        Some((clause, _)) if clause.matches('(').count() == clause.matches(')').count() => clause,
        _ => definition,
    }
}
