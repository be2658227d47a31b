//! Colour, and keeping control characters from the terminal.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// The few looks that the program uses, from the terminal's own palette so that they suit any background.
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

/// Text in runs, each with a style. The styles are kept apart from the text so that the text can always be made harmless.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Styled(Vec<(Style, String)>);

impl Styled {
    pub fn new(style: impl Into<Style>, text: impl Into<String>) -> Self {
        Self::default().then(style, text)
    }

    #[must_use]
    pub fn then(mut self, style: impl Into<Style>, text: impl Into<String>) -> Self {
        self.push(style, text);
        self
    }

    pub fn push(&mut self, style: impl Into<Style>, text: impl Into<String>) {
        self.0.push((style.into(), text.into()));
    }

    /// Breaks lines at spaces, so that a terminal of this width doesn't break them within words.
    #[must_use]
    pub fn wrapped(&self, width: usize) -> Self {
        let (mut wrapped, mut column) = (Self::default(), 0);
        for (style, text) in &self.0 {
            let mut run = String::new();
            for word in text.split_inclusive([' ', '\n']) {
                if column > 0 && column + word.trim_end().width() > width && !word.trim().is_empty()
                {
                    run.truncate(run.trim_end_matches(' ').len());
                    run.push('\n');
                    column = 0;
                }
                run.push_str(word);
                column = if word.ends_with('\n') {
                    0
                } else {
                    column + word.width()
                };
            }
            wrapped.push(*style, run);
        }
        wrapped
    }

    pub fn render(&self, colour: bool) -> String {
        let mut line = String::new();
        for (style, text) in &self.0 {
            let style = if colour { *style } else { Style::new() };
            let _ = write!(line, "{style}{}{style:#}", harmless(text));
        }
        line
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
        Self(runs.into_iter().collect())
    }
}

/// Control characters, and the marks that would reorder the rest of a line. Tabs and line ends are not.
pub(super) fn is_harmful(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with each harmful character replaced by a picture of it.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let picture = |c: char| match c {
        _ if !is_harmful(c) => c,
        '\0'..='\x1f' => {
            char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_harmful) {
        text.chars().map(picture).collect()
    } else {
        text.into()
    }
}
