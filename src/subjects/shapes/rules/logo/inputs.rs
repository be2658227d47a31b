//! Reading an input as the type that is needed, or refusing it.

use super::fault::Fault;
use super::list::List;
use super::value::Value;

#[inline]
pub fn number(value: &Value) -> Result<f64, Fault> {
    value
        .as_number()
        .ok_or_else(|| Fault::bad_input(value, "a number"))
}

pub fn whole(value: &Value) -> Result<i64, Fault> {
    as_whole(value).ok_or_else(|| Fault::bad_input(value, "a whole number"))
}

pub fn natural(value: &Value) -> Result<usize, Fault> {
    let natural = as_whole(value).and_then(|whole| usize::try_from(whole).ok());
    natural.ok_or_else(|| Fault::bad_input(value, "a whole number, 0 or more"))
}

fn as_whole(value: &Value) -> Option<i64> {
    let number = value.as_number()?;
    let whole = number as i64;
    if whole as f64 == number {
        Some(whole)
    } else {
        None
    }
}

#[inline]
pub fn truth(value: &Value) -> Result<bool, Fault> {
    match value {
        Value::True => Ok(true),
        Value::False => Ok(false),
        word if word.is_word("true") => Ok(true),
        word if word.is_word("false") => Ok(false),
        _ => Err(Fault::bad_input(value, "true or false")),
    }
}

pub fn list(value: &Value) -> Result<&List, Fault> {
    match value {
        Value::List(list) => Ok(list),
        _ => Err(Fault::bad_input(value, "a list")),
    }
}

/// A list of exactly `N` numbers.
pub fn as_numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    let Value::List(list) = value else {
        return None;
    };
    if list.len() != N {
        return None;
    }
    let mut numbers = [0.0; N];
    for (number, item) in numbers.iter_mut().zip(list.iter()) {
        *number = item.as_number()?;
    }
    Some(numbers)
}

/// A size given alone, or as the last of a width and a height.
pub fn size(value: &Value) -> Result<f64, Fault> {
    let size = match as_numbers(value) {
        Some([_width, height]) => Some(height),
        None => value.as_number(),
    };
    match size {
        Some(size @ 0.0..=1e6) => Ok(size),
        _ => Err(Fault::bad_input(value, "a size from 0 to a million")),
    }
}
