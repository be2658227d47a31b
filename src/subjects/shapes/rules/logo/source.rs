//! Places in source text, and errors that point at them.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::base::error::Error;

// How much of a line an excerpt shows, in bytes.
const MOST_MARKED: usize = 24;
const MOST_BEFORE_THE_MARK: usize = 36;
const MOST_SHOWN: usize = 72;

/// A stretch of one of a run's texts, whose bytes are numbered as if they were laid end to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// For what a program made as it ran.
    pub const NOWHERE: Self = Self {
        start: u32::MAX,
        end: u32::MAX,
    };

    /// The whole of a text whose first byte has the number `start`.
    pub fn of_text(start: u32, text: &str) -> Self {
        let length = u32::try_from(text.len()).unwrap_or(u32::MAX);
        Self {
            start,
            end: start.saturating_add(length),
        }
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// The range is counted from this span's start.
    pub fn part(self, range: Range<usize>) -> Self {
        Self {
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
        }
    }

    /// From the start of this span to the end of a later one.
    pub fn through(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where a text came from, for messages.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// A file or a stored shape.
    Named(String),
    /// Just typed, so it needs no name or line number.
    Typed,
}

impl Origin {
    pub fn of_shape(name: &str) -> Self {
        Self::Named(format!("shape {name}"))
    }

    /// Adds the name and the line to an error, unless the text was just typed.
    pub fn locate(&self, error: Error, line: usize) -> Error {
        match self {
            Self::Named(name) => error.in_file(name).at_line(line),
            Self::Typed => error,
        }
    }
}

struct SourceText {
    whole: Span,
    origin: Origin,
    text: Box<str>,
}

/// Every text that a run has read.
#[derive(Default)]
pub struct Sources(Vec<SourceText>);

impl Sources {
    /// Returns the text's whole span.
    pub fn add(&mut self, origin: Origin, text: &str) -> Span {
        let start = match self.0.last() {
            Some(last) => last.whole.end.saturating_add(1),
            None => 0,
        };
        let whole = Span::of_text(start, text);
        self.0.push(SourceText {
            whole,
            origin,
            text: text.into(),
        });
        whole
    }

    pub fn origin(&self, span: Span) -> Option<&Origin> {
        Some(&self.find(span)?.origin)
    }

    /// The error, with its file, its line, and the place marked.
    pub fn locate(&self, error: Error, span: Span) -> Error {
        let Some(source) = self.find(span) else {
            return error;
        };
        let start = (span.start - source.whole.start) as usize;
        let error = error.with_excerpt(excerpt(&source.text, start..start + span.len()));
        source
            .origin
            .locate(error, line_number(&source.text, start))
    }

    fn find(&self, span: Span) -> Option<&SourceText> {
        self.0
            .iter()
            .rfind(|source| (source.whole.start..=source.whole.end).contains(&span.start))
    }
}

/// The line that holds a byte, counted from 1. A byte outside the text is put on the first.
pub fn line_number(text: &str, offset: usize) -> usize {
    let before = text.get(..offset).unwrap_or_default();
    before.matches('\n').count() + 1
}

/// The line that holds `marked`, cut to fit a narrow window, with carets under the place.
fn excerpt(text: &str, marked: Range<usize>) -> String {
    let line = line_around(text, marked.start);
    let mark_end = marked.end.min(line.end).min(marked.start + MOST_MARKED);
    let mark_end = text.floor_char_boundary(mark_end);
    let shown_start = marked.start.saturating_sub(MOST_BEFORE_THE_MARK);
    let shown_start = text.ceil_char_boundary(shown_start.max(line.start));
    let shown_end = text.floor_char_boundary(line.end.min(shown_start + MOST_SHOWN));

    let before = printable(&text[shown_start..marked.start]);
    let mut before = before.trim_start().to_owned();
    if shown_start > line.start {
        before.insert(0, '…');
    }
    let place = printable(&text[marked.start..mark_end]);
    let mut after = printable(&text[mark_end..shown_end]);
    if shown_end < line.end {
        after.push('…');
    }

    let indent = " ".repeat(before.width());
    let carets = "^".repeat(place.width().max(1));
    format!("{before}{place}{after}\n{indent}{carets}")
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let end = match text[offset..].find('\n') {
        Some(length) => offset + length,
        None => text.len(),
    };
    start..end
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
