//! Lists that stay short in a message, however large the course.

use std::fmt::Display;

use crate::base::names;

const MOST_NAMED: usize = 6;

/// "a, b and c", or the first few "and 12 more".
pub fn some_of(items: &[impl Display]) -> String {
    if items.len() <= MOST_NAMED {
        return names::listed(items, "and");
    }
    let first: Vec<String> = items[..MOST_NAMED - 1]
        .iter()
        .map(ToString::to_string)
        .collect();
    format!(
        "{} and {} more",
        first.join(", "),
        names::grouped(items.len() - first.len())
    )
}
