//! Exact fractions, and the one place where they are rounded.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::base::decimal::Decimal;

pub type Exact = BigRational;

pub const MILLION: i64 = 1_000_000;
/// As many as a [`Decimal`] holds.
const MOST_PLACES: u32 = 6;

pub fn of(number: Decimal) -> Exact {
    Exact::new(number.millionths().into(), MILLION.into())
}

pub fn whole(number: impl Into<BigInt>) -> Exact {
    Exact::from_integer(number.into())
}

/// Not reduced: finding common factors would be most of the cost of a grade. The divisor must be
/// above zero.
pub fn quotient(above: impl Into<BigInt>, below: impl Into<BigInt>) -> Exact {
    Exact::new_raw(above.into(), below.into())
}

/// Not reduced.
pub fn sum(a: &Exact, b: &Exact) -> Exact {
    if a.denom() == b.denom() {
        return quotient(a.numer() + b.numer(), a.denom().clone());
    }
    let above = a.numer() * b.denom() + b.numer() * a.denom();
    quotient(above, a.denom() * b.denom())
}

/// Not reduced.
pub fn times(value: &Exact, above: impl Into<BigInt>, below: impl Into<BigInt>) -> Exact {
    quotient(value.numer() * above.into(), value.denom() * below.into())
}

pub fn percent_of(percent: Decimal, possible: Decimal) -> Exact {
    of(percent) * of(possible) / whole(100)
}

/// To at most six places, with halves going away from zero.
pub fn rounded(value: &Exact, places: u32) -> Decimal {
    // This is `floor(scaled / denominator + 1/2)` in whole numbers.
    let scaled = value.numer().abs() * 10_u32.pow(places);
    let size: BigInt = (scaled * 2 + value.denom()) / (value.denom() * 2);

    let millionths = size * 10_u32.pow(MOST_PLACES - places);
    let millionths = millionths.to_i64().unwrap_or(i64::MAX);
    if value.numer().is_negative() {
        return Decimal::from_millionths(-millionths);
    }
    Decimal::from_millionths(millionths)
}

/// To the nearest millionth.
pub fn to_decimal(value: &Exact) -> Decimal {
    rounded(value, MOST_PLACES)
}

/// To two places.
pub fn percent(ratio: &Exact) -> Decimal {
    rounded(&times(ratio, 100, 1), 2)
}

pub fn total(numbers: &[Decimal]) -> Exact {
    let millionths: i128 = numbers
        .iter()
        .map(|number| i128::from(number.millionths()))
        .sum();
    Exact::new(millionths.into(), MILLION.into())
}

pub fn mean(numbers: &[Decimal]) -> Option<Exact> {
    if numbers.is_empty() {
        return None;
    }
    Some(total(numbers) / whole(numbers.len()))
}

/// Whether `shown` is the value, rounded to `fewest_places` or more.
pub fn is_shown_as(value: &Exact, shown: Decimal, fewest_places: u32) -> bool {
    (fewest_places..=MOST_PLACES).any(|places| rounded(value, places) == shown)
}

/// The same, for the mean of some numbers.
pub fn is_rounded_mean(numbers: &[Decimal], shown: Decimal, fewest_places: u32) -> bool {
    mean(numbers).is_some_and(|mean| is_shown_as(&mean, shown, fewest_places))
}
