//! Splitting a line into words.
//!
//! A shell's rules would mangle `O'Brien`, `C:\Users` and `#ff0000`. Here a quote opens only at the
//! start of a word and closes only at the end of one, and a backslash is just a backslash.

use std::ops::Range;
use std::path::is_separator;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’'];
/// How much may follow a folder's closing quote, in bytes. The limit keeps splitting linear.
const LONGEST_TAIL: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Closed,
    /// The line ends before the closing quote.
    Open,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedWord {
    /// Without its quotes.
    pub text: String,
    /// Where it stands in the line, quotes included.
    pub span: Range<usize>,
    pub quoting: Quoting,
}

struct Quotation {
    text: String,
    /// The bytes that it takes in the line, quotes included.
    length: usize,
    quoting: Quoting,
}

pub fn split(line: &str) -> Vec<TypedWord> {
    let mut splitter = WordSplitter {
        line,
        apostrophes_may_quote: true,
    };
    let mut words = Vec::new();
    let mut at = 0;
    while let Some(gap) = line[at..].find(|c: char| !c.is_whitespace()) {
        let word = splitter.word_at(at + gap);
        at = word.span.end;
        words.push(word);
    }
    words
}

struct WordSplitter<'a> {
    line: &'a str,
    /// False once no closing apostrophe is left, so that none is looked for again.
    apostrophes_may_quote: bool,
}

impl WordSplitter<'_> {
    fn word_at(&mut self, start: usize) -> TypedWord {
        let rest = &self.line[start..];
        let bare = up_to_whitespace(rest);
        let flag = flag_before_value(bare);
        match self.quotation_at_start_of(&rest[flag.len()..]) {
            Some(quotation) => TypedWord {
                text: format!("{flag}{}", quotation.text),
                span: start..start + flag.len() + quotation.length,
                quoting: quotation.quoting,
            },
            None => TypedWord {
                text: bare.to_owned(),
                span: start..start + bare.len(),
                quoting: Quoting::Bare,
            },
        }
    }

    fn quotation_at_start_of(&mut self, source: &str) -> Option<Quotation> {
        if let Some(double) = quotation(source, DOUBLE_QUOTES) {
            return Some(double);
        }
        if !self.apostrophes_may_quote {
            return None;
        }
        let single = quotation(source, SINGLE_QUOTES)?;
        // An apostrophe that nothing closes is part of a word, as in 'tis.
        if single.quoting == Quoting::Open {
            self.apostrophes_may_quote = false;
            return None;
        }
        Some(single)
    }
}

fn is_a_value(tail: &str) -> bool {
    tail.starts_with('=') && !tail.contains(DOUBLE_QUOTES) && !tail.contains(SINGLE_QUOTES)
}

fn up_to_whitespace(text: &str) -> &str {
    text.split(char::is_whitespace).next().unwrap_or_default()
}

/// The `--name=` of `--name="a b"`, after which a quote may open. Empty for any other word.
fn flag_before_value(word: &str) -> &str {
    match word.find('=') {
        Some(equals) if word.starts_with("--") => &word[..=equals],
        _ => "",
    }
}

/// The quotation with which the source starts, if it starts with one of these quotes.
fn quotation(source: &str, quotes: &[char]) -> Option<Quotation> {
    let mut rest = source.strip_prefix(quotes)?;
    let mut text = String::new();
    while let Some(next) = rest.chars().next() {
        // Within double quotes, "" is one quote.
        if quotes == DOUBLE_QUOTES
            && let Some(after) = rest.strip_prefix("\"\"")
        {
            text.push('"');
            rest = after;
            continue;
        }
        rest = &rest[next.len_utf8()..];
        if quotes.contains(&next) {
            let tail = up_to_whitespace(&rest[..rest.floor_char_boundary(LONGEST_TAIL)]);
            // Tab leaves a folder as "My Files/", and typing may go on after its closing quote.
            // A name may also be given a value, as in "Exam 1"=20.
            if tail.is_empty() || text.ends_with(is_separator) || is_a_value(tail) {
                return Some(Quotation {
                    text: text + tail,
                    length: source.len() - rest.len() + tail.len(),
                    quoting: Quoting::Closed,
                });
            }
        }
        text.push(next);
    }
    Some(Quotation {
        text,
        length: source.len(),
        quoting: Quoting::Open,
    })
}
