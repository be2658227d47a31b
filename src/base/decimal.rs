//! Exact decimal numbers, read as people and spreadsheets write them.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::error::Error;
use super::names;

const PLACES: u32 = 6;
const SCALE: i64 = 10_i64.pow(PLACES);
const LARGEST: i64 = 1_000_000_000 * SCALE;

/// A whole number of millionths. One that was read is at most a thousand million in size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i64);

/// The decimal mark that a file uses. It matters only for a number like `1,234` or `1.234`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing shows it: a dot is taken as the mark, and `1,234` is refused.
    #[default]
    Unknown,
    Dot,
    Comma,
    /// The file uses both, so both are refused.
    Mixed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// It had more than six decimals.
    Rounded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberFault {
    NotANumber,
    Ambiguous,
    TooLarge,
}

impl NumberFault {
    pub fn about(self, text: &str) -> Error {
        let shown: String = text.chars().take(40).collect();
        match self {
            Self::NotANumber => Error::new(format!("\"{shown}\" is not a number")),
            Self::TooLarge => Error::new(format!(
                "\"{shown}\" is past the limit of 1,000,000,000 for a number"
            )),
            Self::Ambiguous => Error::new(format!(
                "\"{shown}\" could have a decimal mark or a thousands separator"
            ))
            .hint(format!(
                "write {} or {}0",
                text.replace([',', '.'], ""),
                text.replace(',', ".")
            )),
        }
    }
}

impl Mark {
    /// What these cells show. Cells that are not numbers show nothing.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>) -> Self {
        cells.into_iter().fold(Self::Unknown, Self::seeing)
    }

    /// Adds what one more cell shows.
    #[must_use]
    pub fn seeing(self, cell: &str) -> Self {
        if !cell.bytes().any(|byte| byte == b'.' || byte == b',') {
            return self;
        }
        let cell = cell.trim().trim_end_matches('%').trim_end();
        let shown = match (digits(cell, b'.'), digits(cell, b',')) {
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

/// A number as `significand` times ten to the `exponent`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Digits {
    negative: bool,
    significand: u128,
    exponent: i32,
}

/// Reads a number with this decimal mark. Any other punctuation must divide the whole part into thousands.
fn digits(text: &str, mark: u8) -> Option<Digits> {
    let unsigned = text.strip_prefix(['-', '+', '−', '–']).unwrap_or(text);
    let negative = unsigned.len() < text.len() && !text.starts_with('+');
    let (mantissa, mut exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, power)) => (mantissa, i32::from(power.parse::<i16>().ok()?)),
        None => (unsigned, 0),
    };
    let (whole, fraction) = mantissa
        .split_once(char::from(mark))
        .unwrap_or((mantissa, ""));
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(divider) = whole.chars().find(|c| !c.is_ascii_digit()) {
        let mut groups = whole.split(divider);
        let first = groups.next()?;
        let is_grouped = matches!(
            divider,
            ',' | '.' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}'
        ) && (1..=3).contains(&first.len())
            && all_digits(first)
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3 && all_digits(group));
        is_grouped.then_some(())?;
    }
    (all_digits(fraction) && whole.len() + fraction.len() > 0).then_some(())?;
    let mut significand = 0_u128;
    for (at, digit) in whole
        .bytes()
        .chain(fraction.bytes())
        .enumerate()
        .filter(|(_, byte)| byte.is_ascii_digit())
    {
        // Digits past the thirtieth cannot change the rounding.
        let is_kept = significand < 10_u128.pow(30);
        if is_kept {
            significand = significand * 10 + u128::from(digit - b'0');
        }
        exponent = exponent.saturating_add(i32::from(!is_kept) - i32::from(at >= whole.len()));
    }
    Some(Digits {
        negative,
        significand,
        exponent,
    })
}

impl Decimal {
    pub const ZERO: Self = Self(0);

    pub const fn whole(number: i32) -> Self {
        Self(number as i64 * SCALE)
    }

    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    pub const fn millionths(self) -> i64 {
        self.0
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    /// Anything past six decimals is rounded, half away from zero.
    pub fn parse(text: &str, mark: Mark) -> Result<(Self, Precision), NumberFault> {
        if let Some(plain) = Self::plain(text.as_bytes()) {
            return Ok((plain, Precision::Exact));
        }
        let text = &*names::narrow(text.trim());
        let read = match (digits(text, b'.'), digits(text, b','), mark) {
            (None, None, _) => return Err(NumberFault::NotANumber),
            (Some(only), None, _) | (None, Some(only), _) => only,
            (Some(dot), Some(comma), _) if dot == comma => dot,
            (Some(dot), _, Mark::Dot) => dot,
            (_, Some(comma), Mark::Comma) => comma,
            (Some(dot), _, Mark::Unknown) if text.contains('.') => dot,
            _ => return Err(NumberFault::Ambiguous),
        };
        let shift = read.exponent.saturating_add_unsigned(PLACES);
        let power = 10_u128.checked_pow(shift.unsigned_abs());
        let (size, lost) = match power {
            _ if read.significand == 0 => (Some(0), 0),
            _ if shift >= 0 => (
                power.and_then(|power| read.significand.checked_mul(power)),
                0,
            ),
            Some(power) => (
                Some((read.significand + power / 2) / power),
                read.significand % power,
            ),
            None => (Some(0), read.significand),
        };
        let size = size
            .and_then(|size| i64::try_from(size).ok())
            .filter(|&size| size <= LARGEST)
            .ok_or(NumberFault::TooLarge)?;
        Ok((
            Self(if read.negative { -size } else { size }),
            if lost == 0 {
                Precision::Exact
            } else {
                Precision::Rounded
            },
        ))
    }

    /// The common case, quickly: a few digits with at most two after a dot.
    fn plain(text: &[u8]) -> Option<Self> {
        let (whole, fraction) = match text {
            [whole @ .., b'.', tenths] => (whole, [*tenths, b'0']),
            [whole @ .., b'.', tenths, hundredths] => (whole, [*tenths, *hundredths]),
            whole => (whole, [b'0'; 2]),
        };
        (1..=9).contains(&whole.len()).then_some(())?;
        let add = |sum: i64, digit: &u8| {
            digit
                .is_ascii_digit()
                .then(|| sum * 10 + i64::from(digit - b'0'))
        };
        whole
            .iter()
            .chain(&fraction)
            .try_fold(0, add)
            .map(|hundredths| Self(hundredths * (SCALE / 100)))
    }
}

/// A float as a spreadsheet shows it: 0.1 + 0.2 is 0.3.
pub fn to_fifteen_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// For a number that a person types, which is never rounded unseen.
impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Self::parse(text, Mark::Unknown).map_err(|fault| fault.about(text))? {
            (number, Precision::Exact) => Ok(number),
            (number, Precision::Rounded) => {
                Err(Error::new(format!("\"{text}\" has more than six decimals"))
                    .hint(format!("write {number}")))
            }
        }
    }
}

/// With no trailing zeros, unless a precision asks for at least that many decimals. It never rounds.
impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, scale) = (self.0.unsigned_abs(), SCALE.unsigned_abs());
        write!(f, "{}{}", if self.0 < 0 { "-" } else { "" }, size / scale)?;
        let (mut fraction, mut places) = (size % scale, PLACES as usize);
        while places > f.precision().unwrap_or(0) && fraction % 10 == 0 {
            (fraction, places) = (fraction / 10, places - 1);
        }
        if places > 0 {
            write!(f, ".{fraction:0places$}")
        } else {
            Ok(())
        }
    }
}
