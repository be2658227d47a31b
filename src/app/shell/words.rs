//! Splitting a line into words.
//!
//! A shell's rules would mangle `O'Brien`, `C:\Users` and `#ff0000`. Here a quote opens only at the start of a word and
//! closes only at the end of one, and a backslash is just a backslash.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Closed,
    Open,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    /// Where it stands in the line, quotes included.
    pub span: Range<usize>,
    pub quoting: Quoting,
}

const DOUBLE: &[char] = &['"', '“', '”', '„'];
const SINGLE: &[char] = &['\'', '‘', '’'];

pub fn split(line: &str) -> Vec<Word> {
    let (mut words, mut at) = (Vec::new(), 0);
    // Once no closing apostrophe is left, there is no need to look for one again.
    let mut apostrophes_may_quote = true;
    while let Some(gap) = line[at..].find(|c: char| !c.is_whitespace()) {
        let start = at + gap;
        let rest = &line[start..];
        let bare = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        let flag = if bare.starts_with("--") {
            bare.find('=').map_or("", |equals| &bare[..=equals])
        } else {
            ""
        };
        let value = &rest[flag.len()..];
        let mut found = quoted(value, DOUBLE);
        if found.is_none() && apostrophes_may_quote {
            found = quoted(value, SINGLE);
            // 'Tis not a quotation.
            if matches!(found, Some((_, _, Quoting::Open))) {
                (found, apostrophes_may_quote) = (None, false);
            }
        }
        let (text, length, quoting) = match found {
            Some((text, length, quoting)) => {
                (format!("{flag}{text}"), flag.len() + length, quoting)
            }
            None => (bare.to_owned(), bare.len(), Quoting::Bare),
        };
        at = start + length;
        words.push(Word {
            text,
            span: start..at,
            quoting,
        });
    }
    words
}

/// The text of a quotation that starts here, and its length with the quotes.
fn quoted(source: &str, quotes: &[char]) -> Option<(String, usize, Quoting)> {
    let (mut text, mut rest) = (String::new(), source.strip_prefix(quotes)?);
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        if c == '"' && quotes == DOUBLE && rest.starts_with('"') {
            rest = &rest[1..];
        } else if quotes.contains(&c) {
            let tail = &rest[..rest
                .find(char::is_whitespace)
                .unwrap_or(rest.len())
                .min(rest.floor_char_boundary(1024))];
            // Tab leaves a folder as "My Files/", and typing may go on from there.
            if tail.is_empty() || text.ends_with(std::path::is_separator) {
                return Some((
                    text + tail,
                    source.len() - rest.len() + tail.len(),
                    Quoting::Closed,
                ));
            }
        }
        text.push(c);
    }
    Some((text, source.len(), Quoting::Open))
}
