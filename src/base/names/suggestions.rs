//! "Did you mean": the names that are near to one that was mistyped.

use strsim::osa_distance;

use super::matching::{key, without_accents};
use super::wording::listed;
use crate::base::error::Error;

const MOST_SUGGESTIONS: usize = 3;

/// Longer text is no name, and measuring its distance from each candidate would be slow.
const LONGEST_TYPED: usize = 200;

/// One or two letters are a part of too many names.
const SHORTEST_PART: usize = 3;

/// Sorts with the likeliest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NearName {
    /// The edits that give the whole name or one of its words, whichever takes fewer.
    fewest_edits: usize,
    edits_to_whole: usize,
    name: String,
}

/// Up to three candidates that a person may have meant, the likeliest first.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Vec<String> {
    let typed = without_accents(&key(typed));
    if typed.chars().count() > LONGEST_TYPED {
        return Vec::new();
    }
    let mut near: Vec<NearName> = candidates
        .into_iter()
        .filter_map(|candidate| if_near(&typed, candidate.as_ref()))
        .collect();
    near.sort();
    near.dedup();
    near.truncate(MOST_SUGGESTIONS);
    near.into_iter().map(|near| near.name).collect()
}

/// A name is near if it holds what was typed, or is within about one edit for every three letters.
fn if_near(typed: &str, name: &str) -> Option<NearName> {
    let plain = without_accents(&key(name));
    let edits_to_whole = osa_distance(typed, &plain);
    let edits_to_words = plain.split(' ').map(|word| osa_distance(typed, word));
    let fewest_edits = edits_to_words.fold(edits_to_whole, usize::min);

    let length = typed.chars().count();
    let is_slip = fewest_edits <= (length + 1) / 3;
    let is_part = length >= SHORTEST_PART && plain.contains(typed);
    if !is_slip && !is_part {
        return None;
    }
    Some(NearName {
        fewest_edits,
        edits_to_whole,
        name: name.to_owned(),
    })
}

/// "there is no student named X", with the nearest names as a hint.
pub fn unknown<S: AsRef<str>>(
    what: &str,
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Error {
    let error = Error::new(format!("there is no {what} named \"{typed}\""));
    suggest(error, typed, candidates)
}

/// Adds "did you mean" to an error, if any candidate is near.
pub fn suggest<S: AsRef<str>>(
    error: Error,
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Error {
    let near = nearest(typed, candidates);
    if near.is_empty() {
        return error;
    }
    let in_quotes: Vec<String> = near.iter().map(|name| format!("\"{name}\"")).collect();
    error.hint(format!("did you mean {}?", listed(&in_quotes, "or")))
}
