//! Logo's own words, a table for each family, and the checks on their inputs.

mod colours;
mod control;
mod data;
mod motion;
mod numbers;
mod templates;
mod text;

use std::sync::LazyLock;

use foldhash::HashMap;

pub use self::data::{LIST, equal};
use super::machine::Step;
use super::source::Fault;
use super::value::{List, Value};
use super::world::World;

type Outcome = Result<Step, Fault>;
type Run = fn(&mut World, &[Value]) -> Outcome;

pub struct Primitive {
    /// Separated by spaces.
    names: &'static str,
    pub inputs: Inputs,
    /// The compiler has checked the number of inputs.
    pub run: Run,
}

#[derive(Debug, Clone, Copy)]
pub struct Inputs {
    pub least: usize,
    /// Without parentheses.
    pub usual: usize,
    pub most: usize,
}

const ANY: usize = usize::MAX;

const fn fixed(names: &'static str, inputs: usize, run: Run) -> Primitive {
    varied(names, [inputs; 3], run)
}

const fn varied(names: &'static str, [least, usual, most]: [usize; 3], run: Run) -> Primitive {
    Primitive {
        names,
        inputs: Inputs { least, usual, most },
        run,
    }
}

/// The core of the language. A program may define any other primitive's name for itself.
const RESERVED: &str = "to end forward fd right rt repeat pendown pd penup pu left lt back bk hideturtle ht make for \
    setpencolor setpc if repcount clearscreen cs random setxy stop setheading seth sin setpensize home setpos wait \
    showturtle st ifelse sqrt cos output op setx sety";

fn named() -> impl Iterator<Item = (&'static str, &'static Primitive)> {
    let families = [
        motion::ALL,
        colours::ALL,
        control::ALL,
        templates::ALL,
        data::ALL,
        numbers::ALL,
        text::ALL,
    ];
    families.into_iter().flatten().flat_map(|primitive| {
        primitive
            .names
            .split(' ')
            .map(move |name| (name, primitive))
    })
}

pub fn names() -> impl Iterator<Item = &'static str> {
    named().map(|(name, _)| name)
}

/// The name is in lower case.
pub fn find(name: &str) -> Option<&'static Primitive> {
    static BY_NAME: LazyLock<HashMap<&str, &Primitive>> = LazyLock::new(|| named().collect());
    BY_NAME.get(name).copied()
}

pub fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|reserved| reserved == name)
}

#[inline]
pub fn number(value: &Value) -> Result<f64, Fault> {
    value
        .as_number()
        .ok_or_else(|| Fault::dislikes(value, "a number"))
}

fn whole(value: &Value) -> Result<i64, Fault> {
    let number = value
        .as_number()
        .filter(|&number| number as i64 as f64 == number);
    number
        .map(|number| number as i64)
        .ok_or_else(|| Fault::dislikes(value, "a whole number"))
}

fn natural(value: &Value) -> Result<usize, Fault> {
    let number = whole(value).ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| Fault::dislikes(value, "a whole number, 0 or more"))
}

#[inline]
fn truth(value: &Value) -> Result<bool, Fault> {
    match value {
        Value::True => Ok(true),
        Value::False => Ok(false),
        Value::Word(word) if word.text.eq_ignore_ascii_case("true") => Ok(true),
        Value::Word(word) if word.text.eq_ignore_ascii_case("false") => Ok(false),
        _ => Err(Fault::dislikes(value, "true or false")),
    }
}

fn list(value: &Value) -> Result<&List, Fault> {
    if let Value::List(list) = value {
        Ok(list)
    } else {
        Err(Fault::dislikes(value, "a list"))
    }
}

/// A list of exactly `N` numbers.
fn numbers<const N: usize>(value: &Value, wanted: &'static str) -> Result<[f64; N], Fault> {
    let items = list(value).ok().filter(|list| list.len() == N);
    let numbers = items.and_then(|list| {
        list.iter()
            .map(Value::as_number)
            .collect::<Option<Vec<_>>>()
    });
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| Fault::dislikes(value, wanted))
}

fn output(value: Value) -> Outcome {
    Ok(Step::Output(value))
}

fn output_number(number: f64) -> Outcome {
    if number.is_finite() {
        output(Value::number(number))
    } else {
        Err(crate::base::error::Error::new("the result is too large").into())
    }
}

fn output_truth(truth: bool) -> Outcome {
    output(Value::truth(truth))
}

fn output_numbers(world: &mut World, numbers: &[f64]) -> Outcome {
    world.make_room(numbers.len() + 1)?;
    output(Value::numbers(numbers))
}

/// For a setting.
fn set<T>(place: &mut T, value: T) -> Outcome {
    *place = value;
    Ok(Step::Done)
}
