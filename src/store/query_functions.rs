//! The functions that the user's SQL has besides SQLite's own. Both pass over nulls and text.

use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::ValueRef;

use crate::base::error::Result;

pub(super) fn add_to(db: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    db.create_scalar_function("sqrt", 1, flags, |call| {
        Ok(number_given(call)
            .filter(|&number| number >= 0.0)
            .map(f64::sqrt))
    })?;
    Ok(db.create_window_function("median", 1, flags, Median)?)
}

fn number_given(call: &Context<'_>) -> Option<f64> {
    match call.get_raw(0) {
        ValueRef::Integer(number) => Some(number as f64),
        ValueRef::Real(number) => Some(number),
        _ => None,
    }
}

struct Median;

impl Aggregate<Vec<f64>, Option<f64>> for Median {
    fn init(&self, _: &mut Context<'_>) -> rusqlite::Result<Vec<f64>> {
        Ok(Vec::new())
    }

    fn step(&self, call: &mut Context<'_>, numbers: &mut Vec<f64>) -> rusqlite::Result<()> {
        numbers.extend(number_given(call));
        Ok(())
    }

    fn finalize(
        &self,
        _: &mut Context<'_>,
        mut numbers: Option<Vec<f64>>,
    ) -> rusqlite::Result<Option<f64>> {
        self.value(numbers.as_mut())
    }
}

impl WindowAggregate<Vec<f64>, Option<f64>> for Median {
    fn value(&self, numbers: Option<&mut Vec<f64>>) -> rusqlite::Result<Option<f64>> {
        let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else {
            return Ok(None);
        };
        numbers.sort_by(f64::total_cmp);
        let lower = numbers[(numbers.len() - 1) / 2];
        Ok(Some(lower.midpoint(numbers[numbers.len() / 2])))
    }

    fn inverse(&self, call: &mut Context<'_>, numbers: &mut Vec<f64>) -> rusqlite::Result<()> {
        let leaving = number_given(call);
        if let Some(position) = numbers.iter().position(|&number| Some(number) == leaving) {
            numbers.remove(position);
        }
        Ok(())
    }
}
