//! Places in source text, and faults that point at them.

use std::ops::Range;
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::value::Value;
use crate::base::error::Error;

/// A stretch of one of a run's texts, which are numbered as if laid end to end.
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

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn part(self, range: Range<usize>) -> Self {
        Self {
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone)]
pub enum Fault {
    /// An input, and what was wanted in its place. The machine knows which primitive was given it.
    Dislikes(Box<(Value, &'static str)>),
    /// At the instruction now running.
    Here(Error),
    At(Error, Span),
}

impl Fault {
    #[cold]
    pub fn dislikes(value: &Value, wanted: &'static str) -> Self {
        Self::Dislikes(Box::new((value.clone(), wanted)))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Here(error)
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

#[derive(Default)]
pub struct Sources(Vec<(Span, Origin, Rc<str>)>);

impl Sources {
    /// Returns the text's whole span.
    pub fn add(&mut self, origin: Origin, text: &str) -> Span {
        let start = self
            .0
            .last()
            .map_or(0, |(span, ..)| span.end.saturating_add(1));
        let span = Span {
            start,
            end: start.saturating_add(u32::try_from(text.len()).unwrap_or(u32::MAX)),
        };
        self.0.push((span, origin, text.into()));
        span
    }

    fn find(&self, span: Span) -> Option<&(Span, Origin, Rc<str>)> {
        self.0
            .iter()
            .rfind(|(whole, ..)| (whole.start..=whole.end).contains(&span.start))
    }

    pub fn origin(&self, span: Span) -> Option<&Origin> {
        self.find(span).map(|(_, origin, _)| origin)
    }

    /// The error, with its file, its line, and the place marked.
    pub fn place(&self, error: Error, span: Span) -> Error {
        let Some((whole, origin, text)) = self.find(span) else {
            return error;
        };
        let start = (span.start - whole.start) as usize;
        let error = error.with_excerpt(excerpt(text, start..start + span.len()));
        match origin {
            Origin::Named(name) => error
                .in_file(name)
                .at_line(text[..start].matches('\n').count() + 1),
            Origin::Typed => error,
        }
    }
}

/// The line that holds `marked`, cut to fit a narrow window, with carets under the place.
pub fn excerpt(text: &str, marked: Range<usize>) -> String {
    const SIDE: usize = 24;
    let line_start = text[..marked.start].rfind('\n').map_or(0, |end| end + 1);
    let line_end = text[marked.start..]
        .find('\n')
        .map_or(text.len(), |length| marked.start + length);
    let end = text.floor_char_boundary(marked.end.min(line_end).min(marked.start + SIDE));
    let first =
        text.ceil_char_boundary(line_start.max(marked.start.saturating_sub(SIDE + SIDE / 2)));
    let last = text.floor_char_boundary(line_end.min(first + 3 * SIDE));
    let shown = |range: Range<usize>| text[range].replace(char::is_control, " ");
    let before = format!(
        "{}{}",
        if first > line_start { "…" } else { "" },
        shown(first..marked.start).trim_start()
    );
    let place = shown(marked.start..end);
    let after = format!(
        "{}{}",
        shown(end..last),
        if last < line_end { "…" } else { "" }
    );
    format!(
        "{before}{place}{after}\n{}{}",
        " ".repeat(before.width()),
        "^".repeat(place.width().max(1))
    )
}
