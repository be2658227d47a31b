//! Exact fractions, and the one place where they are rounded.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::base::decimal::Decimal;

pub type Exact = BigRational;

pub const MILLION: i64 = 1_000_000;

pub fn of(number: Decimal) -> Exact {
    Exact::new(number.millionths().into(), MILLION.into())
}

pub fn whole(number: impl Into<BigInt>) -> Exact {
    Exact::from_integer(number.into())
}

/// Not reduced: finding common factors would be most of the cost of a grade. The divisor must be above zero.
pub fn quotient(above: impl Into<BigInt>, below: impl Into<BigInt>) -> Exact {
    Exact::new_raw(above.into(), below.into())
}

pub fn sum(a: &Exact, b: &Exact) -> Exact {
    match a.denom() == b.denom() {
        true => quotient(a.numer() + b.numer(), a.denom().clone()),
        false => quotient(
            a.numer() * b.denom() + b.numer() * a.denom(),
            a.denom() * b.denom(),
        ),
    }
}

pub fn times(value: &Exact, above: impl Into<BigInt>, below: impl Into<BigInt>) -> Exact {
    quotient(value.numer() * above.into(), value.denom() * below.into())
}

/// To at most six places, with halves going away from zero.
pub fn rounded(value: &Exact, places: u32) -> Decimal {
    let size: BigInt =
        (value.numer().abs() * 10_u32.pow(places) * 2 + value.denom()) / (value.denom() * 2);
    let millionths = (size * 10_u32.pow(6 - places)).to_i64().unwrap_or(i64::MAX);
    Decimal::from_millionths(if value.numer().is_negative() {
        -millionths
    } else {
        millionths
    })
}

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
    (!numbers.is_empty()).then(|| total(numbers) / whole(numbers.len()))
}

/// Whether `shown` is the numbers' mean, rounded to `fewest_places` or more.
pub fn is_rounded_mean(numbers: &[Decimal], shown: Decimal, fewest_places: u32) -> bool {
    mean(numbers)
        .is_some_and(|mean| (fewest_places..=6).any(|places| rounded(&mean, places) == shown))
}
