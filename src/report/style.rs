//! Text with colours, and wrapping it to a width.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::control::harmless;

/// What the place that text is going to can show.
#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    /// With none, nothing wraps.
    pub width: Option<usize>,
    pub colour: bool,
}

/// The few styles that the program uses. They come from the terminal's own palette, so that they
/// suit any background.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Caution,
    Bad,
    Accent,
}

impl From<Tone> for Style {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::new(),
            Tone::Strong => Self::new().bold(),
            Tone::Faint => Self::new().dimmed(),
            Tone::Good => AnsiColor::Green.on_default(),
            Tone::Caution => AnsiColor::Yellow.on_default(),
            Tone::Bad => AnsiColor::Red.on_default(),
            Tone::Accent => AnsiColor::Cyan.on_default(),
        }
    }
}

/// Text in runs, each with a style. No escape codes are added until it is rendered, so any that are
/// in the text came from outside and can be made harmless.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Styled {
    runs: Vec<(Style, String)>,
}

impl Styled {
    pub fn new(style: impl Into<Style>, text: impl Into<String>) -> Self {
        Self::default().followed_by(style, text)
    }

    #[must_use]
    pub fn followed_by(mut self, style: impl Into<Style>, text: impl Into<String>) -> Self {
        self.push(style, text);
        self
    }

    pub fn push(&mut self, style: impl Into<Style>, text: impl Into<String>) {
        self.runs.push((style.into(), text.into()));
    }

    /// Breaks lines at spaces, so that a terminal of this width doesn't break them within words.
    #[must_use]
    pub fn wrapped(&self, width: usize) -> Self {
        let mut wrapper = LineWrapper { width, column: 0 };
        let mut wrapped = Self::default();
        for (style, text) in &self.runs {
            wrapped.push(*style, wrapper.wrap(text));
        }
        wrapped
    }

    /// The text made harmless, with escape codes for its styles if `colour` is true.
    pub fn render(&self, colour: bool) -> String {
        let mut rendered = String::new();
        for (style, text) in &self.runs {
            let style = if colour { *style } else { Style::new() };
            // `{style:#}` ends the style. Writing to a string cannot fail.
            let _ = write!(rendered, "{style}{}{style:#}", harmless(text));
        }
        rendered
    }
}

/// A text's lines at some width, for a caller that indents or cuts them.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let rendered = Styled::from(text).wrapped(width).render(false);
    rendered.lines().map(str::to_owned).collect()
}

/// Wraps one run after another, each starting where the last one ended.
struct LineWrapper {
    width: usize,
    column: usize,
}

impl LineWrapper {
    fn wrap(&mut self, text: &str) -> String {
        let mut wrapped = String::new();
        for word in text.split_inclusive([' ', '\n']) {
            if self.needs_new_line(word) {
                wrapped.truncate(wrapped.trim_end_matches(' ').len());
                wrapped.push('\n');
                self.column = 0;
            }
            wrapped.push_str(word);
            if word.ends_with('\n') {
                self.column = 0;
            } else {
                self.column += word.width();
            }
        }
        wrapped
    }

    fn needs_new_line(&self, word: &str) -> bool {
        let word = word.trim_end();
        self.column > 0 && !word.is_empty() && self.column + word.width() > self.width
    }
}

impl From<&str> for Styled {
    fn from(text: &str) -> Self {
        Self::new(Tone::Plain, text)
    }
}

impl From<String> for Styled {
    fn from(text: String) -> Self {
        Self::new(Tone::Plain, text)
    }
}

impl FromIterator<(Style, String)> for Styled {
    fn from_iter<I: IntoIterator<Item = (Style, String)>>(runs: I) -> Self {
        Self {
            runs: runs.into_iter().collect(),
        }
    }
}
