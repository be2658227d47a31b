//! One step of a translation.

use crate::subjects::dict::rules::neighbours::Neighbour;
use crate::subjects::dict::rules::tokens::is_spaced_letter;

const UNKNOWN: &str = "[unknown]";

/// A word or phrase of the text, with the spaces and punctuation that come before it.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    pub gap: &'a str,
    pub source: &'a str,
    pub meaning: Meaning<'a>,
    /// The neighbour that chose its meaning, if one did.
    pub neighbour: Option<Neighbour>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning<'a> {
    Known(&'a str),
    Unknown,
    Name,
    /// A number, or the empty source of the piece that holds a text's last gap.
    Verbatim,
}

impl<'a> Piece<'a> {
    #[inline]
    pub fn translation(&self) -> &'a str {
        match self.meaning {
            Meaning::Known(translation) => translation,
            Meaning::Unknown => UNKNOWN,
            Meaning::Name | Meaning::Verbatim => self.source,
        }
    }

    /// Adds the gap and the translation to what has been translated so far.
    #[inline]
    pub fn write_to(&self, out: &mut String) {
        let translation = self.translation();
        if self.gap.is_empty() {
            // Words that stood together in an unspaced script must be set apart.
            if out.ends_with(needs_spacing) && translation.starts_with(needs_spacing) {
                out.push(' ');
            }
        } else if self.gap == " " {
            // The usual gap, and quicker than copying a string.
            out.push(' ');
        } else {
            out.push_str(self.gap);
        }
        out.push_str(translation);
    }
}

/// The brackets are those of [`UNKNOWN`].
#[inline]
fn needs_spacing(c: char) -> bool {
    is_spaced_letter(c) || matches!(c, '[' | ']')
}
