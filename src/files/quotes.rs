//! Where a quoted cell starts and ends. Reading a table and finding its separator both go by this.

use std::borrow::Cow;

use memchr::memchr;

/// What follows the opening quote, if a cell starts with one. Spaces may come first: `a, "b, c"`.
#[inline]
pub(super) fn after_opening(cell: &str) -> Option<&str> {
    cell.trim_start_matches(' ').strip_prefix('"')
}

/// What comes before the closing quote and what comes after it. A doubled quote closes nothing.
pub(super) fn split_at_closing(inside: &str) -> Option<(&str, &str)> {
    let bytes = inside.as_bytes();
    let mut from = 0;
    loop {
        let quote = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some((&inside[..quote], &inside[quote + 1..]));
        }
        from = quote + 2;
    }
}

/// The text of a quoted cell, in which each quote is written twice.
pub(super) fn undoubled(inside: &str) -> Cow<'_, str> {
    if inside.contains('"') {
        Cow::Owned(inside.replace("\"\"", "\""))
    } else {
        Cow::Borrowed(inside)
    }
}
