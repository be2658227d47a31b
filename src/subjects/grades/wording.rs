//! Pieces of messages that several parts of the gradebook share.

use std::fmt::Display;
use std::path::Path;

use super::model::Assignment;
use crate::base::names;

const MOST_NAMED: usize = 6;

/// "a, b and c", or the first few "and 12 more", so that a message stays short in a large course.
pub fn some_of(items: &[impl Display]) -> String {
    if items.len() <= MOST_NAMED {
        return names::listed(items, "and");
    }
    let (named, rest) = items.split_at(MOST_NAMED - 1);
    let named: Vec<String> = named.iter().map(ToString::to_string).collect();
    format!(
        "{} and {} more",
        named.join(", "),
        names::grouped(rest.len())
    )
}

/// The same, for the titles of assignments.
pub fn some_titles<'a>(assignments: impl IntoIterator<Item = &'a Assignment>) -> String {
    let titles: Vec<&String> = assignments
        .into_iter()
        .map(|assignment| &assignment.title)
        .collect();
    some_of(&titles)
}

/// A stored path without its folders.
pub fn file_name(path: &str) -> String {
    let name = Path::new(path).file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
