//! The words of a typed line, and the gaps between them.

use std::ops::Range;

use crate::subjects::grades::formats::cells;

pub type Span = Range<usize>;

const DIVIDERS: &str = ",;|:=[](){}\"";
/// As in `Moe => 50`, or before a name in a list.
const ARROWS_AND_BULLETS: [&str; 5] = [">", "->", "→", "*", "•"];
const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
/// So that a line full of quotes takes no longer than another.
const MOST_QUOTES_TRIED: usize = 8;

/// Runs of text between dividers. Quoted text is one, without its quotes.
pub struct Tokens<'a> {
    pub text: &'a str,
    pub spans: Vec<Span>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut spans = Vec::new();
        let mut at = 0;
        while let Some(offset) = text[at..].find(|c| c == '"' || !is_divider(c)) {
            let start = at + offset;
            let (span, end) = quoted(text, start).unwrap_or_else(|| unquoted(text, start));
            at = end;
            if !span.is_empty() && !ARROWS_AND_BULLETS.contains(&&text[span.clone()]) {
                spans.push(span);
            }
        }
        Self { text, spans }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Empty past the end.
    pub fn get(&self, at: usize) -> &'a str {
        self.spans.get(at).map_or("", |it| &self.text[it.clone()])
    }

    /// Empty before the first, and past the end.
    pub fn gap_span(&self, at: usize) -> Span {
        if at == 0 || at >= self.len() {
            return 0..0;
        }
        self.spans[at - 1].end..self.spans[at].start
    }

    pub fn gap_before(&self, at: usize) -> &'a str {
        &self.text[self.gap_span(at)]
    }

    pub fn gap_after(&self, at: usize) -> &'a str {
        self.gap_before(at + 1)
    }

    pub fn is_word(&self, at: usize) -> bool {
        let token = self.get(at);
        token.contains(char::is_alphabetic) && !starts_as_a_number(token) && !cells::is_score(token)
    }

    pub fn is_quoted_word(&self, at: usize) -> bool {
        let before = &self.text[..self.spans[at].start];
        before.ends_with(['"', '“']) && self.get(at).contains(char::is_alphabetic)
    }
}

/// Whether a gap is more than spaces.
pub fn is_hard(gap: &str) -> bool {
    gap.chars().any(|c| c == '\t' || !c.is_whitespace())
}

pub fn starts_as_a_number(token: &str) -> bool {
    let unsigned = token.trim_start_matches(['-', '+', '−', '.']);
    unsigned.starts_with(|c: char| c.is_ascii_digit())
}

fn is_divider(c: char) -> bool {
    c.is_whitespace() || DIVIDERS.contains(c)
}

/// The token, and where to look for the next.
fn unquoted(text: &str, start: usize) -> (Span, usize) {
    let rest = &text[start..];
    let length = rest.find(is_divider).unwrap_or(rest.len());
    // A stray quote gives an empty token, and is stepped over.
    (start..start + length, start + length.max(1))
}

fn quoted(text: &str, start: usize) -> Option<(Span, usize)> {
    let (open, close) = QUOTES
        .into_iter()
        .find(|it| text[start..].starts_with(it.0))?;
    let start = start + open.len_utf8();
    let inside = &text[start..];
    let mut ends = inside.match_indices(close).take(MOST_QUOTES_TRIED);
    let (length, _) =
        ends.find(|&(at, quote)| closes(&inside[..at], &inside[at + quote.len()..]))?;

    // `"50, 90"` is a list in quotes.
    let inside = &inside[..length];
    if !inside.contains(char::is_alphabetic) && !cells::is_score(inside) {
        return None;
    }
    Some((start..start + length, start + length + close.len_utf8()))
}

/// Whether a quote with this text on either side ends its token, and is not half of a doubled one.
fn closes(before: &str, after: &str) -> bool {
    let quotes_before = before.len() - before.trim_end_matches('"').len();
    let next = after.chars().next();
    quotes_before.is_multiple_of(2) && next.is_none_or(|next| next != '"' && is_divider(next))
}
