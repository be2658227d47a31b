//! The number itself, and how it is read and shown.

use std::fmt::{self, Display};
use std::str::FromStr;

use rust_decimal::{Decimal as WideDecimal, RoundingStrategy};

use super::fault::NumberFault;
use super::spelling::{Mark, NumberParts};
use crate::base::error::Error;
use crate::base::names;

const PLACES: u32 = 6;
const SCALE: i64 = 10_i64.pow(PLACES);
const LARGEST: i64 = 1_000_000_000;

/// A whole part with no more digits than this is below `LARGEST`.
const SAFE_DIGITS: usize = LARGEST.ilog10() as usize;

/// A whole number of millionths. One that was read is at most a thousand million in size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// It had more than six decimals.
    Rounded,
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
        if let Some(plain) = Self::parse_plain(text.as_bytes()) {
            return Ok((plain, Precision::Exact));
        }
        let text = names::narrow(text.trim());
        let parts = NumberParts::read(&text, mark)?;
        let size = unrounded_size(&parts).ok_or(NumberFault::TooLarge)?;

        let mut rounded =
            size.round_dp_with_strategy(PLACES, RoundingStrategy::MidpointAwayFromZero);
        if rounded > WideDecimal::from(LARGEST) {
            return Err(NumberFault::TooLarge);
        }
        let precision = if rounded == size {
            Precision::Exact
        } else {
            Precision::Rounded
        };

        rounded.rescale(PLACES);
        let millionths = rounded.mantissa() as i64;
        let sign = if parts.is_negative { -1 } else { 1 };
        Ok((Self(sign * millionths), precision))
    }

    /// Nearly every score of a large import is a few digits, with at most two after a dot.
    #[inline]
    fn parse_plain(text: &[u8]) -> Option<Self> {
        let (whole, fraction) = match text {
            [whole @ .., b'.', tenths] => (whole, [*tenths, b'0']),
            [whole @ .., b'.', tenths, hundredths] => (whole, [*tenths, *hundredths]),
            whole => (whole, [b'0', b'0']),
        };
        if whole.is_empty() || whole.len() > SAFE_DIGITS {
            return None;
        }
        let mut hundredths = 0;
        for digit in whole.iter().chain(&fraction) {
            if !digit.is_ascii_digit() {
                return None;
            }
            hundredths = hundredths * 10 + i64::from(digit - b'0');
        }
        Some(Self(hundredths * (SCALE / 100)))
    }
}

/// The number without its sign, or None if it is too large for rust_decimal.
fn unrounded_size(parts: &NumberParts<'_>) -> Option<WideDecimal> {
    let whole = parts.whole.trim_start_matches('0');
    let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
    let mantissa = format!("0{digits}.{}", parts.fraction);
    let size = WideDecimal::from_str(&mantissa).ok()?;
    if parts.exponent == 0 || size.is_zero() {
        return Some(size);
    }
    // rust_decimal refuses a lower exponent, and by this one the number rounds to nothing anyway.
    let exponent = parts.exponent.max(-(WideDecimal::MAX_SCALE as i16));
    let scaled = WideDecimal::from_scientific_lossy(&format!("{mantissa}e{exponent}")).ok()?;
    // Never quite zero, so that the caller sees that it was rounded.
    Some(scaled.max(WideDecimal::new(1, WideDecimal::MAX_SCALE)))
}

/// For a number that a person types, which is never rounded unseen.
impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, precision) =
            Self::parse(text, Mark::Unknown).map_err(|fault| fault.about(text))?;
        if precision == Precision::Rounded {
            let cause = format!("\"{text}\" has more than six decimals");
            return Err(Error::new(cause).hint(format!("write {number}")));
        }
        Ok(number)
    }
}

/// With no trailing zeros, unless a precision such as `{:.2}` asks for them. It never rounds.
impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = WideDecimal::new(self.0, PLACES).normalize();
        let places = f.precision().unwrap_or(0).max(number.scale() as usize);
        write!(f, "{number:.places$}")
    }
}

/// A float as a spreadsheet shows it: 0.1 + 0.2 is 0.3.
pub fn to_fifteen_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}
