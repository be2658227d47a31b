//! A built-in list that is kept as plain text.

/// The words, which are separated by white space. A line that starts with `#` is a comment.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_ascii_whitespace)
}
