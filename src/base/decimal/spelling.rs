//! Telling a decimal mark from a thousands separator.

use super::fault::NumberFault;

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
const THOUSANDS_SEPARATORS: [char; 7] = [',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'];

/// The decimal mark that a file uses. It matters only for a number like `1,234` or `1.234`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing shows it: a dot is taken as the mark, and `1,234` is refused.
    #[default]
    Unknown,
    Dot,
    Comma,
    /// The file uses both, so both `1,234` and `1.234` are refused.
    Mixed,
}

impl Mark {
    /// What these cells show. Cells that are not numbers show nothing.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>) -> Self {
        cells.into_iter().fold(Self::Unknown, Self::seeing)
    }

    /// Adds what one more cell shows.
    #[must_use]
    pub fn seeing(self, cell: &str) -> Self {
        if !has_dot_or_comma(cell) {
            return self;
        }
        let cell = cell.trim().trim_end_matches('%').trim_end();
        let shown = match (NumberParts::split(cell, '.'), NumberParts::split(cell, ',')) {
            (Some(_), None) => Self::Dot,
            (None, Some(_)) => Self::Comma,
            _ => return self,
        };
        if self == Self::Unknown || self == shown {
            shown
        } else {
            Self::Mixed
        }
    }
}

/// A well-formed number, cut up but not yet worked out.
pub(super) struct NumberParts<'a> {
    pub is_negative: bool,
    /// Digits, perhaps with thousands separators.
    pub whole: &'a str,
    /// Only digits.
    pub fraction: &'a str,
    /// The power of ten, as in `1E+02`.
    pub exponent: i16,
}

impl<'a> NumberParts<'a> {
    /// The only way to read the text, or if there are two, the one that the file's mark picks.
    pub fn read(text: &'a str, mark: Mark) -> Result<Self, NumberFault> {
        let by_dot = Self::split(text, '.');
        if !has_dot_or_comma(text) {
            return by_dot.ok_or(NumberFault::NotANumber);
        }
        match (by_dot, Self::split(text, ',')) {
            (None, None) => Err(NumberFault::NotANumber),
            (Some(only), None) | (None, Some(only)) => Ok(only),
            (Some(by_dot), Some(by_comma)) => match mark {
                Mark::Dot => Ok(by_dot),
                Mark::Comma => Ok(by_comma),
                Mark::Unknown if text.contains('.') => Ok(by_dot),
                Mark::Unknown | Mark::Mixed => Err(NumberFault::Ambiguous),
            },
        }
    }

    /// None if the text is no number when `mark` is taken as its decimal mark.
    fn split(text: &'a str, mark: char) -> Option<Self> {
        let after_minus = text.strip_prefix(MINUS_SIGNS);
        let unsigned = after_minus.or(text.strip_prefix('+')).unwrap_or(text);
        let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse().ok()?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        if !is_whole_part(whole) || !is_all_digits(fraction) {
            return None;
        }
        Some(Self {
            is_negative: after_minus.is_some(),
            whole,
            fraction,
            exponent,
        })
    }
}

/// Digits alone, or in thousands with the same separator throughout.
fn is_whole_part(text: &str) -> bool {
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return true;
    };
    if !THOUSANDS_SEPARATORS.contains(&separator) {
        return false;
    }
    let mut groups = text.split(separator);
    let first = groups.next().unwrap_or_default();
    // `0,125` can only be a fraction.
    if !(1..=3).contains(&first.len()) || first.starts_with('0') {
        return false;
    }
    groups.all(|group| group.len() == 3 && is_all_digits(group))
}

fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_dot_or_comma(text: &str) -> bool {
    text.bytes().any(|byte| byte == b'.' || byte == b',')
}
